#include "core/plm/visibility.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace permlens {
namespace {

Bits clear_table(int rows, int columns) {
  return Bits(static_cast<std::size_t>(rows) * words_for(columns));
}

BitsSpan row_in(Bits& table, int row, int columns) {
  const std::size_t words = words_for(columns);
  return BitsSpan(table).subspan(row * words, words);
}

std::vector<int> sorted_indices(const std::vector<int>& keys) {
  std::vector<int> indices(keys.size());
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::sort(indices, {}, [&](int index) { return keys[index]; });
  return indices;
}

/// Swaps the two corners off the diagonal, in squares of 64 bits, then of 32, and so on.
void transpose_tile(std::array<BitWord, 64>& tile) {
  BitWord left = 0xFFFFFFFF;
  for (int half = 32; half > 0; half /= 2, left ^= left << half) {
    for (int row = 0; row < 64; row = (row + half + 1) & ~half) {
      const BitWord unlike = ((tile[row] >> half) ^ tile[row + half]) & left;
      tile[row] ^= unlike << half;
      tile[row + half] ^= unlike;
    }
  }
}

}  // namespace

Visibility::Visibility(int rows, int columns, Bits words)
    : rows_(rows), columns_(columns), words_(std::make_shared<const Bits>(std::move(words))) {}

Visibility::Visibility(int rows, int columns, bool visible)
    : Visibility(by_rows(rows, columns, [=](int /*row*/, BitsSpan bits) {
        set_bits(bits, 0, columns, visible);
      })) {}

Visibility Visibility::by_rows(int rows, int columns, const RowEdit& fill) {
  Bits table = clear_table(rows, columns);
  for (int row = 0; row < rows; ++row) fill(row, row_in(table, row, columns));
  return {rows, columns, std::move(table)};
}

Visibility Visibility::by_rank(const std::vector<int>& limits, const std::vector<int>& ranks) {
  const int rows = static_cast<int>(limits.size());
  const int columns = static_cast<int>(ranks.size());
  const std::vector<int> by_rank = sorted_indices(ranks);
  Bits table = clear_table(rows, columns);
  Bits seen(words_for(columns));
  auto next = by_rank.begin();
  for (const int row : sorted_indices(limits)) {
    for (; next != by_rank.end() && ranks[*next] < limits[row]; ++next) set_bit(seen, *next);
    std::ranges::copy(seen, row_in(table, row, columns).begin());
  }
  return {rows, columns, std::move(table)};
}

long long Visibility::count() const {
  long long sum = 0;
  for (int index = 0; index < rows_; ++index) sum += count_in(index);
  return sum;
}

std::vector<int> Visibility::empty_rows() const {
  std::vector<int> found;
  for (int index = 0; index < rows_; ++index) {
    if (is_empty(index)) found.push_back(index);
  }
  return found;
}

Visibility Visibility::edited(const RowEdit& edit) const {
  return by_rows(rows_, columns_, [&](int index, BitsSpan bits) {
    std::ranges::copy(row(index), bits.begin());
    edit(index, bits);
  });
}

Visibility Visibility::with(int row, int column, bool visible) const {
  return edited([=](int index, BitsSpan bits) {
    if (index == row) set_bit(bits, column, visible);
  });
}

Visibility Visibility::with_diagonal(bool visible, int offset) const {
  return edited([&](int index, BitsSpan bits) {
    if (index + offset < columns_) set_bit(bits, index + offset, visible);
  });
}

Visibility Visibility::inverted() const {
  return by_rows(rows_, columns_, [this](int index, BitsSpan bits) {
    set_bits(bits, 0, columns_);
    drop_bits(bits, row(index));
  });
}

Visibility Visibility::transposed() const {
  Bits table = clear_table(columns_, rows_);
  for (int top = 0; top < rows_; top += 64) {
    for (int left = 0; left < columns_; left += 64) {
      std::array<BitWord, 64> tile{};
      for (int index = top; index < std::min(top + 64, rows_); ++index)
        tile[index - top] = row(index)[left / 64];
      transpose_tile(tile);
      for (int column = left; column < std::min(left + 64, columns_); ++column)
        row_in(table, column, rows_)[top / 64] = tile[column - left];
    }
  }
  return {columns_, rows_, std::move(table)};
}

Visibility Visibility::part(Span rows, Span columns) const {
  if (rows.size() == rows_ && columns.size() == columns_) return *this;
  const int shift = columns.first % 64;
  return by_rows(rows.size(), columns.size(), [&](int index, BitsSpan bits) {
    const BitsView source = row(rows.first + index).subspan(columns.first / 64);
    for (std::size_t word = 0; word < bits.size(); ++word) {
      bits[word] = source[word] >> shift;
      if (shift > 0 && word + 1 < source.size()) bits[word] |= source[word + 1] << (64 - shift);
    }
    set_bits(bits, columns.size(), 64 * words_for(columns.size()), false);
  });
}

Visibility Visibility::pooled(int side) const {
  const auto tiles = [side](int cells) { return (cells + side - 1) / side; };
  return by_rows(tiles(rows_), tiles(columns_), [&](int tile, BitsSpan bits) {
    Bits any(words_for(columns_));
    for (int index = tile * side; index < std::min((tile + 1) * side, rows_); ++index)
      add_bits(any, row(index));
    for (int column = next_bit(any); column != no_bit;
         column = next_bit(any, (column / side + 1) * side))
      set_bit(bits, column / side);
  });
}

Visibility Visibility::operator&(const Visibility& other) const {
  return edited([&](int index, BitsSpan bits) { keep_bits(bits, other.row(index)); });
}

Visibility Visibility::operator|(const Visibility& other) const {
  return edited([&](int index, BitsSpan bits) { add_bits(bits, other.row(index)); });
}

Visibility Visibility::operator-(const Visibility& other) const {
  return edited([&](int index, BitsSpan bits) { drop_bits(bits, other.row(index)); });
}

bool Visibility::operator==(const Visibility& other) const {
  return rows_ == other.rows_ && columns_ == other.columns_ &&
         (rows_ == 0 || words_ == other.words_ || *words_ == *other.words_);
}

}  // namespace permlens
