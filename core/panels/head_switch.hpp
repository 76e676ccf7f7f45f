#pragma once

#include "core/charts/what_if.hpp"
#include "core/panels/view.hpp"

namespace permlens {

/// Switches the selected head off or on. With the mean of heads selected, it is the whole layer's.
inline Control head_switch(const Snapshot& snapshot) {
  const bool is_one = snapshot.head() != mean_of_heads;
  const bool was_off = is_off(snapshot, snapshot.layer(), snapshot.head());
  return {"switch head",
          is_one ? tr("Head off") : tr("All heads off"),
          is_one ? tr("What if the selected head gave nothing? Every view follows")
                 : tr("What if no head of the selected layer gave anything? Select one head to "
                      "switch only that"),
          was_off,
          snapshot.can_run() && !snapshot.is_given(),
          Role::toggle,
          edit::switch_heads(heads_meant(snapshot, snapshot.layer(), snapshot.head()), !was_off)};
}

}  // namespace permlens
