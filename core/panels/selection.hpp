#pragma once

#include "core/model/row_steps.hpp"
#include "core/panels/view.hpp"

// What the user follows through a view, and the edits that move it. Controls and keys share them.

namespace permlens {

/// For a view that follows one score: a non-target has only a content row, and a mean no score.
HeadAddress followed_head(const Snapshot& snapshot);

/// What the controls show. In Compare, that may lie beyond the document's own model.
int chosen_layer(const Snapshot& snapshot);
int chosen_head(const View& view, const Snapshot& snapshot);

/// Selects the token that many places away in the order.
Edit step_selection(const Snapshot& snapshot, int steps);
Edit step_layer(const Snapshot& snapshot, int direction);
Edit step_head(const View& view, const Snapshot& snapshot, int direction);
Edit select_stream(const View& view, const Snapshot& snapshot, Stream stream);

/// What Page Down goes along: the view's stages if it has any, and otherwise the factorization.
struct Timeline {
  std::vector<Message> labels;
  int current = 0;
};
Timeline timeline_of(const View& view, const Snapshot& snapshot);
Edit go_to_stop(const View& view, const Snapshot& snapshot, int stop);

/// The neighbour of `value` among the `count` numbers from 0, going round at the ends.
inline int wrapped(int value, int count) { return (value % count + count) % count; }

}  // namespace permlens
