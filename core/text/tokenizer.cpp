#include "core/text/tokenizer.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/json.hpp"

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

std::unique_ptr<Tokenizer> load_tokenizer(const Path& folder, const std::string& type,
                                          bool split_unknown) {
  try {
    if (type == "bert") return load_wordpiece_tokenizer(folder);
    if (type == "gpt2") return load_byte_pair_tokenizer(folder);
    return load_xlnet_tokenizer(folder, split_unknown);
  } catch (const Json::exception&) {
    fail("The tokenizer in {folder} is damaged, or is not of the kind that {type} uses.",
         {{"folder", shown(folder)}, {"type", type}});
  }
}

}  // namespace permlens
