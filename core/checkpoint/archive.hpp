#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/files.hpp"

struct zip;
struct zip_file;

namespace permlens {

/// A zip file of weights. Faults are reported as damage to it.
class Archive {
 public:
  struct Entry {
    std::string name;
    std::uint64_t size = 0;
  };

  explicit Archive(Path file);

  [[nodiscard]] std::vector<Entry> entries() const;
  /// Following reads come from this entry.
  void open(const std::string& name, std::uint64_t offset);
  void read(char* bytes, std::size_t count);

 private:
  Path file_;
  std::shared_ptr<zip> zip_;
  std::shared_ptr<zip_file> entry_;
};

}  // namespace permlens
