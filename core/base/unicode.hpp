#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/message.hpp"

namespace permlens {

/// Here and below, NUL is invalid too.
bool is_utf8(std::string_view bytes);

/// Whether a byte is any but the first of its character.
constexpr bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

/// Invalid bytes become U+FFFD.
std::u32string decode_utf8(std::string_view bytes);
std::string encode_utf8(std::u32string_view characters);
std::string encode_utf8(char32_t character);

/// The character of valid text that the byte at `index` belongs to.
char32_t character_around(std::string_view text, std::size_t index);

enum class NormalForm { nfc, nfd, nfkd, nfkc };
std::string normalized(std::string_view text, NormalForm form);

/// What a reader takes for one character: a letter with its accents, a flag, a joined emoji.
std::vector<std::string> graphemes(std::string_view text);

bool is_space(char32_t character);
bool is_letter(char32_t character);
bool is_number(char32_t character);
bool is_punctuation(char32_t character);
bool is_mark(char32_t character);
bool is_nonspacing_mark(char32_t character);
/// A control, format or private-use character.
bool is_unprintable(char32_t character);
/// Such as "，" and "Ａ", which East Asian input methods type.
bool is_full_width_ascii(char32_t character);

/// A letter or digit of a script that puts spaces between its words.
bool joins_into_words(char32_t character);

/// A letter of a script that puts none, such as a Chinese character.
inline bool is_unspaced_letter(char32_t character) {
  return is_letter(character) && !joins_into_words(character);
}

/// A character at a time, so a final sigma gets no form of its own.
std::string lowercase(std::string_view text);
/// With " " for every kind of white space.
std::string with_plain_spaces(std::string_view text);
/// Valid text without the white space at its left, its right or both.
std::string_view without_spaces(std::string_view text, bool left, bool right);

/// The columns that a terminal gives the text.
int terminal_width(std::string_view text);

/// Wraps right-to-left text so that it cannot reorder the sentence that quotes it.
std::string isolated(const std::string& text);

/// What becomes of bytes that are not UTF-8.
enum class BadBytes { refused, replaced };

/// UTF-8 with "\n" line ends, from UTF-8, UTF-16 or UTF-32. `source` names it in errors.
std::string decode_text(std::string_view bytes, const Message& source,
                        BadBytes bad_bytes = BadBytes::refused);

/// In lowered digits.
std::string subscript(int number);

}  // namespace permlens
