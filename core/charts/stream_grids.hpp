#pragma once

#include "core/charts/card.hpp"
#include "core/charts/grid.hpp"
#include "core/charts/predictions.hpp"
#include "core/document/snapshot.hpp"

namespace permlens {

/// The snapshot's tokens and memory, sorted as its settings say.
GridAxes axes_of(const Snapshot& snapshot);

/// A row of a mask, or of a trace's attention if one is given. With fewer memory columns than the
/// trace has, they are summed into one.
bool read_stream_row(const Masks& masks, const Trace* trace, Stream stream, int layer, int head,
                     int row, std::span<float> values);

/// Attention shows as the mask until the snapshot has its pass.
enum class CellValues { mask, attention };

/// One stream's grid, which can be zoomed and panned.
Card stream_grid_card(const Canvas& canvas, const Snapshot& snapshot, Stream stream,
                      CellValues values, const Message& note);
/// The room that such a card would like.
Point natural_grid_size(const Snapshot& snapshot);

/// The sentence for the pinned cell, or nothing.
Message pinned_cell_text(const Snapshot& snapshot, CellValues values);
/// The same, with the way to the score that it comes from.
PinnedCell pinned_cell(const Snapshot& snapshot, CellValues values);

/// About the middle of what is on show. A factor of 0 fits everything.
Edit zoom_grids(float factor);

}  // namespace permlens
