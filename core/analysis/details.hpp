#pragma once

#include "core/analysis/row_steps.hpp"
#include "core/analysis/snapshot.hpp"
#include "core/analysis/thumbnails.hpp"

namespace permlens {

/// What a view needs beyond the trace. Only the current view's parts are filled in.
struct Details {
  std::optional<RowSteps> row_steps;
  std::optional<ScoreGrids> score_grids;
  std::optional<Thumbnails> thumbnails;
  std::shared_ptr<const Trace> pinned;  // under order A
};

/// Null if the view needs none. `earlier` may be null; its traces are reused.
std::shared_ptr<const Details> compute_details(const Snapshot& snapshot, const Details* earlier,
                                               Progress& progress);

/// The row that the Steps view follows: a non-target has only a content row, and a mean no score.
HeadAddress followed_head(const Snapshot& snapshot);

}  // namespace permlens
