#pragma once

#include "app/session/platform.hpp"

// The last few documents and lectures of all windows, which the File menu offers. They outlast a
// tab that was closed, a download that never arrived, and a hasty "Don't save".

namespace permlens {

struct KeptWork {
  Path file;
  std::string id;  // of the open document or lecture that it was taken from
  /// Whether it may be the only copy of something typed. Such a copy never gives way to a state
  /// that was only tried out.
  bool is_precious = true;
};

/// Newest first.
std::vector<KeptWork> kept_work(const Platform& platform);
std::optional<KeptWork> kept_work_at(const Platform& platform, const Path& file);

enum class Worth {
  tried,     // Nothing in it was typed, or its file has it.
  precious,  // as in `KeptWork`
  on_disk,   // It has just been saved, so its earlier copies are not needed.
};

/// Replaces what was kept under that id or with that text, but never precious work by a state that
/// was only tried out. The oldest of its kind may go.
void keep_work(Platform& platform, const std::string& id, std::string_view extension, Worth worth,
               const std::string& text);

/// Such names sort by time.
std::string name_by_time();
std::string random_id();

}  // namespace permlens
