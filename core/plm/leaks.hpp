#pragma once

#include "core/plm/slots.hpp"

// XLNet's masks, as the views use them. core/check has the other families.

namespace permlens {

struct LeakOptions {
  EmptyRow empty_row = EmptyRow::zero;
  std::vector<int> replaced;  // positions whose input is <mask>, so that there is no answer to find
  int layers = 0;             // 0: any depth
  bool has_memory = false;    // every row sees the memory, so none is empty
};

/// Content slot i carries token i, and query i predicts it if it is a target.
SlotLayout xlnet_layout(int size, std::vector<int> targets, const std::vector<int>& replaced,
                        int memory = 0);

/// The shortest leak of each target that has one, by position. Its path leads back to the target.
std::vector<Leak> find_leaks(const Masks& masks, const LeakOptions& options = {});
/// The same in any layout, for a short mask.
std::vector<Leak> find_leaks(const SlotLayout& layout, const Visibility& mask, Depth depth);

/// The sequence of predictions that a mask stands for. Both parts are unset if a target lies on a
/// cycle.
struct Structure {
  std::optional<Order> order;  // if it is exactly one order's mask
  /// Each group reads only earlier ones and, if it is context, itself.
  std::optional<std::vector<std::vector<int>>> groups;
};

Structure recover_structure(const Visibility& square, const std::vector<int>& targets);

/// "3 → 2 → 3", shortened in the middle if it is long. `origin` is the number of the first slot.
std::string path_text(const std::vector<int>& path, int origin = 1);

}  // namespace permlens
