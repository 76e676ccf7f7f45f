#include "app/shell/lessons.hpp"

#include "app/shell/advice.hpp"
#include "app/shell/popup.hpp"
#include "app/shell/slide_commands.hpp"
#include "core/model/bundled.hpp"

namespace permlens {
namespace {

void draw_offer(Frame& frame, Box& room) {
  static const bool has_models = std::ranges::all_of(bundled_models, has_bundled_model);
  if (!has_models) return;
  Box bar = take_bar(frame.canvas, room, frame.is_narrow() ? 58 : 42);
  if (button_right(frame.ui, bar, "decline lesson", tr_context("lesson", "No thanks")))
    frame.window.preferences.has_seen_lessons = true;
  if (button_right(frame.ui, bar, "start lesson", tr_context("lesson", "Start the lesson"),
                   {{}, true}))
    frame.course.load([&course = frame.course] { course.go_to(0, 0); });
  draw_bar_words(
      frame.canvas, bar,
      tr_context("lesson",
                 "New here? A short lesson shows how to read the grids. Or just drag a token."));
}

void draw_lesson_buttons(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  Course& course = frame.course;
  const int lesson = course.lesson_index();
  const int step = course.slide_index();
  const bool is_last = step + 1 == count_of(course.lesson()->slides);
  const bool has_next = !course.shows_lecture() && lesson + 1 < count_of(*course.lessons());
  const bool reveals = course.concealed() != Concealed::none;
  Message onward = has_next ? tr_context("lesson", "Next lesson") : tr_context("lesson", "Finish");
  if (!is_last) onward = tr_context("lesson", "Next");
  if (button_left(ui, row, "lesson close", tr_context("lesson", "Close"),
                  {tr("Your own document comes back")}))
    frame.files.leave_lesson();
  if (button_left(ui, row, "lesson back", tr_context("lesson", "Back"), {{}, false, step > 0}))
    course.go_to(lesson, step - 1);
  if (!button(ui, "lesson next", row, reveals ? tr("Reveal") : onward, {{}, true})) return;
  if (reveals) {
    course.place.is_revealed = true;
  } else if (!is_last) {
    course.go_to(lesson, step + 1);
  } else {
    has_next ? course.go_to(lesson + 1, 0) : frame.files.leave_lesson();
  }
}

}  // namespace

void draw_lessons_menu(Frame& frame) {
  Course& course = frame.course;
  course.load();
  const Language& language = frame.canvas.language;
  const int count = course.lessons() ? count_of(*course.lessons()) : 0;
  const float line = std::min(34.0F, (frame.canvas.scene.size.y - 140) / as_float(count + 2));
  Box room = menu_card(frame, {540, line * as_float(count + 2) + 9});
  for (int index = 0; index < count; ++index) {
    const Lecture& lesson = (*course.lessons())[index];
    const std::string number = std::to_string(index + 1);
    Box row = room.take_top(line);
    const Box copy = row.take_right(button_width(frame.canvas, tr("Copy")), 14).inset(0, line / 10);
    const bool is_copied = button(frame.ui, "copy lesson " + number, copy, tr("Copy"),
                                  {tr("Start a lecture from this lesson")});
    const bool is_chosen =
        menu_item(frame.ui, "lesson " + number, row, number + ".  " + lesson.title.in(language),
                  tr_plural("{count} step", "{count} steps", count_of(lesson.slides)),
                  course.lesson() == &lesson);
    if (is_copied)
      frame.lecture.start_from(lesson, [&course] { course.go_to(Course::the_lecture, 0); });
    if (is_chosen) course.go_to(index, 0);
    if (is_copied || is_chosen) frame.window.popup = Popup::none;
  }
  frame.canvas.fill(room.take_top(9).inset(0, 4), frame.canvas.theme.border);
  const auto item = [&](const char* id, const Message& label, const char* keys) {
    const bool is_chosen = menu_item(frame.ui, id, room.take_top(line), label, verbatim(keys));
    if (is_chosen) frame.window.popup = Popup::none;
    return is_chosen;
  };
  if (item("add first slide", tr("Add this view to a lecture of your own"), "I")) add_slide(frame);
  if (item("open lecture", tr("Open a lecture…"), "Ctrl O")) frame.files.choose_and_open();
}

void LessonBar::draw_long_text(Frame& frame, Box room, const std::string& text,
                               const Style& style) {
  Canvas& canvas = frame.canvas;
  if (std::exchange(long_text_, text) != text) first_line_ = 0;
  Box side = room.take_right(button_width(canvas, tr("More")), 8);
  const auto lines = canvas.shaper.wrap(text, style.weight, room.width / style.size);
  const int each = std::max(1, static_cast<int>((room.height + 1) / style.line_height()));
  if (button(frame.ui, "lesson more", side.take_bottom(std::min(side.height, 28.0F)), tr("More")))
    first_line_ += each;
  if (first_line_ >= count_of(lines)) first_line_ = 0;
  for (int line = first_line_; line < std::min(first_line_ + each, count_of(lines)); ++line)
    canvas.text(room.take_top(style.line_height()), lines[line], style);
}

void LessonBar::draw(Frame& frame, Box& room) {
  const Course& course = frame.course;
  if (course.slide() == nullptr) {
    if (!frame.window.preferences.has_seen_lessons && frame.lecture->size() == 0)
      draw_offer(frame, room);
    return;
  }
  frame.window.preferences.has_seen_lessons = true;
  Canvas& canvas = frame.canvas;
  const Language& language = canvas.language;
  const Lecture& lesson = *course.lesson();
  std::string text = course.slide()->text.in(language);
  if (text.empty() && course.shows_lecture())
    text =
        language.text(tr("This is slide {number}. Whatever you change here changes the slide, and "
                         "can be undone. E writes its title and caption.",
                         {{"number", course.slide_index() + 1}}));
  const std::string task = course.slide()->task.in(language);
  const Style body = canvas.body()
                         .with(canvas.theme.ink)
                         .sized(frame.is_narrow() ? 17.5F : (room.width < 1400 ? 13.5F : 15));
  const Style task_style = body.with(canvas.theme.query).with(Weight::bold);
  constexpr float side_width = 250;
  const float foot_height = frame.is_narrow() ? 52 : 0;  // in place of the side
  const float width = room.width - 36 - (frame.is_narrow() ? 0 : side_width + 20);
  const float task_height = canvas.height_of(task, task_style, width);
  const float needed = canvas.height_of(text, body, width) + task_height;
  Box bar = take_bar(
      canvas, room,
      std::clamp(needed, 3 * body.line_height(), 6 * body.line_height()) + 13 + foot_height);

  Box side =
      frame.is_narrow() ? bar.take_bottom(foot_height - 6, 6) : bar.take_right(side_width, 20);
  if (task_height > bar.height / 2 && needed > bar.height) {
    draw_long_text(frame, bar, text + "\n" + task, body);
  } else {
    Box text_room = bar.take_top(std::min(needed, bar.height) - task_height);
    needed > text_room.height + task_height + 1 ? draw_long_text(frame, text_room, text, body)
                                                : canvas.paragraph(text_room, text, body);
    canvas.paragraph(bar, task, task_style);
  }
  const Box buttons =
      frame.is_narrow() ? side.take_right(side_width + 30, 14) : side.take_bottom(30);
  side.take_right(canvas.text(side,
                              std::to_string(course.slide_index() + 1) + " / " +
                                  std::to_string(lesson.slides.size()),
                              canvas.caption().right()),
                  8);
  canvas.text(side, course.slide()->title.in(language), canvas.strong().sized(13));
  canvas.explain(side, lines_of({lesson.title.in(language), lesson.note.in(language)}));
  draw_lesson_buttons(frame, buttons);
}

}  // namespace permlens
