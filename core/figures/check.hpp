#pragma once

#include "core/analysis/details.hpp"
#include "core/figures/canvas.hpp"

// The Check view. Each function draws into the room inside a card.

namespace permlens {

/// The one table behind both streams. A click flips a cell.
void draw_mask_editor(Canvas& canvas, Box room, const Snapshot& snapshot);
/// The layers unrolled, with the way that one target's answer takes, and the model's proof below.
void draw_flow(Canvas& canvas, Box room, const Snapshot& snapshot);
void draw_findings(Canvas& canvas, Box room, const Snapshot& snapshot);

/// The leak of the target that the flow diagram traces, or null.
const Leak* traced_leak(const Details& details);

}  // namespace permlens
