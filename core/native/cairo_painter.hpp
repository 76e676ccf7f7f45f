#pragma once

#include <cairo.h>

#include <span>

#include "core/draw/scene.hpp"

namespace permlens {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Cairo = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

inline Surface owned(cairo_surface_t* surface) { return {surface, cairo_surface_destroy}; }
inline Cairo cairo_for(const Surface& surface) {
  return {cairo_create(surface.get()), cairo_destroy};
}

void paint(cairo_t* cairo, const Scene& scene);

/// `scale` is in pixels a unit. Throws if the picture would be too large.
Surface rasterize(const Scene& scene, float scale);

/// Turns an image surface's own memory into red, green, blue and alpha, row by row. Nothing can be
/// drawn on it afterwards.
std::span<Color> straightened(const Surface& surface);
/// A copy of that.
CellImage image_of(const Surface& surface);

}  // namespace permlens
