#include "core/text/character_map.hpp"

#include <cstring>

#include "core/base/base64.hpp"
#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {

CharacterMap::CharacterMap(std::string_view base64) {
  const std::string map = decode_base64(base64);
  if (map.size() < 4) return;
  const std::uint64_t trie_bytes = little_endian(map.substr(0, 4));
  if (trie_bytes < 4 || trie_bytes > map.size() - 4)
    fail("The tokenizer's character map is damaged. Download or copy tokenizer.json again.");
  trie_.resize(trie_bytes / 4);
  std::memcpy(trie_.data(), map.data() + 4, trie_.size() * 4);
  replacements_ = map.substr(4 + trie_bytes);
}

std::optional<std::string> CharacterMap::replacement(std::string_view text) const {
  const auto offset = [](std::uint32_t unit) { return (unit >> 10U) << ((unit & 0x200U) >> 6U); };
  if (trie_.empty()) return std::nullopt;
  std::size_t node = offset(trie_[0]);
  for (const unsigned char byte : text) {
    node ^= byte;
    if (node >= trie_.size() || (trie_[node] & 0x800000FFU) != byte) break;
    const bool has_value = (trie_[node] & 0x100U) != 0;
    node ^= offset(trie_[node]);
    if (has_value && node < trie_.size() && (trie_[node] & 0x7FFFFFFFU) < replacements_.size())
      return replacements_.c_str() + (trie_[node] & 0x7FFFFFFFU);
  }
  return std::nullopt;
}

std::string CharacterMap::operator()(std::string_view text) const {
  std::string result;
  for (const std::string& grapheme : graphemes(text)) {
    // As the reference does it: a short grapheme as a whole, and otherwise each of its characters.
    if (const auto whole = grapheme.size() < 6 ? replacement(grapheme) : std::nullopt) {
      result += *whole;
      continue;
    }
    for (const char32_t character : decode_utf8(grapheme))
      result += replacement(encode_utf8(character)).value_or(encode_utf8(character));
  }
  return result;
}

}  // namespace permlens
