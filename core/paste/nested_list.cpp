#include "core/paste/nested_list.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cells.hpp"
#include "core/paste/cleaning.hpp"

namespace permlens {

std::string_view first_list_cell(std::string_view text) {
  const auto end = std::ranges::find_if(text, [](char letter) {
    return letter == ',' || letter == '#' || is_paste_blank(letter) || opens_list(letter) ||
           closes_list(letter);
  });
  return text.substr(0, end - text.begin());
}

std::string_view whole_list(std::string_view text) {
  int depth = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    // In a token such as "##ing" it starts no comment.
    if (letter == '#' && !has_part("\"'#", text.substr(index - 1, 1)))
      index = std::min(text.find('\n', index), text.size());
    if (opens_list(letter)) ++depth;
    if (closes_list(letter) && --depth == 0) return text.substr(0, index + 1);
  }
  return text;
}

void parse_nested_list(std::string_view text, NumberTable& table) {
  ValueParser parse;
  std::vector<long long> open;  // items so far in each unclosed list
  std::size_t value_depth = 0;
  int row = 1;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (opens_list(letter)) {
      if (!open.empty()) ++open.back();
      open.push_back(0);
      if (count_of(open) > max_nesting)
        fail("The mask's brackets are nested more than {limit} deep.", {{"limit", max_nesting}});
      if (value_depth > 0 && open.size() > value_depth)
        fail("The mask's brackets do not match at row {row}.", {{"row", row}});
      if (open.size() > table.shape.size()) table.shape.push_back(-1);
    } else if (closes_list(letter)) {
      long long& expected = table.shape[open.size() - 1];
      if (expected >= 0 && expected != open.back()) {
        fail_with(
            tr_plural("Row {row} of the mask has {count} value, but the first has {expected}.",
                      "Row {row} of the mask has {count} values, but the first has {expected}.",
                      open.back(), {{"row", row}, {"expected", expected}}));
      }
      expected = open.back();
      if (expected > max_pasted_side) fail_too_large();
      if (open.size() == value_depth) ++row;
      open.pop_back();
      if (open.empty()) return;
    } else if (letter == '#') {
      index = std::min(text.find('\n', index), text.size());
    } else if (letter != ',' && !is_paste_blank(letter)) {
      const auto cell = first_list_cell(text.substr(index));
      auto value = parse(cell);
      const bool is_mark = !value;
      if (is_mark) value = parse_mark(cell);
      if (table.values.empty()) {
        table.has_marks = is_mark;
        table.is_float = has_part(cell, ".");
      }
      if (!value || is_mark != table.has_marks)
        fail_on_cell(cell, CountedIn::rows, row, open.back() + 1);
      if (value_depth == 0) value_depth = table.shape.size();
      if (open.size() != value_depth)
        fail("The mask's brackets do not match at row {row}.", {{"row", row}});
      if (count_of(table.values) == max_pasted_values) fail_too_large();
      table.values.push_back(*value);
      ++open.back();
      index += cell.size() - 1;
    }
  }
  fail("The mask breaks off at row {row}: a closing bracket is missing.", {{"row", row}});
}

}  // namespace permlens
