#include "core/check/flips.hpp"

#include <algorithm>
#include <map>

namespace permlens {
namespace {

/// Calls `visit` with a cell of each row, and the columns in which that row differs.
template <typename Visit>
void for_each_unlike_row(const SlotLayout& layout, const StreamMasks& masks,
                         const StreamMasks& other, const Visit& visit) {
  const IdleCells idle(layout, masks.mask.rows());
  Bits unlike(words_for(masks.mask.columns()));
  for (const bool is_content : {false, true}) {
    if (is_content && !(masks.content && other.content)) return;
    const Visibility& first = masks.table(is_content);
    for (int row = 0; row < first.rows(); ++row) {
      if (std::ranges::equal(first.row(row), other.table(is_content).row(row))) continue;
      std::ranges::transform(first.row(row), other.table(is_content).row(row), unlike.begin(),
                             std::bit_xor<>());
      if (!is_content) idle.set(row, unlike, false);
      visit(Cell{row, 0, is_content}, unlike);
    }
  }
}

}  // namespace

std::vector<FlipBlock> Flips::where(bool is_in_content, bool is_visible) const {
  std::vector<FlipBlock> found = blocks;
  std::erase_if(found, [=](const FlipBlock& block) {
    return block.is_in_content != is_in_content || block.is_visible != is_visible;
  });
  return found;
}

std::vector<Cell> cells_of(const std::vector<FlipBlock>& blocks) {
  std::vector<Cell> cells;
  for (const FlipBlock& block : blocks) {
    for (int row = block.rows.first; row <= block.rows.last; ++row) {
      for (int column = block.columns.first; column <= block.columns.last; ++column)
        cells.push_back({row, column, block.is_in_content});
    }
  }
  const auto place = [](const Cell& cell) {
    return std::tuple(cell.is_in_content, cell.row, cell.column);
  };
  if (!std::ranges::is_sorted(cells, {}, place)) std::ranges::sort(cells, {}, place);
  return cells;
}

long long distance(const SlotLayout& layout, const StreamMasks& masks, const StreamMasks& other) {
  long long count = 0;
  for_each_unlike_row(layout, masks, other,
                      [&](const Cell& /*row*/, BitsView unlike) { count += count_bits(unlike); });
  return count;
}

Flips flips_between(const SlotLayout& layout, const StreamMasks& masks, const StreamMasks& other) {
  Flips flips{distance(layout, masks, other)};
  const std::size_t most_blocks = flips.count > Flips::most_listed ? 1024 : Flips::most_listed;
  // A run of cells continues the block that had the same run in the row before.
  std::map<std::tuple<bool, bool, int, int>, std::size_t> latest;
  for_each_unlike_row(layout, masks, other, [&](const Cell& start, BitsView unlike) {
    const BitsView row = masks.table(start.is_in_content).row(start.row);
    for (int first = next_bit(unlike); first != no_bit && flips.has_all_blocks;) {
      const bool is_visible = has_bit(row, first);
      const int end = std::min({next_bit(unlike, first, false), next_bit(row, first, !is_visible),
                                masks.mask.columns()});
      const auto [entry, is_new] =
          latest.try_emplace({start.is_in_content, is_visible, first, end}, 0);
      if (!is_new && flips.blocks[entry->second].rows.last + 1 == start.row) {
        ++flips.blocks[entry->second].rows.last;
      } else {
        entry->second = flips.blocks.size();
        flips.blocks.push_back(
            {{start.row, start.row}, {first, end - 1}, start.is_in_content, is_visible});
        flips.has_all_blocks = flips.blocks.size() <= most_blocks;
      }
      first = next_bit(unlike, end);
    }
  });
  return flips;
}

IdleCells::IdleCells(const SlotLayout& layout, int rows)
    : layout_(layout), has_idle_diagonal_(rows, layout.streams == Streams::tied) {
  for (const Loss& loss : layout.losses) has_idle_diagonal_[layout.row_of(loss)] = false;
}

void IdleCells::set(int row, BitsSpan bits, bool value) const {
  if (layout_.is_padding_row(row)) set_bits(bits, 0, count_of(layout_.slots), value);
  if (has_idle_diagonal_[row]) set_bit(bits, layout_.cache + row, value);
}

}  // namespace permlens
