#pragma once

#include "core/plm/slots.hpp"

// Where two masks differ. Cells that can change nothing are left out: the rows of padding, and in
// XLNet the diagonal of a row that is no target.

namespace permlens {

/// A rectangle of cells that are all visible, or all hidden, and would have to be the other.
struct FlipBlock {
  Span rows;
  Span columns;
  bool is_in_content = false;
  bool is_visible = false;

  bool operator==(const FlipBlock&) const = default;
};

struct Flips {
  /// All the cells of two masks of 1,024 × 1,024 can be listed.
  static constexpr long long most_listed = 1 << 21;

  long long count = 0;
  /// By their top left corners. With more than `most_listed` cells, these may be only the first.
  std::vector<FlipBlock> blocks;
  bool has_all_blocks = true;

  [[nodiscard]] std::vector<FlipBlock> where(bool is_in_content, bool is_visible) const;
  bool operator==(const Flips&) const = default;
};

/// The cells of the blocks, row by row.
std::vector<Cell> cells_of(const std::vector<FlipBlock>& blocks);

long long distance(const SlotLayout& layout, const StreamMasks& masks, const StreamMasks& other);
/// What to flip in `masks` to get `other`.
Flips flips_between(const SlotLayout& layout, const StreamMasks& masks, const StreamMasks& other);

/// Knows the cells of the first mask that can change nothing.
class IdleCells {
 public:
  /// `layout` must outlive it.
  IdleCells(const SlotLayout& layout, int rows);
  /// Gives that row's such cells the value.
  void set(int row, BitsSpan bits, bool value) const;

 private:
  const SlotLayout& layout_;
  std::vector<bool> has_idle_diagonal_;
};

}  // namespace permlens
