#pragma once

#include "core/panels/result.hpp"

namespace permlens {

/// What switching each head off does to the selected prediction. Other heads stay as they are.
struct Ranking {
  struct Entry {
    HeadId head;
    double change = 0;  // log p with the head off, less log p with it on
  };

  int token_id = 0;            // the true token or, behind a blank, the best guess
  std::vector<Entry> entries;  // the greatest loss first
};

/// Null while a large model's is only wanted. The selected position is a target.
Task<std::shared_ptr<const Ranking>> rank_heads(const Snapshot& snapshot, Work& work);

}  // namespace permlens
