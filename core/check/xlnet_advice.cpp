#include <algorithm>

#include "core/check/phrases.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

class XlnetAdviser {
 public:
  XlnetAdviser(Report& report, const CheckedMask& checked)
      : report_(report),
        checked_(checked),
        reading_(report.reading),
        mask_(reading_.masks.mask),
        spelling_(reading_.spelling),
        targets_(report.targets()),
        intended_(reading_.options.contains("order") ? reading_.parameters.order
                                                     : checked.order_on_screen) {}

  void run() {
    if (!report_.analysis.leaking.empty() && !report_.groups) {
      suspect_context();
      // An order's content mask is the inverse of the reverse order's perm_mask.
      const std::optional<Order> as_content = content_order();
      const bool is_content =
          as_content && (reading_.source.is_named_content ||
                         as_content == intended_.value_or(Order::left_to_right(mask_.rows())));
      if (!is_content) suspect_inversion();
      if (report_.fix) advise(*report_.fix, as_content);
      if (is_content && !reading_.source.is_named_content) suspect_inversion();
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
    if (mended) report_.findings.back().mended = StreamMasks{std::move(*mended)};
  }
  [[nodiscard]] Structure structure_of(const Visibility& mask) const {
    return mask.is_square() ? recover_structure(mask, targets_) : Structure();
  }

  [[nodiscard]] std::optional<Order> content_order() const {
    if (!mask_.is_square() || !hidden_from_themselves(mask_).empty()) return std::nullopt;
    return structure_of(mask_.with_diagonal(false)).order;
  }

  /// The released recipe's context leaks if it is taken for targets.
  void suspect_context() {
    if (!checked_.is_run || count_of(targets_) < mask_.rows()) return;
    const std::vector<int> rest = hidden_from_themselves(mask_);
    if (rest.empty() || mask_.rows() - count_of(rest) < 2 || !recover_structure(mask_, rest).groups)
      return;
    add(tr(
        "Every position was taken for a target. If only {targets} are predicted, and the rest is "
        "context, nothing leaks. Name the targets with {option}.",
        {{"targets", numbers_phrase(rest, spelling_)},
         {"option", option_name("targets", spelling_)}}));
  }

  void suspect_inversion() {
    const Visibility inverted = mask_.inverted();
    const Structure structure = structure_of(inverted);
    if (!structure.groups || inverted.count() == 0 || reading_.source.notation != Notation::numbers)
      return;
    add(structure.order ? tr("It may be inverted: with 1 and 0 swapped (1 = visible, where "
                             "perm_mask has 1 = hidden) it is order {order}. Pass 1 - mask.",
                             {{"order", order_phrase(structure.order->positions(), spelling_)}})
                        : tr("It may be inverted: with 1 and 0 swapped (1 = visible, where "
                             "perm_mask has 1 = hidden) it is groups {groups}. Pass 1 - mask.",
                             {{"groups", groups_phrase(*structure.groups, targets_, spelling_)}}),
        tr("Invert"), inverted);
  }

  void advise(const Fix& fix, const std::optional<Order>& as_content) {
    const long long count = fix.flips.count;
    const long long direct = std::ranges::count_if(targets_, [&](int row) {
      const int own = row + reading_.layout.cache;
      return mask_.sees(row, own) && !fix.mended.mask.sees(row, own);
    });
    const Message steps = fix_sentences(report_, fix, checked_);
    if (direct == count) {
      const Message fault =
          direct == count_of(targets_)
              ? tr("Every target reads its own token directly.")
              : tr_plural("One target reads its own token directly.",
                          "Each of {count} targets reads its own token directly.", direct);
      const bool needs_steps = spelling_ == Spelling::python || fix.verdict == Verdict::mutual ||
                               direct < count_of(targets_);
      return add(
          sentences(
              {as_content ? tr("This is the right content mask of order {order}. As a perm_mask "
                               "it needs only its diagonal hidden.",
                               {{"order", order_phrase(as_content->positions(), spelling_)}})
                          : Message(),
               fault, tr("Hide the diagonal too: the model opens it again for the content stream."),
               needs_steps ? steps : Message()}),
          tr("Hide the diagonal"), fix.mended.mask);
    }
    Message cause;
    if (mask_.count() == 1LL * mask_.rows() * mask_.columns()) {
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
    if (!intended_ || intended_->has_ties() || !report_.order ||
        *report_.order == intended_->positions() || !mask_.is_square())
      return;
    const Order found(*report_.order);
    const Visibility right = Masks(*intended_, mask_.size(), Recipe::paper).visibility();
    const Order ranks(intended_->ranks());
    const std::string meant = order_phrase(intended_->positions(), spelling_);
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
    Parameters found = reading_.parameters;
    const int cut = found.reuse_len.value_or(0);
    std::vector<int> crossing;
    for (int row = 0; row < cut; ++row) {
      if (last_bit(mask_.row(row)) >= reading_.layout.cache + cut) crossing.push_back(row);
    }
    if (!crossing.empty())
      return add(
          tr_plural("Row {rows} reads past reuse_len. It becomes memory, and takes those tokens "
                    "into the next step.",
                    "Rows {rows} read past reuse_len. They become memory, and take those tokens "
                    "into the next step.",
                    count_of(crossing), {{"rows", numbers_phrase(crossing, spelling_)}}));
    if (!found.perm_size || !report_.order) return;
    found.order = Order(*report_.order);
    if (blocked_order(found) != found.order) add(tr("Blocks of perm_size cannot give this order."));
  }

  void report_empty_rows() {
    const std::vector<int>& rows = report_.empty_rows;
    if (rows.empty()) return;
    add(sentences(
        {tr_plural("Row {rows} is empty.", "Rows {rows} are empty.", count_of(rows),
                   {{"rows", numbers_phrase(rows, spelling_)}}),
         tr("The transformers library turns such a row uniform over all tokens, which leaks the "
            "answer there. Give it memory, or do not predict that position.")}));
    if (report_.order) report_.findings.back().kind = Finding::Kind::note;
    if (report_.order || !mask_.is_square()) return;
    const Visibility transposed = mask_.transposed();
    if (std::ranges::none_of(targets_, [&](int row) { return transposed.is_empty(row); }) &&
        structure_of(transposed).groups)
      add(tr("It looks as if the target’s row was hidden instead of its column. Set perm_mask[:, "
             ":, target] = 1."),
          tr("Transpose"), transposed);
  }

  Report& report_;
  const CheckedMask& checked_;
  const Reading& reading_;
  const Visibility& mask_;
  Spelling spelling_;
  std::vector<int> targets_;
  std::optional<Order> intended_;
};

}  // namespace

void add_xlnet_advice(Report& report, const CheckedMask& mask) { XlnetAdviser(report, mask).run(); }

}  // namespace permlens
