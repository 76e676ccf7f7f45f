#pragma once

#include <optional>

#include "app/opengl/renderer.hpp"
#include "app/window/app.hpp"

struct GLFWwindow;
struct GLFWcursor;

namespace permlens {

/// The GLFW window and its OpenGL context. Throws, with the remedy, if there can be none.
class Window {
 public:
  struct Options {
    std::optional<Point> size;
    bool waits_for_screen = true;  // one frame a refresh at most
  };

  explicit Window(const Options& options);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] const Display& display() const { return display_; }
  [[nodiscard]] Screen screen() const;

  /// Until the window is closed. Sleeps while nothing happens.
  void run(App& app);
  /// Shows the frame that `app` has just made.
  void present(App& app);

 private:
  void listen();
  void set_full_screen(bool is_on);

  ImGuiSession imgui_;
  std::optional<Renderer> renderer_;
  GLFWwindow* window_ = nullptr;
  std::array<GLFWcursor*, 3> cursors_{};
  Cursor cursor_ = Cursor::arrow;
  Display display_;
  std::string title_;
  std::string edited_field_;  // the id of the one that the input method is at
  std::array<int, 4> windowed_place_{};
};

}  // namespace permlens
