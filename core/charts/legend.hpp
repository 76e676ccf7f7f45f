#pragma once

#include <optional>

#include "core/charts/color_scale.hpp"

namespace permlens {

/// One entry of a legend: a sample of the picture, and its words.
struct LegendItem {
  /// A `tip` says what a click does, so exports leave it out.
  enum class Kind {
    ramp,
    visible,
    hidden,
    swatch,
    frame,
    dot,
    thin_line,
    line,
    dashes,
    words,
    tip
  };
  Kind kind;
  Message words;
  Color color;
  std::optional<ColorScale> scale;
};
using Legend = std::vector<LegendItem>;

inline LegendItem hidden_item() { return {LegendItem::Kind::hidden, tr("hidden")}; }
inline LegendItem ramp_item(Message words, const ColorScale& scale) {
  return {LegendItem::Kind::ramp, std::move(words), {}, scale};
}
inline LegendItem attention_item(const ColorScale& scale) {
  return ramp_item(tr("attention"), scale);
}

bool is_same_legend(const Canvas& canvas, const Legend& first, const Legend& second);
float legend_height(const Canvas& canvas, const Legend& legend, float width);
/// Takes as many centred lines as it needs off the bottom of `room`.
void draw_legend(Canvas& canvas, Box& room, const Legend& legend);

}  // namespace permlens
