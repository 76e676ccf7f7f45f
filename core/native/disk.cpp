#include "core/native/disk.hpp"

#include <fcntl.h>
#include <glib.h>

#include <fstream>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

#if defined(_WIN32)
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif
#include "core/base/limits.hpp"
#include "core/base/platform.hpp"

namespace permlens {

void write_file(const Path& path, std::string_view bytes) {
  std::error_code problem;
  // Replace what a link points to, and not the link.
  const Path target = without_links(path);
  if (!is_directory(target.parent_path(), problem)) {
    fail("Cannot write {file}: the folder {folder} does not exist.",
         {{"file", shown(path)}, {"folder", shown(path.parent_path())}});
  }
  int mode = 0666;
  if (const auto existing = status(target, problem); exists(existing)) {
    if (!is_regular_file(existing))
      fail("Cannot write {file}: it is not a plain file.", {{"file", shown(path)}});
    mode = static_cast<int>(existing.permissions());
    if ((mode & 0222) == 0)
      fail("Cannot write {file}: it is read-only. Choose another name.", {{"file", shown(path)}});
  }
  GError* error = nullptr;
  const auto flags = static_cast<GFileSetContentsFlags>(G_FILE_SET_CONTENTS_CONSISTENT |
                                                        G_FILE_SET_CONTENTS_DURABLE);
  if (g_file_set_contents_full(target.string().c_str(), bytes.data(), std::ssize(bytes), flags,
                               mode, &error) == 0) {
    const std::string detail = error->message;
    g_error_free(error);
    // GLib's message names its temporary file and ends with the cause.
    const std::string reason(trimmed(std::string_view(detail).substr(detail.rfind(':') + 1)));
    // Translators: {reason} comes from the operating system.
    fail("Cannot write {file}: {reason}. Any earlier file is unchanged.",
         {{"file", shown(path)}, {"reason", reason}});
  }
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
void refuse_to_replace_writing(const Path& file, const std::string& force) {
  const std::string extension = ascii_lowercase(file.extension().string());
  std::error_code absent;
  if ((extension != ".tex" && extension != ".html") || !is_regular_file(file, absent)) return;
  std::string start(1000, '\0');
  start.resize(
      std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  if (!start.empty() && !start.starts_with("% Made by permlens") &&
      start.find("<title>permlens</title>") == std::string::npos)
    fail("{file} holds saved work. Choose another name, or give {option} to replace it.",
         {{"file", shown(file)}, {"option", verbatim(force)}});
}

std::string installed_page() {
  // An installation has it among the assets, and a checkout beside them.
  const Path assets = without_links(assets_folder());
  for (const Path& folder : {assets, assets.parent_path() / "build-page"}) {
    if (exists(folder / "permlens.html"))
      return read_file(folder / "permlens.html", max_json_bytes);
  }
  fail(
      "The page has not been built. Run scripts/page in a checkout of permlens, and install from "
      "there again.");
}

Path state_folder() { return Path(g_get_user_state_dir()) / "permlens"; }

}  // namespace permlens
