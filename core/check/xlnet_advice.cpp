#include <algorithm>

#include "core/check/phrases.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

class XlnetAdviser {
 public:
  explicit XlnetAdviser(Report& report)
      : report_(report),
        subject_(report.subject),
        mask_(subject_.reads.mask),
        door_(subject_.door),
        targets_(report.targets()),
        intended_(subject_.options.contains("order") ? subject_.parameters.order
                                                     : subject_.order_on_screen) {}

  void run() {
    if (!report_.analysis.leaks.empty() && !report_.groups) {
      suspect_context();
      // An order's content mask is the inverse of the reverse order's perm_mask.
      const std::optional<Order> as_content = content_order();
      const bool is_content =
          as_content && (subject_.reading.is_named_content ||
                         as_content == intended_.value_or(Order::left_to_right(mask_.rows())));
      if (!is_content) suspect_inversion();
      if (report_.fix) advise(*report_.fix, as_content);
      if (is_content && !subject_.reading.is_named_content) suspect_inversion();
    } else if (report_.fix) {
      advise(*report_.fix, std::nullopt);
    }
    compare_with_intention();
    compare_with_blocks();
    report_empty_rows();
  }

 private:
  void add(Message text, Message remedy = {}, std::optional<Visibility> mended = std::nullopt) {
    report_.findings.push_back({Finding::Kind::warning, std::move(text), std::move(remedy)});
    if (mended) report_.findings.back().mended = Reads{std::move(*mended)};
  }
  [[nodiscard]] Structure structure_of(const Visibility& mask) const {
    return mask.is_square() ? recover_structure({mask, targets_}) : Structure();
  }

  [[nodiscard]] std::optional<Order> content_order() const {
    Visibility closed = mask_;
    for (int row = 0; row < mask_.rows(); ++row) {
      if (!mask_.sees(row, row)) return std::nullopt;
      closed.set(row, row, false);
    }
    return structure_of(closed).order;
  }

  /// The released recipe's context leaks if it is taken for targets.
  void suspect_context() {
    if (subject_.parameters.targets || subject_.is_example || !mask_.is_square()) return;
    std::vector<int> rest = targets_;
    std::erase_if(rest, [&](int position) { return mask_.sees(position, position); });
    const int context = count_of(targets_) - count_of(rest);
    if (rest.empty() || context < 2 || !recover_structure({mask_, rest}).groups) return;
    add(tr(
        "Every position was taken for a target. If only {targets} are predicted, and the rest is "
        "context, nothing leaks. Name the targets with {option}.",
        {{"targets", numbers_phrase(rest, door_)}, {"option", option_name("targets", door_)}}));
  }

  void suspect_inversion() {
    const Visibility inverted = mask_.inverted();
    const Structure structure = structure_of(inverted);
    if (!structure.groups || inverted == Visibility(mask_.rows()) ||
        subject_.reading.notation != Notation::numbers)
      return;
    add(structure.order ? tr("It may be inverted: with 1 and 0 swapped (1 = visible, where "
                             "perm_mask has 1 = hidden) it is order {order}. Pass 1 - mask.",
                             {{"order", order_phrase(structure.order->positions(), door_)}})
                        : tr("It may be inverted: with 1 and 0 swapped (1 = visible, where "
                             "perm_mask has 1 = hidden) it is groups {groups}. Pass 1 - mask.",
                             {{"groups", groups_phrase(*structure.groups, targets_, door_)}}),
        tr("Invert"), inverted);
  }

