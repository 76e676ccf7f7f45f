#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/draw/geometry.hpp"

using PangoFont = struct _PangoFont;      // NOLINT(bugprone-reserved-identifier): Pango's name
using PangoLayout = struct _PangoLayout;  // NOLINT(bugprone-reserved-identifier)
using cairo_t = struct _cairo;            // NOLINT(bugprone-reserved-identifier)

// Pango shapes all text, in any script, once for every size: nothing is hinted, so the screen and
// every export agree. Lengths here are in ems. Shaped text must stay on the thread that made it.

namespace permlens {

enum class Weight { regular, medium, bold };

class ShapedText {
 public:
  struct Glyph {
    PangoFont* font = nullptr;
    std::uint32_t index = 0;
    Point offset{0, 0};  // from the start of the baseline
  };

  ShapedText(std::string_view text, Weight weight);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] Weight weight() const { return weight_; }
  [[nodiscard]] float width() const { return width_; }
  [[nodiscard]] const std::vector<Glyph>& glyphs() const { return glyphs_; }

  /// With the baseline starting at Cairo's origin.
  void draw(cairo_t* cairo, float size) const;

  // For editing. Indices are bytes.
  [[nodiscard]] float caret_at(int index) const;
  [[nodiscard]] int index_at(float x) const;
  /// The stretches (from x, to y) that a range covers: several where directions mix.
  [[nodiscard]] std::vector<Point> stretches(int start, int end) const;

 private:
  std::string text_;
  Weight weight_;
  std::shared_ptr<PangoLayout> layout_;
  float width_ = 0;
  std::vector<Glyph> glyphs_;
};

/// One line. Text is never read as markup.
std::shared_ptr<const ShapedText> shape(std::string_view text, Weight weight);
/// The same, cut short with "…" where it is wider than `width`.
std::shared_ptr<const ShapedText> shape_within(std::string_view text, Weight weight, float width);
std::vector<std::string> wrap_lines(std::string_view text, Weight weight, float width);

/// The box that a glyph inks, from its origin.
Box glyph_bounds(const ShapedText::Glyph& glyph);
/// At Cairo's origin, without the glyph's offset.
void draw_glyph(cairo_t* cairo, const ShapedText::Glyph& glyph, float size);

/// The same as a path.
void trace_glyph(cairo_t* cairo, const ShapedText::Glyph& glyph, float size);

}  // namespace permlens
