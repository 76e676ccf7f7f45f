#pragma once

#include "app/gui/app.hpp"
#include "app/gui/examples.hpp"
#include "tests/support/support.hpp"

namespace permlens::test {

/// Runs the window's real frames with no window, as a user with a mouse and a keyboard.
class Driver {
 public:
  explicit Driver(const Document& start = opening_document(bundled()),
                  const LanguageModel& model = bundled(), Screen size = {})
      : screen(size), app(start, model, {}, desktop) {
    desktop.clipboard = [this] { return clipboard; };
    desktop.set_clipboard = [this](const std::string& text) { clipboard = text; };
    settle();
  }

  ImGuiSession imgui;
  Desktop desktop;
  Screen screen;
  App app;
  std::string clipboard;

  double frame() { return app.frame(screen, time_ += 0.05); }
  /// Until no animation or computation is under way. Returns how long the window would now sleep.
  double settle() {
    for (int count = 0;; ++count) {
      REQUIRE(count < 100000);
      const double rest = frame();
      if (rest > 0 && !app.is_busy()) return rest;
      if (rest > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  const Document& document() { return app.session().document(); }
  const Snapshot& snapshot() { return app.session().snapshot(); }
  std::string order() { return joined_from_one(document().plan.order.positions()); }
  std::string message() { return app.session().message.text; }
  std::string text() const { return text_of(app.scene()); }

  Box box(const std::string& id) const {
    INFO(id);
    REQUIRE(app.controls().boxes.contains(id));
    return app.controls().boxes.at(id);
  }
  /// The middle of a cell of a grid of `size` by `size`, by slot.
  Point cell(const std::string& stream, int row, int column, int size) const {
    return box(stream + " grid").row(row, size).column(column, size).centre();
  }

  void send(Event event) {
    app.events.push(std::move(event));
    settle();
  }
  void move(Point point) { send(event::Move{point * app.scale()}); }
  void press(Point point) {
    move(point);
    send(event::Button{true});
  }
  void release() { send(event::Button{false}); }
  void click(Point point) {
    press(point);
    release();
  }
  void click(const std::string& id) { click(box(id).centre()); }
  void type(const std::string& words) { send(event::Text{words}); }

 private:
  double time_ = 0;
};

}  // namespace permlens::test
