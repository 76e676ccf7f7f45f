#pragma once

#include <pango/pangocairo.h>

#include "core/draw/text.hpp"

namespace permlens {

/// The calling thread's shaper. All that it shapes is `PangoText`.
TextShaper& pango_shaper(bool is_traditional);

class PangoText final : public ShapedText {
 public:
  PangoText(std::string text, Weight weight, bool is_traditional);

  /// With the baseline starting at Cairo's origin.
  void draw(cairo_t* cairo, float size) const;

  [[nodiscard]] GlyphImage rasterize(const Glyph& glyph, float size, float shift) const override;
  [[nodiscard]] float caret_at(int index) const override;
  [[nodiscard]] int index_at(float x) const override;
  [[nodiscard]] std::vector<Point> stretches(int start, int end) const override;

 private:
  std::shared_ptr<PangoLayout> layout_;
};

/// The box that a glyph inks, from its origin.
Box glyph_bounds(const Glyph& glyph);
/// Adds its outline to the path, at Cairo's origin and without the glyph's offset.
void trace_glyph(cairo_t* cairo, const Glyph& glyph, float size);

}  // namespace permlens
