#pragma once

#include "core/base/cancel.hpp"
#include "core/figures/figure.hpp"

namespace permlens {

/// What the view's `frames` asks for. It waits for results that match the document, so the
/// snapshot may be behind. `progress` must outlive the pages.
Pages pages_to_export(const Snapshot& snapshot, Format format, Progress& progress);

void export_figure(const Snapshot& snapshot, const Path& file, Progress& progress);

}  // namespace permlens
