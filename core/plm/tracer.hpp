#pragma once

#include <array>

#include "core/base/limits.hpp"
#include "core/plm/slots.hpp"

namespace permlens {

/// Follows what each prediction reads, layer by layer, 64 columns at a time.
class Tracer {
 public:
  /// `layout` must outlive it.
  Tracer(const SlotLayout& layout, const Reads& reads, Depth depth);

  // `loss` is an index into the layout's. Each gives a shortest way, if there is one.
  /// To the prediction's own token.
  std::optional<Leak> leak(int loss);
  /// To a token that is off limits.
  std::optional<Leak> trespass(int loss);
  /// To either.
  std::optional<Leak> fault(int loss);

  /// The slots whose input reaches the prediction.
  std::vector<int> reach(int loss);
  /// The cells along a way, from the prediction on.
  [[nodiscard]] std::vector<Cell> cells_on(const Leak& leak) const;
  /// The visible cells through which the prediction, or what it reads, first meets such a token.
  std::vector<Cell> last_steps_to_faults(int loss);

  [[nodiscard]] bool sees(const Cell& cell) const;
  [[nodiscard]] int visible_in_row(const Cell& cell) const;
  void flip(const Cell& cell);
  /// Grows with the work done, by the same amount on every machine.
  [[nodiscard]] long long effort() const { return effort_; }

 private:
  using Bits = std::array<std::uint64_t, max_tokens / 64>;
  static constexpr int query = -1;  // in place of a slot

  /// The first cell of the row that a slot or the loss's query reads by. Nothing for a cached slot.
  [[nodiscard]] std::optional<Cell> row_of(int reader, int query_row) const;
  [[nodiscard]] const Bits& bits_of(const Cell& cell) const {
    return (cell.is_in_content ? content_ : mask_)[cell.row];
  }
  [[nodiscard]] Bits columns_read(int reader, int query_row) const;
  [[nodiscard]] Bits fault_goal(int loss) const;
  /// Breadth first. It leaves the slots that it met in `queue_`. It ends at the first of `goal`,
  /// or with `last_steps` goes round them all, and notes the cells that lead there.
  std::optional<Leak> search(int loss, const Bits& goal, std::vector<Cell>* last_steps = nullptr);

  const SlotLayout& layout_;
  Depth depth_;
  int words_;
  std::vector<Bits> mask_;
  std::vector<Bits> content_;
  Bits every_column_{};
  std::vector<Bits> answers_;     // for each loss, the slots that carry its token
  std::vector<Bits> off_limits_;  // and those that it must not know
  std::vector<int> queue_;
  std::vector<int> readers_;  // by whom each slot was first read
  long long effort_ = 0;
};

}  // namespace permlens
