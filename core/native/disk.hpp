#pragma once

#include "core/base/files.hpp"

// Writing to the user's disk, which a page in a browser cannot do.

namespace permlens {

/// Replaces the file in one step: a failure or a kill leaves the earlier file whole.
void write_file(const Path& path, std::string_view bytes);

/// Throws for a TeX or HTML file that permlens did not make, which may be someone's paper or site.
/// `force` is how the user can insist.
void refuse_to_replace_writing(const Path& file, const std::string& force);

/// The text of permlens.html. Throws if it was not built.
std::string installed_page();

/// Where settings and the last state are kept. It may not exist yet.
Path state_folder();
/// Where the user's own lessons go.
Path data_folder();

/// An exclusive lock on a file, which ends with the process however that ends. It never waits.
class FileLock {
 public:
  explicit FileLock(const Path& file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  [[nodiscard]] bool is_held() const { return descriptor_ >= 0; }

 private:
  int descriptor_ = -1;
};

}  // namespace permlens
