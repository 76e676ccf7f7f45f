#include "core/charts/color_scale.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

Color partly_visible(const Theme& theme, Color hue) { return mixed(theme.card, hue, 0.4F); }

std::shared_ptr<const CellImage> overview_image(const Overview& overview, const Theme& theme,
                                                Color hue, bool marks_faults) {
  const Visibility& visible = overview.some_visible;
  auto image = std::make_shared<CellImage>(CellImage{visible.columns(), visible.rows()});
  for (int row = 0; row < visible.rows(); ++row) {
    for (int column = 0; column < visible.columns(); ++column) {
      Color color = overview.some_hidden.sees(row, column) ? partly_visible(theme, hue)
                                                           : mixed(theme.card, hue, 0.75F);
      if (!visible.sees(row, column)) color = {};
      image->colors.push_back(marks_faults && overview.faulty.sees(row, column) ? theme.warning
                                                                                : color);
    }
  }
  return image;
}

}  // namespace

Legend overview_legend(const Canvas& canvas, const CheckData& data) {
  if (data.overviews.empty()) return {};
  Legend items{{LegendItem::Kind::swatch, tr("partly visible"),
                partly_visible(canvas.theme, canvas.theme.query)}};
  if (is_fault(data.report.verdict) && canvas.concealed == Concealed::none)
    items.push_back({LegendItem::Kind::swatch, tr("fault"), canvas.theme.warning});
  return items;
}

void draw_overview(Canvas& canvas, Box room, const ResultOf<CheckData>& result, bool is_content) {
  const Overview& overview = result.data.overviews.at(is_content ? 1 : 0);
  const Visibility& mask = result.data.report.reading.masks.table(is_content);
  const Theme& theme = canvas.theme;
  // A few rows over a long cache are stretched, so that they can be seen.
  const Point cells(mask.columns(), mask.rows());
  room.take_top(20);
  const float pitch = std::min(room.width / cells.x, room.height / cells.y);
  const Box area = Box::around(room.centre(), pitch * cells.x,
                               std::min(std::max(pitch * cells.y, 24.0F), room.height));
  const Message title =
      tr("All {rows} × {columns}", {{"rows", mask.rows()}, {"columns", mask.columns()}});
  canvas.text(Box{room.x, area.y - 22, room.width, 20}, title, canvas.caption().centred());
  if (canvas.concealed == Concealed::mask) return canvas.outline(area, theme.line);
  canvas.fill(area, theme.well);
  canvas.hatch(area, 0);
  canvas.scene.marks.emplace_back(mark::Cells{
      area, canvas.kept_image(is_content ? "content overview" : "overview",
                              std::to_string(result.revision()) + name_of(canvas.concealed), [&] {
                                return overview_image(overview, theme,
                                                      is_content ? theme.content : theme.query,
                                                      canvas.concealed == Concealed::none);
                              })});
  if (canvas.concealed != Concealed::none) return;
  const auto [rows, columns] = neighbourhood_in(result.data, is_content);
  const Point scale = Point(area.width, area.height) / cells;
  const Point middle = Point(columns.first + columns.last + 1, rows.first + rows.last + 1) / 2.0F;
  canvas.outline(Box::around(area.origin() + middle * scale,
                             std::max(as_float(columns.size()) * scale.x, 12.0F),
                             std::max(as_float(rows.size()) * scale.y, 12.0F)),
                 theme.ink, 2, 2);
  Region& blocks = canvas.region(area, [=](Point point) {
    const Point cell = (point - area.origin()) / scale;
    const int row = static_cast<int>(std::clamp(cell.y, 0.0F, cells.y - 1));
    const int column = static_cast<int>(std::clamp(cell.x, 0.0F, cells.x - 1));
    return Hit{tr("Row {row}, column {column}. Click to look closer.",
                  {{"row", row + 1}, {"column", column + 1}}),
               edit::set(setting::shown_cell, row * static_cast<int>(cells.x) + column + 1)};
  });
  blocks.rows = std::min(mask.rows(), 16);
  blocks.columns = 16;
}

}  // namespace permlens
