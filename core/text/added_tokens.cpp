#include "core/text/added_tokens.hpp"

#include "core/base/unicode.hpp"

namespace permlens {
namespace {

const AddedToken* longest_at_start(std::string_view text, const std::vector<AddedToken>& tokens) {
  const AddedToken* longest = nullptr;
  for (const AddedToken& token : tokens) {
    if (token.content.size() > (longest != nullptr ? longest->content.size() : 0) &&
        text.starts_with(token.content))
      longest = &token;
  }
  return longest;
}

bool touches_word(std::string_view text, std::size_t start, std::size_t end) {
  const auto is_in_word = [&](std::size_t index) {
    const char32_t character = character_around(text, index);
    return is_letter(character) || is_number(character) || is_mark(character) || character == U'_';
  };
  return (start > 0 && is_in_word(start - 1)) || (end < text.size() && is_in_word(end));
}

}  // namespace

std::vector<TextPart> split_at_added(std::string_view text, const std::vector<AddedToken>& tokens) {
  std::vector<TextPart> parts;
  std::size_t start = 0;
  const auto end_run = [&](std::size_t end, bool strips_right) {
    const bool strips_left = !parts.empty() && parts.back().added->strips_right;
    const auto run = without_spaces(text.substr(start, end - start), strips_left, strips_right);
    if (!run.empty()) parts.push_back({run});
  };
  for (std::size_t index = 0, end = 0; index < text.size(); index = end) {
    const AddedToken* token = longest_at_start(text.substr(index), tokens);
    end = index + (token != nullptr ? token->content.size() : 1);
    if (token == nullptr || (token->is_single_word && touches_word(text, index, end))) continue;
    end_run(index, token->strips_left);
    parts.push_back({text.substr(index, end - index), token});
    start = end;
  }
  end_run(text.size(), false);
  return parts;
}

}  // namespace permlens
