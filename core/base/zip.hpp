#pragma once

#include <string>
#include <vector>

namespace permlens {

struct ZipEntry {
  std::string name;
  std::string bytes;
};

/// A zip file's bytes. The same entries give the same file.
std::string zipped(const std::vector<ZipEntry>& entries);

}  // namespace permlens
