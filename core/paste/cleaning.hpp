#pragma once

#include <algorithm>
#include <string>
#include <string_view>

// The first stage: text without what mail, logs, prompts and markup put around its tables. Every
// step keeps the line breaks, so that messages can name the user's lines.
#include "core/base/ascii.hpp"

namespace permlens {

/// Ends a row without counting as a line.
inline constexpr char row_break = '\v';
/// Stands where a table ended or was taken out, so that nothing is joined across it.
inline constexpr char table_break = '\x1F';
inline constexpr std::string_view paste_blanks = " \t\n\v";

constexpr bool ends_row(char letter) { return letter == '\n' || letter == row_break; }
constexpr bool is_paste_blank(char letter) {
  return letter == ' ' || letter == '\t' || ends_row(letter);
}
constexpr bool has_part(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
constexpr bool consists_of(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}
inline int line_breaks_in(std::string_view text) {
  return static_cast<int>(std::ranges::count(text, '\n'));
}

/// Whether the text has any of the letters. Far faster than `find_first_of` on a long line.
constexpr bool has_any_of(std::string_view text, std::string_view letters) {
  return std::ranges::any_of(letters, [&](char letter) { return text.find(letter) != text.npos; });
}

/// Removes the first line from `text`, with its line break, and returns it.
constexpr std::string_view take_line(std::string_view& text) {
  const auto line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// ASCII for full-width forms, typographic quotes and box drawing, and no terminal colours.
std::string with_plain_characters(std::string_view text);
/// Without quoting, log prefixes, prompts, code fences and rules.
std::string with_bare_lines(std::string text);
std::string without_log_prefixes(std::string_view text);
/// Matrices become nested lists, and tabulars rows with tabs.
std::string without_latex(std::string text);
/// "tensor([1, np.int64(0)], device='cpu')" becomes "[1, 0]".
std::string without_python_types(std::string text);

}  // namespace permlens
