#include "core/paste/grid_row.hpp"

#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/paste/cleaning.hpp"

namespace permlens {
namespace {

constexpr int max_cells_per_line = max_pasted_side + 64;

std::string_view unquoted_cell(std::string_view cell) {
  const auto wraps = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '"' || letter == '\'';
  };
  while (!cell.empty() && wraps(cell.front())) cell.remove_prefix(1);
  while (!cell.empty() && wraps(cell.back())) cell.remove_suffix(1);
  return cell;
}

bool starts_with_grid_value(std::string_view text) {
  text = text.substr(0, 80);
  text.remove_prefix(std::min(text.find_first_not_of(" \t\"'"), text.size()));
  const auto cell = text.substr(0, text.find_first_of(" \t,;|])\"'"));
  return parse_value(cell) || parse_mark(cell);
}

std::string_view without_row_comment(std::string_view line) {
  const auto start = has_part(line, "#") ? line.find(" # ") : line.npos;
  return start == line.npos || consists_of(line.substr(0, start), " \t") ? line
                                                                         : line.substr(0, start);
}

/// Narrows `line` to the values that follow a colon or stand in brackets. Returns what precedes
/// them.
std::optional<std::string_view> take_delimited_label(std::string_view& line, char separator) {
  const auto whole = line;
  const auto last = line.find_last_not_of(" \t,;");
  if (last != line.npos && (line[last] == ']' || line[last] == ')')) {
    auto open = line.find_first_of("[(");
    while (open != line.npos && !starts_with_grid_value(line.substr(open + 1)))
      open = line.find_first_of("[(", open + 1);
    // An index, as in "row[0]: [1, 0]", belongs to the label.
    if (const auto colon = line.rfind(": ["); colon != line.npos) open = colon + 2;
    line = line.substr(0, line.find_last_not_of(" ])", last) + 1);
    if (open >= line.size()) return std::nullopt;
    line.remove_prefix(open + 1);
    const auto label = trimmed(whole.substr(0, open));
    return consists_of(label, "[(") ? "" : label;
  }
  if (line.starts_with('[') && !has_part(line, "]") && starts_with_grid_value(line.substr(1))) {
    line.remove_prefix(1);
    return "";
  }
  const auto colon = has_part(line, ":") ? line.rfind(':') : 0;
  if (colon == 0) return std::nullopt;
  auto values = line.substr(colon + 1);
  if (is_ascii_digit(line[colon - 1]) && !values.empty() && is_ascii_digit(values[0]))
    return std::nullopt;  // a time of day
  if (values.starts_with(separator)) values.remove_prefix(1);
  if (!starts_with_grid_value(values) && !parse_mark(trimmed(values).substr(0, 3)))
    return std::nullopt;
  line = values;
  return trimmed(whole.substr(0, colon + 1));
}

/// "0110" or "■■⬚" as a cell for each character. Empty for anything else.
std::vector<std::string_view> split_unspaced_row(std::string_view cell) {
  const bool has_digits = consists_of(cell, "01");
  std::vector<std::string_view> cells;
  while (!cell.empty() && count_of(cells) < max_cells_per_line) {
    std::size_t length = 1;
    while (length < cell.size() && continues_character(cell[length])) ++length;
    cells.push_back(cell.substr(0, length));
    if (!has_digits && !parse_mark(cells.back())) return {};
    cell.remove_prefix(length);
  }
  return cells;
}

/// How many cells at the start are one label.
int label_length(const std::vector<std::string_view>& cells, const GridRow& row, char separator) {
  if (separator != ' ') return row.has_label() ? 1 : 0;
  if (cells.size() > 2 && cells[1] == "|") return 2;
  const auto value = std::ranges::find_if(row.values, [](float each) { return each != word_cell; });
  return static_cast<int>(value - row.values.begin());
}

void fill_grid_values(const std::vector<std::string_view>& cells, bool may_be_dashed,
                      GridRow& row) {
  row.is_dashed =
      may_be_dashed && cells.size() > 1 &&
      std::all_of(cells.begin() + 1, cells.end(), [](auto cell) { return cell == "-"; });
  row.has_marks = parse_mark(cells.back()) ||
                  (cells.size() > 2 && parse_mark(cells[1]) && parse_mark(cells[cells.size() - 2]));
  ValueParser parse(row.has_marks ? parse_mark : parse_value);
  row.values.reserve(cells.size() + 1);
  for (const auto cell : cells) {
    const bool is_dash = row.is_dashed && !row.values.empty();
    row.values.push_back(is_dash ? 0 : parse(cell).value_or(word_cell));
  }
}

bool is_prose_line(const GridRow& row, const std::vector<std::string_view>& cells, char separator) {
  const bool ends_in_values =
      row.size() > 1 && row.values.back() != word_cell && row.values[row.size() - 2] != word_cell;
  if (ends_in_values) return false;
  if (std::ranges::find(cells, "→") != cells.end() || (cells.size() > 1 && cells[1] == "="))
    return true;
  const bool starts_as_row = row.values[0] == 0 || row.values[0] == 1;
  // Between commas, a label and one bad cell are more likely a damaged row than a sentence.
  const bool may_be_damaged = separator != ' ' && row.words == 2 && row.size() == 3;
  return 2 * row.words > row.size() && !starts_as_row && !may_be_damaged && cells[0] != "...";
}

}  // namespace

