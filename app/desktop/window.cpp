#include "app/desktop/window.hpp"

#include <GLFW/glfw3.h>
#include <glib.h>

#include "app/desktop/composition.hpp"
#include "app/desktop/layout.hpp"
#include "app/desktop/system/system.hpp"
#include "app/desktop/termination.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

/// What GLFW's callbacks find behind the window.
struct Listener {
  App& app;
  Composition composition;
};

Listener& listener_of(GLFWwindow* window) {
  return *static_cast<Listener*>(glfwGetWindowUserPointer(window));
}

void push(GLFWwindow* window, Event event) {
  auto& [app, composition] = listener_of(window);
  if (std::holds_alternative<event::Text>(event) || std::holds_alternative<event::Button>(event) ||
      !app.controls().editor) {
    composition.end();
  } else if (const Key* key = std::get_if<Key>(&event); key != nullptr && composition.takes(*key)) {
    return;
  }
  app.events.push(std::move(event));
}

/// GLFW has no input method on Wayland, so X11 comes first where both exist.
bool start_glfw() {
#ifdef GLFW_PLATFORM_X11
  if (g_getenv("DISPLAY") != nullptr && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    if (glfwInit() == GLFW_TRUE) return true;
    glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
  }
#endif
  return glfwInit() == GLFW_TRUE;
}

std::string last_glfw_error() {
  const char* words = nullptr;
  glfwGetError(&words);
  return words != nullptr ? words : "no reason given";
}

Point default_size() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return {1600, 900};
  int width = 0;
  int height = 0;
  float density = 1;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
  glfwGetMonitorContentScale(monitor, &density, nullptr);
#if defined(_WIN32)
  const bool is_scaled_for_us = true;
#elif defined(GLFW_PLATFORM_WAYLAND)
  const bool is_scaled_for_us = glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  const bool is_scaled_for_us = false;
#endif
  // A Mac measures both its screen and its windows in points.
  return first_window_size(Point(width, height), is_mac ? 1 : density, is_scaled_for_us);
}

}  // namespace

Window::Window(const Options& options) {
  if (!start_glfw()) {
    fail(
        "Cannot open a window: there is no display ({cause}). Run permlens on a desktop, or use a "
        "subcommand such as \"permlens export -o figure.png\".",
        {{"cause", last_glfw_error()}});
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
#if defined(_WIN32)
  // The window then keeps its apparent size on a screen of another scale.
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
#endif
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "permlens");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "permlens");
  const Point size = options.size.value_or(default_size());
  window_ = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "permlens",
                             nullptr, nullptr);
  if (window_ == nullptr) {
    const std::string cause = last_glfw_error();
    glfwTerminate();
    fail(
        "Cannot open a window with OpenGL 3.3 ({cause}). Update the graphics driver, or start with "
        "LIBGL_ALWAYS_SOFTWARE=1. The subcommands work without.",
        {{"cause", cause}});
  }
  set_main_window(window_);
  glfwSetWindowSizeLimits(window_, 320, 320, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(options.waits_for_screen ? 1 : 0);
  renderer_.emplace();
  cursors_ = {nullptr, glfwCreateStandardCursor(GLFW_HAND_CURSOR),
              glfwCreateStandardCursor(GLFW_IBEAM_CURSOR)};

  display_.wake = glfwPostEmptyEvent;
  display_.clipboard = [this] {
    const char* text = glfwGetClipboardString(window_);
    return std::string(text != nullptr ? text : "");
  };
  display_.set_clipboard = [this](const std::string& text, const std::function<void()>& then) {
    glfwSetClipboardString(window_, text.c_str());
    then();
  };
  display_.set_full_screen = [this](bool is_on) { set_full_screen(is_on); };
  Renderer::add_textures(display_);
}

Window::~Window() {
  renderer_.reset();
  set_main_window(nullptr);
  glfwTerminate();
}

