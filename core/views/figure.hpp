#pragma once

#include "core/views/list.hpp"

// The figure that a snapshot's settings name, whichever view that is.

namespace permlens {

/// The figure, or a notice of why there is none.
Task<std::shared_ptr<const Result>> compute_result(Snapshot snapshot, Work& work);
/// Why it cannot be exported, or nothing.
Message obstacle_to_export(const Snapshot& snapshot);

/// The view's own panels, after the lines for the order where there is one. A notice is one panel.
Panels offered_panels(const Snapshot& snapshot);
/// Throws unless each of `ids` is offered. `name` is the option or key that gave them.
void check_panels(const Snapshot& snapshot, const PanelIds& ids, const Message& name);
/// Those that `setting::panels` names.
PanelIds named_panels(const Settings& settings);

}  // namespace permlens