std::vector<std::string_view> split_grid_cells(std::string_view line, char separator) {
  if (const auto inner = trimmed(line); inner.size() > 1 && inner.ends_with('|')) {
    line = inner.substr(0, inner.size() - 1);
    if (line.starts_with('|')) line.remove_prefix(1);
  }
  std::vector<std::string_view> cells;
  cells.reserve(std::min<std::size_t>(line.size() / 2 + 1, max_cells_per_line));
  for (std::size_t start = 0, index = 0; index <= line.size(); ++index) {
    for (bool is_quoted = false; index < line.size() && (is_quoted || line[index] != separator);
         ++index)
      is_quoted = is_quoted != (line[index] == '"' && separator != ' ');
    const auto raw = line.substr(start, index - start);
    start = index + 1;
    if (separator == ' ' && raw.empty()) continue;
    const auto cell = unquoted_cell(raw);
    cells.push_back(cell.empty() && separator == ' ' ? raw : cell);
    if (count_of(cells) == max_cells_per_line) break;
  }
  while (!cells.empty() && trimmed(cells.back()).empty()) cells.pop_back();
  return cells;
}

std::optional<GridRow> read_grid_row(std::string_view line, char separator) {
  GridRow row{.text = line};
  line = without_row_comment(line);
  const auto delimited = take_delimited_label(line, separator);
  auto cells = split_grid_cells(line, separator);
  if (cells.empty()) return std::nullopt;
  row.is_delimited = delimited.has_value();
  if (cells.size() == 1) {
    if (auto letters = split_unspaced_row(cells[0]); !letters.empty()) {
      cells = std::move(letters);
      row.is_delimited = true;
    } else if (has_part(cells[0], ",")) {
      return std::nullopt;  // two values, not one with a decimal comma
    }
  }
  if (delimited && !delimited->empty()) cells.insert(cells.begin(), *delimited);
  fill_grid_values(cells, cells[0] != "-" || row.text.starts_with(' '), row);
  if (delimited && !delimited->empty()) row.values[0] = word_cell;

  row.words = static_cast<int>(std::ranges::count(row.values, word_cell));
  if (is_prose_line(row, cells, separator)) return std::nullopt;
  if (const int length = label_length(cells, row, separator); length > 1 && length < row.size()) {
    cells.erase(cells.begin() + 1, cells.begin() + length);
    row.values.erase(row.values.begin() + 1, row.values.begin() + length);
    row.values[0] = word_cell;
    row.words = static_cast<int>(std::ranges::count(row.values, word_cell));
  }
  row.large_values =
      static_cast<int>(std::ranges::count_if(row.values, [](float value) { return value > 1; })) -
      row.words;
  row.first_cell = cells[0];
  row.last_cell = cells.back();
  if (const auto bad = std::find(row.values.begin() + 1, row.values.end(), word_cell);
      bad != row.values.end())
    row.bad_cell = cells[bad - row.values.begin()];
  return row;
}

char choose_grid_separator(std::string_view text) {
  const auto lines = split(trimmed(text).substr(0, max_text_bytes), '\n');
  const auto score = [&](char separator) {
    int sum = 0;
    for (const auto line : lines) {
      for (const auto part : split(line, row_break)) {
        if (separator == ' ' && std::ranges::count(part, ',') > 1) continue;
        if (const auto row = read_grid_row(part, separator))
          sum += 8 * row->plain_values() + row->large_values;
      }
    }
    return sum;
  };
  // In a tie with a tab, bar or semicolon, the comma is a decimal comma.
  constexpr std::string_view separators = "\t|;, ";
  std::array<int, separators.size()> scores{};
  std::ranges::transform(separators, scores.begin(), score);
  return separators[std::ranges::max_element(scores) - scores.begin()];
}

}  // namespace permlens
