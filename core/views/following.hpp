#pragma once

#include "core/model/row_steps.hpp"
#include "core/views/view.hpp"

// What the user follows through the figure on screen, whichever view that is.

namespace permlens {

/// For a view that follows one score: a non-target has only a content row, and a mean no score.
HeadAddress followed_head(const Snapshot& snapshot);

/// What Page Down goes along: the view's stages if it has any, and otherwise the factorization.
struct Timeline {
  std::vector<Message> labels;
  int current = 0;
};
Timeline timeline_of(const Snapshot& snapshot);
Edit go_to_stop(const Snapshot& snapshot, int stop);

}  // namespace permlens
