#pragma once

#include "app/session/session.hpp"

namespace permlens {

/// The documents and lectures that were opened or saved last, the latest first.
std::vector<Path> recent_files(const Platform& platform);
/// In the background. A failure is passed over, since the list is only a convenience.
void remember_file(Session& session, const Path& file);

inline constexpr const char* recent_files_lane = "recent";

}  // namespace permlens
