#include "core/text/token.hpp"

#include "core/base/unicode.hpp"

namespace permlens {

std::vector<int> ids_of(const Tokens& tokens) {
  std::vector<int> ids;
  ids.reserve(tokens.size());
  for (const Token& token : tokens) ids.push_back(token.id);
  return ids;
}

Token numbered_token(int number, int id) {
  return {id, std::to_string(number), std::to_string(number)};
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  for (const std::string& grapheme : graphemes(text)) {
    const char32_t first = decode_utf8(grapheme)[0];
    const bool joins = joins_into_words(first);
    if (joins && in_word) {
      words.back() += grapheme;
    } else if (!is_space(first) && first >= U' ') {
      words.push_back(grapheme);
    }
    in_word = joins;
  }
  return words;
}

std::string joined_words(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    const bool goes_on =
        text.empty() || text.ends_with('\'') || text.ends_with("’") || text.ends_with('-');
    const bool is_word = word.starts_with('<') || word.starts_with('_') ||
                         joins_into_words(character_around(word, 0));
    text += (is_word && !goes_on ? " " : "") + word;
  }
  return text;
}

}  // namespace permlens
