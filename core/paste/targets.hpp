#pragma once

#include "core/paste/batch.hpp"

namespace permlens {

/// Fills in each sequence's `targets` and `replaced`, and `targets_name`. A list called "targets"
/// counts only if `has_own_targets`. Throws if two sources disagree.
void add_pasted_targets(const ChosenTables& chosen, const BatchAxes& axes, bool has_own_targets,
                        Paste& paste);

}  // namespace permlens
