#include "core/charts/color_scale.hpp"

namespace permlens {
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
    scale.colors[level] = theme.is_grey
                              ? mixed(theme.card, theme.ink, 0.45F + 0.42F * share)
                              : mixed(theme.well, share < 0 ? theme.negative : theme.positive,
                                      std::abs(share) * 0.85F);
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

}  // namespace permlens
