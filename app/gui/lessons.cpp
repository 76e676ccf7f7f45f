#include "app/gui/lessons.hpp"

#include "app/gui/sheet.hpp"

namespace permlens {
namespace {

Box draw_bar_panel(Canvas& canvas, const Box& bar) {
  canvas.panel(bar, mixed(canvas.theme.card, canvas.theme.query, 0.1F),
               mixed(canvas.theme.card, canvas.theme.query, 0.45F), 12);
  return bar.inset(18, 6);
}

std::string say(const Frame& frame, const char* english, const char* chinese) {
  return frame.shell.preferences.language == Language::zh ? chinese : english;
}

}  // namespace

void Lessons::load(Frame& frame) {
  if (!lessons_.empty()) return;
  frame.session.attempt([&] {
    const LanguageModel model = load_language_model(std::string(bundled_model));
    for (const Path& file : lesson_files())
      frame.session.attempt([&] { lessons_.push_back(read_lesson(file, model)); });
  });
}

void Lessons::go_to(Frame& frame, int lesson, int step) {
  frame.shell.preferences.has_seen_lessons = true;
  frame.shell.overlay = Overlay::none;
  if (lesson >= count_of(lessons_)) return lesson_.reset();
  lesson_ = lesson;
  step_ = step;
  frame.session.apply(action::Replace{lessons_[lesson].steps[step].document});
}

void Lessons::draw_menu(Frame& frame) {
  load(frame);
  Language& language = frame.shell.preferences.language;
  const float line =
      std::min(34.0F, (frame.canvas.scene.size.y - 140) / real(std::max(1, count_of(lessons_))));
  Box room = menu_sheet(frame, {470, line * real(count_of(lessons_)) + control_height + 8});
  for (int index = 0; index < count_of(lessons_); ++index) {
    const std::string title = fmt::format("{}.  {}", index + 1, lessons_[index].title.in(language));
    const std::string length =
        fmt::format("{} {}", lessons_[index].steps.size(), say(frame, "steps", "步"));
    if (menu_item(frame.ui, fmt::format("lesson {}", index + 1), room.take_top(line), title, length,
                  index == lesson_))
      go_to(frame, index, 0);
  }
  choice_of(frame.ui, "language", room.take_bottom(control_height), {"English", "中文（模型翻译）"},
            language);
}

void Lessons::draw_offer(Frame& frame, Box bar) {
  bar = draw_bar_panel(frame.canvas, bar);
  if (button(frame.ui, "No thanks", bar.take_right(100, control_gap),
             say(frame, "No thanks", "不用了")))
    frame.shell.preferences.has_seen_lessons = true;
  if (button(frame.ui, "Start the lesson", bar.take_right(140, 12),
             say(frame, "Start the lesson", "开始学习"), {"", true})) {
    load(frame);
    go_to(frame, 0, 0);
  }
  frame.canvas.text(
      bar,
      say(frame, "New here? A short lesson shows how to read the grids. Or just drag a token.",
          "第一次使用？一节短课教你读懂这两张网格。也可以直接拖动词元。"),
      frame.canvas.label());
}

void Lessons::draw_bar(Frame& frame, Box& room) {
  if (!lesson_) {
    if (!frame.shell.preferences.has_seen_lessons && !frame.shell.is_presenting)
      draw_offer(frame, room.take_bottom(42, 8));
    return;
  }
  Canvas& canvas = frame.canvas;
  const Language language = frame.shell.preferences.language;
  const int number = *lesson_;
  const Lesson& lesson = lessons_[number];
  const Lesson::Step& step = lesson.steps[step_];
  const Style body = canvas.body().with(canvas.theme.ink).sized(room.width < 1400 ? 13.5F : 15);
  const Style task = body.with(canvas.theme.query).with(Weight::bold);
  constexpr float controls_width = 250;
  const float width = room.width - 36 - controls_width - 20;
  const float needed = paragraph_height(step.text.in(language), body, width) +
                       paragraph_height(step.task.in(language), task, width);
  Box bar = draw_bar_panel(
      canvas, room.take_bottom(std::clamp(needed, 3 * body.line_height(), 130.0F) + 13, 8));

  Box side = bar.take_right(controls_width, 20);
  canvas.paragraph(bar, step.text.in(language), body);
  canvas.paragraph(bar, step.task.in(language), task);
  Box buttons = side.take_bottom(30);
  side.take_right(canvas.text(side, fmt::format("{} / {}", step_ + 1, lesson.steps.size()),
                              canvas.caption().right()),
                  8);
  canvas.text(side, lesson.title.in(language), canvas.strong().sized(13));
  canvas.explain(side, lesson.title.in(language) + "\n" + lesson.note.in(language));
  const bool is_last = step_ + 1 == count_of(lesson.steps);
  const std::string onward =
      !is_last ? say(frame, "Next", "下一步")
               : (number + 1 < count_of(lessons_) ? say(frame, "Next lesson", "下一课")
                                                  : say(frame, "Finish", "完成"));
  if (button(frame.ui, "lesson close", buttons.take_left(64, control_gap),
             say(frame, "Close", "关闭")))
    lesson_.reset();
  if (button(frame.ui, "lesson back", buttons.take_left(68, control_gap),
             say(frame, "Back", "上一步"), {"", false, step_ > 0}))
    go_to(frame, number, step_ - 1);
  if (button(frame.ui, "lesson next", buttons, onward, {"", true}))
    is_last ? go_to(frame, number + 1, 0) : go_to(frame, number, step_ + 1);
}

}  // namespace permlens
