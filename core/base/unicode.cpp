#include "core/base/unicode.hpp"

#include <glib.h>
#include <pango/pango.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

using GlibText = std::unique_ptr<char, decltype(&g_free)>;

bool is_right_to_left(char32_t character) {
  return (character >= 0x0590 && character <= 0x08FF) ||
         (character >= 0xFB1D && character <= 0xFEFC) ||
         (character >= 0x10800 && character <= 0x10FFF) ||
         (character >= 0x1E800 && character <= 0x1EFFF) || character == 0x200F ||
         (character >= 0x202A && character <= 0x202E);
}

const char* wide_encoding(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (bytes.size() < 4) return nullptr;
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return "UTF-16LE";
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return "UTF-16BE";
  return nullptr;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  return bytes.empty() || g_utf8_validate_len(bytes.data(), bytes.size(), nullptr) != 0;
}

std::u32string decode_utf8(std::string_view bytes) {
  std::u32string characters;
  while (!bytes.empty()) {
    const gunichar character = g_utf8_get_char_validated(bytes.data(), std::ssize(bytes));
    const bool valid = character <= 0x10FFFF;
    characters += valid ? static_cast<char32_t>(character) : U'\uFFFD';
    bytes.remove_prefix(valid ? g_unichar_to_utf8(character, nullptr) : 1);
  }
  return characters;
}

std::string encode_utf8(char32_t character) {
  std::array<char, 6> bytes{};
  return {bytes.data(), static_cast<std::size_t>(g_unichar_to_utf8(character, bytes.data()))};
}

std::string encode_utf8(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) text += encode_utf8(character);
  return text;
}

std::string normalized(std::string_view text, NormalForm form) {
  constexpr std::array modes{G_NORMALIZE_NFD, G_NORMALIZE_NFKD, G_NORMALIZE_NFKC};
  const std::string valid = encode_utf8(decode_utf8(text));
  const GlibText result(g_utf8_normalize(valid.c_str(), -1, modes[static_cast<int>(form)]), g_free);
  return result.get();
}

std::vector<std::string> graphemes(std::string_view text) {
  const std::u32string characters = decode_utf8(text);
  const std::string valid = encode_utf8(characters);
  std::vector<PangoLogAttr> breaks(characters.size() + 1);
  pango_get_log_attrs(valid.c_str(), count_of(valid), -1, pango_language_from_string("en"),
                      breaks.data(), count_of(breaks));
  std::vector<std::string> result;
  for (int index = 0; index < count_of(characters); ++index) {
    if (index == 0 || breaks[index].is_cursor_position != 0) result.emplace_back();
    result.back() += encode_utf8(characters[index]);
  }
  return result;
}

bool is_space(char32_t character) {
  return g_unichar_isspace(character) != 0 || character == U'\v' || character == 0x85;
}

bool is_mark(char32_t character) { return g_unichar_ismark(character) != 0; }

bool joins_into_words(char32_t character) {
  return g_unichar_isalnum(character) != 0 && g_unichar_iswide(character) == 0;
}

std::string isolated(const std::string& text) {
  const bool could_be = std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0xD6; });
  if (!could_be || std::ranges::none_of(decode_utf8(text), is_right_to_left)) return text;
  return encode_utf8(char32_t{0x2068}) + text + encode_utf8(char32_t{0x2069});
}

std::string decode_text(std::string_view bytes, std::string_view source) {
  std::string text(bytes);
  if (const char* encoding = wide_encoding(bytes)) {
    gsize length = 0;
    const GlibText converted(
        g_convert(bytes.data(), std::ssize(bytes), "UTF-8", encoding, nullptr, &length, nullptr),
        g_free);
    if (!converted)
      fail("{} starts as {} text but is damaged. Save it again as UTF-8.", source, encoding);
    text.assign(converted.get(), length);
  }
  while (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark of DOS
  text = replaced(replaced(std::move(text), "\r\n", "\n"), "\r", "\n");
  const char* end = nullptr;
  if (g_utf8_validate_len(text.data(), text.size(), &end) == 0) {
    const auto line = std::count(text.c_str(), end, '\n') + 1;
    fail(
        "{} is not UTF-8 or UTF-16 text (see line {}). If it is in GBK or a Windows code page, "
        "save it again as UTF-8.",
        source, line);
  }
  return text;
}

}  // namespace permlens
