#include "core/base/base64.hpp"

#include <algorithm>
#include <array>

namespace permlens {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string encode_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - start);
    unsigned bits = 0;
    for (std::size_t index = 0; index < count; ++index)
      bits |= unsigned{static_cast<unsigned char>(bytes[start + index])} << (16 - 8 * index);
    for (std::size_t index = 0; index <= count; ++index)
      text[start / 3 * 4 + index] = base64_digits[bits >> (18 - 6 * index) & 63U];
  }
  return text;
}

std::string decode_base64(std::string_view text) {
  static constexpr std::array<std::size_t, 256> values = [] {
    std::array<std::size_t, 256> all{};
    for (int byte = 0; byte < 256; ++byte) all[byte] = base64_digits.find(static_cast<char>(byte));
    return all;
  }();
  std::string bytes;
  std::size_t bits = 0;
  unsigned bit_count = 0;
  for (const unsigned char digit : text) {
    if (values[digit] == std::string_view::npos) continue;
    bits = bits << 6U | values[digit];
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count & 0xFFU);
  }
  return bytes;
}

}  // namespace permlens
