#include "core/plm/diagnosis.hpp"

#include <algorithm>

namespace permlens {
namespace {

Message listed_from_one(const std::vector<int>& positions) {
  std::vector<Message> items;
  items.reserve(positions.size());
  for (const int position : positions) items.emplace_back(position + 1);
  return listed(std::move(items), 8);
}

std::string order_text(const Order& order) { return excerpt(joined_from_one(order.positions())); }

std::string groups_text(const std::vector<std::vector<int>>& groups) {
  std::vector<std::string> sets;
  sets.reserve(groups.size());
  for (const auto& group : groups) sets.push_back("{" + excerpt(joined_from_one(group)) + "}");
  return excerpt(joined(sets, ", "));
}

/// Reports in words, and proposes the likely mistake with its fix. It never changes a mask itself.
class Examiner {
 public:
  Examiner(const Masks& masks, const LeakOptions& options, const std::optional<Order>& intended)
      : masks_(masks),
        options_(options),
        intended_(intended),
        result_{find_leaks(masks, options),
                options.has_memory ? std::vector<int>{} : find_empty_rows(masks),
                recover_structure(masks),
                {}} {}

  Diagnosis run() && {
    state_verdict();
    if (!result_.leaks.empty() && !result_.structure.groups) {
      const bool is_triangle = recover_structure(with_targets(diagonal_hidden())).order ==
                               intended_.value_or(Order::left_to_right(masks_.size()));
      if (!is_triangle) suspect_inversion();
      const bool has_direct = suspect_diagonal();
      if (is_triangle) suspect_inversion();
      if (!has_direct) suggest_cut();
    }
    compare_with_intention();
    report_empty_rows();
    return std::move(result_);
  }

 private:
  using Kind = Finding::Kind;

  void add(Kind kind, Message text, Message remedy = {},
           std::optional<Visibility> mended = std::nullopt) {
    result_.findings.push_back({kind, std::move(text), std::move(remedy), std::move(mended)});
  }
  [[nodiscard]] Masks with_targets(Visibility visibility) const {
    return {std::move(visibility), masks_.targets()};
  }
  [[nodiscard]] Visibility diagonal_hidden() const {
    Visibility mended = masks_.visibility();
    for (const int target : masks_.targets()) mended.set(target, target, false);
    return mended;
  }
  [[nodiscard]] const Leak& shortest_leak() const {
    return *std::ranges::min_element(result_.leaks, {}, &Leak::layers);
  }

  void state_verdict() {
    const Structure& structure = result_.structure;
    if (!result_.leaks.empty()) {
      std::vector<int> targets;
      for (const Leak& leak : result_.leaks) targets.push_back(leak.target());
      const Leak& first = shortest_leak();
      add(Kind::leak,
          sentences(
              {tr_plural("Target {targets} leaks.", "Targets {targets} leak.", count_of(targets),
                         {{"targets", listed_from_one(targets)}}),
               tr_plural("The first leak needs {count} layer: {path}, each reading the next.",
                         "The first leak needs {count} layers: {path}, each reading the next.",
                         first.layers(), {{"path", path_text(first.path)}}),
               structure.groups ? Message() : tr("This cycle rules out any order.")}));
    } else if (structure.order) {
      add(Kind::fine, tr("No leak at any depth. This is the mask of order {order}.",
                         {{"order", order_text(*structure.order)}}));
    } else if (structure.groups) {
      add(Kind::fine, tr("No leak at any depth. No strict order gives it, but it is valid, with "
                         "the groups {groups}.",
                         {{"groups", groups_text(*structure.groups)}}));
    } else if (const auto deeper = find_leaks(masks_, {EmptyRow::zero, options_.replaced});
               !deeper.empty()) {
      const Leak& first = *std::ranges::min_element(deeper, {}, &Leak::layers);
      add(Kind::warning,
          tr_plural("No leak within {count} layer, but one from {depth}: {path}.",
                    "No leak within {count} layers, but one from {depth}: {path}.", options_.layers,
                    {{"depth", first.layers()}, {"path", path_text(first.path)}}));
    } else {
      const auto cycles = find_leaks(masks_);
      add(Kind::fine, tr("No leak, but only because the input is <mask> there: {path} leads back "
                         "to a target, which rules out any order.",
                         {{"path", path_text(cycles.front().path)}}));
    }
  }

  void suspect_inversion() {
    const Visibility inverted = masks_.visibility().inverted();
    const Structure structure = recover_structure(with_targets(inverted));
    const bool sees_nothing = inverted == Visibility(masks_.size());
    if (!structure.groups || sees_nothing) return;
    add(Kind::warning,
        structure.order ? tr("It may be inverted: with 1 and 0 swapped (1 = visible, where "
                             "perm_mask has 1 = hidden) it is order {order}. Pass 1 - mask.",
                             {{"order", order_text(*structure.order)}})
                        : tr("It may be inverted: with 1 and 0 swapped (1 = visible, where "
                             "perm_mask has 1 = hidden) it is groups {groups}. Pass 1 - mask.",
                             {{"groups", groups_text(*structure.groups)}}),
        tr("Invert"), inverted);
  }

