#pragma once

#include "core/draw/canvas.hpp"

namespace permlens {

/// One left-aligned line of our own mathematics, in which "_{…}" is a subscript. It shrinks to
/// fit, or else is left out. Users' text never goes through here.
void draw_formula(Canvas& canvas, const Box& box, const Message& message, Style style);
float formula_width(const Canvas& canvas, const Message& message, const Style& style);

}  // namespace permlens
