#pragma once

#include "core/views/steps/row_steps.hpp"
#include "core/views/view.hpp"

namespace permlens {

/// One score from embedding to prediction, or the factorization step by step.
const View& steps_view();

struct StepsData {
  std::optional<RowSteps> row;  // unset for the factorization
  std::optional<ScoreGrids> grids;
};

/// The row that Steps follows: a non-target has only a content row, and a mean no score.
HeadAddress followed_head(const Snapshot& snapshot);

/// What Page Down goes along: the stages of a score in Steps, and otherwise the factorization.
struct Timeline {
  std::vector<Message> labels;
  int current = 0;
  bool is_stages = false;
};
Timeline timeline_of(const Snapshot& snapshot);
Edit go_to_stop(const Snapshot& snapshot, int stop);

}  // namespace permlens
