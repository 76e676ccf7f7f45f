#include "core/charts/grid.hpp"

namespace permlens {
namespace {

float gap_for(float pitch) { return std::clamp(std::round(pitch / 14), 1.0F, 5.0F); }

bool has_shaped_cells(const Canvas& canvas, const GridLayout& layout, const Grid& grid) {
  const bool needs_dots = canvas.theme.draws_dots && grid.scale == nullptr;
  const float count = layout.cells.width * layout.cells.height / (layout.pitch * layout.pitch);
  if (canvas.is_export()) return layout.pitch >= (needs_dots ? 8 : 18);
  return layout.pitch >= (needs_dots ? 12 : 20) && count <= 700;
}

void draw_number(Canvas& canvas, const Box& box, float value, Color background,
                 const ColorScale& scale) {
  if (box.width < 24) return;
  const bool is_signed = scale.low < 0;
  const int digits = scale.high >= 10 || (scale.high > 1 && box.width < 40) ? 1 : 2;
  std::string number = is_signed ? signed_decimal(value, digits) : decimal(value, digits);
  if (box.width < (is_signed ? 40 : 30) && scale.high <= 1)
    number = number == "1.00" ? "1" : replaced(number, "0.", ".");
  const Style style{std::clamp(std::floor(box.width * 0.27F), 11.0F, 16.0F),
                    canvas.theme.ink_on(background), Weight::medium, Align::centre};
  if (canvas.width_of(number, style) > box.width - 1)
    number = decimal(value, std::abs(value) >= 10 ? 0 : 1);
  if (canvas.width_of(number, style) <= box.width - 1) canvas.text(box.centre(), number, style);
}

void draw_shaped_cells(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                       const Grid& grid) {
  const float gap = gap_for(layout.pitch);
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
        draw_number(canvas, box, values[column], color, *grid.scale);
      }
      if (column - count_of(axes.memory) == row)
        canvas.frame(box, mixed(canvas.theme.line, canvas.theme.muted, 0.5F), cell_radius(box));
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
  if (layout.pitch < 6) {
    if (layout.has_labels)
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
       as_float(slot) < end.y - 0.01F && layout.has_labels; ++slot) {
    canvas.frame(layout.cell(as_float(slot), as_float(slot) + memory),
                 mixed(canvas.theme.line, canvas.theme.muted, 0.5F));
  }
}

void draw_selection(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                    const Grid& grid) {
  if (!grid.selected_row) return;
  const float slot = axes.slots[*grid.selected_row];
  const float margin = layout.pitch >= 12 ? 1 : 1.5F;
  const Box band{layout.cells.x, layout.cell(slot, 0).y, layout.cells.width, layout.pitch};
  const float radius = layout.pitch >= 20 ? cell_radius(band) + 3 : 0;
  canvas.begin_clip(layout.cells.inset(-3));
  canvas.frame(band.inset(-margin), canvas.theme.ink, radius, layout.pitch >= 12 ? 2 : 1);
  if (grid.pinned_column) {
    const Box cell = layout.cell(slot, axes.column_slot(*grid.pinned_column)).inset(-2);
    canvas.frame(cell, canvas.theme.warning, radius, layout.pitch >= 12 ? 4 : 2);
  }
  canvas.end_clip();
}

}  // namespace

std::function<bool(int, std::span<float>)> rows_of(const Visibility& visibility) {
  return [&visibility](int row, std::span<float> values) {
    std::ranges::transform(visibility.row(row), values.begin(),
                           [](std::uint8_t visible) { return visible != 0 ? 1.0F : hidden_value; });
    return true;
  };
}

void draw_grid(Canvas& canvas, const GridLayout& layout, const GridAxes& axes, const Grid& grid) {
  canvas.begin_clip(layout.cells);
  if (has_shaped_cells(canvas, layout, grid)) {
    draw_shaped_cells(canvas, layout, axes, grid);
  } else {
    draw_fine_cells(canvas, layout, axes, grid);
  }
  if (!axes.memory.empty()) {
    canvas.fill({layout.cell(0, as_float(count_of(axes.memory))).x - 0.5F, layout.cells.y, 1,
                 layout.cells.height},
                canvas.theme.ink);
  }
  canvas.end_clip();
  draw_selection(canvas, layout, axes, grid);
  if (layout.has_labels) draw_grid_labels(canvas, layout, axes, grid.selected_row);
  if (!grid.hit) return;

  canvas.region(layout.cells, [layout, axes, hit_cell = grid.hit](Point point) {
    const Point slot = layout.slot_at(point);
    const int row_slot = std::clamp(static_cast<int>(slot.y), 0, axes.rows() - 1);
    const int column_slot = std::clamp(static_cast<int>(slot.x), 0, axes.columns() - 1);
    const std::vector<int> positions = axes.arrangement();
    const int memory = count_of(axes.memory);
    Hit hit =
        hit_cell(positions[row_slot],
                 column_slot < memory ? column_slot : memory + positions[column_slot - memory]);
    hit.outline = layout.cell(as_float(row_slot), as_float(column_slot)).intersected(layout.cells);
    return hit;
  });
}

}  // namespace permlens
