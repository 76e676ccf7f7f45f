#pragma once

#include "core/analysis/experiments.hpp"
#include "core/analysis/schemes.hpp"
#include "core/analysis/thumbnails.hpp"
#include "core/plm/diagnosis.hpp"

namespace permlens {

/// What a view needs beyond the trace. Only the current view's parts are filled in.
struct Details {
  std::optional<RowSteps> row_steps;
  std::optional<ScoreGrids> score_grids;

  std::optional<Thumbnails> thumbnails;
  std::shared_ptr<const Trace> pinned;  // under order A

  int context_position = 0;
  std::vector<Floats> context_shares;
  std::optional<WordOrderExperiment> word_order;

  std::vector<Scheme> schemes;
  std::shared_ptr<const Trace> chained;      // the XLNet scheme
  std::shared_ptr<const Trace> independent;  // the same with no target seeing another

  std::optional<Diagnosis> diagnosis;
  std::shared_ptr<const Masks> diagnosed;
  int traced_target = 0;
  std::optional<LeakProbe> probe;
};

/// `earlier` may be null; its traces are reused.
std::shared_ptr<const Details> compute_details(const Snapshot& snapshot, const Details* earlier,
                                               Progress& progress);

/// The row that the Steps view follows: a non-target has only a content row, and a mean no score.
HeadAddress followed_head(const Snapshot& snapshot);

}  // namespace permlens
