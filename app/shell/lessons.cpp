#include "app/shell/lessons.hpp"

#include "app/shell/advice.hpp"
#include "app/shell/popup.hpp"
#include "core/base/platform.hpp"

namespace permlens {

void Lessons::load(Session& session) {
  if (lessons_ || session.jobs.is_busy("lessons")) return;
  const auto start = [this, &session, own_folder = session.platform.data_folder() / "lessons",
                      known = std::array{session.models.named(std::string(bundled_model)),
                                         session.models.named(std::string(bundled_chinese_model))}](
                         Progress& progress) -> Task<Delivery> {
    auto models = known;
    for (int index = 0; index < 2; ++index) {
      if (models[index].network) continue;
      auto loading = start_loading_model(
          std::string(index == 0 ? bundled_model : bundled_chinese_model), progress);
      models[index] = co_await loading;
    }
    std::vector<Lesson> lessons;
    std::vector<Message> problems;
    for (const Path& folder : std::array{assets_folder() / "lessons", own_folder}) {
      for (const Path& file : lesson_files(folder)) {
        try {
          lessons.push_back(read_lesson(file, models[0], models[1]));
        } catch (const Error& error) {
          problems.push_back(error.message());
        }
      }
    }
    co_return [this, &owner = session, lessons, problems] {
      lessons_ = lessons;
      if (!problems.empty()) owner.tell(lines_of(problems), true);
    };
  };
  session.jobs.submit("lessons", {{}, start, [this, &session](const Message& problem) {
                                    lessons_.emplace();
                                    session.tell(problem, true);
                                  }});
}

void Lessons::go_to(Frame& frame, int lesson, int step) {
  frame.window.preferences.has_seen_lessons = true;
  frame.window.popup = Popup::none;
  if (lesson >= count_of(*lessons_)) return frame.files.leave_lesson();
  language_ = frame.canvas.language;
  frame.files.show_lesson_step((*lessons_)[lesson].steps[step].document(language_),
                               [this, lesson, step] {
                                 lesson_ = lesson;
                                 step_ = step;
                               });
}

Message Lessons::current_words(const Session& session, const Language& language) const {
  if (session.lesson() == nullptr) return {};
  const Lesson::Step& step = (*lessons_)[lesson_].steps[step_];
  return sentences({step.text.in(language), step.task.in(language)});
}

void Lessons::draw_menu(Frame& frame) {
  load(frame.session);
  const Language& language = frame.canvas.language;
  const int count = lessons_ ? count_of(*lessons_) : 0;
  const float line =
      std::min(34.0F, (frame.canvas.scene.size.y - 140) / as_float(std::max(1, count)));
  Box room = menu_card(frame, {470, line * as_float(std::max(1, count))});
  for (int index = 0; index < count; ++index) {
    const Lesson& lesson = (*lessons_)[index];
    const std::string number = std::to_string(index + 1);
    if (menu_item(frame.ui, "lesson " + number, room.take_top(line),
                  number + ".  " + lesson.title.in(language),
                  tr_plural("{count} step", "{count} steps", count_of(lesson.steps)),
                  frame.session.lesson() != nullptr && index == lesson_))
      go_to(frame, index, 0);
  }
}

void Lessons::draw_offer(Frame& frame, Box& room) {
  Box bar = take_bar(frame.canvas, room, 42);
  if (button_right(frame.ui, bar, "decline lesson", tr_context("lesson", "No thanks")))
    frame.window.preferences.has_seen_lessons = true;
  if (button_right(frame.ui, bar, "start lesson", tr_context("lesson", "Start the lesson"),
                   {{}, true})) {
    load(frame.session);
    starts_once_loaded_ = true;
  }
  draw_bar_words(
      frame.canvas, bar,
      tr_context("lesson",
                 "New here? A short lesson shows how to read the grids. Or just drag a token."));
}

void Lessons::draw_buttons(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  const int lesson = lesson_;
  const int step = step_;
  const bool is_last = step + 1 == count_of((*lessons_)[lesson].steps);
  const Message onward =
      !is_last ? tr_context("lesson", "Next")
               : (lesson + 1 < count_of(*lessons_) ? tr_context("lesson", "Next lesson")
                                                   : tr_context("lesson", "Finish"));
  const Message hint = tr("Your own document comes back");
  if (button_left(ui, row, "lesson close", tr_context("lesson", "Close"), {hint}))
    frame.files.leave_lesson();
  if (button_left(ui, row, "lesson back", tr_context("lesson", "Back"), {{}, false, step > 0}))
    go_to(frame, lesson, step - 1);
  if (button(ui, "lesson next", row, onward, {{}, true}))
    is_last ? go_to(frame, lesson + 1, 0) : go_to(frame, lesson, step + 1);
}

void Lessons::draw_bar(Frame& frame, Box& room) {
  if (lessons_ && std::exchange(starts_once_loaded_, false)) go_to(frame, 0, 0);
  if (frame.session.lesson() == nullptr) {
    if (!frame.window.preferences.has_seen_lessons && !frame.window.is_presenting)
      draw_offer(frame, room);
    return;
  }
  Canvas& canvas = frame.canvas;
  const Language& language = canvas.language;
  // The step's words may be about another sentence now.
  const Lesson::Step& step = (*lessons_)[lesson_].steps[step_];
  if (step.document(std::exchange(language_, language)) != step.document(language))
    go_to(frame, lesson_, step_);
  const Lesson& lesson = (*lessons_)[lesson_];
  const Message text = step.text.in(language);
  const Message task = step.task.in(language);
  const Style body = canvas.body().with(canvas.theme.ink).sized(room.width < 1400 ? 13.5F : 15);
  const Style task_style = body.with(canvas.theme.query).with(Weight::bold);
  constexpr float side_width = 250;
  const float width = room.width - 36 - side_width - 20;
  const float task_height = canvas.height_of(task, task_style, width);
  const float needed = canvas.height_of(text, body, width) + task_height;
  Box bar = take_bar(canvas, room, std::clamp(needed, 3 * body.line_height(), 130.0F) + 13);

  Box side = bar.take_right(side_width, 20);
  if (needed > bar.height) canvas.explain(bar, lines_of({text, task}));
  Box text_room =
      bar.take_top(std::min(needed, bar.height) - std::min(task_height, bar.height / 2));
  canvas.paragraph(text_room, text, body);
  canvas.paragraph(bar, task, task_style);
  const Box buttons = side.take_bottom(30);
  side.take_right(
      canvas.text(side, std::to_string(step_ + 1) + " / " + std::to_string(lesson.steps.size()),
                  canvas.caption().right()),
      8);
  canvas.text(side, lesson.title.in(language), canvas.strong().sized(13));
  canvas.explain(side, lines_of({lesson.title.in(language), lesson.note.in(language)}));
  draw_buttons(frame, buttons);
}

}  // namespace permlens
