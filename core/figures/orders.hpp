#pragma once

#include "core/analysis/details.hpp"
#include "core/figures/canvas.hpp"

// The Orders view. Each mode fills the room inside the main card and inside the card beside it.

namespace permlens {

void draw_orders(Canvas& canvas, const Box& main, const Box& side, const Snapshot& snapshot);

void draw_context_shares(Canvas& canvas, Box main, Box side, const Snapshot& snapshot);
void draw_word_order(Canvas& canvas, Box main, Box side, const Snapshot& snapshot);

}  // namespace permlens