void Window::set_full_screen(bool is_on) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr || is_on == (glfwGetWindowMonitor(window_) != nullptr)) return;
  auto& [x, y, width, height] = windowed_place_;
  if (!is_on) return glfwSetWindowMonitor(window_, nullptr, x, y, width, height, GLFW_DONT_CARE);
  glfwGetWindowPos(window_, &x, &y);
  glfwGetWindowSize(window_, &width, &height);
  // The monitor that the window is on, which may be the projector.
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* candidate : std::span(monitors, count)) {
    int left = 0;
    int top = 0;
    glfwGetMonitorPos(candidate, &left, &top);
    const GLFWvidmode* mode = glfwGetVideoMode(candidate);
    if (Box{as_float(left), as_float(top), as_float(mode->width), as_float(mode->height)}.contains(
            Point(x + width / 2, y + height / 2)))
      monitor = candidate;
  }
  const GLFWvidmode* mode = glfwGetVideoMode(monitor);
  glfwSetWindowAttrib(window_, GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

Screen Window::screen() const {
  int width = 0;
  int height = 0;
  Screen result;
  glfwGetFramebufferSize(window_, &width, &height);
  glfwGetWindowContentScale(window_, &result.density, nullptr);
  result.pixels = Point(width, height);
  return result;
}

void Window::listen() {
  glfwSetWindowFocusCallback(window_, [](GLFWwindow* window, int /*has_focus*/) {
    listener_of(window).composition.end();
  });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    int points = 1;
    int pixels = 1;
    glfwGetWindowSize(window, &points, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    push(window, event::Move{Point(x, y) * (as_float(pixels) / as_float(std::max(points, 1)))});
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int has_entered) {
    if (has_entered == GLFW_FALSE &&
        glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_RELEASE)
      push(window, event::Move{FrameInput{}.pointer});
  });
  glfwSetMouseButtonCallback(
      window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        if (button == GLFW_MOUSE_BUTTON_LEFT)
          push(window, event::Button{action == GLFW_PRESS, (modifiers & GLFW_MOD_SHIFT) != 0});
      });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    push(window, event::Wheel{Point(x, y)});
  });
  glfwSetKeyCallback(
      window_, [](GLFWwindow* window, int code, int scancode, int action, int modifiers) {
        const bool is_modifier = code >= GLFW_KEY_LEFT_SHIFT && code <= GLFW_KEY_RIGHT_SUPER;
        if (action == GLFW_RELEASE || is_modifier || code == GLFW_KEY_UNKNOWN) return;
        const char* name = glfwGetKeyName(code, scancode);
        const bool is_editing = listener_of(window).app.controls().editor.has_value();
        for (const Key& key : keys_for(layout_code(code, name != nullptr ? name : ""), modifiers,
                                       is_mac && is_editing))
          push(window, key);
      });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    push(window, event::Text{encode_utf8(static_cast<char32_t>(character))});
  });
  glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) {
    // It may have a question first.
    if (glfwGetWindowAttrib(window, GLFW_ICONIFIED) == GLFW_TRUE) glfwRestoreWindow(window);
    push(window, event::Close{});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    if (count > 0) push(window, event::Drop{paths[0]});
  });
}

void Window::present(App& app) {
  renderer_->draw(app.scene().background);
  if (std::exchange(app.window().wants_screenshot, false))
    app.session().attempt([&] { app.save_screenshot(read_screen(screen().pixels)); });
  glfwSwapBuffers(window_);

  if (std::exchange(cursor_, app.controls().cursor) != app.controls().cursor)
    glfwSetCursor(window_, cursors_[static_cast<int>(cursor_)]);
  const std::optional<Editor>& editor = app.controls().editor;
  if (const std::string id = editor ? editor->id : ""; std::exchange(edited_field_, id) != id) {
    const Box field = editor ? editor->box : Box();
    const float scale = app.scale();
    place_input_method(editor ? std::optional(Box{field.x * scale, field.y * scale,
                                                  field.width * scale, field.height * scale})
                              : std::nullopt);
  }
  if (std::string title = app.title(); title != title_)
    glfwSetWindowTitle(window_, (title_ = std::move(title)).c_str());
}

void Window::run(App& app) {
  constexpr double shortest_frame = 1.0 / 144;  // for drivers that do not wait for the screen
  Listener listener{app, {}};
  glfwSetWindowUserPointer(window_, &listener);
  listen();
  const Termination termination(glfwPostEmptyEvent);
  bool is_ending = false;
  Screen now;

  while (true) {
    if (termination.is_asked_for() && !std::exchange(is_ending, true)) {
      glfwPollEvents();  // What was typed just before comes first.
      app.events.push(event::Terminate{});
    }
    // A window that is minimized on Windows has no size, and keeps the layout that it had.
    if (const Screen measured = screen(); std::min(measured.pixels.x, measured.pixels.y) >= 1)
      now = measured;
    const double started = glfwGetTime();
    const double rest = app.frame(now, started);
    if (app.has_closed()) return;
    // Out of sight it still saves, and takes in results.
    if (!is_ending && glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE) present(app);
    const double wait = std::max(rest, started + shortest_frame - glfwGetTime());
    if (!app.events.is_empty() || wait <= 0) {
      glfwPollEvents();
    } else if (wait > 3600) {
      glfwWaitEvents();
    } else {
      glfwWaitEventsTimeout(wait);
    }
  }
}

}  // namespace permlens
