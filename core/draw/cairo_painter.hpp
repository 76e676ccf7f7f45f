#pragma once

#include <cairo.h>

#include "core/draw/scene.hpp"

namespace permlens {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Cairo = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

inline Surface owned(cairo_surface_t* surface) { return {surface, cairo_surface_destroy}; }
inline Cairo cairo_for(const Surface& surface) {
  return {cairo_create(surface.get()), cairo_destroy};
}

void paint(cairo_t* cairo, const Scene& scene);

/// `scale` is in pixels a unit. Both throw if the picture would be too large.
void check_image_size(Point page, float scale);
Surface rasterize(const Scene& scene, float scale);

/// An image surface's pixels, row by row.
std::vector<Color> pixels_of(const Surface& surface);

/// White, unless it is a coloured emoji.
struct GlyphImage {
  CellImage image;
  Point offset{0, 0};  // of its corner from the glyph's origin, in pixels
  bool is_coloured = false;
};
/// `shift` moves it right by part of a pixel.
GlyphImage rasterize_glyph(const ShapedText::Glyph& glyph, float size, float shift);

}  // namespace permlens
