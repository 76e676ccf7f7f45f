#include "core/views/figure_page.hpp"

#include <cmath>
#include <utility>

#include "core/charts/order_strip.hpp"
#include "core/charts/what_if.hpp"
#include "core/document/export_settings.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

constexpr float page_margin = 28;
constexpr float card_overhang = 20;  // cards have no border here, so their padding is in the margin

/// The order as chips where they fit, and as numbers where they do not.
void draw_page_order(Canvas& canvas, Box& room, const Snapshot& snapshot) {
  if (snapshot.masks().is_custom() || !snapshot.has_order()) return;
  const Message hint = tr("of prediction");
  const float names_width = strip_names_width(canvas, hint);
  const float narrowest = OrderStrip::narrowest_pitch(canvas, snapshot.tokens());
  if (narrowest * as_float(snapshot.size()) <= room.width - names_width) {
    Box rows = room.take_top(124, 14);
    const Box names = rows.take_left(names_width);
    const OrderStrip strip = OrderStrip::within(rows, snapshot, narrowest);
    draw_strip_names(canvas, names, strip, hint);
    draw_order_strip(canvas, strip, snapshot);
  } else {
    const std::string order = joined_from_one(snapshot.masks().order().positions(), " → ");
    const Style style = canvas.body().with(canvas.theme.ink);
    Box lines = room.take_top(
        std::min(canvas.height_of(order, style, room.width - names_width), 4 * style.line_height()),
        10);
    canvas.text(lines.take_left(names_width).take_top(style.line_height()), tr("Order"),
                canvas.strong());
    canvas.paragraph(lines, order, style);
  }
  Box line = room.take_top(28, 10);
  line.take_left(names_width);
  draw_total(canvas, line, snapshot, canvas.theme.ink);
  draw_factorization(canvas, line, snapshot);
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
  return view_of(snapshot.document().settings).natural_size(snapshot) +
         Point{2 * (page_margin - card_overhang), page_margin};
}

Scene figure_page(const Result& result, TextShaper& shaper, const Language& language) {
  constexpr float unlimited = 1e5F;
  const View& view = view_of(result.document().settings);
  const Point size = smallest_page_size(result);
  Canvas canvas(shaper, language, Theme::of(result[setting::theme]), {size.x, unlimited});
  Box room{page_margin, page_margin, size.x - 2 * page_margin, unlimited};
  canvas.paragraph(room, result[setting::title], canvas.heading().sized(26), 14);
  canvas.paragraph(room, switched_off_text(result), canvas.strong().with(canvas.theme.warning), 10);
  if (view.shows_order(result)) draw_page_order(canvas, room, result);
  result.draw(canvas, room.take_top(size.y - page_margin).inset(-card_overhang, 0));
  canvas.paragraph(room, language.text_in_both(view.caption(result), "\n"), canvas.body());
  draw_second_language(canvas, room);
  if (!result[setting::caption].empty()) room.take_top(8);
  canvas.paragraph(room, result[setting::caption], canvas.body().with(canvas.theme.ink).sized(18));
  canvas.scene.size = {std::ceil(size.x), std::ceil(room.y + page_margin / 2)};
  canvas.scene.background = result[setting::transparent] ? Color{} : canvas.theme.card;
  return std::move(canvas.scene);
}

}  // namespace permlens
