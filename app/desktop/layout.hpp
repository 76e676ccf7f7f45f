#pragma once

#include <GLFW/glfw3.h>

#include <algorithm>
#include <glm/common.hpp>
#include <string_view>
#include <vector>

#include "core/draw/geometry.hpp"

// What depends on the user's keyboard and screen, apart from the calls that ask GLFW about them.

namespace permlens {

/// GLFW's codes are places on a US keyboard, and `name` is what the user's layout types there.
/// Shortcuts follow that, except in the row of digits and for letters that are not Latin.
inline int layout_code(int code, std::string_view name) {
  if (code == GLFW_KEY_KP_ENTER) return GLFW_KEY_ENTER;
  if ((code >= GLFW_KEY_0 && code <= GLFW_KEY_9) || name.size() != 1) return code;
  if (name[0] == '+') return GLFW_KEY_EQUAL;
  // The codes of printable keys are their ASCII capitals.
  return name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : name[0];
}

/// What a press with GLFW's `modifiers` means. The program's keys are those of Windows and Linux.
/// In a Mac's text field, Option goes by words and Command goes to the ends of the line.
inline std::vector<Key> keys_for(int code, int modifiers, bool is_in_mac_field) {
  const bool shift = (modifiers & GLFW_MOD_SHIFT) != 0;
  const bool command = (modifiers & GLFW_MOD_SUPER) != 0;
  const bool is_back = code == GLFW_KEY_LEFT || code == GLFW_KEY_BACKSPACE;
  const bool erases = code == GLFW_KEY_BACKSPACE || code == GLFW_KEY_DELETE;
  const bool edits = is_in_mac_field && (is_back || erases || code == GLFW_KEY_RIGHT);
  // With any other key, Alt types a character or belongs to the system.
  if ((modifiers & GLFW_MOD_ALT) != 0)
    return edits ? std::vector{Key{code, true, shift}} : std::vector<Key>();
  if (!edits || !command) return {{code, command || (modifiers & GLFW_MOD_CONTROL) != 0, shift}};
  const Key to_end{is_back ? GLFW_KEY_HOME : GLFW_KEY_END, false, shift || erases};
  return erases ? std::vector{to_end, Key{code}} : std::vector{to_end};
}

/// `work_area` is in pixels. Wayland and Windows multiply a new window's size by `density`.
inline Point first_window_size(Point work_area, float density, bool is_scaled_for_us) {
  const Point pixels =
      glm::min(Point{1600, 900} * std::max(density, work_area.y / 1200), work_area);
  return is_scaled_for_us ? pixels / density : pixels;
}

}  // namespace permlens
