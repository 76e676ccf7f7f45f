#pragma once

#include "core/paste/grid_row.hpp"

namespace permlens {

/// The line of column labels above a grid.
struct GridHeading {
  std::string_view text;
  std::vector<std::string_view> labels;  // for all but the first cell of a row
  bool has_corner = false;               // a cell above the rows' first
  bool proves_row_labels = false;
};

/// Whether the cells are 0, 1, 2 … or 1, 2, 3 …, as numbered labels are.
bool labels_count_up(std::span<const std::string_view> cells);

/// `line` as the heading of rows with `size` cells, if it can be one.
std::optional<GridHeading> read_grid_heading(std::string_view line, std::span<const GridRow> rows,
                                             int size, char separator);
/// Whether the rows' first cells are labels. Throws if they can as well be values.
bool has_row_labels(std::span<const GridRow> rows, int size,
                    const std::optional<GridHeading>& heading);

}  // namespace permlens
