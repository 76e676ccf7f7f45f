#pragma once

#include <GLFW/glfw3.h>

#include "app/desktop/desktop_platform.hpp"
#include "app/window/app.hpp"
#include "core/checkpoint/hub_cache.hpp"
#include "core/document/examples.hpp"
#include "tests/support/support.hpp"

namespace permlens::test {

/// A desktop with folders of its own, whose dialogs answer at once.
class TestPlatform : public DesktopPlatform {
 public:
  TemporaryFolder home;
  std::optional<Path> dialog_answer;
  int dialogs_opened = 0;
  bool has_dialog = true;
  bool uses_real_dialog = false;

  Language system_language() const override { return {}; }
  Path state_folder() const override { return home.path / "state"; }
  Path data_folder() const override { return home.path / "data"; }
  bool has_file_dialog() const override { return has_dialog; }
  Task<std::optional<Path>> choose_path(Choose what, Path start, Progress& progress) override {
    ++dialogs_opened;
    if (uses_real_dialog) co_return DesktopPlatform::choose_path(what, start, progress).get();
    co_return dialog_answer;
  }
  Task<> copy_image(std::string, Progress&) override { co_return; }
  Task<LanguageModel> load_model(std::string name, bool downloads, Progress& progress) override {
    // A published model may lie in the cache of whoever runs the tests.
    if (downloads || (is_hub_name(name) && name.find('/') != std::string::npos))
      fail("Tests use no published model.");
    return start_loading_model(std::move(name), progress);
  }
};

/// Runs the window's real frames with no window and no threads, as a user with a mouse and a
/// keyboard. Destroying it is like killing the program.
class Driver {
 public:
  explicit Driver(const Document& start = opening_document(bundled()),
                  const LanguageModel& model = bundled(), Screen size = {},
                  std::shared_ptr<TestPlatform> computer = std::make_shared<TestPlatform>());
  explicit Driver(std::shared_ptr<TestPlatform> computer)
      : Driver(opening_document(bundled()), bundled(), {}, std::move(computer)) {}

  std::shared_ptr<TestPlatform> platform;
  ImGuiSession imgui;
  Display display;
  Screen screen;
  App app;
  std::string clipboard;
  /// While it is set, jobs move only when the test gives them a slice.
  bool holds_jobs = false;

  /// Returns how long the window would now sleep.
  double frame();
  /// Until no animation or computation is under way.
  double settle();
  void wait(double seconds);

  Session& session() { return app.session(); }
  const Document& document() { return session().document(); }
  const Snapshot& snapshot() { return session().engine.current(); }
  template <typename Data>
  const Data& data() {
    return data_of<Data>(session().engine.result());
  }
  std::string order() { return joined_from_one(document().plan.order.positions()); }
  std::string message() { return in_english(session().toast.words); }
  std::string question() { return session().question ? in_english(session().question->words) : ""; }
  std::string text() const { return text_of(app.scene()); }
  /// The same, with wrapped lines joined again.
  std::string prose() const { return replaced(text(), "\n", " "); }
  bool has(const std::string& id) const { return app.controls().boxes.contains(id); }

  Box box(const std::string& id) const;
  /// The middle of a cell of a grid of `size` by `size`, by slot.
  Point cell(const std::string& stream, int row, int column, int size) const {
    return box(stream + " grid").row(row, size).column(column, size).centre();
  }

  void send(Event event);
  void move(Point point) { send(event::Move{point * app.scale()}); }
  void press(Point point);
  void release() { send(event::Button{false}); }
  void click(Point point);
  /// It first opens Menu or More, if the control lies under one of them.
  void click(const std::string& id);
  /// Moves a finger up the window's margin by `distance`, and rests it there before it lifts.
  void swipe(float distance);
  /// Swipes until the control is in view, and touches it.
  void tap(const std::string& id);
  /// What a screen reader is told.
  Element description();
  void type(const std::string& words) { send(event::Text{words}); }
  void type_sentence(const std::string& words);
  void start_lesson(int number) {
    click("learn");
    click("lesson " + std::to_string(number));
  }
  /// Drags the chip of one position onto that of another. Both count from 1.
  void drag_chip(int position, int onto);

 private:
  [[nodiscard]] std::optional<std::string> opener_of(const std::string& id) const;

  double time_ = 0;
};

}  // namespace permlens::test
