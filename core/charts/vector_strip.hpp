#pragma once

#include <span>

#include "core/charts/color_scale.hpp"

namespace permlens {

/// A vector, a coloured cell a dimension, with its numbers where they fit. Hovering gives each.
void draw_vector(Canvas& canvas, const Box& box, std::span<const float> values,
                 const ColorScale& scale, const Message& name);

/// The same, leaving room on the right for its first numbers.
void draw_vector_with_numbers(Canvas& canvas, Box box, std::span<const float> values,
                              const ColorScale& scale, const Message& name);

/// A signed scale that a few outlying dimensions do not wash out.
ColorScale scale_for_vectors(const Theme& theme,
                             const std::vector<std::span<const float>>& vectors);

}  // namespace permlens
