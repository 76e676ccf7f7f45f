#include "core/base/platform.hpp"

#include <glib.h>

#include <array>

#include "core/base/error.hpp"

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#elif defined(_WIN32)
#include <windows.h>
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

Path state_folder() { return Path(g_get_user_state_dir()) / "permlens"; }

}  // namespace permlens
