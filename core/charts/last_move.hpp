#pragma once

#include "core/document/snapshot.hpp"
#include "core/draw/canvas.hpp"

// What the user's last move changed. `before` and `now` are of one sentence.
namespace permlens {

/// The canvas's state before the move, or null if it must not be shown beside `now`.
const Snapshot* before_move(const Canvas& canvas, const Snapshot& now);

/// The rows and columns, as positions, that went from visible to hidden or back. A long text has
/// none, since its cells are too small to mark.
std::vector<std::array<int, 2>> flipped_cells(const Snapshot& before, const Snapshot& now,
                                              Stream stream);

/// The probability of the true token at a position, if the model has given it one.
std::optional<double> chance_at(const Snapshot& snapshot, int position);

/// The tokens that came into the view of that position's query, and those that left it.
Message view_change_text(const Snapshot& before, const Snapshot& now, int position);

/// Both the probability and the tokens in view, for where the predictions are out of sight.
Message move_summary(const Snapshot& before, const Snapshot& now);

/// The token whose probability went furthest the other way, if any did. It is why log p may rise
/// while the selected token falls.
Message trade_text(const Snapshot& before, const Snapshot& now, int position);

}  // namespace permlens
