#include "core/charts/grid.hpp"

namespace permlens {
namespace {

float gap_for(float pitch) { return std::clamp(std::round(pitch / 14), 1.0F, 5.0F); }

bool has_shaped_cells(const Canvas& canvas, const GridLayout& layout, const Grid& grid) {
  const bool needs_dots = canvas.theme.draws_dots && grid.scale == nullptr;
  const float count = layout.cells.width * layout.cells.height / (layout.pitch * layout.pitch);
  const float least = grid.scale == nullptr && count <= 150 ? 12 : 18;
  return layout.pitch >= (needs_dots ? 8 : least) &&
         count <= as_float(canvas.medium.most_shaped_cells);
}

/// How all numbers of one grid are written.
struct CellNumbers {
  int digits = 2;
  bool is_signed = false;
  bool drops_zero = false;
  Style style;

  [[nodiscard]] std::string text(float value) const {
    const std::string number = is_signed ? signed_decimal(value, digits) : decimal(value, digits);
    return drops_zero ? replaced(replaced(number, "1.00", "1"), "0.", ".") : number;
  }
};

/// The most exact way in which the scale's longest number fits a cell, if any does.
std::optional<CellNumbers> numbers_for(const Canvas& canvas, float width, const ColorScale& scale) {
  if (width < 22) return std::nullopt;
  const bool is_signed = scale.low < 0;
  const bool is_share = scale.high <= 1;
  const Style style{canvas.readable(std::clamp(std::floor(width * 0.27F), 11.0F, 16.0F)),
                    {},
                    Weight::medium,
                    Align::centre};
  std::vector<CellNumbers> ways{{scale.high >= 10 ? 1 : 2, is_signed, false, style},
                                {is_share ? 2 : 1, is_signed, is_share, style}};
  if (scale.high >= 5) ways.push_back({0, is_signed, false, style});
  for (const CellNumbers& way : ways) {
    const float longest = is_share ? 0.88F : scale.high;
    if (canvas.width_of(way.text(longest), style) <= width - 2) return way;
  }
  return std::nullopt;
}

/// For a class to fill in.
void draw_blank_cells(Canvas& canvas, const GridLayout& layout, const GridAxes& axes) {
  if (layout.pitch < 10) return canvas.outline(layout.cells, canvas.theme.line);
  for (int cell = 0; cell < axes.rows() * axes.columns(); ++cell) {
    const Box box =
        layout.cell(as_float(cell / axes.columns()), as_float(cell % axes.columns())).inset(1.5F);
    if (!box.intersected(layout.cells).is_empty())
      canvas.outline(box, canvas.theme.line, cell_radius(box));
  }
}

/// After the memory, and between segments.
void draw_partitions(Canvas& canvas, const GridLayout& layout, const GridAxes& axes) {
  const Box& cells = layout.cells;
  const float memory = as_float(count_of(axes.memory));
  if (memory > 0)
    canvas.fill({layout.cell(0, memory).x - 0.5F, cells.y, 1, cells.height}, canvas.theme.ink);
  for (int position = 1; position < count_of(axes.segments); ++position) {
    if (axes.segments[position] == axes.segments[position - 1]) continue;
    const Box cell = layout.cell(as_float(position), memory + as_float(position));
    canvas.fill({cell.x - 0.5F, cells.y, 1, cells.height}, canvas.theme.muted);
    canvas.fill({cells.x, cell.y - 0.5F, cells.width, 1}, canvas.theme.muted);
  }
}

void draw_shaped_cells(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                       const Grid& grid) {
  const float gap = gap_for(layout.pitch);
  const auto numbers =
      grid.scale != nullptr ? numbers_for(canvas, layout.pitch - gap, *grid.scale) : std::nullopt;
  std::vector<float> values(axes.columns());
  for (int row = 0; row < axes.rows(); ++row) {
    const Box band{layout.cells.x, layout.cell(axes.slots[row], 0).y, layout.cells.width,
                   layout.pitch};
    if (band.intersected(layout.cells).is_empty()) continue;
    if (!grid.read_row(row, values)) {
      if (band.width > 90)
        canvas.text(band, tr("not a target"),
                    canvas.caption().sized(std::min(13.0F, layout.pitch * 0.7F)).centred());
      continue;
    }
    for (int column = 0; column < axes.columns(); ++column) {
      const Box box = layout.cell(axes.slots[row], axes.column_slot(column)).inset(gap / 2);
      if (box.intersected(layout.cells).is_empty()) continue;
      if (std::isnan(values[column])) {
        draw_hidden_cell(canvas, box, grid.scale == nullptr);
      } else if (grid.scale == nullptr) {
        draw_visible_cell(canvas, box, grid.hue_of(row));
      } else {
        const Color color = (*grid.scale)(values[column]);
        canvas.fill(box, color, cell_radius(box));
        if (numbers)
          canvas.text(box.centre(), numbers->text(values[column]),
                      numbers->style.with(canvas.theme.ink_on(color)));
      }
      if (!axes.has_own_columns && column - count_of(axes.memory) == row)
        canvas.outline(box, mixed(canvas.theme.line, canvas.theme.muted, 0.5F), cell_radius(box));
    }
  }
}

void draw_fine_cells(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                     const Grid& grid) {
  const Box& area = layout.cells;
  canvas.fill(area, canvas.theme.well);
  canvas.hatch(area, 0);
  canvas.scene.marks.emplace_back(grid_image(canvas, layout, axes, grid));
  const float memory = as_float(count_of(axes.memory));
  const bool marks_diagonal = layout.has_labels && !axes.has_own_columns;
  if (layout.pitch < 6) {
    if (marks_diagonal)
      canvas.line({layout.cell(0, memory).origin(),
                   layout.cell(as_float(axes.rows()), as_float(axes.columns())).origin()},
                  canvas.theme.muted.faded(0.25F));
    return;
  }
  const Point end = layout.slot_at({area.right(), area.bottom()});
  for (int slot = static_cast<int>(layout.corner.x) + 1; as_float(slot) < end.x - 0.01F; ++slot) {
    canvas.fill({layout.cell(0, as_float(slot)).x - 0.5F, area.y, 1, area.height},
                canvas.theme.card);
  }
  for (int slot = static_cast<int>(layout.corner.y); as_float(slot) < end.y - 0.01F; ++slot) {
    if (slot > 0)
      canvas.fill({area.x, layout.cell(as_float(slot), 0).y - 0.5F, area.width, 1},
                  canvas.theme.card);
  }
  for (int slot = static_cast<int>(layout.corner.y);
       as_float(slot) < end.y - 0.01F && marks_diagonal; ++slot) {
    canvas.outline(layout.cell(as_float(slot), as_float(slot) + memory),
                   mixed(canvas.theme.line, canvas.theme.muted, 0.5F));
  }
}

void draw_changes(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                  const Grid& grid) {
  for (const auto [row, column] : grid.changed_cells) {
    const Box cell =
        layout.cell(axes.slots[row], axes.column_slot(column)).inset(gap_for(layout.pitch) / 2);
    canvas.outline(cell, canvas.theme.changed, cell_radius(cell),
                   std::clamp(layout.pitch / 16, 1.0F, 3.5F));
  }
}

GridTable table_of(const GridAxes& axes, const Grid& grid) {
  GridTable table{.hue = grid.hue};
  if (grid.scale != nullptr) {
    table.high = grid.scale->high;
    table.hue = grid.scale->colors.back();
    if (grid.scale->low < 0) table.negative_hue = grid.scale->colors.front();
  }
  const std::vector<int> columns = axes.column_arrangement();
  for (const int column : columns) table.column_names.push_back(axes.column_token(column).label);
  std::vector<float> values(axes.columns());
  for (const int row : axes.arrangement()) {
    if (row == grid.selected_row) table.selected_row = count_of(table.rows);
    table.row_names.push_back((*axes.tokens)[row].label);
    std::vector<float>& cells = table.rows.emplace_back();
    if (!grid.read_row(row, values)) continue;
    for (const int column : columns) cells.push_back(values[column]);
  }
  return table;
}

void draw_selection(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                    const Grid& grid) {
  if (!grid.selected_row) return;
  const float slot = axes.slots[*grid.selected_row];
  const float margin = layout.pitch >= 12 ? 1 : 1.5F;
  const Box band{layout.cells.x, layout.cell(slot, 0).y, layout.cells.width, layout.pitch};
  const float radius = layout.pitch >= 20 ? cell_radius(band) + 3 : 0;
  canvas.begin_clip(layout.cells.inset(-3));
  canvas.outline(band.inset(-margin), canvas.theme.ink, radius, layout.pitch >= 12 ? 2 : 1);
  if (grid.pinned_column) {
    const Box cell = layout.cell(slot, axes.column_slot(*grid.pinned_column)).inset(-2);
    canvas.outline(cell, canvas.theme.ink, radius, layout.pitch >= 12 ? 4 : 2);
  }
  canvas.end_clip();
}

}  // namespace

std::function<bool(int, std::span<float>)> rows_of(const Visibility& visibility) {
  return [&visibility](int row, std::span<float> values) {
    std::ranges::fill(values, hidden_value);
    for_each_bit(visibility.row(row), [&](int column) { values[column] = 1; });
    return true;
  };
}

void draw_grid(Canvas& canvas, const GridLayout& layout, const GridAxes& axes, const Grid& grid) {
  const Canvas::Silence silence(canvas);
  canvas.begin_clip(layout.cells);
  const bool is_blank = canvas.concealed == Concealed::mask;
  if (is_blank) {
    draw_blank_cells(canvas, layout, axes);
  } else if (has_shaped_cells(canvas, layout, grid)) {
    draw_shaped_cells(canvas, layout, axes, grid);
  } else {
    draw_fine_cells(canvas, layout, axes, grid);
  }
  draw_partitions(canvas, layout, axes);
  draw_changes(canvas, layout, axes, grid);
  canvas.end_clip();
  draw_selection(canvas, layout, axes, grid);
  if (layout.has_labels) draw_grid_labels(canvas, layout, axes, grid.selected_row);
  if (canvas.notes_tables) canvas.scene.tables.push_back(table_of(axes, grid));
  if (!grid.hit || is_blank) return;

  const std::vector<int> positions = axes.arrangement();
  const std::vector<int> columns = axes.column_arrangement();
  Region& table =
      canvas.region(layout.cells, [layout, positions, columns, hit_cell = grid.hit](Point point) {
        const Point slot = layout.slot_at(point);
        const int row_slot = std::clamp(static_cast<int>(slot.y), 0, count_of(positions) - 1);
        const int column_slot = std::clamp(static_cast<int>(slot.x), 0, count_of(columns) - 1);
        Hit hit = hit_cell(positions[row_slot], columns[column_slot]);
        hit.outline =
            layout.cell(as_float(row_slot), as_float(column_slot)).intersected(layout.cells);
        return hit;
      });
  table.rows = axes.rows();
  table.columns = axes.columns();
  table.cells = layout.cell(0, 0);
  table.cells.width *= as_float(table.columns);
  table.cells.height *= as_float(table.rows);
  if (!canvas.is_described) return;
  for (const int row : positions) table.row_names.push_back((*axes.tokens)[row].label);
  for (const int column : columns) table.column_names.push_back(axes.column_token(column).label);
}

}  // namespace permlens
