#include <map>
#include <set>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cleaning.hpp"
#include "core/paste/grid_labels.hpp"
#include "core/paste/table_names.hpp"

namespace permlens {
namespace {

using GridRows = std::span<const GridRow>;

/// The number of cells that most of the values' rows have.
int usual_row_size(GridRows rows) {
  std::map<int, int> weights;
  for (const GridRow& row : rows) weights[row.size()] += 4 * row.plain_values() + row.large_values;
  int usual = rows.back().size();
  for (const auto& [size, weight] : weights) {
    if (weight > weights[usual]) usual = size;
  }
  return usual;
}

/// Whether a line with words at either end of `others` is a title or a note. A line that could be
/// a damaged row is none, so that it is refused.
bool is_note_among_rows(const GridRow& row, GridRows others, int size) {
  if (row.words == 0 || row.first_cell == "...") return false;
  const bool are_labelled =
      2 * std::ranges::count_if(others, &GridRow::has_label) > count_of(others);
  const bool is_spare = count_of(others) == size - (are_labelled ? 1 : 0);
  const bool has_own_label = row.has_label() && !are_labelled;
  if ((has_own_label || row.words > 1) && row.large_values > 0 && others.back().large_values == 0)
    return true;
  if (row.large_values > 1 && others.back().large_values == 0 && is_spare) return true;
  if (row.size() == 2 && size == 2 && has_own_label) return others.size() > 1;
  if (row.size() == size) return is_spare && 2 * row.words >= size + (are_labelled ? 2 : 0);
  if (has_own_label && row.size() == size + 1) return is_spare;
  return has_own_label || row.size() == 2 || row.words > 1 || row.large_values > 0 ||
         !row.has_label();
}

/// Whether a first line of bare numbers labels the columns of rows that have no labels.
bool numbers_the_columns(const GridRow& row, GridRows others, int size, char separator) {
  if (row.words > 0 || row.size() != size || row.is_delimited) return false;
  const auto cells = split_grid_cells(row.text, separator);
  if (!labels_count_up(cells)) {  // token ids, or an order
    return row.large_values > 1 && count_of(others) >= size && others[0].large_values == 0 &&
           std::set(cells.begin(), cells.end()).size() == cells.size();
  }
  if (row.large_values > 0) return true;
  if (size != 2 || count_of(others) != 2) return false;
  if (!consists_of(others[0].last_cell, "01")) return true;
  fail_on_two_shapes(row.line, {3, 2}, {2, 2});
}

/// How many lines with words stand above a line that is clearly the heading.
int titles_above_heading(GridRows rows, int size, char separator) {
  constexpr int most = 4;
  for (int count = 0; count <= most && count + 1 < count_of(rows); ++count) {
    const auto heading =
        read_grid_heading(rows[count].text, rows.subspan(count + 1), size, separator);
    if (heading && heading->proves_row_labels && heading->labels.size() + count + 1 == rows.size())
      return count;
    if (rows[count].words == 0) break;
  }
  return 0;
}

/// Throws if empty lines part the rows into what may be masks of their own.
void check_grid_gaps(GridRows rows, int width) {
  std::vector<int> heights;
  for (const GridRow& row : rows) {
    if (heights.empty() || row.follows_gap) heights.push_back(0);
    ++heights.back();
  }
  const auto [lowest, highest] = std::ranges::minmax(heights);
  if (heights.size() > 1 && count_of(rows) != width && lowest > 1 &&
      (lowest == highest || std::ranges::count(heights, width) > 0))
    fail_on_two_shapes(rows[0].line, {count_of(rows), width}, {heights[0], width});
}

[[noreturn]] void fail_on_row_size(int index, int line, int count, int expected) {
  fail_with(tr_plural(
      "Row {row} of the mask (line {line}) has {count} value, but the first has {expected}.",
      "Row {row} of the mask (line {line}) has {count} values, but the first has {expected}.",
      count, {{"row", index + 1}, {"line", line}, {"expected", expected}}));
}

void copy_grid_values(GridRows rows, int labels, NumberTable& table) {
  const int width = rows[0].size() - labels;
  if (width > max_pasted_side || count_of(rows) > max_pasted_side) fail_too_large();
  table.shape = {count_of(rows), width};
  for (int index = 0; index < count_of(rows); ++index) {
    const GridRow& row = rows[index];
    if (row.has_label() && (labels == 0 || row.size() == 1))
      fail_on_cell(row.first_cell, CountedIn::lines, row.line, 1);
    if (const auto bad = std::find(row.values.begin() + 1, row.values.end(), word_cell);
        bad != row.values.end())
      fail_on_cell(row.bad_cell, CountedIn::lines, row.line, bad - row.values.begin() + 1 - labels);
    if (row.has_marks != table.has_marks)
      fail_on_cell(row.last_cell, CountedIn::lines, row.line, row.size() - labels);
    if (row.size() - labels != width) fail_on_row_size(index, row.line, row.size() - labels, width);
    if (row.is_dashed && !table.name.starts_with("query_"))
      fail_on_cell("-", CountedIn::lines, row.line, 1);
    if (row.is_dashed) table.dashed_rows.push_back(index);
    table.values.insert(table.values.end(), row.values.begin() + labels, row.values.end());
  }
}

/// Throws if the next line has the next column's label but was not taken for a row.
void check_next_label(GridRows rows, const GridHeading& heading, std::string_view text,
                      char separator) {
  if (rows.size() >= heading.labels.size()) return;
  text.remove_prefix(rows.back().text.data() - text.data());
  take_line(text);
  const auto cells = split_grid_cells(take_line(text), separator);
  if (cells.empty() || cells[0] != heading.labels[rows.size()]) return;
  if (cells.size() > 1) fail_on_cell(cells[1], CountedIn::lines, rows.back().line + 1, 1);
  fail_on_row_size(count_of(rows), rows.back().line + 1, 0, count_of(heading.labels));
}

/// Throws if every row ends in a separator, and one more column would make the table square or
/// fill its heading.
void check_last_column(GridRows rows, int labels, std::string_view above, char separator) {
  const auto ends_open = [&](const GridRow& row) {
    return !row.is_delimited && row.text.ends_with(separator);
  };
  if (separator == ' ' || separator == '|' || !std::ranges::all_of(rows, ends_open)) return;
  const int width = rows[0].size() - labels;
  if (count_of(rows) == width + 1 ||
      count_of(split_grid_cells(above, separator)) == labels + width + 1)
    fail_on_cell("", CountedIn::lines, rows[0].line, width + 1);
}

/// Whether the last row is a spreadsheet's sums.
bool ends_in_totals(GridRows rows) {
  const std::string label = ascii_lowercase(rows.back().first_cell);
  if (rows.size() < 3 || (!label.starts_with("total") && label != "sum")) return false;
  std::vector<float> rest = rows.back().values;
  for (const GridRow& row : rows.first(rows.size() - 1)) {
    if (row.size() != count_of(rest)) return false;
    for (int column = 1; column < row.size(); ++column) rest[column] -= row.values[column];
  }
  return rows.back().large_values > 0 &&
         std::count(rest.begin() + 1, rest.end(), 0.0F) == count_of(rest) - 1;
}

/// Whether a count follows each row's label, as in "row 2 1 0 1".
bool has_counts_after_labels(GridRows rows) {
  if (rows.size() < 3 || rows[0].size() < 3 || (rows[0].values[1] != 0 && rows[0].values[1] != 1))
    return false;
  float next = rows[0].values[1];
  return std::ranges::all_of(
      rows, [&](const GridRow& row) { return row.size() > 2 && row.values[1] == next++; });
}

}  // namespace

void parse_grid(GridRows rows, std::string_view text, char separator, NumberTable& table) {
  const auto before = [&](std::string_view line) {
    return text.substr(0, line.data() - text.data());
  };
  const int size = usual_row_size(rows);
  constexpr int most_notes = 32;
  for (int count = 0; count < most_notes && rows.size() > 1; ++count) {
    if (!is_note_among_rows(rows.back(), rows.first(rows.size() - 1), size)) break;
    rows = rows.first(rows.size() - 1);
  }
  rows = rows.subspan(titles_above_heading(rows, size, separator));
  std::optional<GridHeading> heading;
  std::string_view top = rows[0].text;  // the name stands above it
  for (int count = 0; count < most_notes && rows.size() > 1 && !heading; ++count) {
    const bool is_whole =
        rows[0].size() == size && rows[0].words <= (rows.back().has_label() ? 1 : 0);
    if (rows[0].is_dashed || (is_whole && rows[0].is_delimited)) break;
    const auto others = rows.subspan(1);
    heading = read_grid_heading(rows[0].text, others, size, separator);
    const bool is_numbering = !heading && numbers_the_columns(rows[0], others, size, separator);
    if (!heading && !is_numbering && !is_note_among_rows(rows[0], others, size)) break;
    top = heading || is_numbering ? rows[0].text : others[0].text;
    rows = others;
  }
  if (ends_in_totals(rows)) rows = rows.first(rows.size() - 1);
  table.line = rows[0].line;
  table.last_line = rows.back().line;
  table.has_marks = rows[rows.size() / 2].has_marks;
  table.is_float = has_any_of(rows.back().last_cell, ".,");
  if (!heading) heading = read_grid_heading(last_filled_line(before(top)), rows, size, separator);
  if (!heading || !heading->proves_row_labels) table.name = name_at_end(before(top));
  if (heading && table.name.empty()) table.name = name_at_end(before(heading->text));

  const bool has_labels = has_row_labels(rows, size, heading);
  // Settings such as "seed: 1" are no table.
  if (has_labels && !heading && (size == 2 || (rows.size() == 1 && rows[0].large_values > 0)) &&
      !is_companion_name(table.name))
    return;
  const int labels = has_labels ? (has_counts_after_labels(rows) ? 2 : 1) : 0;
  copy_grid_values(rows, labels, table);
  check_last_column(rows, labels, last_filled_line(before(rows[0].text)), separator);
  check_grid_gaps(rows, size - labels);
  if (has_labels && heading) {
    check_next_label(rows, *heading, text, separator);
    const char* start = heading->text.data();
    table.line -= line_breaks_in({start, rows[0].text.data()});
    table.notes.push_back(
        tr("Line {line} and the first column were taken for labels.", {{"line", table.line}}));
  } else if (has_labels) {
    table.notes.push_back(tr("The first column was taken for labels."));
  }
}

}  // namespace permlens
