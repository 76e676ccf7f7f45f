#pragma once

#include <map>

#include "core/plm/slots.hpp"

namespace permlens {

/// Follows tokens through the layers. It is the only code that knows how a slot comes to know one.
class Tracer {
 public:
  /// `layout` must outlive it.
  Tracer(const SlotLayout& layout, StreamMasks masks, Depth depth);

  /// The slots that one row of the first mask reads in a layer. An empty row may read them all.
  [[nodiscard]] BitsView read_by_row(int row) const;
  /// The same for a slot's content state. What it knew itself it keeps in any case.
  [[nodiscard]] BitsView read_by_slot(int slot) const;

  /// All of those as a square, in which a slot may be counted as reading itself.
  [[nodiscard]] Visibility steps(bool with_itself) const;

  /// For each row of the first mask, the slots whose input reaches it within the depth.
  [[nodiscard]] Visibility knowledge() const;
  /// The slots that carry the token which is predicted.
  [[nodiscard]] Bits answers(const Loss& loss) const;
  /// The other slots that the prediction must not know.
  [[nodiscard]] Bits off_limits(const Loss& loss) const;
  /// For each slot, the layer from which it knows the token, or INT_MAX if none of the first
  /// `layers` brings it.
  [[nodiscard]] std::vector<int> first_layers(int token, int layers) const;

  /// A shortest way from the prediction to one of the slots `goal`, if there is one.
  std::optional<Leak> way(const Loss& loss, BitsView goal) { return search(loss, goal, nullptr); }
  /// The visible cells through which the prediction, or what it reads, first meets one of them.
  std::vector<Cell> last_steps(const Loss& loss, BitsView goal);
  /// The cells along a way, from the prediction on.
  [[nodiscard]] std::vector<Cell> cells_on(const Leak& leak) const;

  /// The row that holds the cell, with the flips so far.
  [[nodiscard]] BitsView row_with(const Cell& cell) const;
  [[nodiscard]] bool sees(const Cell& cell) const { return has_bit(row_with(cell), cell.column); }
  void flip(const Cell& cell);
  [[nodiscard]] StreamMasks masks() const;
  /// Grows with the work that searches do, by the same amount on every machine.
  [[nodiscard]] long long effort() const { return effort_; }

 private:
  static constexpr int query = -1;  // in place of a slot

  /// The cell by which a slot, or the query of that row, reads a column.
  [[nodiscard]] Cell cell_of(int reader, int query_row, int column) const;
  /// Breadth first. It ends at the first of `goal`. With `last_cells` it goes round them all, and
  /// notes the cells that lead there.
  std::optional<Leak> search(const Loss& loss, BitsView goal, std::vector<Cell>* last_cells);

  const SlotLayout& layout_;
  StreamMasks masks_;
  Depth depth_;
  /// For the first mask and the content mask, each row's bits. They lie in `masks_` or `flipped_`.
  std::array<std::vector<BitsView>, 2> rows_;
  std::map<std::pair<bool, int>, Bits> flipped_;
  Bits no_column_;
  Bits every_column_;
  std::multimap<int, int> carriers_;  // the slots, by their token
  std::vector<Bits> off_limits_;      // the slots of each of the layout's limits
  std::vector<int> readers_;          // by whom each slot was first read
  long long effort_ = 0;
};

}  // namespace permlens
