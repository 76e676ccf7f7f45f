#include "app/python/audit_picture.hpp"

#include "core/charts/legend.hpp"
#include "core/native/writers.hpp"

namespace permlens {
namespace {

constexpr int most_tiles = 128;

Color allowed_color(const Theme& theme) { return mixed(theme.card, theme.query, 0.45F); }

/// A tile of several pairs is allowed if its corner is, and untested if any of its pairs is.
std::shared_ptr<const CellImage> pairs_image(const AuditReport& report, const Theme& theme) {
  const Visibility& forbidden = report.forbidden;
  const int tile = (std::max(forbidden.rows(), forbidden.columns()) + most_tiles - 1) / most_tiles;
  const Visibility untested = report.untested.pooled(tile);
  auto image = std::make_shared<CellImage>(CellImage{untested.columns(), untested.rows()});
  for (int row = 0; row < untested.rows(); ++row) {
    for (int column = 0; column < untested.columns(); ++column) {
      const Color tested = untested.sees(row, column) ? theme.well : theme.line;
      image->colors.push_back(forbidden.sees(row * tile, column * tile) ? tested
                                                                        : allowed_color(theme));
    }
  }
  return image;
}

/// A leak gets a dot. A move whose token is not known gets a line along its row.
void mark_move(Canvas& canvas, const Box& area, const AuditReport& report) {
  const Color hue = canvas.theme.warning;
  const Style style = canvas.caption().with(hue).with(Weight::bold);
  const Box row = area.row(report.gravest.row, report.forbidden.rows());
  const Point middle = row.column(report.token.value_or(0), report.forbidden.columns()).centre();
  canvas.line({{area.x, middle.y}, {area.right(), middle.y}}, hue);
  canvas.text(Point{area.right() + 6, middle.y}, report.gravest.row, style);
  if (!report.token) return;
  canvas.line({{middle.x, area.y}, {middle.x, area.bottom()}}, hue);
  canvas.dot(middle, 6, hue, canvas.theme.card);
  canvas.text(Point{middle.x, area.bottom() + 12}, *report.token, style.centred());
}

}  // namespace

std::string audit_picture(const AuditReport& report) {
  const Theme& theme = Theme::of(ThemeKind::light);
  Box room{0, 0, 500, 440};
  Canvas canvas(native_graphics().shaper({}), {}, theme, medium::page, room.size());
  canvas.fill(room, theme.card);
  room = room.inset(8);
  using Kind = LegendItem::Kind;
  draw_legend(canvas, room,
              {{Kind::swatch, tr("allowed"), allowed_color(theme)},
               {Kind::swatch, tr("forbidden, and tested"), theme.line},
               {Kind::swatch, tr("not tested"), theme.well}});

  const Box area = Box::around(room.centre(), 340, 340);
  canvas.scene.marks.emplace_back(mark::Cells{area, pairs_image(report, theme)});
  canvas.outline(area, theme.line);
  const Style style = canvas.caption();
  canvas.text(Point{area.centre().x, area.y - 12},
              tr("tokens 0 to {last}", {{"last", report.forbidden.columns() - 1}}),
              style.centred());
  canvas.vertical_text({area.x - 12, area.centre().y},
                       tr("rows 0 to {last}", {{"last", report.forbidden.rows() - 1}}),
                       style.centred());
  if (report.gravest.cause > Cause::rounding) mark_move(canvas, area, report);

  const std::unique_ptr<PageWriter> writer = native_graphics().writer(Format::png, 2);
  writer->add(canvas.scene);
  return writer->finish();
}

}  // namespace permlens
