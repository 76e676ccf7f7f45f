#pragma once

#include <array>

#include "core/text/token.hpp"

namespace permlens {

/// The printable character that GPT-2's vocabulary writes for each byte.
inline constexpr std::array<char32_t, 256> byte_symbols = [] {
  std::array<char32_t, 256> symbols{};
  char32_t next = 256;
  for (char32_t byte = 0; byte < 256; ++byte)
    symbols[byte] = (byte > 32 && byte < 127) || (byte > 160 && byte != 173) ? byte : next++;
  return symbols;
}();

/// The bytes that a piece of such a vocabulary stands for.
std::string bytes_of(const std::string& piece);

/// A token whose label shows those bytes: as text, as signs for white space, or in hexadecimal.
Token token_of_bytes(int id, const std::string& piece, const std::string& bytes);

/// A token that is only part of a character gets that character before its label. Its bytes end at
/// `end` in `text`.
void name_character(Token& token, std::string_view text, std::size_t end);

/// Tokens for the pieces of any tokenizer, with "ĠYork" and "▁York" both shown as York.
Tokens tokens_of_pieces(const std::vector<std::string>& pieces);

}  // namespace permlens
