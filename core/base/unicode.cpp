#include "core/base/unicode.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <optional>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

const utf8proc_property_t& properties_of(char32_t character) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
}

bool has_category(char32_t character, utf8proc_category_t first, utf8proc_category_t last) {
  const auto category = properties_of(character).category;
  return category >= first && category <= last;
}

bool has_category(char32_t character, utf8proc_category_t category) {
  return has_category(character, category, category);
}

const utf8proc_uint8_t* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
}

struct Decoded {
  char32_t character = U'\uFFFD';
  std::size_t length = 1;
  bool is_valid = false;
};

/// NUL counts as invalid: no text holds it, and C libraries would stop at it.
Decoded decode_first(std::string_view bytes) {
  utf8proc_int32_t character = 0;
  const auto length = utf8proc_iterate(unsigned_bytes(bytes), std::ssize(bytes), &character);
  if (length <= 0 || character == 0) return {};
  return {static_cast<char32_t>(character), static_cast<std::size_t>(length), true};
}

std::size_t valid_length(std::string_view bytes) {
  std::size_t length = 0;
  while (length < bytes.size()) {
    const Decoded next = decode_first(bytes.substr(length));
    if (!next.is_valid) break;
    length += next.length;
  }
  return length;
}

bool can_reorder_text(char32_t character) {
  constexpr std::array classes{UTF8PROC_BIDI_CLASS_R,   UTF8PROC_BIDI_CLASS_AL,
                               UTF8PROC_BIDI_CLASS_AN,  UTF8PROC_BIDI_CLASS_RLE,
                               UTF8PROC_BIDI_CLASS_RLO, UTF8PROC_BIDI_CLASS_LRE,
                               UTF8PROC_BIDI_CLASS_LRO, UTF8PROC_BIDI_CLASS_PDF};
  return std::ranges::count(classes, properties_of(character).bidi_class) > 0;
}

int columns_taken(char32_t character) {
  constexpr char32_t soft_hyphen = 0xAD;  // terminals draw it
  const utf8proc_property_t& properties = properties_of(character);
  const bool ends_hangul_syllable = properties.boundclass == UTF8PROC_BOUNDCLASS_V ||
                                    properties.boundclass == UTF8PROC_BOUNDCLASS_T;
  if (ends_hangul_syllable || is_nonspacing_mark(character) ||
      has_category(character, UTF8PROC_CATEGORY_ME) ||
      (has_category(character, UTF8PROC_CATEGORY_CF) && character != soft_hyphen))
    return 0;
  return properties.charwidth == 2 ? 2 : 1;
}

/// The encoding that a byte order mark names. Null means UTF-8.
const char* marked_encoding(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF")) return "UTF-16BE";
  return nullptr;
}

std::optional<std::string> converted_to_utf8(std::string bytes, const char* encoding) {
  std::string text(bytes.size() / 2 * 3, '\0');  // two bytes of UTF-16 make at most three
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  char* input = bytes.data();
  char* output = text.data();
  std::size_t unread = bytes.size();
  std::size_t unwritten = text.size();
  iconv(converter, &input, &unread, &output, &unwritten);
  iconv_close(converter);
  if (unread > 0) return std::nullopt;
  text.resize(text.size() - unwritten);
  return text;
}

}  // namespace

bool is_utf8(std::string_view bytes) { return valid_length(bytes) == bytes.size(); }

std::u32string decode_utf8(std::string_view bytes) {
  std::u32string characters;
  while (!bytes.empty()) {
    const Decoded next = decode_first(bytes);
    characters += next.character;
    bytes.remove_prefix(next.length);
  }
  return characters;
}

std::string encode_utf8(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  return {bytes.data(), bytes.data() + length};
}

std::string encode_utf8(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) text += encode_utf8(character);
  return text;
}

char32_t character_around(std::string_view text, std::size_t index) {
  while (index > 0 && continues_character(text[index])) --index;
  return decode_utf8(text.substr(index, 4))[0];
}

std::string normalized(std::string_view text, NormalForm form) {
  const bool is_compatible = form == NormalForm::nfkc || form == NormalForm::nfkd;
  const bool is_composed = form == NormalForm::nfkc || form == NormalForm::nfc;
  const int options = UTF8PROC_STABLE | (is_compatible ? UTF8PROC_COMPAT : 0) |
                      (is_composed ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE);
  const std::string valid = encode_utf8(decode_utf8(text));
  utf8proc_uint8_t* bytes = nullptr;
  const auto length = utf8proc_map(unsigned_bytes(valid), std::ssize(valid), &bytes,
                                   static_cast<utf8proc_option_t>(options));
  if (length < 0) throw std::bad_alloc();  // nothing else can fail on valid text
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  return {bytes, bytes + length};
}

