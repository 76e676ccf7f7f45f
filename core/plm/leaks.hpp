#pragma once

#include "core/plm/masks.hpp"

namespace permlens {

/// A way by which a target's own token reaches its prediction.
struct Leak {
  /// From the target back to itself. Each position reads the next.
  std::vector<int> path;

  [[nodiscard]] int target() const { return path.front(); }
  /// Each layer carries the token one step, so this is the first depth that leaks.
  [[nodiscard]] int layers() const { return count_of(path) - 1; }
};

struct LeakOptions {
  EmptyRow empty_row = EmptyRow::zero;
  std::vector<int> replaced;  // positions whose input is <mask>, so that there is no answer to find
  int layers = 0;             // 0: any depth
  bool has_memory = false;    // every row sees the memory, so none is empty
};

/// The shortest leak of each target that has one, by position.
std::vector<Leak> find_leaks(const Masks& masks, const LeakOptions& options = {});

/// The targets whose query row sees nothing, by position.
std::vector<int> find_empty_rows(const Masks& masks);

}  // namespace permlens
