#pragma once

#include <functional>
#include <memory>

#include "core/plm/bits.hpp"

namespace permlens {

/// The positions from `first` to `last`, both included.
struct Span {
  int first = 0;
  int last = 0;

  [[nodiscard]] int size() const { return last - first + 1; }
  [[nodiscard]] bool holds(int position) const { return first <= position && position <= last; }
  bool operator==(const Span&) const = default;
};

/// A table of which row may read which column: the complement of a `perm_mask`. It never changes,
/// so its copies share one set of bits, and a mask of any length is cheap to pass around.
class Visibility {
 public:
  /// Changes the bits of one row. Rows come in order.
  using RowEdit = std::function<void(int row, BitsSpan columns)>;

  Visibility() = default;
  /// A square one.
  explicit Visibility(int size, bool visible = false) : Visibility(size, size, visible) {}
  Visibility(int rows, int columns, bool visible);

  /// Each row starts out hidden.
  static Visibility by_rows(int rows, int columns, const RowEdit& fill);
  /// A row sees the columns whose rank is below its limit. Every order's mask has this form.
  static Visibility by_rank(const std::vector<int>& limits, const std::vector<int>& ranks);
  /// From a function of (row, column). It is called for every cell, so it suits short masks.
  template <typename Rule>
  static Visibility from(int rows, int columns, Rule sees) {
    return by_rows(rows, columns, [&](int row, BitsSpan bits) {
      for (int column = 0; column < columns; ++column)
        bits[column >> 6] |= BitWord{sees(row, column) ? 1U : 0U} << (column & 63);
    });
  }
  template <typename Rule>
  static Visibility from(int size, Rule sees) {
    return from(size, size, sees);
  }

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] bool is_square() const { return rows_ == columns_; }
  /// The side of a square one.
  [[nodiscard]] int size() const { return rows_; }
  [[nodiscard]] BitsView row(int index) const {
    const std::size_t words = words_for(columns_);
    return {words_->data() + index * words, words};
  }
  [[nodiscard]] bool sees(int index, int column) const { return has_bit(row(index), column); }
  [[nodiscard]] int count_in(int index) const { return count_bits(row(index)); }
  [[nodiscard]] bool is_empty(int index) const { return is_clear(row(index)); }
  /// How many cells are visible.
  [[nodiscard]] long long count() const;
  [[nodiscard]] std::vector<int> empty_rows() const;

  [[nodiscard]] Visibility edited(const RowEdit& edit) const;
  [[nodiscard]] Visibility with(int row, int column, bool visible) const;
  /// Sets the cell (i, i + offset) of every row that has one.
  [[nodiscard]] Visibility with_diagonal(bool visible, int offset = 0) const;
  [[nodiscard]] Visibility inverted() const;
  [[nodiscard]] Visibility transposed() const;
  [[nodiscard]] Visibility part(Span rows, Span columns) const;
  /// A cell for each square of `side` cells, which is visible if any of them is.
  [[nodiscard]] Visibility pooled(int side) const;

  Visibility operator&(const Visibility& other) const;
  Visibility operator|(const Visibility& other) const;
  /// What this one shows and the other hides.
  Visibility operator-(const Visibility& other) const;
  bool operator==(const Visibility& other) const;

 private:
  Visibility(int rows, int columns, Bits words);

  int rows_ = 0;
  int columns_ = 0;
  std::shared_ptr<const Bits> words_;
};

}  // namespace permlens
