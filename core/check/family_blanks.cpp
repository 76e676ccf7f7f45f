#include <algorithm>

#include "core/base/limits.hpp"
#include "core/check/family.hpp"
#include "core/check/rules.hpp"

namespace permlens {
namespace {

/// A slot for each position. A target's holds <mask>, unless it is kept, and predicts its token.
SlotLayout lay_out_blanks(const Parameters& given) {
  SlotLayout layout;
  for (int position = 0; position < given.length; ++position) layout.slots.push_back({position});
  std::vector<int> targets = given.targets_or_default();
  std::ranges::sort(targets);
  for (const int target : targets) layout.losses.push_back({target, target});
  for (const std::vector<int>& blanks : {targets, given.replaced}) {
    for (const int blank : blanks) layout.slots[blank] = {no_token, "M", blank};
  }
  for (const int position : given.kept) layout.slots[position] = {position};
  for (const int pad : given.padding) layout.slots[pad] = {no_token, "pad", no_token, true};
  return layout;
}

void every_other_target(Parameters& found) {
  if (found.targets) return;
  found.targets.emplace();
  for (int position = found.length > 1 ? 1 : 0; position < found.length; position += 2)
    found.targets->push_back(position);
}

/// Each row reads all of its document but the padding.
Visibility masked_mask(const Parameters& given, const Rules& rules) {
  Rules whole{.documents = rules.documents, .blocks = std::vector{Span{0, given.length - 1}}};
  return causal_mask(given, whole);
}

void guess_masked(Parameters& given, const Visibility& mask) {
  Bits read = bits_at(given.targets.value_or(std::vector<int>()), given.length);
  for (int row = 0; row < mask.rows(); ++row) add_bits(read, mask.row(row));
  for (int column = 0; column < given.length; ++column) {
    if (!has_bit(read, column)) given.padding.push_back(column);
  }
  Rules& found = given.found.emplace(given.rules);
  if (!found.documents.empty()) return;
  found.documents = find_documents(given, mask);
  if (!found.documents.empty() && masked_mask(given, found) != mask) found.documents.clear();
}

std::vector<Mistake> masked_mistakes(const Parameters& given) {
  std::vector<Mistake> mistakes{
      {tr("Only the diagonal is hidden."),
       [&given] { return StreamMasks{Visibility(given.length, true).with_diagonal(false)}; }, false,
       true}};
  if (!given.rules.documents.empty())
    mistakes.insert(mistakes.begin(), {tr("The mask pays no heed to the documents."),
                                       [&given] { return StreamMasks{masked_mask(given, {})}; }});
  return mistakes;
}

Family masked_family() {
  return {.name = "masked",
          .title = tr("Masked (BERT, MDLM)"),
          .rule = tr("Each target’s slot holds <mask>, and predicts the token that it replaces."),
          .shape = "n × n",
          .ones = Ones::visible,
          .options = {"targets", "kept", "documents"},
          .required = {"targets"},
          .length_of = square_side,
          .lay_out =
              [](const Parameters& given) {
                SlotLayout layout = lay_out_blanks(given);
                if (!given.rules.documents.empty())
                  layout.allowed = masked_mask(given, given.rules);
                if (!given.kept.empty())
                  layout.remark = tr("BERT keeps a tenth of its targets in the input on purpose.");
                return layout;
              },
          .sound =
              [](const Parameters& given) {
                return StreamMasks{masked_mask(given, given.found.value_or(given.rules))};
              },
          .mistakes = masked_mistakes,
          .guess = guess_masked,
          .example =
              [](Parameters& given) {
                every_other_target(given);
                want_two_documents(given);
              }};
}

int mpnet_targets(const Parameters& given) {
  return std::min(given.length, given.rows > 0 ? given.rows : given.predict.value_or(given.length));
}

/// With `--input-mode plm`, MPNet's code leaves the slots of the masks out.
int mpnet_mask_slots(const Parameters& given) {
  return given.columns == given.length ? 0 : mpnet_targets(given);
}

/// The first query of the usual form sees every mask, and that of the other form none of the last
/// columns.
int mpnet_length(const StreamMasks& masks, int steps) {
  const Visibility& mask = masks.mask;
  const int tokens = mask.columns() - mask.rows();
  if (tokens < 0) return 0;
  if (last_bit(mask.row(0)) < tokens && steps != tokens) return mask.columns();
  return tokens >= mask.rows() ? tokens : 0;
}

/// A row that may know the first tokens sees each later position as its mask. A query knows `ahead`
/// more than it should.
StreamMasks mpnet_masks(const Parameters& given, int ahead) {
  const int n = given.length;
  const int k = mpnet_targets(given);
  const int slots = n + mpnet_mask_slots(given);
  const int context = n - k;
  const auto know = [=](int known, BitsSpan bits) {
    set_bits(bits, 0, known);
    set_bits(bits, k + known, slots);
  };
  return {Visibility::by_rows(k, slots,
                              [=](int row, BitsSpan bits) { know(context + row + ahead, bits); }),
          Visibility::by_rows(slots, slots, [=](int row, BitsSpan bits) {
            know(row < n ? std::max(context, row + 1) : context, bits);
          })};
}

Family mpnet_family() {
  return {.name = "mpnet",
          .title = verbatim("MPNet"),
          .rule = tr("The tokens stand in the order, then a mask for each target. Each query "
                     "predicts one of the last tokens."),
          .shape = "k × (n + k)",
          .ones = Ones::hidden,
          .options = {"order"},
          .length_of = mpnet_length,
          .lay_out =
              [](const Parameters& given) {
                const Order order = given.order_or_default();
                SlotLayout layout{.streams = Streams::two};
                for (const int position : order.positions()) layout.slots.push_back({position});
                for (int row = 0, k = mpnet_targets(given); row < k; ++row) {
                  const int target = order.positions()[given.length - k + row];
                  if (mpnet_mask_slots(given) > 0) layout.slots.push_back({no_token, "M", target});
                  layout.losses.push_back({row, target});
                }
                if (mpnet_mask_slots(given) == 0)
                  layout.remark =
                      tr("The first query sees none of the last columns, so there are no slots for "
                         "masks. This is XLNet’s form.");
                return layout;
              },
          .sound = [](const Parameters& given) { return mpnet_masks(given, 0); },
          .mistakes =
              [](const Parameters& given) {
                const auto seen = [&given] {
                  StreamMasks masks = mpnet_masks(given, 0);
                  masks.content = masks.table(true).edited([&](int row, BitsSpan bits) {
                    if (row >= given.length) set_bits(bits, 0, masks.mask.columns());
                  });
                  return masks;
                };
                return std::vector{
                    Mistake{tr("The rows of the masks see the targets."), seen, false},
                    Mistake{tr("Each query sees one token too many."),
                            [&given] { return mpnet_masks(given, 1); }}};
              }};
}

/// The noisy copy, then the clean one. Each flag opens a typical hole.
StreamMasks block_masks(const Parameters& given, bool reads_own_block, bool clean_reads_all) {
  const int n = given.length;
  const int size = given.block.value_or(1);
  return {Visibility::by_rows(2 * n, 2 * n, [=](int row, BitsSpan bits) {
    const int first = row % n / size * size;
    const int end = std::min(first + size, n);
    if (row < n) set_bits(bits, first, end);
    set_bits(bits, n,
             n + (row < n ? (reads_own_block ? end : first) : (clean_reads_all ? n : end)));
  })};
}

Family block_diffusion_family() {
  return {
      .name = "block-diffusion",
      .title = tr("Block diffusion"),
      .rule = tr("The first half of the slots is the noisy text, whose blanks predict their "
                 "tokens. The second half is its clean copy."),
      .shape = "2n × 2n",
      .ones = Ones::visible,
      .options = {"block", "targets", "replaced"},
      .shaping = {"block"},
      .length_of =
          [](const StreamMasks& masks, int steps) {
            const int side = square_side(masks, steps);
            return side % 2 == 0 ? side / 2 : 0;
          },
      .lay_out =
          [](const Parameters& given) {
            SlotLayout layout = lay_out_blanks(given);
            for (int token = 0; token < given.length; ++token) layout.slots.push_back({token});
            return layout;
          },
      .sound = [](const Parameters& given) { return block_masks(given, false, false); },
      .mistakes =
          [](const Parameters& given) {
            return std::vector{Mistake{tr("Each noisy block reads its own clean copy."),
                                       [&given] { return block_masks(given, true, false); }},
                               Mistake{tr("The clean half reads in both directions."),
                                       [&given] { return block_masks(given, false, true); }}};
          },
      .guess =
          [](Parameters& found, const Visibility& mask) {
            const int seen = mask.part({0, 0}, {0, found.length - 1}).count_in(0);
            found.block = found.block.value_or(std::max(1, seen));
          },
      .example =
          [](Parameters& found) { found.block = found.block.value_or(std::min(2, found.length)); }};
}

Family custom_family() {
  return {.name = "custom",
          .title = tr("Custom"),
          .rule = tr("You say which token each slot carries, and which slot predicts which token."),
          .options = {"slots", "predicts"},
          .required = {"slots", "predicts"},
          .length_of =
              [](const StreamMasks& masks, int /*steps*/) {
                return masks.content || masks.mask.rows() <= masks.mask.columns()
                           ? 2 * max_mask_side
                           : 0;
              },
          .lay_out =
              [](const Parameters& given) {
                SlotLayout layout{{},
                                  given.predicts,
                                  given.has_content_mask ? Streams::two : Streams::one,
                                  given.has_content_mask ? 0 : given.extra_columns()};
                for (const int token : given.slots) layout.slots.push_back({token, "M"});
                return layout;
              },
          .mistakes =
              [](const Parameters& given) {
                return std::vector{Mistake{
                    tr("Every slot reads every slot."),
                    [&given] { return StreamMasks{Visibility(count_of(given.slots), true)}; }}};
              },
          .example =
              [](Parameters& found) {
                if (found.slots.empty())
                  found.slots = found.columns == 0
                                    ? std::vector{0, no_token, 1}
                                    : Order::left_to_right(found.columns).positions();
                if (!found.predicts.empty()) return;
                // Each slot predicts the token of the next, unless a blank stands for that.
                for (int slot = found.extra_columns(); slot + 1 < count_of(found.slots); ++slot) {
                  if (found.slots[slot + 1] != no_token)
                    found.predicts.push_back({slot, found.slots[slot + 1]});
                }
              }};
}

}  // namespace

std::vector<Family> blank_families() {
  return {masked_family(), mpnet_family(), parseq_family(), block_diffusion_family(),
          custom_family()};
}

}  // namespace permlens
