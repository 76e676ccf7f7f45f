#pragma once

#include <cmath>
#include <span>

#include "core/charts/legend.hpp"
#include "core/text/token.hpp"

namespace permlens {

/// A grid's rows and columns. Rows are positions. Columns are the memory, then the positions.
struct GridAxes {
  const Tokens* tokens = nullptr;
  Tokens memory;
  /// Where each position stands on both axes. Between whole numbers while it glides.
  std::vector<float> slots;
  /// Each position's, where lines are to part them. Otherwise empty.
  std::vector<int> segments;
  /// The labels of the positions as columns, where they are not those of the rows.
  const Tokens* column_labels = nullptr;
  /// Whether those columns are not the rows' positions, so that there is no diagonal.
  bool has_own_columns = false;

  [[nodiscard]] int rows() const { return count_of(*tokens); }
  [[nodiscard]] int columns() const {
    return has_own_columns ? count_of(*column_labels) : count_of(memory) + rows();
  }
  [[nodiscard]] const Token& column_token(int column) const {
    const Tokens& labels = column_labels != nullptr ? *column_labels : *tokens;
    return column < count_of(memory) ? memory[column] : labels[column - count_of(memory)];
  }
  [[nodiscard]] float column_slot(int column) const {
    return has_own_columns || column < count_of(memory)
               ? as_float(column)
               : as_float(count_of(memory)) + slots[column - count_of(memory)];
  }
  /// The positions in the sequence in which they stand.
  [[nodiscard]] std::vector<int> arrangement() const;
  [[nodiscard]] std::vector<int> column_arrangement() const;
};

/// Tokens whose labels are their positions.
Tokens bare_positions(int size);

/// Each position's slot: its own number, or its step in `sorted_by`.
std::vector<float> slots_for(int size, const Order* sorted_by);

/// Where the cells of a grid lie.
struct GridLayout {
  Box room;   // The grid was fitted into this.
  Box cells;  // This part is on show.
  float pitch = 1;
  Point corner{0, 0};  // It is in cells.
  bool has_labels = false;
  /// Numbered columns stand for the rows of the same number, whose labels then have it too.
  enum class Columns { upright, on_end, numbered } columns = Columns::upright;
  float label_size = 0;  // It is 0 where only every so many positions are numbered.
  float row_label_width = 0;
  float column_label_height = 0;

  [[nodiscard]] Box cell(float row_slot, float column_slot) const {
    return {cells.x + (column_slot - corner.x) * pitch, cells.y + (row_slot - corner.y) * pitch,
            pitch, pitch};
  }
  /// In cells, as (column, row).
  [[nodiscard]] Point slot_at(Point point) const {
    return (point - cells.origin()) / pitch + corner;
  }
};

/// The part of a grid that is on show.
struct Viewport {
  float zoom = 1;      // At 1 everything fits.
  Point corner{0, 0};  // This is the top left, in cells.
};

struct GridLayoutOptions {
  Viewport viewport;
  bool has_labels = true;
  float right_margin = 0;
  float largest_pitch = 150;
  float right_labels =
      0;  // This is the width, in ems, of labels that the caller puts on the right.
};

GridLayout lay_out_grid(const Canvas& canvas, const Box& room, const GridAxes& axes,
                        const GridLayoutOptions& options = {});

inline constexpr float hidden_value = NAN;

struct Grid {
  /// Fills in a value for each column, or returns false if the position has no row.
  std::function<bool(int row, std::span<float> values)> read_row;
  /// Null for a mask, whose cells are only visible or hidden.
  const ColorScale* scale = nullptr;
  Color hue;
  std::optional<int> selected_row;
  std::optional<int> pinned_column;
  std::function<Hit(int row, int column)> hit;
  /// To keep a large grid's image between frames: a name, and a number that changes with the
  /// values.
  std::string name;
  std::uint64_t revision = 0;
  std::vector<Color> row_hues;                    // A mask has these if its rows differ in kind.
  std::vector<std::array<int, 2>> changed_cells;  // These are rows and columns.

  [[nodiscard]] Color hue_of(int row) const { return row_hues.empty() ? hue : row_hues[row]; }
};

/// A `read_row` for a plain table, which must outlive it.
std::function<bool(int, std::span<float>)> rows_of(const Visibility& visibility);

void draw_grid(Canvas& canvas, const GridLayout& layout, const GridAxes& axes, const Grid& grid);

/// Tokens along both axes, or numbers where tokens would not fit. Part of `draw_grid`.
void draw_grid_labels(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                      std::optional<int> selected_row);

/// The cells on show as one image, for grids too fine for shapes. Part of `draw_grid`.
mark::Cells grid_image(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                       const Grid& grid);

}  // namespace permlens