  void advise(const Fix& fix, const std::optional<Order>& as_content) {
    const int count = count_of(fix.cells);
    const int direct = static_cast<int>(std::ranges::count_if(fix.cells, [&](const Cell& cell) {
      return cell.column == cell.row + subject_.layout.memory;
    }));
    const Message steps = fix_sentences(report_, fix);
    if (direct == count) {
      const Message fault =
          direct == count_of(targets_)
              ? tr("Every target reads its own token directly.")
              : tr_plural("One target reads its own token directly.",
                          "Each of {count} targets reads its own token directly.", direct);
      const bool needs_steps =
          door_ == Door::python || fix.verdict == Verdict::mutual || direct < count_of(targets_);
      return add(
          sentences(
              {as_content ? tr("This is the right content mask of order {order}. As a perm_mask "
                               "it needs only its diagonal hidden.",
                               {{"order", order_phrase(as_content->positions(), door_)}})
                          : Message(),
               fault, tr("Hide the diagonal too: the model opens it again for the content stream."),
               needs_steps ? steps : Message()}),
          tr("Hide the diagonal"), fix.mended.mask);
    }
    Message cause;
    if (mask_ == Visibility(mask_.rows(), mask_.columns(), true)) {
      cause = tr("Choosing a target hides nothing.");
    } else if (report_.analysis.verdict == Verdict::leak) {
      cause =
          sentences({direct == 0 ? tr("The answer returns through another token’s content state.")
                                 : tr("Hiding the diagonal is not enough."),
                     tr("Nothing that a target reads may itself see that target.")});
    }
    add(sentences({cause, steps}), tr_plural("Hide that cell", "Hide those cells", count),
        fix.mended.mask);
  }

  void compare_with_intention() {
    if (!intended_ || !report_.order || *report_.order == intended_->positions() ||
        !mask_.is_square())
      return;
    const Order found(*report_.order);
    const Visibility right = Masks(*intended_, mask_.size(), Recipe::paper).visibility();
    const Order ranks(intended_->ranks());
    const std::string meant = order_phrase(intended_->positions(), door_);
    if (found == intended_->reversed())
      add(tr("If you meant {order}, the mask looks transposed: the row reads from the column. Pass "
             "mask.T.",
             {{"order", meant}}),
          tr("Transpose"), right);
    if (found == ranks)
      add(tr("If you meant {order}, the order was taken for ranks. Compare ranks = argsort(order), "
             "not the order itself.",
             {{"order", meant}}),
          tr("Rebuild from the order"), right);
    if (found == ranks.reversed() && ranks != *intended_)
      add(tr("If you meant {order}, the order was taken for ranks and the mask transposed. Use "
             "ranks = argsort(order), and mask.T.",
             {{"order", meant}}),
          tr("Rebuild from the order"), right);
  }

  void compare_with_blocks() {
    Parameters found = subject_.parameters;
    const int cut = found.reuse_len.value_or(0);
    std::vector<int> crossing;
    for (int row = 0; row < cut; ++row) {
      if (std::ranges::count(mask_.row(row).subspan(subject_.layout.memory + cut), 1) > 0)
        crossing.push_back(row);
    }
    if (!crossing.empty())
      return add(
          tr_plural("Row {rows} reads past reuse_len. It becomes memory, and takes those tokens "
                    "into the next step.",
                    "Rows {rows} read past reuse_len. They become memory, and take those tokens "
                    "into the next step.",
                    count_of(crossing), {{"rows", numbers_phrase(crossing, door_)}}));
    if (!found.perm_size || !report_.order) return;
    found.order = Order(*report_.order);
    if (blocked_order(found) != found.order) add(tr("Blocks of perm_size cannot give this order."));
  }

  void report_empty_rows() {
    const std::vector<int>& rows = report_.empty_rows;
    if (rows.empty()) return;
    add(sentences(
        {tr_plural("Row {rows} is empty.", "Rows {rows} are empty.", count_of(rows),
                   {{"rows", numbers_phrase(rows, door_)}}),
         tr("The transformers library turns such a row uniform over all tokens, which leaks the "
            "answer there. Give it memory, or do not predict that position.")}));
    if (report_.order) report_.findings.back().kind = Finding::Kind::note;
    if (report_.order || !mask_.is_square()) return;
    const Masks transposed(mask_.transposed(), targets_);
    if (find_empty_rows(transposed).empty() && recover_structure(transposed).groups)
      add(tr("It looks as if the target’s row was hidden instead of its column. Set perm_mask[:, "
             ":, target] = 1."),
          tr("Transpose"), transposed.visibility());
  }

  Report& report_;
  const Subject& subject_;
  const Visibility& mask_;
  Door door_;
  std::vector<int> targets_;
  std::optional<Order> intended_;
};

}  // namespace

void add_xlnet_advice(Report& report) { XlnetAdviser(report).run(); }

}  // namespace permlens
