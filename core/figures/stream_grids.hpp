#pragma once

#include "core/analysis/snapshot.hpp"
#include "core/figures/grid.hpp"

namespace permlens {

/// The snapshot's tokens and memory. `slots` may be empty, for their resting places.
GridAxes axes_of(const Snapshot& snapshot, const Masks& masks, std::vector<float> slots = {});

/// The masks that the two grids show: attention goes with the order that it was computed for.
const Masks& shown_masks(const Snapshot& snapshot);

/// A row of a mask, or of a trace's attention if one is given. With fewer memory columns than the
/// trace has, they are summed into one.
bool read_stream_row(const Masks& masks, const Trace* trace, Stream stream, int layer, int head,
                     int row, std::span<float> values);

GridLayout lay_out_stream_grid(const Canvas& canvas, const Box& room, const GridAxes& axes,
                               const Viewport& viewport);

/// One stream as a mask or as attention, with its title and legend. Returns where the cells lie.
GridLayout draw_stream_grid(Canvas& canvas, const Box& box, const Snapshot& snapshot, Stream stream,
                            const GridAxes& axes);

/// The sentence for the pinned cell, or nothing.
std::string pinned_cell_text(const Snapshot& snapshot);

}  // namespace permlens
