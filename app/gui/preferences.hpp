#pragma once

#include "core/document/lesson.hpp"

namespace permlens {

/// The user's own settings, which no document changes.
struct Preferences {
  static constexpr int smallest_text = 80;
  static constexpr int largest_text = 200;

  ThemeKind theme = ThemeKind::light;
  int text_size = 100;               // per cent
  Language language = Language::en;  // of lessons
  bool has_seen_lessons = false;

  /// The defaults, if there are none or they are unreadable.
  static Preferences load();
  void save() const;

  bool operator==(const Preferences&) const = default;
};

}  // namespace permlens
