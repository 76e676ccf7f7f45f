#include "core/plm/diagnosis.hpp"

#include <algorithm>

namespace permlens {
namespace {

using Kind = Finding::Kind;

std::string numbers(const std::vector<int>& positions) {
  std::vector<std::string> words;
  words.reserve(positions.size());
  for (const int position : positions) words.push_back(std::to_string(position + 1));
  return listed(words, 8);
}

std::string order_text(const Order& order) { return excerpt(joined_from_one(order.positions())); }

std::string structure_text(const Structure& structure) {
  if (structure.order) return "order " + order_text(*structure.order);
  std::vector<std::string> groups;
  for (const auto& group : *structure.groups)
    groups.push_back("{" + excerpt(joined_from_one(group)) + "}");
  return "groups " + excerpt(joined(groups, ", "));
}

/// Reports in words, and proposes the likely mistake with its fix. It never changes a mask itself.
class Examiner {
 public:
  Examiner(const Masks& masks, const LeakOptions& options, const std::optional<Order>& intended)
      : masks_(masks),
        options_(options),
        intended_(intended),
        result_{find_leaks(masks, options), find_empty_rows(masks), recover_structure(masks), {}} {}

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
  void add(Kind kind, std::string text, std::string remedy = "",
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
      add(Kind::leak, fmt::format("{} {} {}. The first leak needs {}: {}, each reading the next.{}",
                                  targets.size() == 1 ? "Target" : "Targets", numbers(targets),
                                  targets.size() == 1 ? "leaks" : "leak",
                                  counted(first.layers(), "layer"), path_text(first.path),
                                  structure.groups ? "" : " This cycle rules out any order."));
    } else if (structure.groups) {
      add(Kind::fine,
          fmt::format("No leak at any depth. {} {}.",
                      structure.order ? "This is the mask of"
                                      : "No strict order gives it, but it is valid, with the",
                      structure_text(structure)));
    } else if (const auto deeper = find_leaks(masks_, {EmptyRow::zero, options_.replaced});
               !deeper.empty()) {
      const Leak& first = *std::ranges::min_element(deeper, {}, &Leak::layers);
      add(Kind::warning,
          fmt::format("No leak within {}, but one from {}: {}.", counted(options_.layers, "layer"),
                      first.layers(), path_text(first.path)));
    } else {
      const auto cycles = find_leaks(masks_);
      add(Kind::fine, fmt::format("No leak, but only because the input is <mask> there: {} leads "
                                  "back to a target, which rules out any order.",
                                  path_text(cycles.front().path)));
    }
  }

  void suspect_inversion() {
    const Visibility inverted = masks_.visibility().inverted();
    const Structure structure = recover_structure(with_targets(inverted));
    const bool sees_nothing = inverted == Visibility(masks_.size());
    if (!structure.groups || sees_nothing) return;
    add(Kind::warning,
        fmt::format("It may be inverted: with 1 and 0 swapped (1 = visible, where perm_mask has 1 "
                    "= hidden) it is {}. Pass 1 - mask.",
                    structure_text(structure)),
        "Invert", inverted);
  }

  bool suspect_diagonal() {
    const auto direct = std::ranges::count_if(result_.leaks, [&](const Leak& leak) {
      return masks_.visibility().sees(leak.target(), leak.target());
    });
    if (direct == 0) return false;
    add(Kind::warning,
        fmt::format("{} its own token directly. Hide the diagonal too: the model opens it again "
                    "for the content stream.",
                    direct == count_of(masks_.targets())
                        ? "Every target reads"
                        : (direct == 1 ? "One target reads"
                                       : fmt::format("Each of {} targets reads", direct))),
        "Hide the diagonal", diagonal_hidden());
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
    const std::string cells = cuts.size() == 1
                                  ? fmt::format("row {}, column {}", cuts[0][0] + 1, cuts[0][1] + 1)
                                  : fmt::format("{} cells, starting with row {}, column {}",
                                                cuts.size(), cuts[0][0] + 1, cuts[0][1] + 1);
    add(Kind::warning,
        fmt::format("The answer returns through another token’s content state. Nothing that a "
                    "target reads may itself see that target: hide {}.",
                    cells),
        cuts.size() == 1 ? "Hide that cell" : "Hide those cells", mended_by(cuts));
  }

  void compare_with_intention() {
    const auto& found = result_.structure.order;
    if (!intended_ || !found || *found == *intended_) return;
    const Visibility right = Masks(*intended_, masks_.size(), Recipe::paper).visibility();
    const Order ranks(intended_->ranks());
    const std::string meant = order_text(*intended_);
    if (*found == intended_->reversed())
      add(Kind::warning,
          fmt::format("If you meant {}, the mask looks transposed: the row reads from the column. "
                      "Pass mask.T.",
                      meant),
          "Transpose", right);
    if (*found == ranks)
      add(Kind::warning,
          fmt::format("If you meant {}, the order was taken for ranks. Compare ranks = "
                      "argsort(order), not the order itself.",
                      meant),
          "Rebuild from the order", right);
    if (*found == ranks.reversed() && ranks != *intended_) {
      add(Kind::warning,
          fmt::format("If you meant {}, the order was taken for ranks and the mask transposed. Use "
                      "ranks = argsort(order), and mask.T.",
                      meant),
          "Rebuild from the order", right);
    }
  }

  void report_empty_rows() {
    const std::vector<int>& rows = result_.empty_rows;
    if (rows.empty()) return;
    add(result_.structure.order ? Kind::note : Kind::warning,
        fmt::format("{} {} empty. transformers turns such a row uniform over all tokens, which "
                    "leaks the answer. Give it memory, or do not predict that position.",
                    rows.size() == 1 ? "Row" : "Rows",
                    numbers(rows) + (rows.size() == 1 ? " is" : " are")));
    const Masks transposed = with_targets(masks_.visibility().transposed());
    if (!result_.structure.order && find_empty_rows(transposed).empty() &&
        recover_structure(transposed).groups) {
      add(Kind::warning,
          "It looks as if the target’s row was hidden instead of its column. Set perm_mask[:, :, "
          "target] = 1.",
          "Transpose", transposed.visibility());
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
