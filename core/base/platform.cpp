#include "core/base/platform.hpp"

#include <fcntl.h>
#include <glib.h>

#include <array>

#include "core/base/error.hpp"

#if defined(_WIN32)
#include <io.h>
#include <share.h>
#include <windows.h>
#else
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif
#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace permlens {

Path executable_path() {
  std::error_code problem;
#if defined(__APPLE__)
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return canonical(Path(path.data()), problem);
#elif defined(_WIN32)
  std::array<wchar_t, 4096> path{};
  GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size()));
  return canonical(Path(path.data()), problem);
#else
  return read_symlink(Path("/proc/self/exe"), problem);
#endif
}

Path assets_folder() {
  if (const char* chosen = g_getenv("PERMLENS_ASSETS")) return chosen;
  const Path folder = executable_path().parent_path();
  for (const Path& root : {folder, folder.parent_path()}) {
    if (is_directory(root / "share" / "permlens")) return root / "share" / "permlens";
  }
  fail(
      "Cannot find share/permlens near {}. Install permlens again, or set PERMLENS_ASSETS to its "
      "assets folder.",
      shown(folder));
}

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__linux__)
  madvise(start, bytes / huge_page_bytes * huge_page_bytes, MADV_HUGEPAGE);
#endif
}

void return_free_memory() {
#if defined(__GLIBC__)
  malloc_trim(0);
#endif
}

void lower_thread_priority() {
#if defined(__linux__)
  constexpr int niceness = 5;  // a third of the usual share, when cores are short
  setpriority(PRIO_PROCESS, gettid(), niceness);
#endif
}

FileLock::FileLock(const Path& file) {
#if defined(_WIN32)
  _wsopen_s(&descriptor_, file.c_str(), _O_RDWR | _O_CREAT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
#else
  descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (is_held() && flock(descriptor_, LOCK_EX | LOCK_NB) != 0)
    close(std::exchange(descriptor_, -1));
#endif
}

FileLock::~FileLock() {
  if (is_held()) close(descriptor_);
}

Path data_folder() { return Path(g_get_user_data_dir()) / "permlens"; }
Path state_folder() { return Path(g_get_user_state_dir()) / "permlens"; }

}  // namespace permlens
