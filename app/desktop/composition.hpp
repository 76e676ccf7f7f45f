#pragma once

#include <GLFW/glfw3.h>

#include "app/toolkit/input.hpp"

namespace permlens {

/// Tells which keys belong to an input method. GLFW on X11 reports them all, so that a Backspace
/// meant for a syllable would also delete text, and it does not say when a composition is under
/// way. Printing keys that have printed nothing are the sign of one.
class Composition {
 public:
  /// Text has arrived, or a click or a change of focus has ended the composition.
  void end() { pending_keys_ = 0; }

  /// Call it for each key that is pressed in a text field.
  bool takes(const Key& key) {
    const bool prints = key.code > GLFW_KEY_SPACE && key.code <= GLFW_KEY_WORLD_2;
    if (key.control) return false;
    if (prints) ++pending_keys_;
    if (pending_keys_ == 0) return false;
    if (key.code == GLFW_KEY_BACKSPACE) --pending_keys_;
    if (key.code == GLFW_KEY_ESCAPE || key.code == GLFW_KEY_ENTER) end();
    return true;
  }

 private:
  int pending_keys_ = 0;
};

}  // namespace permlens
