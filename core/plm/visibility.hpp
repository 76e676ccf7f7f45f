#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace permlens {

/// A table of which row may read which column: the complement of a `perm_mask`.
class Visibility {
 public:
  Visibility() = default;
  /// A square one.
  explicit Visibility(int size, bool visible = false) : Visibility(size, size, visible) {}
  Visibility(int rows, int columns, bool visible)
      : rows_(rows),
        columns_(columns),
        cells_(static_cast<std::size_t>(rows) * columns, visible ? 1 : 0) {}

  /// From a function of (row, column).
  template <typename Rule>
  static Visibility from(int rows, int columns, Rule sees) {
    Visibility result(rows, columns, false);
    for (int row = 0; row < rows; ++row) {
      std::uint8_t* cells = result.cells_.data() + result.offset(row);
      for (int column = 0; column < columns; ++column) cells[column] = sees(row, column) ? 1 : 0;
    }
    return result;
  }
  template <typename Rule>
  static Visibility from(int size, Rule sees) {
    return from(size, size, sees);
  }

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] bool is_square() const { return rows_ == columns_; }
  /// Of a square one.
  [[nodiscard]] int size() const { return rows_; }
  [[nodiscard]] bool sees(int row, int column) const { return cells_[offset(row) + column] != 0; }
  void set(int row, int column, bool visible) { cells_[offset(row) + column] = visible ? 1 : 0; }
  [[nodiscard]] std::span<const std::uint8_t> row(int index) const {
    return std::span(cells_).subspan(offset(index), columns_);
  }
  [[nodiscard]] std::span<std::uint8_t> row(int index) {
    return std::span(cells_).subspan(offset(index), columns_);
  }

  [[nodiscard]] Visibility inverted() const {
    return from(rows_, columns_, [this](int row, int column) { return !sees(row, column); });
  }
  /// Those that read nothing.
  [[nodiscard]] std::vector<int> empty_rows() const {
    std::vector<int> found;
    for (int index = 0; index < rows(); ++index) {
      if (std::ranges::count(row(index), 1) == 0) found.push_back(index);
    }
    return found;
  }
  [[nodiscard]] Visibility transposed() const {
    return from(columns_, rows_, [this](int first, int second) { return sees(second, first); });
  }

  bool operator==(const Visibility&) const = default;

 private:
  [[nodiscard]] std::size_t offset(int row) const {
    return static_cast<std::size_t>(row) * columns_;
  }

  int rows_ = 0;
  int columns_ = 0;
  std::vector<std::uint8_t> cells_;
};

}  // namespace permlens
