#include "app/lecture/presenter.hpp"

#include <cmath>

#include "app/shell/advice.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/order_tools.hpp"
#include "core/setup/stops.hpp"
#include "core/slides/drawing.hpp"

namespace permlens {
namespace {

/// A finger needs 40 pixels, and a phone shows a slide's unit as a little less than one.
float corner_button(const WindowState& window) {
  return window.screen == ScreenKind::large ? 24 : 46;
}

/// Takes as many rows as they need off the bottom of `room`.
void draw_slide_tools(Frame& frame, Box& room) {
  Tools tools = frame.snapshot.masks().is_custom() ? Tools() : all_order_tools(frame);
  std::ranges::move(ViewArea::tools_on_slide(frame), std::back_inserter(tools));
  tools.push_back(frame.opener({"options", tr("Options")}, Popup::options));
  const Box bar = room.take_bottom(height_of_tools(frame.ui, tools, room.width - 2 * space::loose) +
                                   2 * space::tight);
  frame.canvas.fill(bar.inset(-1, 0), frame.canvas.theme.page);
  Box inside = bar.inset(space::loose, space::tight);
  draw_tools(frame.ui, inside, tools);
}

/// For a reader with no clicker and no keyboard. It takes the buttons off the right of `line`.
void draw_corner(Frame& frame, Box& line) {
  WindowState& window = frame.window;
  const auto press = [&](const char* id, const char* mark, const Message& name,
                         bool is_on = false) {
    return button(frame.ui, line.take_right(line.height, 3),
                  {.id = id,
                   .label = verbatim(mark),
                   .hint = name,
                   .is_on = is_on,
                   .role = frame.is_compact() ? Role::button : Role::icon,
                   .name = name});
  };
  if (press("stop presenting", "×", tr("Leave (Esc)"))) set_presenting(frame, false);
  const bool has_tools = shows_tools(window, frame.course);
  if (window.screen != ScreenKind::upright_phone &&
      press("presenter tools", "⋯", tr("Show or hide the controls (T)"), has_tools))
    window.shows_tools = !has_tools;
  if (press("presenter next", "›", tr("Next (Page Down)"))) window.clicks = 1;
  if (press("presenter back", "‹", tr("Back (Page Up)"))) window.clicks = -1;
  if (const Lecture* lecture = frame.course.lesson())
    frame.canvas.text(
        line,
        std::to_string(frame.course.slide_index() + 1) + "/" +
            std::to_string(lecture->slides.size()),
        (frame.is_compact() ? frame.canvas.body() : source_style(frame.canvas)).right());
}

Slide presented_slide(const Frame& frame) {
  return frame.course.slide() != nullptr
             ? *frame.course.slide()
             : slide_of(frame.snapshot.document(), frame.canvas.language);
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
    stops_ = {session.document().settings};  // The class still gets the slide itself.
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
  if (has_tools) draw_slide_tools(frame, room);
  if (frame.session.engine.is_stopped()) draw_advice(frame, room);

  const int stops = follow_stop(frame);
  const Slide slide = presented_slide(frame);
  const std::vector<SlidePage> pages = lay_out_slide(
      canvas, {room.size(), 4 * (corner_button(frame.window) + 3) + 44, stops_, place.stop}, slide,
      snapshot);
  // A page's number means nothing while the stop's figure is yet to come.
  const bool is_current = stops > 0 && snapshot.document() == frame.session.document();
  if (is_current) place.page = std::min(place.page, count_of(pages) - 1);
  const SlidePage& page = pages[std::min(place.page, count_of(pages) - 1)];
  const bool is_revealed = place.is_revealed && std::ranges::any_of(pages, &SlidePage::asks);
  canvas.concealed = is_revealed ? Concealed::none : page.concealed;
  canvas.begin_area("slide", tr("Slide {number}", {{"number", frame.course.slide_index() + 1}}));
  draw_slide_words(canvas, page);
  const PictureBoxes boxes = divide_picture(canvas, page.picture, page.panels, snapshot);
  if (!page.picture.is_empty())
    order_card.draw_chips(
        frame, draw_around_figure(canvas, boxes, snapshot, frame.session.engine.latest_pass()));
  canvas.end_area(room.inset(space::tight));
  if (!page.picture.is_empty()) view_area.draw_on_slide(frame, boxes.figure, page.panels);
  canvas.concealed = Concealed::none;
  Box corner = Box::around(page.corner.centre(), page.corner.width, corner_button(frame.window));
  draw_corner(frame, corner);
  if (is_current) answer_click(frame, pages, stops);
}

void Presenter::draw_column_bar(Frame& frame, Box& room) {
  Box line = room.take_top(frame.line_height() + 2 * space::tight)
                 .inset(window_margin(frame.canvas), space::tight);
  draw_corner(frame, line);
}

void Presenter::draw_in_column(Frame& frame, Box& room, OrderCard& order_card,
                               ViewArea& view_area) {
  Canvas& canvas = frame.canvas;
  const Snapshot& snapshot = frame.snapshot;
  Course::Place& place = frame.course.place;
  const int stops = follow_stop(frame);
  const Slide slide = presented_slide(frame);
  // The column is one page, which conceals and asks what the slide's pages would.
  const Canvas ruler(canvas.shaper, canvas.language, canvas.theme, medium::slide,
                     slide_size(PageShape::wide));
  const std::vector<SlidePage> pages =
      lay_out_slide(ruler, {ruler.scene.size, 0, stops_, place.stop}, slide, snapshot);
  const SlidePage page{.concealed = pages[0].concealed,
                       .asks = std::ranges::any_of(pages, &SlidePage::asks)};
  place.page = 0;

  const Box start = room;
  canvas.begin_area("slide", tr("Slide {number}", {{"number", frame.course.slide_index() + 1}}));
  canvas.prose(room, slide.title.in_both(canvas.language), canvas.heading(), space::tight);
  canvas.prose(room, slide.text.in_both(canvas.language), canvas.label().with(Weight::regular),
               space::tight);
  canvas.prose(room, slide.task.in_both(canvas.language), canvas.strong().with(canvas.theme.query),
               space::usual);
  canvas.end_area({start.x, start.y, start.width, room.y - start.y});
  if (snapshot.size() > 0 && slide.panels != words_alone) {
    canvas.concealed = place.is_revealed && page.asks ? Concealed::none : page.concealed;
    order_card.draw(frame, room);
    view_area.draw(frame, room, &slide.panels);
    canvas.concealed = Concealed::none;
  }
  if (stops > 0 && snapshot.document() == frame.session.document())
    answer_click(frame, {page}, stops);
}

}  // namespace permlens
