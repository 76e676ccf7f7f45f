#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/base/files.hpp"

// Reading parts of a file of tensors, which may be a zip file. Faults are reported as damage to it.

namespace permlens {

struct ArchiveEntry {
  std::string name;
  std::uint64_t size = 0;
};
std::vector<ArchiveEntry> archive_entries(const Path& file);

/// Fills `bytes` from `offset` on.
using ReadBytes = std::function<void(std::uint64_t offset, std::span<char> bytes)>;
/// Reads the file itself if `entry` is empty. In a compressed entry, going back is slow.
ReadBytes open_bytes(const Path& file, const std::string& entry = {});

}  // namespace permlens
