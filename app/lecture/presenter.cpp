#include "app/lecture/presenter.hpp"

#include <cmath>

#include "app/shell/advice.hpp"
#include "app/shell/commands.hpp"
#include "core/setup/stops.hpp"
#include "core/slides/drawing.hpp"

namespace permlens {
namespace {

constexpr float corner_button = 24;
constexpr float presenter_corner = 4 * (corner_button + 3) + 44;

/// Takes as many rows as they need off the bottom of `room`.
void draw_tools(Frame& frame, Box& room, std::vector<Tool> tools) {
  constexpr float row_height = 28;
  constexpr float gap = 9;
  tools.push_back({button_width(frame.canvas, tr("Options")), [&frame](const Box& box) {
                     if (!button(frame.ui, "options", box, tr("Options"))) return;
                     frame.window.popup = Popup::options;
                     frame.window.anchor = box;
                   }});
  const float width = room.width - 32;
  std::vector<Box> places;
  Point pen{0, 0};
  for (const Tool& tool : tools) {
    if (pen.x > 0 && pen.x + tool.width > width) pen = {0, pen.y + row_height + 4};
    places.emplace_back(pen.x, pen.y, std::min(tool.width, width), row_height);
    pen.x += tool.width + gap;
  }
  const Box bar = room.take_bottom(pen.y + row_height + 10);
  frame.canvas.fill(bar.inset(-1, 0), frame.canvas.theme.page);
  for (int index = 0; index < count_of(tools); ++index)
    tools[index].draw(
        {places[index].x + 16, places[index].y + bar.y + 5, places[index].width, row_height});
}

/// For a reader with no clicker and no keyboard.
void draw_corner(Frame& frame, Box corner) {
  WindowState& window = frame.window;
  corner = Box::around(corner.centre(), corner.width, corner_button);
  const auto press = [&](const char* id, const char* mark, const Message& hint,
                         bool is_on = false) {
    const Box box = corner.take_right(corner_button, 3);
    const Interaction touch = frame.ui.interact(id, box, hint);
    if (touch.hovered || is_on) frame.canvas.fill(box, frame.canvas.theme.well, 6);
    if (touch.hovered) frame.ui.hint(hint);
    frame.canvas.text(box, verbatim(mark), frame.canvas.body().sized(16).centred());
    return is_activated(frame.ui, touch);
  };
  if (press("stop presenting", "×", tr("Leave (Esc)"))) set_presenting(frame, false);
  const bool has_tools = shows_tools(window, frame.course);
  if (press("presenter tools", "⋯", tr("Show or hide the controls (T)"), has_tools))
    window.shows_tools = !has_tools;
  if (press("presenter next", "›", verbatim("Page Down"))) window.clicks = 1;
  if (press("presenter back", "‹", verbatim("Page Up"))) window.clicks = -1;
  if (const Lecture* lesson = frame.course.lesson())
    frame.canvas.text(corner,
                      std::to_string(frame.course.slide_index() + 1) + "/" +
                          std::to_string(lesson->slides.size()),
                      source_style(frame.canvas).right());
}

}  // namespace

float Presenter::scale_for(Point pixels, const WindowState& window, const Course& course) {
  const Point smallest =
      slide_size(pixels.x > 1.55F * pixels.y ? PageShape::wide : PageShape::classic);
  const float fitting = std::min(pixels.x / smallest.x, pixels.y / smallest.y);
  // With controls a unit is a point of the printed slide, so the usual type is 13 pt.
  return fitting *
         ((shows_tools(window, course) ? 0.8F : 1.0F) + 0.05F * as_float(window.presenting_zoom));
}

Language Presenter::language_for(const Language& window_language, const Course& course) {
  if (course.slide() == nullptr || !course.lesson()->language) return window_language;
  const Language& own = *course.lesson()->language;
  if (own.second() == nullptr || course.slide()->documents.size() > 1) return window_language;
  return window_language == Language() ? own : Language::english_and(window_language);
}

int Presenter::follow_stop(Frame& frame) {
  Session& session = frame.session;
  const Slide* slide = frame.course.slide();
  int& wanted = frame.course.place.stop;
  stops_.clear();
  if (slide == nullptr || slide->through == Stops::single || frame.snapshot.size() == 0) {
    wanted = 0;
    return 1;
  }
  if (frame.snapshot.document() != session.document() || session.jobs.is_busy(Models::lane))
    return 0;
  try {
    stops_ = stops_of(frame.snapshot, slide->through);
  } catch (const Error&) {
    stops_ = {session.document().settings};  // the class still gets the slide itself
  }
  wanted = std::min(wanted, count_of(stops_) - 1);
  const bool is_new = std::exchange(stopped_in_, session.open()).lock() != session.open();
  if (std::exchange(stop_, wanted) == wanted && !is_new) return count_of(stops_);
  session.apply(edit::settings(stops_[wanted]));
  return frame.snapshot.document() == session.document() ? count_of(stops_) : 0;
}

void Presenter::answer_click(Frame& frame, const std::vector<SlidePage>& pages, int stops) {
  Course& course = frame.course;
  Course::Place& place = course.place;
  const int direction = std::exchange(frame.window.clicks, 0);
  if (direction == 0) return;
  frame.ui.redraw_within(0);
  frame.session.toast.words = {};
  const bool goes_on = direction > 0;
  const Course::Place edge =
      goes_on ? Course::Place() : Course::Place{Course::last, Course::last, true};
  if (pages[place.page].asks && place.is_revealed != goes_on) {
    place.is_revealed = goes_on;
  } else if (const int page = place.page + direction; page >= 0 && page < count_of(pages)) {
    place.page = page;
  } else if (course.slide() == nullptr) {
    step_timeline(frame, direction);
    place.page = 0;
  } else if (const int next = place.stop + direction; next >= 0 && next < stops) {
    place = {next, edge.page, edge.is_revealed};
  } else if (course.slide_index() + direction < count_of(course.lesson()->slides)) {
    course.go_to(course.lesson_index(), course.slide_index() + direction, edge);
  } else {
    frame.session.tell(tr("That was the last slide. Esc leaves."));
  }
}

void Presenter::draw(Frame& frame, OrderCard& order_card, ViewArea& view_area) {
  Canvas& canvas = frame.canvas;
  const Snapshot& snapshot = frame.snapshot;
  Course::Place& place = frame.course.place;
  Box room{0, 0, canvas.scene.size.x, canvas.scene.size.y};
  canvas.scene.background = canvas.theme.card;
  const bool has_tools = shows_tools(frame.window, frame.course) && snapshot.size() > 0;
  if (has_tools) {
    std::vector<Tool> tools = OrderCard::tools(frame);
    std::ranges::move(ViewArea::tools(frame), std::back_inserter(tools));
    draw_tools(frame, room, std::move(tools));
  }
  if (frame.session.engine.is_stopped()) draw_advice(frame, room);

  const int stops = follow_stop(frame);
  const Slide slide = frame.course.slide() != nullptr
                          ? *frame.course.slide()
                          : slide_of(snapshot.document(), canvas.language);
  canvas.is_slide = true;
  const std::vector<SlidePage> pages =
      lay_out_slide(canvas, {room.size(), presenter_corner, stops_, place.stop}, slide, snapshot);
  // A page's number means nothing while the frame's figure is yet to come.
  const bool is_current = stops > 0 && snapshot.document() == frame.session.document();
  if (is_current) place.page = std::min(place.page, count_of(pages) - 1);
  const SlidePage& page = pages[std::min(place.page, count_of(pages) - 1)];
  const bool is_revealed = place.is_revealed && std::ranges::any_of(pages, &SlidePage::asks);
  canvas.concealed = is_revealed ? Concealed::none : page.concealed;
  draw_slide_words(canvas, page);
  if (!page.picture.is_empty()) {
    const PictureBoxes boxes = divide_picture(canvas, page.picture, page.panels, snapshot);
    order_card.draw_chips(
        frame, draw_around_figure(canvas, boxes, snapshot, frame.session.engine.latest_pass()));
    canvas.has_controls = has_tools;
    view_area.draw_on_slide(frame, boxes.figure, page.panels);
    frame.window.toast_floor = page.picture.bottom();
  }
  canvas.is_slide = false;
  canvas.concealed = Concealed::none;
  draw_corner(frame, page.corner);
  if (is_current) answer_click(frame, pages, stops);
}

}  // namespace permlens
