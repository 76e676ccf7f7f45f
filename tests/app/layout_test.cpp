#include "app/desktop/layout.hpp"

#include "tests/support/support.hpp"

TEST_CASE("digits keep their row on any keyboard, and other keys follow the layout") {
  CHECK(layout_code(GLFW_KEY_6, "-") == GLFW_KEY_6);  // AZERTY
  CHECK(layout_code(GLFW_KEY_M, ",") == GLFW_KEY_COMMA);
  CHECK(layout_code(GLFW_KEY_SEMICOLON, "m") == GLFW_KEY_M);
  CHECK(layout_code(GLFW_KEY_1, "+") == GLFW_KEY_1);           // Czech
  CHECK(layout_code(GLFW_KEY_Q, "'") == GLFW_KEY_APOSTROPHE);  // Dvorak
  CHECK(layout_code(GLFW_KEY_Z, ";") == GLFW_KEY_SEMICOLON);
  CHECK(layout_code(GLFW_KEY_E, ".") == GLFW_KEY_PERIOD);
  CHECK(layout_code(GLFW_KEY_RIGHT_BRACKET, "+") == GLFW_KEY_EQUAL);  // German
  CHECK(layout_code(GLFW_KEY_Z, "я") == GLFW_KEY_Z);
  CHECK(layout_code(GLFW_KEY_KP_SUBTRACT, "-") == GLFW_KEY_MINUS);
}

TEST_CASE("the first window fits a 4K screen at 200%, in the units that each system takes") {
  CHECK(first_window_size({3840, 2160}, 2, false) == Point{3200, 1800});
  CHECK(first_window_size({3840, 2160}, 2, true) == Point{1600, 900});
  CHECK(first_window_size({1366, 768}, 1, false) == Point{1366, 768});
}

TEST_CASE("a Mac edits text with its own keys") {
  using Keys = std::vector<Key>;
  CHECK(keys_for(GLFW_KEY_S, GLFW_MOD_SUPER, false) == Keys{{GLFW_KEY_S, true}});
  CHECK(keys_for(GLFW_KEY_LEFT, GLFW_MOD_ALT, true) == Keys{{GLFW_KEY_LEFT, true}});
  CHECK(keys_for(GLFW_KEY_RIGHT, GLFW_MOD_SUPER | GLFW_MOD_SHIFT, true) ==
        Keys{{GLFW_KEY_END, false, true}});
  CHECK(keys_for(GLFW_KEY_BACKSPACE, GLFW_MOD_SUPER, true) ==
        Keys{{GLFW_KEY_HOME, false, true}, {GLFW_KEY_BACKSPACE}});
  CHECK(keys_for(GLFW_KEY_E, GLFW_MOD_ALT, true).empty());
  CHECK(keys_for(GLFW_KEY_LEFT, GLFW_MOD_ALT, false).empty());
}
