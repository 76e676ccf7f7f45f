#pragma once

#include "core/analysis/details.hpp"
#include "core/figures/canvas.hpp"

namespace permlens {

/// The choice of targets on top, and a card for each scheme below it.
void draw_compare(Canvas& canvas, Box room, const Snapshot& snapshot);

}  // namespace permlens
