#include "core/charts/color_scale.hpp"

#include <fmt/format.h>

namespace permlens {
namespace {

constexpr float swatch_size = 17;
constexpr float item_gap = 20;

std::string end_label(const ColorScale& scale, float value) {
  std::string number =
      replaced(fmt::format("{:.{}g}", value, std::abs(value) < 99 ? 2 : 4), "-", "−");
  if (!scale.is_capped || value == 0) return number;
  return (value > 0 ? "≥ " : "≤ ") + number;
}

float width_without_ramp(const Canvas& canvas, const LegendItem& item, const Style& style) {
  const float words = canvas.width_of(item.words, style);
  if (item.kind == LegendItem::Kind::words) return words;
  if (item.kind != LegendItem::Kind::ramp) return swatch_size + 7 + words;
  return canvas.width_of(end_label(*item.scale, item.scale->low), style) +
         canvas.width_of(end_label(*item.scale, item.scale->high), style) + 20 + words;
}

void draw_ramp(Canvas& canvas, Box& room, const ColorScale& scale, float width,
               const Style& style) {
  room.take_left(canvas.text(room.left_middle(), end_label(scale, scale.low), style), 6);
  const Box ramp = room.take_left(width, 6).inset(0, room.height / 2 - 6);
  constexpr int bands = 32;
  for (int band = 0; band < bands; ++band) {
    Box strip = ramp.column(band, bands);
    strip.width = std::min(2 * strip.width, ramp.right() - strip.x);  // overlapping leaves no seams
    canvas.fill(strip, scale.colors[band * (ColorScale::levels - 1) / (bands - 1)]);
  }
  room.take_left(canvas.text(room.left_middle(), end_label(scale, scale.high), style), 8);
}

}  // namespace

ColorScale ColorScale::for_attention(const Theme& theme, Color hue, int columns) {
  ColorScale scale;
  for (const float top : {0.5F, 0.2F, 0.1F, 0.05F, 0.02F}) {
    if (top * as_float(columns) >= 12) scale.high = top;
  }
  scale.is_capped = scale.high < 1;
  // Even 0 has a tint, so that no weight looks like a hidden cell.
  for (int level = 0; level < levels; ++level)
    scale.colors[level] = mixed(theme.card, hue, 0.09F + 0.91F * as_float(level) / (levels - 1));
  return scale;
}

ColorScale ColorScale::signed_up_to(const Theme& theme, float largest) {
  ColorScale scale;
  scale.high = std::max(largest, 1e-6F);
  scale.low = -scale.high;
  for (int level = 0; level < levels; ++level) {
    const float share = as_float(2 * level) / (levels - 1) - 1;
    scale.colors[level] =
        mixed(theme.well, share < 0 ? theme.negative : theme.positive, std::abs(share) * 0.85F);
  }
  return scale;
}

float cell_radius(const Box& box) { return std::min(7.0F, std::min(box.width, box.height) / 7); }

void draw_visible_cell(Canvas& canvas, const Box& box, Color hue) {
  if (!canvas.theme.draws_dots)
    canvas.fill(box, mixed(canvas.theme.card, hue, 0.2F), cell_radius(box));
  canvas.dot(box.centre(), box.height * (canvas.theme.draws_dots ? 0.36F : 0.22F), hue);
}

void draw_hidden_cell(Canvas& canvas, const Box& box, bool as_mask) {
  if (as_mask && canvas.theme.draws_dots)
    return canvas.dot(box.centre(), box.height * 0.36F, canvas.theme.card, canvas.theme.line);
  canvas.fill(box, canvas.theme.well, cell_radius(box));
  canvas.hatch(box, cell_radius(box));
}

void draw_legend(Canvas& canvas, const Box& box, std::vector<LegendItem> items) {
  std::erase_if(items, [](const LegendItem& item) { return item.words.empty(); });
  Style style = canvas.caption();
  const auto fixed_width = [&] {
    float total = -item_gap;
    for (const LegendItem& item : items)
      total += width_without_ramp(canvas, item, style) + item_gap;
    return total;
  };
  const auto ramps =
      static_cast<float>(std::ranges::count(items, LegendItem::Kind::ramp, &LegendItem::kind));
  while (fixed_width() + 30 * ramps > box.width && style.size > (canvas.is_slide ? 10 : 9))
    --style.size;
  const float ramp_width =
      std::clamp((box.width - fixed_width()) / std::max(ramps, 1.0F), 24.0F, 120.0F);
  const bool is_mask = std::ranges::count(items, LegendItem::Kind::visible, &LegendItem::kind) > 0;

  const float natural = fixed_width() + ramps * ramp_width;
  float all_words = 0;
  for (const LegendItem& item : items) all_words += canvas.width_of(item.words, style);
  const float kept_share = std::clamp(1 - (natural - box.width) / all_words, 0.0F, 1.0F);
  Box room = Box::around(box.centre(), std::min(natural, box.width), box.height);
  for (const LegendItem& item : items) {
    if (item.kind == LegendItem::Kind::ramp) {
      draw_ramp(canvas, room, *item.scale, ramp_width, style);
    } else if (item.kind != LegendItem::Kind::words) {
      const Box swatch =
          Box::around(room.take_left(swatch_size, 7).centre(), swatch_size, swatch_size);
      if (item.kind == LegendItem::Kind::visible) draw_visible_cell(canvas, swatch, item.color);
      if (item.kind == LegendItem::Kind::hidden) draw_hidden_cell(canvas, swatch, is_mask);
      if (item.kind == LegendItem::Kind::swatch) canvas.fill(swatch, item.color, 3);
    }
    room.take_left(canvas.text(room.left_middle(), item.words, style,
                               canvas.width_of(item.words, style) * kept_share),
                   item_gap);
  }
}

}  // namespace permlens
