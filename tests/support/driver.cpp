#include "tests/support/driver.hpp"

#include <set>

namespace permlens::test {

Driver::Driver(const Document& start, const LanguageModel& model, Screen size,
               std::shared_ptr<TestPlatform> computer)
    : platform(std::move(computer)),
      screen(size),
      app(OpenDocument(start), model, load_preferences(*platform), display, *platform,
          JobQueue::Mode::slices) {
  display.clipboard = [this] { return clipboard; };
  display.set_clipboard = [this](const std::string& text, const std::function<void()>& then) {
    clipboard = text;
    then();
  };
  settle();
}

double Driver::frame() {
  if (!holds_jobs) session().jobs.run_slices(std::chrono::hours(1));
  const double rest = app.frame(screen, time_ += 0.05);
  if (!app.controls().repeated_ids.empty())
    FAIL("Two controls have the id " << app.controls().repeated_ids[0]);
  return rest;
}

double Driver::settle() {
  for (int count = 0; count < 1000; ++count) {
    const double rest = frame();
    if (rest > 0 && (holds_jobs || !session().jobs.is_busy())) return rest;
  }
  FAIL("The window never comes to rest. It shows:\n" << text());
  return 0;
}

void Driver::wait(double seconds) {
  frame();
  time_ += seconds;
  settle();
}

Box Driver::box(const std::string& id) const {
  INFO(id);
  REQUIRE(has(id));
  return app.controls().boxes.at(id);
}

void Driver::send(Event event) {
  app.events.push(std::move(event));
  settle();
}

void Driver::press(Point point) {
  move(point);
  send(event::Button{true});
}

void Driver::click(Point point) {
  press(point);
  release();
}

std::optional<std::string> Driver::opener_of(const std::string& id) const {
  static const std::set<std::string> in_menu{"examples",  "undo",     "redo",  "export",
                                             "add slide", "file",     "model", "options",
                                             "display",   "language", "help"};
  static const std::set<std::string> in_more{
      "reverse",      "left to right", "permutation back", "permutation next", "order",
      "targets back", "targets next",  "recipe paper",     "recipe released"};
  if (has(id)) return std::nullopt;
  if (in_menu.contains(id)) return "menu";
  return in_more.contains(id) ? std::optional("order tools") : std::nullopt;
}

void Driver::click(const std::string& id) {
  if (const auto opener = opener_of(id)) click(*opener);
  click(box(id).centre());
}

void Driver::drag_chip(int position, int onto) {
  const Point end = box("chip " + std::to_string(onto)).centre();
  press(box("chip " + std::to_string(position)).centre());
  move(end);
  release();
}

void Driver::swipe(float distance) {
  Point start{3, app.scene().size.y / 2};
  for (const Element& card : description().children) {
    if (card.id == "popup") start = card.box.left_middle() + Point{3, 0};
  }
  const auto touch = [this](Point point) { send(event::Move{point * app.scale(), true}); };
  touch(start);
  send(event::Button{true});
  touch(start - Point{0, distance});
  for (int rest = 0; rest < 3; ++rest) frame();
  release();
}

void Driver::tap(const std::string& id) {
  if (const auto opener = opener_of(id)) tap(*opener);
  const float height = app.scene().size.y;
  if (const Box place = box(id); place.y < 0.2F * height || place.bottom() > 0.7F * height)
    swipe(place.centre().y - height / 2);
  send(event::Move{box(id).centre() * app.scale(), true});
  send(event::Button{true});
  release();
}

Element Driver::description() {
  app.describe_next_frame();
  frame();
  return app.description();
}

void Driver::type_sentence(const std::string& words) {
  send(Key{GLFW_KEY_L, true});
  type(words);
  send(Key{GLFW_KEY_ENTER});
}

}  // namespace permlens::test
