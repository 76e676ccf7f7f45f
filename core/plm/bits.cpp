#include "core/plm/bits.hpp"

#include <algorithm>
#include <cstring>

namespace permlens {
namespace {

constexpr BitWord every_bit = ~BitWord{0};
constexpr BitWord lowest_of_each_byte = 0x0101010101010101;

/// Baseline x86-64 has no instruction for std::popcount. Unlike its library call, this vectorises.
constexpr BitWord ones_in(BitWord word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
  for (const int shift : {8, 16, 32}) word += word >> shift;
  return word & 0x7F;
}

}  // namespace

void set_bits(BitsSpan bits, int first, int end, bool value) {
  if (first >= end) return;
  const auto apply = [&](int word, BitWord chosen) {
    bits[word] = value ? bits[word] | chosen : bits[word] & ~chosen;
  };
  const int low = first / 64;
  const int high = (end - 1) / 64;
  const BitWord head = every_bit << (first % 64);
  const BitWord tail = every_bit >> (63 - (end - 1) % 64);
  if (low == high) return apply(low, head & tail);
  apply(low, head);
  std::fill(bits.begin() + low + 1, bits.begin() + high, value ? every_bit : 0);
  apply(high, tail);
}

Bits bits_at(const std::vector<int>& indices, int size) {
  Bits bits(words_for(size));
  for (const int index : indices) set_bit(bits, index);
  return bits;
}

int count_bits(BitsView bits) {
  BitWord count = 0;
  for (const BitWord word : bits) count += ones_in(word);
  return static_cast<int>(count);
}

int count_unlike_bits(BitsView first, BitsView second) {
  BitWord count = 0;
  for (std::size_t word = 0; word < first.size(); ++word)
    count += ones_in(first[word] ^ second[word]);
  return static_cast<int>(count);
}

int next_bit(BitsView bits, int from, bool value) {
  BitWord allowed = every_bit << (from % 64);
  for (std::size_t word = from / 64; word < bits.size(); ++word, allowed = every_bit) {
    if (const BitWord found = (value ? bits[word] : ~bits[word]) & allowed; found != 0)
      return static_cast<int>(64 * word) + std::countr_zero(found);
  }
  return no_bit;
}

int last_bit(BitsView bits) {
  for (int word = static_cast<int>(bits.size()) - 1; word >= 0; --word) {
    if (bits[word] != 0) return 64 * word + 63 - std::countl_zero(bits[word]);
  }
  return -1;
}

int first_common_bit(BitsView first, BitsView second) {
  for (std::size_t word = 0; word < first.size(); ++word) {
    if (const BitWord common = first[word] & second[word]; common != 0)
      return static_cast<int>(64 * word) + std::countr_zero(common);
  }
  return no_bit;
}

void add_bits(BitsSpan bits, BitsView other) {
  for (std::size_t word = 0; word < bits.size(); ++word) bits[word] |= other[word];
}

void keep_bits(BitsSpan bits, BitsView other) {
  for (std::size_t word = 0; word < bits.size(); ++word) bits[word] &= other[word];
}

void drop_bits(BitsSpan bits, BitsView other) {
  for (std::size_t word = 0; word < bits.size(); ++word) bits[word] &= ~other[word];
}

void pack_bits(std::span<const std::uint8_t> bytes, BitsSpan bits) {
  std::ranges::fill(bits, 0);
  std::size_t index = 0;
  for (; index + 8 <= bytes.size(); index += 8) {
    BitWord eight = 0;
    std::memcpy(&eight, &bytes[index], 8);
    // The product gathers the lowest bit of each byte in its top byte.
    bits[index / 64] |= (eight * 0x0102040810204080 >> 56) << (index % 64);
  }
  for (; index < bytes.size(); ++index) bits[index / 64] |= BitWord{bytes[index]} << (index % 64);
}

void unpack_bits(BitsView bits, std::span<std::uint8_t> bytes) {
  std::size_t index = 0;
  for (; index + 8 <= bytes.size(); index += 8) {
    // Each byte gets a copy of the eight bits, keeps its own, and carries that into its top bit.
    const BitWord copies = ((bits[index / 64] >> (index % 64)) & 0xFF) * lowest_of_each_byte;
    const BitWord eight =
        (((copies & 0x8040201008040201) + 0x7F * lowest_of_each_byte) >> 7) & lowest_of_each_byte;
    std::memcpy(&bytes[index], &eight, 8);
  }
  for (; index < bytes.size(); ++index)
    bytes[index] = has_bit(bits, static_cast<int>(index)) ? 1 : 0;
}

}  // namespace permlens
