#include <gio/gio.h>

#include <csignal>

#include "core/native/cairo_painter.hpp"
#include "tests/support/driver.hpp"

namespace {

bool eventually(const std::function<bool()>& holds) {
  for (int attempt = 0; attempt < 600; ++attempt) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

/// The real program on the real display, driven through the X server.
class RealWindow {
 public:
  explicit RealWindow(const TemporaryFolder& folder, const char* input_method = "@im=none")
      : folder_(folder) {
    GSubprocessLauncher* launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_set_cwd(launcher, folder_.path.c_str());
    g_subprocess_launcher_setenv(launcher, "XDG_STATE_HOME", folder_.path.c_str(), TRUE);
    g_subprocess_launcher_setenv(launcher, "LC_ALL", "C.UTF-8", TRUE);
    g_subprocess_launcher_setenv(launcher, "XMODIFIERS", input_method, TRUE);
    process_ = g_subprocess_launcher_spawn(launcher, nullptr, own_program().c_str(), "--size",
                                           "1600x900", nullptr);
    g_object_unref(launcher);
    REQUIRE(eventually([&] {
      // An fcitx that is still starting can leave a client's greeting unread until its next event.
      run_program(
          {"xprop", "-root", "-format", "PERMLENS_TEST", "8s", "-set", "PERMLENS_TEST", "wake"});
      id_ = trimmed(run_program({"xdotool", "search", "--name", "1.*2.* permlens"}).out);
      return !id_.empty();
    }));
    run_program({"xdotool", "windowfocus", id_});
  }
  ~RealWindow() {
    g_subprocess_force_exit(process_);
    g_subprocess_wait(process_, nullptr, nullptr);
    g_object_unref(process_);
  }

  /// Returns the signal that it ended by.
  int end_by(int signal) const {
    g_subprocess_send_signal(process_, signal);
    g_subprocess_wait(process_, nullptr, nullptr);
    return g_subprocess_get_if_signaled(process_) ? g_subprocess_get_term_sig(process_) : 0;
  }
  void move(Point point) const {
    run_program({"xdotool", "mousemove", "--window", id_, std::to_string(int(point.x)),
                 std::to_string(int(point.y))});
  }
  std::string mapped_files() const {
    return run_program({"cat", fmt::format("/proc/{}/maps", g_subprocess_get_identifier(process_))})
        .out;
  }
  std::string title() const { return run_program({"xdotool", "getwindowname", id_}).out; }

  /// The window's own screenshot. Its message then moves the figure, so a test takes only one.
  std::vector<Color> screenshot() const {
    const std::string file = folder_ / "permlens-1.png";
    run_program({"xdotool", "key", "F12"});
    REQUIRE(eventually([&] { return std::filesystem::exists(file); }));
    return image_of(owned(cairo_image_surface_create_from_png(file.c_str()))).colors;
  }

 private:
  const TemporaryFolder& folder_;
  GSubprocess* process_ = nullptr;
  std::string id_;
};

}  // namespace

TEST_CASE("a real mouse drags York ahead of New", "[window]") {
  const Driver layout;
  const Point york_reads_new = layout.cell("query", 1, 0, 5),
              new_reads_york = layout.cell("query", 0, 1, 5);
  const TemporaryFolder folder;
  RealWindow window(folder);
  run_program({"xdotool", "key", "m"});
  CHECK_HAS(window.title(), "3→4→5→1→2");

  const Point from = layout.box("chip 2").centre(), to = layout.box("chip 1").centre();
  window.move(from);
  run_program({"xdotool", "mousedown", "1"});
  for (const float share : {0.3F, 0.6F, 1.0F}) window.move(from + (to - from) * share);
  run_program({"xdotool", "mouseup", "1"});

  CHECK(eventually([&] { return window.title().find("3→4→5→2→1") != std::string::npos; }));
  const auto is_blue = [colors = window.screenshot()](Point point) {
    const Color color = colors.at(int(point.y) * 1600 + int(point.x));
    return color.blue > color.red + 100;
  };
  CHECK_FALSE(is_blue(york_reads_new));
  CHECK(is_blue(new_reads_york));
}

TEST_CASE("the window takes the user's character set for input methods, but not the number format",
          "[window]") {
  const TemporaryFolder folder;
  const std::string files = RealWindow(folder).mapped_files();
  CHECK_HAS(files, "LC_CTYPE");
  CHECK(files.find("LC_NUMERIC") == std::string::npos);
}

TEST_CASE("with too old an OpenGL the window gives a remedy", "[window]") {
  // What the unloaded driver leaves behind has no name that a leak suppression could match.
  const Outcome outcome = run_program({"timeout", "60", "env", "ASAN_OPTIONS=detect_leaks=0",
                                       "MESA_GL_VERSION_OVERRIDE=2.1", own_program()});
  CHECK(outcome.status == 2);
  CHECK_HAS(outcome.err, "Update the graphics driver");
}

TEST_CASE("the last state comes back after a kill", "[window]") {
  const TemporaryFolder folder;
  {
    const RealWindow window(folder);
    run_program({"xdotool", "key", "l"});
    REQUIRE(eventually([&] {
      return run_program(
                 {"grep", "-rqF", "--include=*.permlens", "[1,2,3,4,5]", folder.path.string()})
                 .status == 0;
    }));
  }
  CHECK_HAS(RealWindow(folder).title(), "1→2→3→4→5");
}

TEST_CASE("what was typed just before a signal comes back", "[window]") {
  const TemporaryFolder folder;
  const int signal = GENERATE(SIGTERM, SIGHUP);
  // The tests themselves may run under nohup, and the window would inherit that.
  const auto before = std::signal(signal, SIG_DFL);
  const RealWindow window(folder);
  std::signal(signal, before);
  run_program({"xdotool", "key", "ctrl+l", "type", "we saw it"});
  CHECK(window.end_by(signal) == signal);
  require_success({"grep", "-rqF", "we saw it", folder / "permlens/recovery"});
}

TEST_CASE("Chinese is typed through fcitx, and its Backspace and Escape leave the text alone",
          "[window]") {
  const TemporaryFolder folder;
  create_directory(folder.path / "fcitx5");
  write_file(folder / "fcitx5/config", "[Behavior]\nActiveByDefault=True\n");
  write_file(folder / "fcitx5/profile",
             "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=pinyin\n"
             "[Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName=pinyin\n"
             "[GroupOrder]\n0=Default\n");
  const std::shared_ptr<GSubprocess> fcitx(
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDERR_SILENCE, nullptr, "env", "LC_ALL=C.UTF-8",
                       "XMODIFIERS=@im=fcitx", ("XDG_CONFIG_HOME=" + folder.path.string()).c_str(),
                       ("XDG_DATA_HOME=" + folder.path.string()).c_str(), "fcitx5", "--disable=all",
                       "--enable=xcb,xim,keyboard,pinyin,punctuation,classicui", nullptr),
      [](GSubprocess* process) {
        g_subprocess_force_exit(process);
        g_subprocess_wait(process, nullptr, nullptr);
        g_object_unref(process);
      });
  REQUIRE(eventually([] {
    return run_program({"xprop", "-root", "XIM_SERVERS"}).out.find("fcitx") != std::string::npos;
  }));
  const RealWindow window(folder, "@im=fcitx");
  const auto press = [](std::string_view keys) {
    std::vector<std::string> words{"xdotool", "key", "--delay", "120"};
    for (const std::string_view key : split(keys, ' ')) words.emplace_back(key);
    run_program(words);
  };
  // The title has the order once the text is entered, and so tells how many tokens there are.
  const auto enters = [&](std::string_view keys, int tokens) {
    std::this_thread::sleep_for(std::chrono::seconds(2));  // for the field to open
    press(keys);
    return eventually([&] {
      press("Return");
      return count_of(split(replaced(window.title(), "→", "|"), '|')) == tokens;
    });
  };
  press("ctrl+l");
  REQUIRE(enters("n i u y u e space", 2));
  press("ctrl+l End");
  REQUIRE(enters("x y Escape s h i k BackSpace space comma", 4));
  CHECK(eventually([&] {
    return run_program({"grep", "-rqF", "--include=*.permlens", "纽约是，", folder.path.string()})
               .status == 0;
  }));
}
