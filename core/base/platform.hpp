#pragma once

#include "core/base/files.hpp"

// All that differs between operating systems.

namespace permlens {

Path executable_path();

/// share/permlens beside the program or one folder up, or what PERMLENS_ASSETS names.
Path assets_folder();

/// Where settings and the last state are kept. It may not exist yet.
Path state_folder();
/// Where the user's own lessons go.
Path data_folder();

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;
/// Asks for large pages, where the system has them. `start` is aligned to one.
void prefer_huge_pages(void* start, std::size_t bytes);

/// Hands freed memory back to the system, where the allocator would keep it.
void return_free_memory();

/// Lets other threads go first from now on, where the system ranks single threads.
void lower_thread_priority();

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