std::vector<std::string> graphemes(std::string_view text) {
  std::vector<std::string> result;
  utf8proc_int32_t previous = 0;
  utf8proc_int32_t state = 0;
  for (const char32_t character : decode_utf8(text)) {
    const auto current = static_cast<utf8proc_int32_t>(character);
    if (result.empty() || utf8proc_grapheme_break_stateful(previous, current, &state))
      result.emplace_back();
    result.back() += encode_utf8(character);
    previous = current;
  }
  return result;
}

bool is_space(char32_t character) {
  return (character >= U'\t' && character <= U'\r') || character == 0x85 ||
         has_category(character, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool is_letter(char32_t character) {
  return has_category(character, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool is_number(char32_t character) {
  return has_category(character, UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_NO);
}

bool is_punctuation(char32_t character) {
  return has_category(character, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO);
}

bool is_mark(char32_t character) {
  return has_category(character, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

bool is_nonspacing_mark(char32_t character) {
  return has_category(character, UTF8PROC_CATEGORY_MN);
}

bool is_unprintable(char32_t character) {
  return has_category(character, UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_CO);
}

bool is_full_width_ascii(char32_t character) {
  return properties_of(character).decomp_type == UTF8PROC_DECOMP_TYPE_WIDE &&
         !is_space(character) && normalized(encode_utf8(character), NormalForm::nfkd).size() == 1;
}

bool joins_into_words(char32_t character) {
  return (is_letter(character) || is_number(character)) && properties_of(character).charwidth != 2;
}

std::string lowercase(std::string_view text) {
  // "İ" alone becomes two characters.
  std::u32string characters = decode_utf8(replaced(std::string(text), "\u0130", "i\u0307"));
  for (char32_t& character : characters)
    character = static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character)));
  return encode_utf8(characters);
}

std::string with_plain_spaces(std::string_view text) {
  std::u32string characters = decode_utf8(text);
  std::ranges::replace_if(characters, is_space, U' ');
  return encode_utf8(characters);
}

std::string_view without_spaces(std::string_view text, bool left, bool right) {
  std::u32string characters = decode_utf8(text);
  for (; right && !characters.empty() && is_space(characters.back()); characters.pop_back())
    text.remove_suffix(encode_utf8(characters.back()).size());
  for (std::size_t at = 0; left && at < characters.size() && is_space(characters[at]); ++at)
    text.remove_prefix(encode_utf8(characters[at]).size());
  return text;
}

int terminal_width(std::string_view text) {
  int width = 0;
  for (const char32_t character : decode_utf8(text)) width += columns_taken(character);
  return width;
}

std::string isolated(const std::string& text) {
  const bool could_be = std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0xD6; });
  if (!could_be || std::ranges::none_of(decode_utf8(text), can_reorder_text)) return text;
  return encode_utf8(char32_t{0x2068}) + text + encode_utf8(char32_t{0x2069});
}

std::string decode_text(std::string_view bytes, const Message& source, BadBytes bad_bytes) {
  std::string text(bytes);
  if (const char* encoding = marked_encoding(bytes)) {
    auto converted = converted_to_utf8(std::move(text), encoding);
    if (!converted)
      fail("{source} starts as {encoding} text but is damaged. Save it again as UTF-8.",
           {{"source", source}, {"encoding", verbatim(encoding)}});
    text = std::move(*converted);
  }
  while (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark of DOS
  text = replaced(replaced(std::move(text), "\r\n", "\n"), "\r", "\n");
  if (const std::size_t valid = valid_length(text); valid < text.size()) {
    if (bad_bytes == BadBytes::replaced) return encode_utf8(decode_utf8(text));
    const auto line = std::count(text.data(), text.data() + valid, '\n') + 1;
    fail(
        "{source} is not UTF-8 text (see line {line}). If it is in GBK, a Windows code page, or "
        "UTF-16 with no byte order mark, save it again as UTF-8.",
        {{"source", source}, {"line", line}});
  }
  return text;
}

std::string subscript(int number) {
  std::string digits;
  for (const char digit : std::to_string(number))
    digits += encode_utf8(static_cast<char32_t>(U'₀' + digit - '0'));
  return digits;
}

}  // namespace permlens
