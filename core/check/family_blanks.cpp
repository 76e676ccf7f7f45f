#include <algorithm>

#include "core/base/limits.hpp"
#include "core/check/family.hpp"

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

Family masked_family() {
  return {.name = "masked",
          .title = tr("Masked (BERT, MDLM)"),
          .rule = tr("Each target’s slot holds <mask>, and predicts the token that it replaces."),
          .shape = "n × n",
          .ones = Ones::visible,
          .options = {"targets", "kept"},
          .required = {"targets"},
          .hides_only_padding = true,
          .length_of = [](int /*rows*/, int columns) { return columns; },
          .lay_out =
              [](const Parameters& given) {
                SlotLayout layout = lay_out_blanks(given);
                if (!given.kept.empty())
                  layout.remark = tr("BERT keeps a tenth of its targets in the input on purpose.");
                return layout;
              },
          .right =
              [](const Parameters& given) {
                const SlotLayout layout = lay_out_blanks(given);
                return Reads{Visibility::from(given.length, [&](int /*row*/, int column) {
                  return !layout.slots[column].is_padding;
                })};
              },
          .mistakes =
              [](const Parameters& given) {
                const auto others = [](int row, int column) { return row != column; };
                return std::vector{Mistake{tr("Only the diagonal is hidden."),
                                           {Visibility::from(given.length, others)},
                                           true}};
              },
          .guess =
              [](Parameters& found, const Visibility& mask) {
                const Visibility readers = mask.transposed();
                const std::vector<int> targets = found.targets.value_or(std::vector<int>());
                for (int column = 0; column < found.length; ++column) {
                  if (std::ranges::count(readers.row(column), 1) == 0 &&
                      std::ranges::count(targets, column) == 0)
                    found.padding.push_back(column);
                }
              },
          .example = every_other_target};
}

int mpnet_targets(const Parameters& given) {
  return std::min(given.length, given.rows > 0 ? given.rows : given.predict.value_or(given.length));
}

/// A row that may know the first tokens sees each later position as its mask. A query knows `ahead`
/// more than it should.
Reads mpnet_masks(const Parameters& given, int ahead) {
  const int n = given.length;
  const int k = mpnet_targets(given);
  const int context = n - k;
  const auto sees = [=](int known, int column) { return column < known || column >= k + known; };
  return {Visibility::from(
              k, n + k, [=](int row, int column) { return sees(context + row + ahead, column); }),
          Visibility::from(n + k, [=](int row, int column) {
            return sees(row < n ? std::max(context, row + 1) : context, column);
          })};
}

Family mpnet_family() {
  return {.name = "mpnet",
          .title = verbatim("MPNet"),
          .rule = tr("The tokens stand in the order, then a mask for each target. Each query "
                     "predicts one of the last tokens."),
          .shape = "k × (n + k)",
          .is_square = false,
          .ones = Ones::hidden,
          .options = {"order"},
          .length_of = [](int rows, int columns) { return columns - rows; },
          .lay_out =
              [](const Parameters& given) {
                const Order order = given.order_or_default();
                SlotLayout layout{.streams = Streams::two};
                for (const int position : order.positions()) layout.slots.push_back({position});
                for (int row = 0, k = mpnet_targets(given); row < k; ++row) {
                  const int target = order.positions()[given.length - k + row];
                  layout.slots.push_back({no_token, "M", target});
                  layout.losses.push_back({row, target});
                }
                return layout;
              },
          .right = [](const Parameters& given) { return mpnet_masks(given, 0); },
          .mistakes =
              [](const Parameters& given) {
                Reads seen = mpnet_masks(given, 0);
                for (int row = given.length; seen.content && row < seen.content->rows(); ++row)
                  std::ranges::fill(seen.content->row(row), 1);
                return std::vector{
                    Mistake{tr("The rows of the masks see the targets."), seen},
                    Mistake{tr("Each query sees one token too many."), mpnet_masks(given, 1)}};
              }};
}

/// The noisy copy, then the clean one. Each flag opens a typical hole.
Reads block_masks(const Parameters& given, bool reads_own_block, bool clean_reads_all) {
  const int n = given.length;
  std::vector<int> blocks(2 * static_cast<std::size_t>(n));
  for (int slot = 0; slot < 2 * n; ++slot) blocks[slot] = slot % n / given.block.value_or(1);
  return {Visibility::from(2 * n, [&](int row, int column) {
    if (column < n) return row < n && blocks[column] == blocks[row];
    if (row < n) return blocks[column] < blocks[row] + (reads_own_block ? 1 : 0);
    return clean_reads_all || blocks[column] <= blocks[row];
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
      .length_of = [](int /*rows*/, int columns) { return columns / 2; },
      .lay_out =
          [](const Parameters& given) {
            SlotLayout layout = lay_out_blanks(given);
            for (int token = 0; token < given.length; ++token) layout.slots.push_back({token});
            return layout;
          },
      .right = [](const Parameters& given) { return block_masks(given, false, false); },
      .mistakes =
          [](const Parameters& given) {
            return std::vector{Mistake{tr("Each noisy block reads its own clean copy."),
                                       block_masks(given, true, false)},
                               Mistake{tr("The clean half reads in both directions."),
                                       block_masks(given, false, true)}};
          },
      .guess =
          [](Parameters& found, const Visibility& mask) {
            const auto seen = std::ranges::count(mask.row(0).first(found.length), 1);
            found.block = found.block.value_or(std::max(1, static_cast<int>(seen)));
          },
      .example =
          [](Parameters& found) { found.block = found.block.value_or(std::min(2, found.length)); }};
}

Family custom_family() {
  return {.name = "custom",
          .title = tr("Custom"),
          .rule = tr("You say which token each slot carries, and which slot predicts which token."),
          .is_square = false,
          .options = {"slots", "predicts"},
          .required = {"slots", "predicts"},
          .length_of = [](int /*rows*/, int /*columns*/) { return 2 * max_tokens; },
          .lay_out =
              [](const Parameters& given) {
                SlotLayout layout{
                    {}, given.predicts, given.has_content_mask ? Streams::two : Streams::one};
                for (const int token : given.slots) layout.slots.push_back({token, "M"});
                return layout;
              },
          .mistakes =
              [](const Parameters& given) {
                return std::vector{Mistake{tr("Every slot reads every slot."),
                                           {Visibility(count_of(given.slots), true)}}};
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
