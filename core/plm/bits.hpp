#pragma once

#include <bit>
#include <climits>
#include <cstdint>
#include <span>
#include <vector>

// Sets of columns, 64 to a word. A row of 32,768 columns is then 4 kB, and one pass over a whole
// mask takes a few hundredths of a second. Bits past the last column are always clear.

namespace permlens {

using BitWord = std::uint64_t;
using Bits = std::vector<BitWord>;
using BitsView = std::span<const BitWord>;
using BitsSpan = std::span<BitWord>;

/// What a search gives that finds nothing. It compares as beyond every column.
inline constexpr int no_bit = INT_MAX;

constexpr int words_for(int bits) { return (bits + 63) / 64; }

inline bool has_bit(BitsView bits, int index) {
  return ((bits[index >> 6] >> (index & 63)) & 1U) != 0;
}
inline void set_bit(BitsSpan bits, int index, bool value = true) {
  const BitWord bit = BitWord{1} << (index & 63);
  bits[index >> 6] = value ? bits[index >> 6] | bit : bits[index >> 6] & ~bit;
}
/// Sets or clears those from `first` up to but not including `end`.
void set_bits(BitsSpan bits, int first, int end, bool value = true);
/// The set of `indices`, among `size` columns.
Bits bits_at(const std::vector<int>& indices, int size);

int count_bits(BitsView bits);
int count_unlike_bits(BitsView first, BitsView second);
/// The first bit from `from` on that has this value, or `no_bit`.
int next_bit(BitsView bits, int from = 0, bool value = true);
/// The last bit that is set, or -1.
int last_bit(BitsView bits);
int first_common_bit(BitsView first, BitsView second);
inline bool is_clear(BitsView bits) { return next_bit(bits) == no_bit; }

// These three are the union, the intersection and the difference, in place.
void add_bits(BitsSpan bits, BitsView other);
void keep_bits(BitsSpan bits, BitsView other);
void drop_bits(BitsSpan bits, BitsView other);

// These two convert to and from a byte for each column, which is 0 or 1.
void pack_bits(std::span<const std::uint8_t> bytes, BitsSpan bits);
void unpack_bits(BitsView bits, std::span<std::uint8_t> bytes);

template <typename Visit>
void for_each_bit(BitsView bits, const Visit& visit) {
  for (std::size_t word = 0; word < bits.size(); ++word) {
    for (BitWord rest = bits[word]; rest != 0; rest &= rest - 1)
      visit(static_cast<int>(64 * word) + std::countr_zero(rest));
  }
}

}  // namespace permlens
