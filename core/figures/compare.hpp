#pragma once

#include "core/analysis/details.hpp"
#include "core/figures/canvas.hpp"

namespace permlens {

/// The choice of targets on top, and a card for each scheme below it.
/// Returns where the decoder's and BERT's cards have room for a button, if they lack their model.
std::array<Box, 2> draw_compare(Canvas& canvas, Box room, const Snapshot& snapshot);

/// The choice of targets, and what their dependency is worth to the model.
void draw_compared_targets(Canvas& canvas, Box row, const Snapshot& snapshot,
                           const Details& details);

}  // namespace permlens
