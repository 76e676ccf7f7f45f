#include "app/shell/lessons.hpp"

#include "app/shell/banner.hpp"
#include "app/shell/popup.hpp"
#include "app/shell/slide_commands.hpp"

namespace permlens {
namespace {

/// Next stands out once the step is `done`.
void draw_lesson_buttons(Frame& frame, Box row, bool is_done) {
  Ui& ui = frame.ui;
  Course& course = frame.course;
  const int lesson = course.lesson_index();
  const int step = course.slide_index();
  const bool is_last = step + 1 == count_of(course.lesson()->slides);
  const bool has_next = !course.shows_lecture() && lesson + 1 < count_of(*course.lessons());
  const bool reveals = course.concealed() != Concealed::none;
  Message onward = has_next ? tr_context("lesson", "Next lesson") : tr_context("lesson", "Finish");
  if (!is_last) onward = tr_context("lesson", "Next");
  if (button_left(
          ui, row,
          {"lesson close", tr_context("lesson", "Close"), tr("Your own document comes back")}))
    frame.files.leave_lesson();
  if (button_left(ui, row, {"lesson back", tr_context("lesson", "Back"), {}, false, step > 0}))
    course.go_to(lesson, step - 1);
  if (!button(ui, row, {"lesson next", reveals ? tr("Reveal") : onward, {}, is_done})) return;
  if (reveals) {
    course.place.is_revealed = true;
  } else if (!is_last) {
    course.go_to(lesson, step + 1);
  } else {
    // A lesson that responds is finished by doing its last task.
    if (!course.shows_lecture() && !course.slide()->guide) mark_finished(frame);
    has_next ? course.go_to(lesson + 1, 0) : frame.files.leave_lesson();
  }
}

}  // namespace

void draw_lessons_menu(Frame& frame) {
  Course& course = frame.course;
  course.load();
  const Language& language = frame.canvas.language;
  const int count = course.lessons() ? count_of(*course.lessons()) : 0;
  Box& room = open_menu(frame, tr("Lessons"), 540);
  for (int index = 0; index < count; ++index) {
    const Lecture& lesson = (*course.lessons())[index];
    const std::string number = std::to_string(index + 1);
    const std::string title = number + ".  " + lesson.title.in(language);
    const Control copy{
        .id = "copy lesson " + number,
        .label = tr("Copy"),
        .hint = tr("Start a lecture from this lesson"),
        .name = tr("{title}: {explanation}", {{"title", tr("Copy")}, {"explanation", title}})};
    Box row = room;
    const bool is_copied = button(
        frame.ui,
        row.take_right(control_width(frame.canvas, copy), 14).take_top(frame.line_height()), copy);
    const bool is_chosen = menu_item(
        frame.ui, row,
        {.id = "lesson " + number,
         .label = title,
         .is_on = course.lesson() == &lesson,
         .note = is_finished(frame, lesson)
                     ? tr("✓ Done")
                     : tr_plural("{count} step", "{count} steps", count_of(lesson.slides))});
    room.take_top(row.y - room.y, space::tight);
    if (is_copied)
      frame.lecture.start_from(lesson, [&course] { course.go_to(Course::the_lecture, 0); });
    if (is_chosen) course.go_to(index, 0);
    if (is_copied || is_chosen) frame.window.popup = Popup::none;
  }
  frame.canvas.rule(room);
  const auto item = [&](const char* id, const Message& label, const char* keys) {
    return closing_item(
        frame, room,
        {.id = id, .label = label, .note = frame.ui.input.is_touch ? Message() : key_names(keys)});
  };
  if (item("add first slide", tr("Add this view to a lecture of your own"), "I")) add_slide(frame);
  if (item("open lecture", tr("Open a lecture…"), "Ctrl O")) frame.files.choose_and_open();
}

void LessonBar::draw_long_text(Frame& frame, Box room, const std::string& text,
                               const Style& style) {
  Canvas& canvas = frame.canvas;
  if (std::exchange(long_text_, text) != text) first_line_ = 0;
  Box side = room.take_right(control_width(canvas, {.label = tr("More")}), 8);
  const auto lines = canvas.shaper.wrap(text, style.weight, room.width / style.size);
  const int each = std::max(1, static_cast<int>((room.height + 1) / style.line_height()));
  if (button(frame.ui, side.take_bottom(canvas.chip_height()), {"lesson more", tr("More")}))
    first_line_ += each;
  if (first_line_ >= count_of(lines)) first_line_ = 0;
  for (int line = first_line_; line < std::min(first_line_ + each, count_of(lines)); ++line)
    canvas.text(room.take_top(style.line_height()), lines[line], style);
}

void LessonBar::draw(Frame& frame, Box& room, const Response& response) {
  const Course& course = frame.course;
  if (course.slide() == nullptr) return;
  Canvas& canvas = frame.canvas;
  const Language& language = canvas.language;
  const Lecture& lesson = *course.lesson();
  if (response.is_done && course.slide_index() + 1 == count_of(lesson.slides)) mark_finished(frame);
  std::string text = course.slide()->text.in(language);
  if (text.empty() && course.shows_lecture())
    text =
        language.text(tr("This is slide {number}. Whatever you change here changes the slide, and "
                         "can be undone. E writes its title and caption.",
                         {{"number", course.slide_index() + 1}}));
  const bool responds = !response.words.empty();
  const std::string task = responds ? (response.is_done ? "✓ " : "") + response.words
                                    : course.slide()->task.in(language);
  // A phone has no room for both, and the response is the news.
  if (responds && frame.is_compact()) text.clear();
  const Color hue = mixed(response.is_done ? canvas.theme.positive : canvas.theme.warning,
                          canvas.theme.ink, 0.25F);
  const Style body = canvas.label().with(Weight::regular);
  const Style task_style = body.with(responds ? hue : canvas.theme.query).with(Weight::bold);

  constexpr float side_width = 250;
  const bool has_side = room.width > 700;
  const float foot_height = frame.line_height() + canvas.caption().line_height() + space::tight;
  const float width = tinted_width(canvas, room) - (has_side ? side_width + 20 : 0);
  const float task_height = canvas.height_of(task, task_style, width);
  const float needed = canvas.height_of(text, body, width) + task_height;
  const float most_lines = std::clamp(std::floor(0.25F * canvas.scene.size.y / body.line_height()),
                                      3.0F, has_side ? 6.0F : 8.0F);
  const float words_height = std::min(needed, most_lines * body.line_height());
  Box bar =
      take_tinted(canvas, room,
                  1 + (has_side ? std::max({words_height, 3 * body.line_height(), foot_height})
                                : words_height + foot_height + space::tight));
  const Box whole = bar;
  canvas.begin_area("lesson", tr("Lessons"));
  Box side = has_side ? bar.take_right(side_width, 20) : bar.take_bottom(foot_height, space::tight);
  if (task_height > bar.height / 2 && needed > bar.height) {
    draw_long_text(frame, bar, text + "\n" + task, body);
  } else {
    Box text_room = bar.take_top(std::min(needed, bar.height) - task_height);
    needed > text_room.height + task_height + 1 ? draw_long_text(frame, text_room, text, body)
                                                : canvas.paragraph(text_room, text, body);
    canvas.paragraph(bar, task, task_style);
  }
  const Box buttons = side.take_bottom(frame.line_height());
  side.take_right(canvas.text(side,
                              std::to_string(course.slide_index() + 1) + " / " +
                                  std::to_string(lesson.slides.size()),
                              canvas.caption().right()),
                  8);
  const std::string title = course.slide()->title.in(language);
  canvas.beginning(side, title, canvas.fitted(title, canvas.strong().sized(13), side.width));
  canvas.explain(side, lines_of({lesson.title.in(language), lesson.note.in(language)}));
  canvas.end_area(whole);
  draw_lesson_buttons(frame, buttons, course.guide() == nullptr || response.is_done);
}

}  // namespace permlens
