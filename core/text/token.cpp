#include "core/text/token.hpp"

#include <algorithm>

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

std::vector<TextPart> split_at_reserved(std::string_view text,
                                        const std::vector<std::string>& reserved) {
  std::vector<TextPart> parts;
  std::size_t start = 0;
  for (std::size_t index = 0; index < text.size();) {
    const auto match = std::ranges::find_if(reserved, [&](const std::string& word) {
      return !word.empty() && text.substr(index).starts_with(word);
    });
    if (match == reserved.end()) {
      ++index;
      continue;
    }
    if (index > start) parts.push_back({text.substr(start, index - start), false});
    parts.push_back({text.substr(index, match->size()), true});
    start = index += match->size();
  }
  if (start < text.size()) parts.push_back({text.substr(start), false});
  return parts;
}

}  // namespace permlens
