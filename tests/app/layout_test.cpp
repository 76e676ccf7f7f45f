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
