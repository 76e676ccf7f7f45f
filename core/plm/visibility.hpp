#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace permlens {

/// A square table of which row may read which column: the complement of a `perm_mask`.
class Visibility {
 public:
  Visibility() = default;
  explicit Visibility(int size, bool visible = false)
      : size_(size), cells_(static_cast<std::size_t>(size) * size, visible ? 1 : 0) {}

  /// From a function of (row, column).
  template <typename Rule>
  static Visibility from(int size, Rule sees) {
    Visibility result(size);
    for (int row = 0; row < size; ++row) {
      std::uint8_t* cells = result.cells_.data() + result.offset(row);
      for (int column = 0; column < size; ++column) cells[column] = sees(row, column) ? 1 : 0;
    }
    return result;
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool sees(int row, int column) const { return cells_[offset(row) + column] != 0; }
  void set(int row, int column, bool visible) { cells_[offset(row) + column] = visible ? 1 : 0; }
  [[nodiscard]] std::span<const std::uint8_t> row(int index) const {
    return std::span(cells_).subspan(offset(index), size_);
  }
  [[nodiscard]] std::span<std::uint8_t> row(int index) {
    return std::span(cells_).subspan(offset(index), size_);
  }

  [[nodiscard]] Visibility inverted() const {
    return from(size_, [this](int row, int column) { return !sees(row, column); });
  }
  [[nodiscard]] Visibility transposed() const {
    return from(size_, [this](int first, int second) { return sees(second, first); });
  }

  bool operator==(const Visibility&) const = default;

 private:
  [[nodiscard]] std::size_t offset(int row) const { return static_cast<std::size_t>(row) * size_; }

  int size_ = 0;
  std::vector<std::uint8_t> cells_;
};

}  // namespace permlens
