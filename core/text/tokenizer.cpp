#include "core/text/tokenizer.hpp"

#include <algorithm>

namespace permlens {

Tokens Tokenizer::encode(std::string_view text) const {
  Tokens tokens;
  for (const TextPart& part : split_at_reserved(text, vocabulary_.reserved())) {
    if (part.is_reserved) {
      tokens.push_back(named(std::string(part.text)));
    } else {
      append(part.text, tokens);
    }
  }
  return tokens;
}

Token Tokenizer::token(int id) const {
  const std::string& piece = vocabulary_.piece(id);
  if (piece.empty()) return numbered_token(id, id);
  if (std::ranges::count(vocabulary_.reserved(), piece) == 0) return ordinary_token(id);
  const auto is = [&](const char* xlnet, const char* bert) {
    return piece == xlnet || piece == bert;
  };
  Token result{id, piece, piece, Token::Kind::special};
  if (is("<unk>", "[UNK]")) result.kind = Token::Kind::unknown;
  if (is("<mask>", "[MASK]")) result.kind = Token::Kind::mask;
  if (is("<sep>", "[SEP]") || is("<cls>", "[CLS]")) result.kind = Token::Kind::separator;
  return result;
}

}  // namespace permlens
