#pragma once

#include "core/analysis/snapshot.hpp"
#include "core/draw/writers.hpp"

namespace permlens {

/// The document's figure as a page of its own, sized to its content.
Scene figure_page(const Snapshot& snapshot);

/// The snapshot must match its document: see `compute_snapshot`.
void export_figure(const Snapshot& snapshot, const Path& file);

}  // namespace permlens
