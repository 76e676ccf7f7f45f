#pragma once

#include <GLFW/glfw3.h>

#include <algorithm>
#include <glm/common.hpp>
#include <string_view>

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

/// `work_area` is in pixels. Wayland sizes windows in units of `density` pixels.
inline Point first_window_size(Point work_area, float density, bool is_wayland) {
  const Point pixels =
      glm::min(Point{1600, 900} * std::max(density, work_area.y / 1200), work_area);
  return is_wayland ? pixels / density : pixels;
}

}  // namespace permlens
