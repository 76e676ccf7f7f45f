#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace permlens {

struct Token {
  enum class Kind {
    ordinary,
    unknown,    // the model reads <unk> here
    space,      // a word-start mark on its own
    bytes,      // part of a character
    separator,  // <sep> or <cls>
    mask,       // <mask>
    special,    // any other reserved token
  };

  int id = -1;        // -1 without a model
  std::string piece;  // as the vocabulary spells it: "▁York"
  std::string label;  // as figures show it: "York"
  Kind kind = Kind::ordinary;

  bool operator==(const Token&) const = default;
};

using Tokens = std::vector<Token>;

std::vector<int> ids_of(const Tokens& tokens);

/// A token that is only its number.
Token numbered_token(int number, int id);

/// Words, with each punctuation mark, CJK character and emoji on its own.
std::vector<std::string> split_words(std::string_view text);
/// A text that splits into these words again. It has a space only before a word, and none in
/// Chinese.
std::string joined_words(const std::vector<std::string>& words);

}  // namespace permlens
