#pragma once

#include <span>

#include "core/paste/cells.hpp"
#include "core/paste/number_table.hpp"

namespace permlens {

/// Stands for a cell that is no value. `parse_value` gives nothing between 1e38 and infinity.
inline constexpr float word_cell = 2e38F;

/// A line as a row of a grid. A label, even of several words, is its first cell.
struct GridRow {
  std::string_view text;
  int line = 0;
  bool follows_gap = false;
  std::vector<float> values;
  std::string_view first_cell;
  std::string_view last_cell;
  std::string_view bad_cell;  // the first word after the first cell
  int words = 0;
  int large_values = 0;  // above 1, as labels and titles have
  bool has_marks = false;
  bool is_dashed = false;
  bool is_delimited =
      false;  // by brackets, a colon or a lack of spaces, so no label can hide in it

  [[nodiscard]] int size() const { return static_cast<int>(values.size()); }
  [[nodiscard]] bool has_label() const { return values[0] == word_cell; }
  [[nodiscard]] int plain_values() const { return size() - words - large_values; }
};

/// Without quotation marks and outer bars.
std::vector<std::string_view> split_grid_cells(std::string_view line, char separator);
/// Nothing if the line is prose.
std::optional<GridRow> read_grid_row(std::string_view line, char separator);
/// The one that finds the most values near the start, since a label may be any of them.
char choose_grid_separator(std::string_view text);

/// Drops the titles and labels of consecutive rows in `text`, and fills in the table.
void parse_grid(std::span<const GridRow> rows, std::string_view text, char separator,
                NumberTable& table);

}  // namespace permlens
