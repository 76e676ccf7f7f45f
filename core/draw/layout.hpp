#pragma once

#include <span>

#include "core/draw/canvas.hpp"

// Things of given widths, set in lines.

namespace permlens {

/// Where a line's spare width goes.
enum class Spread { left, centre, right, fill };

/// A box for each width, in as many lines of that `height` as they need. It takes the lines off the
/// top of `room`.
std::vector<Box> flow(Box& room, std::span<const float> widths, float height,
                      Spread spread = Spread::left, Point gap = {control_gap, control_gap});

/// Takes lines of controls off the top of `room`. An export gets only the chips among them.
void draw_controls(Canvas& canvas, Box& room, Controls controls, Spread spread = Spread::left);

}  // namespace permlens
