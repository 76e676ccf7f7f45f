#include <glib.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/plm/number_table.hpp"

namespace permlens {
namespace {

constexpr int max_lines = 2 * max_tokens + 64;
constexpr int max_cells_per_line = max_tokens + 64;

[[noreturn]] void fail_too_large() {
  fail(
      "The mask has more than {0} rows or columns. permlens takes up to {0} tokens, and one mask "
      "of a batch.",
      max_tokens);
}

std::optional<float> parse_value(std::string_view cell) {
  if (cell == "0" || cell == "0.") return 0.0F;
  if (cell == "1" || cell == "1.") return 1.0F;
  if (cell.empty() || cell.size() > 64) return std::nullopt;
  std::string word = ascii_lowercase(cell);
  if (word == "true") return 1.0F;
  if (word == "false") return 0.0F;
  word = replaced(replaced(replaced(std::move(word), "−", "-"), "∞", "inf"), ",", ".");
  char* end = nullptr;
  const double value = g_ascii_strtod(word.c_str(), &end);
  if (end != word.c_str() + word.size()) return std::nullopt;
  return static_cast<float>(std::isinf(value) ? value : std::clamp(value, -1e38, 1e38));
}

[[noreturn]] void fail_on_cell(std::string_view cell, const std::string& place) {
  if (cell.find("...") != std::string_view::npos || cell.find("…") != std::string_view::npos) {
    fail(
        "The mask was printed with \"...\" in place of some values ({}). Print it in full with "
        "print(mask.tolist()), "
        "torch.set_printoptions(profile=\"full\") or "
        "numpy.set_printoptions(threshold=sys.maxsize).",
        place);
  }
  if (cell.empty()) fail("The mask has an empty cell at {}. Fill in 0 or 1.", place);
  fail("The mask has \"{}\" at {}, which is not a number, True or False.", excerpt(cell), place);
}

/// Reads from the first bracket to its partner, and checks that lists at one depth are equally
/// long.
NumberTable parse_nested(std::string_view text) {
  NumberTable table;
  std::vector<long long> open;  // items so far in each unclosed list
  std::size_t value_depth = 0;
  int row = 1;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (letter == '[') {
      if (!open.empty()) ++open.back();
      open.push_back(0);
      if (count_of(open) > max_nesting)
        fail("The mask's brackets are nested more than {} deep.", max_nesting);
      if (open.size() > table.shape.size()) table.shape.push_back(-1);
    } else if (letter == ']') {
      long long& expected = table.shape[open.size() - 1];
      if (expected >= 0 && expected != open.back()) {
        fail("Row {} of the mask has {}, but the first has {}.", row, counted(open.back(), "value"),
             expected);
      }
      expected = open.back();
      if (open.size() == value_depth) ++row;
      open.pop_back();
      if (open.empty()) return table;
    } else if (letter != ',' && g_ascii_isspace(letter) == 0) {
      const auto cell = text.substr(index, text.find_first_of(",[] \t\n", index) - index);
      const auto value = parse_value(cell);
      if (!value) fail_on_cell(cell, fmt::format("row {}, column {}", row, open.back() + 1));
      if (value_depth == 0) value_depth = table.shape.size();
      if (open.size() != value_depth) fail("The mask's brackets do not match at row {}.", row);
      if (count_of(table.values) == max_tokens * max_tokens) fail_too_large();
      table.values.push_back(*value);
      ++open.back();
      index += cell.size() - 1;
    }
  }
  fail("The mask breaks off at row {}: a closing bracket is missing.", row);
}

/// The start of "[[", with or without blanks between; titles may hold single brackets.
std::size_t find_nested(std::string_view text) {
  for (auto index = text.find('['); index != std::string_view::npos;
       index = text.find('[', index + 1)) {
    const auto next = text.find_first_not_of(" \t\n", index + 1);
    if (next != std::string_view::npos && text[next] == '[') return index;
  }
  return std::string_view::npos;
}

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

/// With a tab, bar or semicolon between cells, a comma can only be a decimal comma.
std::vector<std::string_view> split_cells(std::string_view line) {
  char separator = ' ';
  for (const char candidate : {',', ';', '|', '\t'}) {
    if (trimmed(line).find(candidate) != std::string_view::npos) separator = candidate;
  }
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

std::vector<Line> split_lines(std::string_view text) {
  const char separator = text.find_first_not_of("01/ \n") == std::string_view::npos &&
                                 trimmed(text).find('\n') == std::string_view::npos
                             ? '/'
                             : '\n';
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const auto end = std::min(text.find(separator), text.size());
    Line line{number, text.substr(0, end), split_cells(text.substr(0, end))};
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

/// Drops titles and notes around the table, and its labels.
void drop_surroundings(std::vector<Line>& lines, std::vector<std::string>& notes) {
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
    notes.push_back(fmt::format("Line {} (\"{}\") was taken for a heading or a note.", line->number,
                                excerpt(trimmed(line->text))));
    lines.erase(line);
  };
  while (!lines.empty() && is_prose(lines.front())) drop(lines.begin());
  while (!lines.empty() && is_prose(lines.back())) drop(lines.end() - 1);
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
    notes.emplace_back("The first column was taken for labels.");
  }
}

NumberTable parse_rows(std::string_view text) {
  NumberTable table;
  auto lines = split_lines(text);
  if (!lines.empty()) drop_surroundings(lines, table.notes);
  if (lines.empty()) fail("There is no mask here. Give rows of 0 and 1, such as [[1, 0], [1, 1]].");
  const int width = count_of(lines[0].cells);
  table.shape = {count_of(lines), width};
  for (int row = 0; row < count_of(lines); ++row) {
    const Line& line = lines[row];
    for (int column = 0; column < count_of(line.cells); ++column) {
      const auto value = parse_value(line.cells[column]);
      if (!value)
        fail_on_cell(line.cells[column],
                     fmt::format("line {}, column {}", line.number, column + 1));
      table.values.push_back(*value);
    }
    if (count_of(line.cells) != width) {
      fail("Row {} of the mask (line {}) has {}, but the first has {}.", row + 1, line.number,
           counted(count_of(line.cells), "value"), width);
    }
  }
  return table;
}

}  // namespace

NumberTable parse_number_text(std::string_view text) {
  // Word processors and input methods bring their own spaces, commas and digits.
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  const std::string plain = is_ascii || text.size() > 8 * megabyte
                                ? std::string(text)
                                : normalized(text, NormalForm::nfkc);
  const auto start = find_nested(plain);
  return start == std::string::npos ? parse_rows(plain)
                                    : parse_nested(std::string_view(plain).substr(start));
}

}  // namespace permlens
