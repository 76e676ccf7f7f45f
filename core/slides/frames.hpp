#pragma once

#include "core/document/snapshot.hpp"
#include "core/export/settings.hpp"

namespace permlens {

/// The snapshot's settings at each of its steps or stages; otherwise only its own. Throws if it has
/// no such sequence.
std::vector<Settings> settings_of_frames(const Snapshot& snapshot, Frames frames);

}  // namespace permlens
