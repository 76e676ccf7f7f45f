#include <algorithm>
#include <map>
#include <span>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/plm/number_text.hpp"

namespace permlens {
namespace {

constexpr int max_lines = 2 * max_tokens + 64;
constexpr int max_cells_per_line = max_tokens + 64;

std::string_view stripped(std::string_view cell) {
  constexpr std::string_view wrapping = " \t\"'[]()";
  const auto first = cell.find_first_not_of(wrapping);
  if (first == std::string_view::npos) return {};
  return cell.substr(first, cell.find_last_not_of(wrapping) - first + 1);
}

struct Line {
  int number = 0;
  std::string_view text;
  std::vector<std::string_view> cells;
  int value_count = 0;
};

std::vector<std::string_view> split_cells(std::string_view line, char separator) {
  std::vector<std::string_view> cells;
  bool quoted = false;
  for (std::size_t start = 0, index = 0; index <= line.size(); ++index) {
    if (index < line.size() && line[index] == '"') quoted = !quoted;
    if (index < line.size() && (quoted || line[index] != separator)) continue;
    const auto cell = stripped(line.substr(start, index - start));
    start = index + 1;
    if (!cell.empty() || separator != ' ') cells.push_back(cell);
    if (count_of(cells) > max_cells_per_line) fail_too_large();
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (cells.size() == 1 && cells[0].find_first_not_of("01") == std::string_view::npos) {
    const auto digits = cells[0];
    if (count_of(digits) > max_tokens) fail_too_large();
    cells.clear();
    for (std::size_t index = 0; index < digits.size(); ++index)
      cells.push_back(digits.substr(index, 1));
  }
  return cells;
}

/// The one that finds the most numbers near the start, since a label may be any of them. In a tie
/// with a tab, bar or semicolon, the comma is a decimal comma.
char choose_separator(std::string_view text) {
  const auto lines = split(text.substr(0, max_text_bytes), '\n');
  const auto numbers_with = [&](char separator) {
    int count = 0;
    for (const auto line : lines) {
      for (const auto cell : split(line, separator)) count += parse_value(stripped(cell)) ? 1 : 0;
    }
    return count;
  };
  constexpr std::string_view separators = "\t|;, ";
  return *std::ranges::max_element(separators, {}, numbers_with);
}

std::vector<Line> split_lines(std::string_view text) {
  const bool has_slashes = trimmed(text).find_first_not_of("01/ ") == std::string_view::npos;
  if (has_slashes) text = trimmed(text);
  const char separator = choose_separator(text);
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const auto end = std::min(text.find(has_slashes ? '/' : '\n'), text.size());
    Line line{number, text.substr(0, end),
              split_cells(text.substr(0, end), has_slashes ? ' ' : separator)};
    text.remove_prefix(std::min(end + 1, text.size()));
    for (const auto cell : line.cells) line.value_count += parse_value(cell) ? 1 : 0;
    if (!line.cells.empty()) lines.push_back(std::move(line));
    if (count_of(lines) > max_lines) fail_too_large();
  }
  return lines;
}

/// Whether the cells are 0, 1, 2 … or 1, 2, 3 …, as a table's numbered labels are.
bool counts_up(const std::vector<std::string_view>& cells) {
  const int first = parse_integer(cells[0]).value_or(-1);
  if (first != 0 && first != 1) return false;
  for (int index = 0; index < count_of(cells); ++index) {
    if (parse_integer(cells[index]) != first + index) return false;
  }
  return true;
}

/// Drops the labels of a table whose rows are labelled like its columns, even with numbers.
void drop_matching_labels(std::vector<Line>& lines, std::vector<Message>& notes) {
  for (auto heading = lines.begin(); lines.end() - heading > 1; ++heading) {
    const int side = count_of((heading + 1)->cells) - 1;
    const int corner = count_of(heading->cells) - side;
    if (side < 2 || lines.end() - heading <= side || corner < 0 || corner > 1) continue;
    const auto labels = std::span(heading->cells).subspan(corner);
    const auto rows = std::span(heading + 1, side);
    const bool could_be_a_row =
        (corner == 1 && parse_value(heading->cells[0])) ||
        std::ranges::all_of(labels, [](auto cell) { return parse_value(cell).value_or(2) <= 1; });
    const bool has_bare_label =
        std::ranges::any_of(rows, [](const Line& row) { return row.cells.size() < 2; });
    if (could_be_a_row || has_bare_label ||
        !std::ranges::equal(labels, rows, {}, {}, [](const Line& row) { return row.cells[0]; }))
      continue;
    for (Line& row : rows) {
      row.value_count -= parse_value(row.cells[0]) ? 1 : 0;
      row.cells.erase(row.cells.begin());
    }
    notes.push_back(
        tr("Line {line} and the first column were taken for labels.", {{"line", heading->number}}));
    lines.erase(heading);
    return;
  }
}

/// Drops titles and notes around the table, and its labels.
void drop_surroundings(std::vector<Line>& lines, std::vector<Message>& notes) {
  std::map<int, int> widths;
  for (const auto& line : lines) widths[line.value_count] += line.value_count;
  const int width =
      std::ranges::max_element(widths, {}, [](const auto& entry) { return entry.second; })->first;
  const auto is_prose = [&](const Line& line) {
    if (line.cells[0].starts_with("...")) return false;
    const bool has_one_bad_cell =
        width > 2 && count_of(line.cells) == width && line.value_count == width - 1;
    return !has_one_bad_cell && (line.cells[0].starts_with('#') ||
                                 (!parse_value(line.cells[0]) && line.value_count != width));
  };
  const auto drop = [&](std::vector<Line>::iterator line) {
    notes.push_back(tr("Line {line} (\"{text}\") was taken for a heading or a note.",
                       {{"line", line->number}, {"text", excerpt(trimmed(line->text))}}));
    lines.erase(line);
  };
  while (!lines.empty() && is_prose(lines.front())) drop(lines.begin());
  while (!lines.empty() && is_prose(lines.back())) drop(lines.end() - 1);
  // A title with as many numbers as a row, such as "order 3 2 4 1", is a row too many.
  while (!lines.empty() && lines.size() > lines.back().cells.size() &&
         lines[0].value_count < count_of(lines[0].cells) &&
         lines.back().value_count == count_of(lines.back().cells))
    drop(lines.begin());
  if (lines.size() > 1) {
    auto heading = lines[0].cells;
    if (heading.size() > 1 && !parse_value(heading[0])) heading.erase(heading.begin());
    const bool has_row_to_spare = lines.size() == heading.size() + 1;
    if (has_row_to_spare && counts_up(heading)) drop(lines.begin());
  }
  if (lines.empty()) return;

  std::vector<std::string_view> first_column;
  first_column.reserve(lines.size());
  for (const auto& line : lines) first_column.push_back(line.cells[0]);
  const bool has_column_to_spare = lines[0].cells.size() == lines.size() + 1;
  const bool has_words =
      std::ranges::any_of(first_column, [](auto cell) { return !parse_value(cell); });
  if (has_column_to_spare && (has_words || counts_up(first_column))) {
    for (auto& line : lines) line.cells.erase(line.cells.begin());
    notes.push_back(tr("The first column was taken for labels."));
  }
}

}  // namespace

NumberTable parse_rows(std::string_view text) {
  NumberTable table;
  auto lines = split_lines(text);
  drop_matching_labels(lines, table.notes);
  if (!lines.empty()) drop_surroundings(lines, table.notes);
  if (lines.empty()) fail("There is no mask here. Give rows of 0 and 1, such as [[1, 0], [1, 1]].");
  const int width = count_of(lines[0].cells);
  table.shape = {count_of(lines), width};
  for (int row = 0; row < count_of(lines); ++row) {
    const Line& line = lines[row];
    for (int column = 0; column < count_of(line.cells); ++column) {
      const auto value = parse_value(line.cells[column]);
      if (!value) fail_on_cell(line.cells[column], CountedIn::lines, line.number, column + 1);
      table.values.push_back(*value);
    }
    if (count_of(line.cells) != width) {
      fail_with(tr_plural(
          "Row {row} of the mask (line {line}) has {count} value, but the first has {expected}.",
          "Row {row} of the mask (line {line}) has {count} values, but the first has {expected}.",
          count_of(line.cells), {{"row", row + 1}, {"line", line.number}, {"expected", width}}));
    }
  }
  return table;
}

}  // namespace permlens
