#pragma once

#include <atomic>

#include "core/base/files.hpp"

// All that differs between operating systems.

namespace permlens {

Path executable_path();

/// The absolute path of what it points to. It need not exist.
Path without_links(const Path& path);

/// What PERMLENS_ASSETS names, or the folder that was set, or share/permlens beside the program or
/// one folder up.
Path assets_folder();
/// For a library inside another program. Call it before any other thread starts.
void set_assets_folder(Path folder);

/// The user's own, as Python finds it.
Path home_folder();

/// The cores that this process may run on.
int usable_cores();

/// `std::strtod` as in the "C" locale, whichever the process has.
double strtod_in_c_locale(const char* text, char** end);

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;
/// Asks for large pages, where the system has them. `start` is aligned to one.
void prefer_huge_pages(void* start, std::size_t bytes);

/// Hands freed memory back to the system, where the allocator would keep it.
void return_free_memory();

/// Sleeps until another thread changes the value and calls `wake_sleepers`. It may also return
/// sooner.
void sleep_while_equal(std::atomic<int>& value, int old);
void wake_sleepers(std::atomic<int>& value);

/// Lets other threads go first from now on, where the system ranks single threads.
void lower_thread_priority();

}  // namespace permlens
