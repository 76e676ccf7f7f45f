#include "core/views/figure_page.hpp"

#include <cmath>
#include <utility>

#include "core/base/ascii.hpp"
#include "core/charts/order_strip.hpp"
#include "core/charts/what_if.hpp"
#include "core/document/export_settings.hpp"
#include "core/panels/arrangement.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

/// How a page is laid out before it is given its final size.
struct Sheet {
  const Medium& medium;
  Point figure;
  float margin = 0;
  float magnification = 1;
};

/// In points. `text` is a number and one of the units.
float parse_width(const std::string& text) {
  constexpr std::array<std::pair<std::string_view, double>, 4> units{
      {{"cm", 72 / 2.54}, {"in", 72}, {"pt", 1}, {"px", 0.75}}};
  constexpr double widest = 7200;
  const std::string lower = ascii_lowercase(trimmed(text));
  for (const auto& [unit, points] : units) {
    const auto number =
        lower.ends_with(unit)
            ? parse_decimal(trimmed(std::string_view(lower).substr(0, lower.size() - 2)))
            : std::nullopt;
    if (number && *number * points > widest)
      fail("{text} is too wide. A figure has up to 254cm.", {{"text", excerpt(text)}});
    if (number && *number > 0) return static_cast<float>(*number * points);
  }
  fail("\"{text}\" is no width. Give a number with cm, in, pt or px, such as 8.5cm.",
       {{"text", excerpt(text)}});
}

Sheet sheet_for(const Snapshot& snapshot, const Panels& panels) {
  constexpr float column_unit = 0.7F;  // These two are in points.
  constexpr float scene_unit = 0.75F;
  constexpr float thin_margin = 4;
  const bool is_cropped = !snapshot[setting::panels].empty();
  if (snapshot[setting::width].empty())
    return {medium::page, natural_size(medium::page, panels), is_cropped ? space::usual : 28};
  const float width = parse_width(snapshot[setting::width]) / column_unit - 2 * thin_margin;
  if (width < Panel::narrow.x)
    fail("At that width the type would be under 7 pt. The least width is {width}cm.",
         {{"width",
           decimal(std::ceil((Panel::narrow.x + 2 * thin_margin) * column_unit / 72 * 25.4F) / 10,
                   1)}});
  return {medium::column, {width, least_height(panels)}, thin_margin, column_unit / scene_unit};
}

Panels panels_on_page(Panels offered, const Snapshot& snapshot) {
  const PanelIds named = named_panels(snapshot.document().settings);
  std::erase_if(offered, [&](const Panel& panel) {
    return named.empty() ? panel.detail > medium::page.detail : !has_panel(named, panel.id);
  });
  return offered;
}

/// Takes the order off the top of `room`: as chips where they fit, and else as numbers.
void draw_page_order(Canvas& canvas, Box& room, const Snapshot& snapshot) {
  const float names_width = strip_names_width(canvas);
  Box rows = Box(room).take_top(124);
  const Box names = rows.take_left(names_width);
  if (const OrderStrip strip = OrderStrip::within(canvas, rows, snapshot);
      strip.chips_in_view() >= snapshot.size()) {
    room.take_top(rows.height, 14);
    draw_strip_names(canvas, names, strip);
    draw_order_strip(canvas, strip, snapshot);
  } else {
    const std::string order = snapshot.masks().order().text(" → ");
    const Style style = canvas.body().with(canvas.theme.ink);
    Box lines = room.take_top(
        std::min(canvas.height_of(order, style, room.width - names_width), 4 * style.line_height()),
        10);
    canvas.text(lines.take_left(names_width).take_top(style.line_height()), tr("Order"),
                canvas.strong());
    canvas.paragraph(lines, order, style);
  }
}

/// A figure has no room for its explanations twice, so the second language's stand below it.
void draw_second_language(Canvas& canvas, Box& room) {
  const Language* second = canvas.language.second();
  if (second == nullptr || canvas.remarks.empty()) return;
  room.take_top(8);
  canvas.fill(room.take_top(1, 8), canvas.theme.border);
  for (const auto& [title, words] : std::exchange(canvas.remarks, {})) {
    // Translators: a panel's title and its explanation, under a figure in two languages.
    const Message line =
        title.empty() ? words
                      : tr("{title}: {explanation}", {{"title", title}, {"explanation", words}});
    canvas.paragraph(room, second->text(line), canvas.body());
  }
}

}  // namespace

Point smallest_page_size(const Snapshot& snapshot) {
  const Sheet sheet = sheet_for(snapshot, panels_on_page(offered_panels(snapshot), snapshot));
  return (sheet.figure + 2 * sheet.margin) * sheet.magnification;
}

Scene figure_page(const Result& result, TextShaper& shaper, const Language& language) {
  constexpr float unlimited = 1e5F;
  const View& view = view_of(result.document().settings);
  const Panels panels = panels_on_page(result.panels, result);
  const Sheet sheet = sheet_for(result, panels);
  const float width = sheet.figure.x + 2 * sheet.margin;
  Canvas canvas(shaper, language, Theme::of(result[setting::theme]), sheet.medium,
                {width, unlimited});
  Box room{sheet.margin, sheet.margin, sheet.figure.x, unlimited};
  const PanelIds named = named_panels(result.document().settings);
  canvas.is_bare = result[setting::bare];
  canvas.notes_tables = !named.empty() && std::ranges::all_of(panels, &Panel::is_table) &&
                        result.switched_off().is_empty() && result[setting::title].empty() &&
                        result[setting::caption].empty();
  const auto shows = [&](const char* line) {
    return result.has_order() && !result.masks().is_custom() &&
           (named.empty() ? view.shows_order(result) : has_panel(named, line));
  };
  canvas.paragraph(room, result[setting::title],
                   canvas.heading().sized(canvas.heading().size * 1.37F), 14);
  canvas.paragraph(room, switched_off_text(result), canvas.strong().with(canvas.theme.warning), 10);
  if (shows("order") || shows("sentence")) draw_page_order(canvas, room, result);
  if (shows("formula")) {
    Box line = room.take_top(28, space::loose);
    if (shows("order") && line.width > 900) line.take_left(strip_names_width(canvas));
    draw_total(canvas, line, result, canvas.theme.ink);
    draw_factorization(canvas, line, result);
  }
  draw_panels(canvas, room, panels, result);
  if (least_width(sheet.medium, panels) > 0) room.y += space::usual - sheet.medium.gap;
  if (!canvas.is_bare)
    canvas.paragraph(room, language.text_in_both(view.caption(result), "\n"), canvas.body());
  draw_second_language(canvas, room);
  if (!result[setting::caption].empty()) room.take_top(8);
  canvas.paragraph(room, result[setting::caption],
                   canvas.body().with(canvas.theme.ink).sized(canvas.heading().size - 1));
  canvas.scene.background = result[setting::transparent] ? Color{} : canvas.theme.card;
  Box page{0, 0, width, std::ceil(room.y + sheet.margin / 2)};
  if (!named.empty() && result[setting::frames] == Stops::single) {
    // Chosen panels are cropped to what they draw. The pages of a sequence keep one size.
    const Box drawn = bounds_of(canvas.scene).inset(-sheet.margin);
    page = result[setting::width].empty() ? drawn : Box{0, drawn.y, width, drawn.height};
  }
  return magnified(std::move(canvas.scene), page, sheet.magnification);
}

}  // namespace permlens
