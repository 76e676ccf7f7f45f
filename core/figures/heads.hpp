#pragma once

#include "core/analysis/details.hpp"
#include "core/figures/canvas.hpp"

// The Heads view. Each function draws into the room inside a card.

namespace permlens {

void draw_heads(Canvas& canvas, const Box& room, const Snapshot& snapshot);
/// The card beside it, which this draws too: the selected head, or what A and B predict.
void draw_heads_side(Canvas& canvas, const Box& card, const Snapshot& snapshot);

// Its parts.

void draw_head_lines(Canvas& canvas, Box room, const Snapshot& snapshot);
void draw_attention_difference(Canvas& canvas, Box room, const Snapshot& snapshot,
                               const Trace& pinned);
void draw_prediction_difference(Canvas& canvas, Box room, const Snapshot& snapshot,
                                const Trace& pinned);

}  // namespace permlens
