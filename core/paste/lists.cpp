#include "core/base/ascii.hpp"
#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cells.hpp"
#include "core/paste/cleaning.hpp"
#include "core/paste/nested_list.hpp"
#include "core/paste/table_names.hpp"

namespace permlens {
namespace {

std::string_view past_blanks_and_comments(std::string_view text) {
  while (true) {
    while (!text.empty() && is_paste_blank(text[0])) text.remove_prefix(1);
    if (!text.starts_with("# ")) return text;
    take_line(text);
  }
}

/// Whether a list of lists starts here. Brackets may also be a grid's labels, or stand in a title.
bool starts_nested_list(std::string_view text) {
  if (text.starts_with("[[")) return true;
  text = text.substr(0, 400);
  constexpr int most_axes = 6;
  int depth = 0;
  for (; depth < most_axes && !text.empty() && opens_list(text[0]); ++depth)
    text = past_blanks_and_comments(text.substr(1));
  const auto cell = first_list_cell(text);
  return depth > 1 &&
         (parse_value(cell) || parse_mark(cell) || (cell.size() > 2 && cell[0] == '"'));
}

/// The list that starts here, if it holds no other.
std::string_view flat_list_at(std::string_view text) {
  if (text[0] != '[') return {};
  std::size_t end = 1;
  while (end < text.size() && text[end] != '[' && text[end] != ']') ++end;
  return text.substr(end).starts_with(']') ? text.substr(0, end + 1) : "";
}

/// Spells out the rows of ["10", "11"] or of MATLAB's [1 0; 1 1]. Empty for other lists.
std::string with_bracketed_rows(std::string_view list) {
  if (has_part(list, ";") && list.find_first_of(", ") < list.find(';'))
    return "[" + replaced(std::string(list), ";", "],[") + "]";
  if (list.find_first_of("\"'") == list.npos || !consists_of(list, "[]01\"', \t\n")) return {};
  std::string rows;
  bool is_in_row = false;
  for (const char letter : list) {
    const bool is_quote = letter == '"' || letter == '\'';
    is_in_row = is_in_row != is_quote;
    rows += {is_quote ? (is_in_row ? '[' : ']') : letter, ' '};
  }
  return rows;
}

/// Whether a flat list's lines are one row that NumPy or PyTorch wrapped, rather than a row each.
bool is_wrapped_row(std::string_view list, bool has_neighbour, int line) {
  std::vector<int> counts;
  std::size_t width = 0;
  ValueParser parse;
  for (auto rest = list.substr(1, list.size() - 2); !rest.empty();) {
    auto cells = take_line(rest);
    width = std::max(width, cells.size());
    counts.push_back(0);
    while (!cells.empty()) {
      const auto cell = first_list_cell(cells);
      if (!cell.empty() && !parse(cell)) return false;
      counts.back() += cell.empty() ? 0 : 1;
      cells.remove_prefix(std::max<std::size_t>(cell.size(), 1));
    }
  }
  const int lines = count_of(counts);
  if (lines < 2 || counts[0] == 0 || counts.back() == 0) return false;
  if (has_neighbour) return true;
  constexpr std::size_t narrowest = 50;  // they wrap at 75 or 80 columns, with the indent
  constexpr std::size_t widest = 80;
  if (width < narrowest || counts.back() > counts[0]) return false;
  if (counts.back() < counts[0]) return true;
  if (width <= widest && lines != counts[0] && std::ranges::count(counts, counts[0]) == lines)
    fail_on_two_shapes(line, {1, lines * counts[0]}, {lines, counts[0]});
  return false;
}

NumberTable table_from_list(std::string_view list, std::string name) {
  NumberTable table{.name = std::move(name)};
  try {
    parse_nested_list(list, table);
  } catch (const Error& error) {
    table.fault = error.message();
  }
  const auto first_close = std::ranges::find_if(list, closes_list);
  const bool has_rows = std::any_of(first_close, list.end(), opens_list);
  const bool has_only_words = table.values.empty() && list.find_first_of("\"'") != list.npos;
  table.is_minor = !has_rows || has_only_words;
  return table;
}

bool matters_to_lists(char letter) { return opens_list(letter) || letter == '\n' || letter == '#'; }

class ListTaker {
 public:
  explicit ListTaker(std::string_view text) : text_(text) {}

  std::vector<NumberTable> tables;
  std::string remainder;

