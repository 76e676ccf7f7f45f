// Usage: permlens_frame_bench [MINUTES]. Times real frames of the window while a chip is dragged to
// and fro, or drags for that many minutes and prints the memory in use. Needs a display.

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <fstream>
#include <thread>

#include "app/desktop/desktop_platform.hpp"
#include "app/desktop/window.hpp"
#include "core/base/platform.hpp"
#include "core/document/examples.hpp"
#include "core/views/orders/orders.hpp"

namespace permlens {
namespace {

double seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string summary(std::vector<double> times) {
  std::ranges::sort(times);
  return fmt::format("{:6.2f} {:6.2f}", 1000 * times[times.size() / 2],
                     1000 * times[times.size() * 95 / 100]);
}

Document document_of(const LanguageModel& model, int tokens, const std::string& figure) {
  const Tokens words =
      model.tokenizer->encode("New York is a city in the north of the land where many people live");
  Input input{Input::Kind::ids, ""};
  for (int index = 0; index < tokens; ++index) input.ids.push_back(words[index % words.size()].id);
  Document document = edited(opening_document(model), edit::sentence(read_sentence(model, input)));
  document.plan.order = Order::random(tokens, 1);
  document.settings.set(setting::figure, figure);
  document.settings.set(setting::samples, 10);
  return document;
}

/// Its recovery copies must not come back as the user's own work.
class BenchPlatform : public DesktopPlatform {
 public:
  [[nodiscard]] Path state_folder() const override {
    return executable_path().parent_path() / "bench-state";
  }
};

/// A window whose first chip is held.
class Drag {
 public:
  Drag(Window& window, const LanguageModel& model, int tokens, const std::string& figure)
      : window_(window),
        app_(OpenDocument(document_of(model, tokens, figure)), model, {.shows_order_tools = true},
             window.display(), platform_) {
    while (app_.session().jobs.is_busy()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      app_.frame(window.screen(), seconds());
    }
    for (int count = 0; count < 2; ++count) app_.frame(window.screen(), seconds());
    grip_ = app_.controls()
                .boxes
                .at(fmt::format("chip {}", app_.session().document().plan.order.positions()[0] + 1))
                .centre() *
            app_.scale();
    app_.events.push(event::Move{grip_});
    app_.events.push(event::Button{true});
  }

  struct Times {
    double own;
    double whole;
    bool has_kept_up;  // the attention on show is that of the frame before's order, or newer
  };

  Times next_frame() {
    app_.events.push(event::Move{grip_ + Point{550 - 550 * std::cos(as_float(frames_++) / 10), 0}});
    const Engine& engine = app_.session().engine;
    const Order asked = engine.current().masks().order();
    const double start = seconds();
    app_.frame(window_.screen(), start);
    const double drawn = seconds();
    window_.present(app_);
    glFinish();
    const Order& shown = engine.latest_pass().masks().order();
    return {drawn - start, seconds() - start,
            shown == asked || shown == engine.current().masks().order()};
  }

 private:
  Window& window_;
  BenchPlatform platform_;
  App app_;
  Point grip_{0, 0};
  int frames_ = 0;
};

void measure(Window& window, const LanguageModel& model, int tokens, const std::string& figure) {
  constexpr int frames = 200;
  Drag drag(window, model, tokens, figure);
  for (int frame = 0; frame < 30; ++frame) drag.next_frame();
  std::vector<double> own;
  std::vector<double> whole;
  int kept_up = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const Drag::Times times = drag.next_frame();
    own.push_back(times.own);
    whole.push_back(times.whole);
    kept_up += times.has_kept_up ? 1 : 0;
  }
  fmt::print("{:>9} {:6}   {}   {}   {:5}%\n", figure, tokens, summary(own), summary(whole),
             100 * kept_up / frames);
}

void drag_on(Window& window, const LanguageModel& model, int minutes) {
  Drag drag(window, model, 16, "attention");
  for (int minute = 1; minute <= minutes; ++minute) {
    int frames = 0;
    for (const double end = seconds() + 60; seconds() < end; ++frames) drag.next_frame();
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
      if (line.starts_with("VmRSS")) fmt::print("minute {}, {} frames: {}\n", minute, frames, line);
    }
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace permlens

int main(int count, char** words) try {
  using namespace permlens;
  const double start = seconds();
  const LanguageModel model = load_language_model(std::string(english_model));
  Window window({Point{1600, 900}, false});
  {
    BenchPlatform platform;
    App app(OpenDocument(opening_document(model)), model, {}, window.display(), platform);
    app.frame(window.screen(), seconds());
    window.present(app);
    glFinish();
    fmt::print("First frame after {:.0f} ms\n", 1000 * (seconds() - start));
  }
  if (count > 1) {
    drag_on(window, model, parse_integer(words[1]).value_or(1));
    return 0;
  }
  fmt::print("Milliseconds a frame during a drag, at 1600×900 on {}\n",
             reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
  fmt::print(
      "                      own work     whole frame   attention\n     view tokens   median    "
      "p95   median    p95   by the next\n");
  for (const auto& name : figure_names()) {
    if (name == "train") continue;  // It shows no order to drag.
    for (const int tokens : {16, 512}) measure(window, model, tokens, name);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
