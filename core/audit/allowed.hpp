#pragma once

#include "core/check/checked_mask.hpp"

namespace permlens {

/// Which output rows may depend on which of the ids, as [row, token].
struct Allowed {
  Visibility at_last;
  /// A window lets the first layer know less than the later ones.
  Visibility in_first_layer;
};

/// What a sound model of that family and those rules may know. `said` has no mask of its own. The
/// ids are the family's slots, and the rows are those of its mask or one for each target.
Allowed allowed_by_rules(const CheckedMask& said, int rows, int ids);

}  // namespace permlens
