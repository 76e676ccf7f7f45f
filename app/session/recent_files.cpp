#include "app/session/recent_files.hpp"

#include "core/base/limits.hpp"

namespace permlens {
namespace {

constexpr std::size_t most_recent = 6;

Path recent_list(const Platform& platform) { return platform.state_folder() / "recent.txt"; }

}  // namespace

std::vector<Path> recent_files(const Platform& platform) {
  if (!platform.has_disk()) return {};
  std::vector<Path> files;
  try {
    const std::string lines = read_file(recent_list(platform), max_text_bytes);
    for (const auto line : split(lines, '\n')) {
      if (!line.empty() && files.size() < most_recent) files.emplace_back(line);
    }
  } catch (const Error&) {
    return {};
  }
  return files;
}

void remember_file(Session& session, const Path& file) {
  const auto start = [&platform = session.platform,
                      file](Progress& /*progress*/) -> Task<Delivery> {
    std::string lines = file.string() + "\n";
    for (const Path& other : recent_files(platform))
      lines += other != file ? other.string() + "\n" : "";
    create_directories(platform.state_folder());
    platform.write_file(recent_list(platform), lines);
    co_return nullptr;
  };
  session.jobs.submit(recent_files_lane, {{}, start, [](const Message& /*cause*/) {}});
}

}  // namespace permlens
