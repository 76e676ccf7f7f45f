#include "core/draw/unbroken.hpp"

#include "core/base/unicode.hpp"

namespace permlens {
namespace {

using Characters = std::u32string_view;

constexpr Characters openers = U"“「(";
constexpr Characters closers = U"”」)";
constexpr Characters operators = U"−+×÷=→≥≤/";
constexpr std::size_t longest_quotation = 24;

/// Chinese breaks between any two characters, so its letters and marks are in no word.
bool is_in_word(char32_t character) {
  return character != U' ' && character != U'\n' &&
         (character < 0x2E80 || joins_into_words(character));
}

/// Where the word that starts at `index` ends. It takes in a short quotation, and the brackets of a
/// function such as p(a | b), with whatever they hold.
std::size_t end_of_word(Characters text, std::size_t index) {
  const std::size_t start = index;
  for (; index < text.size(); ++index) {
    const std::size_t kind = openers.find(text[index]);
    const bool is_bracket = text[index] == U'(';
    const bool is_call = index > start && is_letter(text[index - 1]);
    const std::size_t close = kind == Characters::npos || (is_bracket && !is_call)
                                  ? Characters::npos
                                  : text.find(closers[kind], index + 2);
    if (close != Characters::npos && (is_bracket || close - index <= longest_quotation)) {
      index = close;
    } else if (!is_in_word(text[index])) {
      break;
    }
  }
  return index;
}

/// How many characters at the start of `rest` tie `word` to the next word.
std::size_t tie_after(Characters word, Characters rest) {
  if (rest.size() < 3 || rest[0] != U' ') return 0;
  if (operators.find(rest[1]) != Characters::npos && rest[2] == U' ') return 3;
  const bool has_position = word.ends_with(U'”') && rest[1] == U'(' && is_number(rest[2]);
  return has_position || (word.ends_with(U"log") && rest[1] == U'p') || word == U"Δ" ? 1 : 0;
}

}  // namespace

std::vector<TextPiece> unbroken_pieces(Characters text) {
  std::vector<TextPiece> pieces;
  while (!text.empty()) {
    std::size_t end = end_of_word(text, 0);
    while (const std::size_t tie = end > 0 ? tie_after(text.substr(0, end), text.substr(end)) : 0)
      end = end_of_word(text, end + tie);
    pieces.push_back({std::u32string(text.substr(0, std::max<std::size_t>(end, 1))), end > 1});
    text.remove_prefix(pieces.back().text.size());
  }
  return pieces;
}

}  // namespace permlens