  bool suspect_diagonal() {
    const auto direct = std::ranges::count_if(result_.leaks, [&](const Leak& leak) {
      return masks_.visibility().sees(leak.target(), leak.target());
    });
    if (direct == 0) return false;
    const Message fault =
        direct == count_of(masks_.targets())
            ? tr("Every target reads its own token directly.")
            : tr_plural("One target reads its own token directly.",
                        "Each of {count} targets reads its own token directly.", direct);
    add(Kind::warning,
        sentences(
            {fault, tr("Hide the diagonal too: the model opens it again for the content stream.")}),
        tr("Hide the diagonal"), diagonal_hidden());
    return true;
  }

  /// Keeps each target from the rows that come before it, in the intended order if that needs no
  /// more cuts.
  void suggest_cut() {
    const auto cut_by = [&](const Order& order) {
      std::vector<std::array<int, 2>> cuts;
      for (const int target : masks_.targets()) {
        for (int row = 0; row < masks_.size(); ++row) {
          if (masks_.visibility().sees(row, target) &&
              (!masks_.is_target(row) || order.ranks()[row] < order.ranks()[target]))
            cuts.push_back({row, target});
        }
      }
      return cuts;
    };
    const auto mended_by = [&](const auto& cuts) {
      Visibility mended = masks_.visibility();
      for (const auto& cut : cuts) mended.set(cut[0], cut[1], false);
      return mended;
    };
    auto cuts = cut_by(masks_.order());
    if (intended_ && cut_by(*intended_).size() <= cuts.size()) cuts = cut_by(*intended_);
    // Under the paper's recipe a later non-target may see a target, so try the one cell first.
    const std::vector<int>& path = shortest_leak().path;
    const std::vector<std::array<int, 2>> last_step{{path[path.size() - 2], path.back()}};
    if (cuts.size() > 1 && recover_structure(with_targets(mended_by(last_step))).groups)
      cuts = last_step;
    const Message advice = tr_plural(
        "Nothing that a target reads may itself see that target: hide row {row}, column {column}.",
        "Nothing that a target reads may itself see that target: hide {count} cells, starting with "
        "row {row}, column {column}.",
        count_of(cuts), {{"row", cuts[0][0] + 1}, {"column", cuts[0][1] + 1}});
    add(Kind::warning,
        sentences({tr("The answer returns through another token’s content state."), advice}),
        tr_plural("Hide that cell", "Hide those cells", count_of(cuts)), mended_by(cuts));
  }

  void compare_with_intention() {
    const auto& found = result_.structure.order;
    if (!intended_ || !found || *found == *intended_) return;
    const Visibility right = Masks(*intended_, masks_.size(), Recipe::paper).visibility();
    const Order ranks(intended_->ranks());
    const std::string meant = order_text(*intended_);
    if (*found == intended_->reversed())
      add(Kind::warning,
          tr("If you meant {order}, the mask looks transposed: the row reads from the column. "
             "Pass mask.T.",
             {{"order", meant}}),
          tr("Transpose"), right);
    if (*found == ranks)
      add(Kind::warning,
          tr("If you meant {order}, the order was taken for ranks. Compare ranks = "
             "argsort(order), not the order itself.",
             {{"order", meant}}),
          tr("Rebuild from the order"), right);
    if (*found == ranks.reversed() && ranks != *intended_) {
      add(Kind::warning,
          tr("If you meant {order}, the order was taken for ranks and the mask transposed. Use "
             "ranks = argsort(order), and mask.T.",
             {{"order", meant}}),
          tr("Rebuild from the order"), right);
    }
  }

  void report_empty_rows() {
    const std::vector<int>& rows = result_.empty_rows;
    if (rows.empty()) return;
    add(result_.structure.order ? Kind::note : Kind::warning,
        sentences({tr_plural("Row {rows} is empty.", "Rows {rows} are empty.", count_of(rows),
                             {{"rows", listed_from_one(rows)}}),
                   tr("transformers turns such a row uniform over all tokens, which leaks the "
                      "answer. Give it memory, or do not predict that position.")}));
    const Masks transposed = with_targets(masks_.visibility().transposed());
    if (!result_.structure.order && find_empty_rows(transposed).empty() &&
        recover_structure(transposed).groups) {
      add(Kind::warning,
          tr("It looks as if the target’s row was hidden instead of its column. Set perm_mask[:, "
             ":, target] = 1."),
          tr("Transpose"), transposed.visibility());
    }
  }

  const Masks& masks_;
  const LeakOptions& options_;
  const std::optional<Order>& intended_;
  Diagnosis result_;
};

}  // namespace

std::string path_text(const std::vector<int>& path) {
  if (path.size() <= 10) return joined_from_one(path, " → ");
  return joined_from_one({path.begin(), path.begin() + 5}, " → ") + " → … → " +
         joined_from_one({path.end() - 3, path.end()}, " → ");
}

Diagnosis diagnose(const Masks& masks, const LeakOptions& options,
                   const std::optional<Order>& intended) {
  return Examiner(masks, options, intended).run();
}

}  // namespace permlens
