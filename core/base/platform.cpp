#include "core/base/platform.hpp"

#include <array>
#include <clocale>
#include <cstdlib>
#include <thread>

#include "core/base/error.hpp"

#if defined(_WIN32)
#include <windows.h>
#else
#include <pwd.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#include <xlocale.h>
#endif
#if defined(__linux__)
#include <sys/syscall.h>
#endif
#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace permlens {
namespace {

Path given_assets;

}  // namespace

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
  return path.data();
#else
  return read_symlink(Path("/proc/self/exe"), problem);
#endif
}

Path without_links(const Path& path) {
  std::error_code problem;
#if defined(_WIN32)
  // MinGW's library knows no links, and would take the server out of \\server\share.
  return absolute(path, problem);
#else
  return weakly_canonical(absolute(path, problem), problem);
#endif
}

Path assets_folder() {
  if (const char* chosen = std::getenv("PERMLENS_ASSETS")) return chosen;
  if (!given_assets.empty()) return given_assets;
  const Path folder = executable_path().parent_path();
  for (const Path& root : {folder, folder.parent_path(), folder.parent_path() / "Resources"}) {
    if (is_directory(root / "share" / "permlens")) return root / "share" / "permlens";
  }
  fail(
      "Cannot find share/permlens near {folder}. Install permlens again, or set PERMLENS_ASSETS to "
      "its assets folder.",
      {{"folder", shown(folder)}});
}

void set_assets_folder(Path folder) { given_assets = std::move(folder); }

Path home_folder() {
#if defined(_WIN32)
  if (const wchar_t* profile = _wgetenv(L"USERPROFILE")) return profile;
#else
  if (const char* home = std::getenv("HOME")) return home;
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 16384> storage{};
  getpwuid_r(getuid(), &entry, storage.data(), storage.size(), &found);
  if (found != nullptr && found->pw_dir != nullptr) return found->pw_dir;
#endif
  return "/";
}

int usable_cores() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  return cores > 0 ? cores : 1;
}

double strtod_in_c_locale(const char* text, char** end) {
#if defined(_WIN32)
  // The system's own function reads no "inf". Only our programs run there, and they set no locale
  // for numbers.
  return __mingw_strtod(text, end);
#else
  static const auto plain = newlocale(LC_ALL_MASK, "C", nullptr);
  return strtod_l(text, end, plain);
#endif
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

// MinGW's `std::atomic::wait` can miss its notification, and then sleeps for ever.
void sleep_while_equal(std::atomic<int>& value, int old) {
#if defined(_WIN32)
  WaitOnAddress(&value, &old, sizeof old, INFINITE);
#else
  value.wait(old);
#endif
}

void wake_sleepers(std::atomic<int>& value) {
#if defined(_WIN32)
  WakeByAddressAll(&value);
#else
  value.notify_all();
#endif
}

void lower_thread_priority() {
#if defined(__linux__)
  constexpr int niceness = 5;  // a third of the usual share, when cores are short
  setpriority(PRIO_PROCESS, static_cast<id_t>(syscall(SYS_gettid)), niceness);
#elif defined(_WIN32)
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
#endif
}

}  // namespace permlens

#if defined(__MINGW32__)
// MinGW frees a thread's variables before it destroys them, which crashes. permlens has few threads
// and keeps them, so it leaves their variables to the system.
extern "C" int __cxa_thread_atexit(void (* /*destroy*/)(void*), void* /*object*/,
                                   void* /*module*/) {
  return 0;
}
#endif
