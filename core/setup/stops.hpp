#pragma once

#include "core/document/export_settings.hpp"
#include "core/document/snapshot.hpp"

namespace permlens {

inline constexpr int most_stops = 128;

/// The snapshot's settings at each of its steps or stages; otherwise only its own. Throws if it has
/// no such sequence.
std::vector<Settings> stops_of(const Snapshot& snapshot, Stops stops);

}  // namespace permlens
