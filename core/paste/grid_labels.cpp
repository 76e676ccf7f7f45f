#include "core/paste/grid_labels.hpp"

#include <set>

#include "core/base/strings.hpp"
#include "core/paste/cleaning.hpp"

namespace permlens {
namespace {

std::vector<std::string_view> first_cells_of(std::span<const GridRow> rows) {
  std::vector<std::string_view> cells;
  cells.reserve(rows.size());
  for (const GridRow& row : rows) {
    const auto cell = row.first_cell;
    const bool has_colon = cell.size() > 1 && cell.ends_with(':');
    cells.push_back(has_colon ? trimmed(cell.substr(0, cell.size() - 1)) : cell);
  }
  return cells;
}

bool is_plain_grid_value(std::string_view cell) {
  return parse_value(cell).value_or(2) <= 1 || parse_mark(cell);
}

/// Whether the rest of the rows is written as no first cell of 0 or 1 would be.
bool differs_from_first_column(std::span<const GridRow> rows) {
  return std::ranges::any_of(rows, [](const GridRow& row) {
    return row.is_dashed || (row.values.back() >= 0 && !consists_of(row.last_cell, "01,")) ||
           std::ranges::any_of(row.values, [](float value) { return value < 0; });
  });
}

}  // namespace

bool labels_count_up(std::span<const std::string_view> cells) {
  const int first = cells.empty() ? -1 : parse_integer(cells[0]).value_or(-1);
  if (first != 0 && first != 1) return false;
  for (int index = 0; index < count_of(cells); ++index) {
    if (parse_integer(cells[index]) != first + index) return false;
  }
  return true;
}

std::optional<GridHeading> read_grid_heading(std::string_view line, std::span<const GridRow> rows,
                                             int size, char separator) {
  GridHeading heading{line, split_grid_cells(line, separator)};
  auto& labels = heading.labels;
  // A bar may be the last label, or part the labels from the corner.
  if (separator == ' ' && count_of(labels) != size - 1) {
    labels = split(line, ' ');
    std::erase(labels, "");
    if (count_of(labels) != size - 1) std::erase(labels, "|");
  }
  heading.has_corner = count_of(labels) == size;
  if (size < 2 || (!heading.has_corner && count_of(labels) != size - 1)) return std::nullopt;
  const auto corner = heading.has_corner ? labels[0] : "";
  if (parse_value(corner) || parse_mark(corner)) return std::nullopt;
  if (heading.has_corner) labels.erase(labels.begin());

  const auto column = first_cells_of(rows);
  const bool is_indented = separator == ' ' && !heading.has_corner &&
                           line.find_first_not_of(' ') > rows[0].text.find_first_not_of(' ');
  // Columns of memory come first, and have no rows.
  const bool repeats_rows =
      column.size() <= labels.size() && std::equal(column.rbegin(), column.rend(), labels.rbegin());
  const int plain = static_cast<int>(std::ranges::count_if(labels, is_plain_grid_value));
  if (plain == count_of(labels)) {
    const bool are_numbered = labels_count_up(labels) && (labels.size() > 1 || is_indented);
    const bool are_words = rows[0].has_label() && !column[0].empty() && corner.empty();
    heading.proves_row_labels =
        (are_numbered && (labels_count_up(column) || are_words)) || (is_indented && repeats_rows);
  } else {
    heading.proves_row_labels = repeats_rows || labels_count_up(labels);
  }
  if (heading.proves_row_labels) return heading;
  if (2 * plain > count_of(labels) || (plain > 0 && !corner.empty())) return std::nullopt;
  // A row of other numbers, such as "a 2 2", heads nothing.
  if (!corner.empty() &&
      std::ranges::all_of(labels, [](auto label) { return parse_value(label).has_value(); }))
    return std::nullopt;
  heading.proves_row_labels =
      heading.has_corner && corner.empty() && std::ranges::find(labels, "") == labels.end();
  return heading;
}

bool has_row_labels(std::span<const GridRow> rows, int size,
                    const std::optional<GridHeading>& heading) {
  if (heading && heading->proves_row_labels) return true;
  const int count = count_of(rows);
  const auto words = std::ranges::count_if(rows, &GridRow::has_label);
  if (size < 2) return false;
  if (2 * words > count) return true;
  if (count < 2 || std::ranges::any_of(rows, &GridRow::is_delimited)) return false;

  const auto column = first_cells_of(rows);
  if (!labels_count_up(column)) {  // token ids, perhaps among words
    const auto is_id = [](const GridRow& row) { return row.values[0] > 1; };
    const bool has_others = std::ranges::any_of(rows, [](const GridRow& row) {
      return row.large_values > (row.values[0] > 1 && !row.has_label() ? 1 : 0);
    });
    return !has_others && size != count && 2 * std::ranges::count_if(rows, is_id) > count &&
           std::set(column.begin(), column.end()).size() > 1;
  }
  if (count > 2 || column[0] == "1") return true;
  if (size == 2) return false;
  if (differs_from_first_column(rows)) return true;
  if (heading && (!heading->has_corner || size > 3)) return !heading->has_corner;
  fail_on_two_shapes(rows[0].line, {2, size}, {2, size - 1});
}

}  // namespace permlens