  void run() {
    remainder.reserve(text_.size());
    for (std::size_t index = 0; index < text_.size();) {
      const auto start = index;
      while (index + 1 < text_.size() && !matters_to_lists(text_[index])) ++index;
      remainder.append(text_, start, index - start);
      const char letter = text_[index];
      const auto length = opens_list(letter) && !is_subscript(index) ? take_at(index) : 0;
      if (length == 0) remainder += letter;
      if (letter == '\n') ++line_;
      if (letter == '\n') is_comment_ = false;
      if (letter == '#' && text_.substr(index).starts_with("# ")) is_comment_ = true;
      index += std::max<std::size_t>(length, 1);
    }
  }

 private:
  /// As in "mask[[0]]" or "print([[1]])", whose parenthesis is no list either.
  [[nodiscard]] bool is_subscript(std::size_t index) const {
    if (text_[index] == '(' && text_.substr(index + 1).starts_with('[')) {
      const auto row = flat_list_at(text_.substr(index + 1));
      if (row.empty() || !text_.substr(index + 1 + row.size()).starts_with(',')) return true;
    }
    if (index == 0) return false;
    const bool follows_name = is_ascii_alphanumeric(text_[index - 1]) || text_[index - 1] == '[';
    if (!follows_name || text_[index] == '(') return follows_name;
    const auto near = text_.substr(index, 16);
    return !has_part(near.substr(0, near.find(']')), ",") && has_part(near, "]") &&
           !has_part(near.substr(0, near.find(']')), " ");
  }

  /// Returns how much of the text it used.
  std::size_t take_at(std::size_t index) {
    const auto rest = text_.substr(index);
    if (starts_nested_list(rest)) {
      const auto list = whole_list(rest);
      return add(list, table_from_list(list, name_at_end(remainder)));
    }
    const auto list = flat_list_at(rest);
    if (list.empty()) return 0;
    std::string name = name_at_end(remainder);
    const auto next = past_blanks_and_comments(
        rest.substr(list.size(), 80).substr(rest.substr(list.size()).starts_with(',') ? 1 : 0));
    const bool has_neighbour =
        next.starts_with('[') ||
        (last_row_end_ > 0 && index - last_row_end_ < 80 &&
         consists_of(text_.substr(last_row_end_, index - last_row_end_), ", \t\n"));
    last_row_end_ = index + list.size();

    const bool is_mask = has_part(name, "mask");
    if (is_companion_name(name) && !has_neighbour) {
      if (list.find_first_of("\"'") != list.npos) return 0;  // tokens
      return add(list, table_from_list(list, std::move(name)));
    }
    if (const std::string rows = with_bracketed_rows(list);
        !rows.empty() && (is_mask || name.empty() || has_part(list, ";"))) {
      NumberTable table = table_from_list(rows, name);
      if (table.fault.empty() || is_mask) return add(list, std::move(table));
    }
    const int breaks = line_breaks_in(list);
    const bool is_label =
        parse_value(first_list_cell(trimmed(rest.substr(list.size(), 80)))).has_value();
    if (breaks > 0 && (is_label || !is_wrapped_row(list, has_neighbour, line_))) return 0;
    if (is_mask && !has_neighbour) return add(list, table_from_list(list, std::move(name)));
    remainder.append(replaced(std::string(list), "\n", " "));
    if (breaks > 0) remainder.append(breaks, '\n');
    line_ += breaks;
    return list.size();
  }

  std::size_t add(std::string_view list, NumberTable table) {
    value_count_ += table.values.size();
    if (count_of(tables) == max_pasted_masks || value_count_ > 2 * max_pasted_values)
      fail_too_large();
    const int breaks = line_breaks_in(list);
    table.line = line_;
    table.last_line = line_ += breaks;
    table.is_minor = table.is_minor || is_comment_;
    if (is_comment_) table.name.clear();
    tables.push_back(std::move(table));
    remainder.append(breaks, '\n') += table_break;
    return list.size();
  }

  std::string_view text_;
  int line_ = 1;
  bool is_comment_ = false;
  std::size_t last_row_end_ = 0;
  long long value_count_ = 0;
};

}  // namespace

std::vector<NumberTable> take_lists(std::string& text) {
  if (!has_any_of(text, "[(")) return {};
  ListTaker taker(text);
  taker.run();
  text = std::move(taker.remainder);
  return std::move(taker.tables);
}

}  // namespace permlens
