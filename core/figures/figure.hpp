#pragma once

#include "core/analysis/snapshot.hpp"
#include "core/draw/writers.hpp"

namespace permlens {

/// The document's figure as a page of its own, sized to its content. The snapshot must be
/// complete: see `completed`.
Scene figure_page(const Snapshot& snapshot);
/// Without its title, order and caption. It needs no results yet.
Point smallest_page_size(const Snapshot& snapshot);

}  // namespace permlens
