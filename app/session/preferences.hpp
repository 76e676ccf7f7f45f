#pragma once

#include <set>

#include "app/session/platform.hpp"
#include "core/draw/theme.hpp"

namespace permlens {

/// The user's own settings, which no document changes.
struct Preferences {
  static constexpr int smallest_text = 80;
  static constexpr int largest_text = 200;

  ThemeKind theme = ThemeKind::light;
  int text_size = 100;  // per cent
  Language language;
  bool shows_order_tools = false;
  std::set<std::string> finished_lessons;  // They go by their English titles.

  bool operator==(const Preferences&) const = default;
};

/// A value that is missing or unreadable keeps its default.
Preferences load_preferences(const Platform& platform);
/// Writes only what differs from `before`, so that another window's changes stay.
void save_preferences(Platform& platform, const Preferences& preferences,
                      const Preferences& before);

}  // namespace permlens
