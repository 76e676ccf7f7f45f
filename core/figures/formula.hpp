#pragma once

#include "core/figures/canvas.hpp"

namespace permlens {

/// One left-aligned line of our own mathematics, in which "_{…}" is a subscript. It shrinks to
/// fit. Users' text never goes through here.
void draw_formula(Canvas& canvas, const Box& box, std::string_view formula, Style style);

}  // namespace permlens
