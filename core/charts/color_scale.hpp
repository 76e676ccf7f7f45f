#pragma once

#include "core/draw/canvas.hpp"
#include "core/plm/masks.hpp"

namespace permlens {

inline Color stream_color(const Theme& theme, Stream stream) {
  return stream == Stream::content ? theme.content : theme.query;
}

/// Maps a value from `low` to `high` to a colour. Values beyond take the ends' colours.
struct ColorScale {
  static constexpr int levels = 129;  // An odd count gives a signed scale an exact middle.

  float low = 0;
  float high = 1;
  std::array<Color, levels> colors{};
  bool is_capped = false;  // Larger values occur, and the legend says so.

  /// For attention over `columns` columns. With many, each weight is small, so the scale ends
  /// below 1.
  static ColorScale for_attention(const Theme& theme, Color hue, int columns);
  static ColorScale signed_up_to(const Theme& theme, float largest);

  [[nodiscard]] Color operator()(float value) const {
    const float level = (value - low) / (high - low) * (levels - 1) + 0.5F;
    return colors[level > 0 ? static_cast<int>(std::min(level, as_float(levels - 1))) : 0];
  }
  bool operator==(const ColorScale&) const = default;
};

/// How masks look, in grids and legends alike.
void draw_visible_cell(Canvas& canvas, const Box& box, Color hue);
void draw_hidden_cell(Canvas& canvas, const Box& box, bool as_mask);
float cell_radius(const Box& box);

}  // namespace permlens
