#include "app/session/kept_work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <random>

#include "core/base/limits.hpp"
#include "core/setup/lecture_file.hpp"

namespace permlens {
namespace {

constexpr std::string_view tried_mark = "tried";

Path kept_folder(const Platform& platform) { return platform.state_folder() / "kept"; }

bool has_text(const Path& file, const std::string& text) {
  std::error_code absent;
  return file_size(file, absent) == text.size() && read_file(file, max_json_bytes) == text;
}

/// Each kind has places of its own, so that no number of sentences pushes a lecture out.
void remove_oldest(Platform& platform) {
  int tried = 3;
  int lectures = 3;
  int documents = 4;
  for (const KeptWork& each : kept_work(platform)) {
    int& places =
        !each.is_precious ? tried : (has_lecture_extension(each.file) ? lectures : documents);
    if (--places < 0) platform.remove_file(each.file);
  }
}

}  // namespace

std::string name_by_time() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::to_string(std::chrono::duration_cast<std::chrono::microseconds>(now).count());
}

std::string random_id() { return fmt::format("{:08x}", std::random_device{}()); }

std::vector<KeptWork> kept_work(const Platform& platform) {
  std::error_code absent;
  std::vector<KeptWork> all;
  for (const auto& entry : std::filesystem::directory_iterator(kept_folder(platform), absent)) {
    // A name is TIME-ID or TIME-ID-tried. A file that is still being written has another extension.
    const Path& file = entry.path();
    const std::string name = file.stem().string();
    const auto parts = split(name, '-');
    if (parts.size() > 1 && (file.extension() == document_extension || has_lecture_extension(file)))
      all.push_back({file, std::string(parts[1]), parts.back() != tried_mark});
  }
  std::ranges::sort(all, std::greater{}, &KeptWork::file);
  // Releases up to 0.2.0 stored one state, under this name.
  if (const Path file = platform.state_folder() / "last session.permlens"; exists(file, absent))
    all.push_back({file});
  return all;
}

std::optional<KeptWork> kept_work_at(const Platform& platform, const Path& file) {
  for (const KeptWork& each : kept_work(platform)) {
    if (absolute(each.file) == absolute(file)) return each;
  }
  return std::nullopt;
}

void keep_work(Platform& platform, const std::string& id, std::string_view extension, Worth worth,
               const std::string& text) {
  // A document and a lecture are kept from lanes of their own, and each reads the other's files.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  std::vector<KeptWork> replaced;
  for (const KeptWork& each : kept_work(platform)) {
    const bool is_same = has_text(each.file, text);
    const bool must_stay = each.is_precious && worth == Worth::tried;
    if (is_same && must_stay) return;
    if ((is_same || each.id == id) && !must_stay) replaced.push_back(each);
  }
  std::error_code ignored;  // Writing names the cause.
  create_directories(kept_folder(platform), ignored);
  const std::string name =
      name_by_time() + "-" + id + (worth == Worth::precious ? "" : "-" + std::string(tried_mark));
  const Path file = kept_folder(platform) / (name + std::string(extension));
  platform.write_file(file, text);
  for (const KeptWork& each : replaced) {
    if (each.file != file) platform.remove_file(each.file);
  }
  remove_oldest(platform);
}

}  // namespace permlens
