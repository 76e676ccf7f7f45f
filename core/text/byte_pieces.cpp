#include "core/text/byte_pieces.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {

std::string bytes_of(const std::string& piece) {
  std::string bytes;
  for (const char32_t symbol : decode_utf8(piece))
    bytes += static_cast<char>(std::ranges::find(byte_symbols, symbol) - byte_symbols.begin());
  return bytes;
}

Token token_of_bytes(int id, const std::string& piece, const std::string& bytes) {
  if (trimmed(bytes).empty()) {
    std::string signs = replaced(replaced(bytes, " ", "␣"), "\t", "⇥");
    return {id, piece, replaced(replaced(std::move(signs), "\n", "↵"), "\r", "↵"),
            Token::Kind::space};
  }
  if (is_utf8(bytes) && static_cast<unsigned char>(trimmed(bytes)[0]) >= ' ')
    return {id, piece, std::string(trimmed(bytes))};
  std::vector<std::string> digits;
  for (const unsigned char byte : bytes) digits.push_back(fmt::format("{:02X}", byte));
  return {id, piece, joined(digits, " "), Token::Kind::bytes};
}

void name_character(Token& token, std::string_view text, std::size_t end) {
  if (token.kind != Token::Kind::bytes) return;
  const char32_t last = character_around(text, std::min(end, text.size()) - 1);
  if (last > U' ') token.label = encode_utf8(last) + " " + token.label;
}

Tokens tokens_of_pieces(const std::vector<std::string>& pieces) {
  const auto is_in_symbols = [](const std::string& piece) {
    return std::ranges::all_of(decode_utf8(piece), [](char32_t character) {
      return std::ranges::count(byte_symbols, character) > 0;
    });
  };
  // "café" is in those symbols too, but as bytes it is no text. A reserved token is never bytes.
  const auto is_reserved = [](const std::string& piece) {
    return piece.starts_with('<') && piece.ends_with('>');
  };
  std::vector<std::string> words = pieces;
  std::erase_if(words, is_reserved);
  const std::string text =
      std::ranges::all_of(words, is_in_symbols) ? bytes_of(joined(words, "")) : "";
  const bool are_bytes = !text.empty() && is_utf8(text);
  Tokens tokens;
  std::size_t end = 0;  // of the piece, in `text`
  for (const std::string& piece : pieces) {
    const bool is_bytes = are_bytes && !is_reserved(piece);
    const std::string bytes = is_bytes ? bytes_of(piece) : replaced(piece, "▁", " ");
    end += is_bytes ? bytes.size() : 0;
    Token& token = tokens.emplace_back(token_of_bytes(-1, piece, bytes));
    if (is_bytes) name_character(token, text, end);
    token.label = token.label.empty() ? "␣" : excerpt(replaced(token.label, "\n", "↵"));
  }
  return tokens;
}

}  // namespace permlens
