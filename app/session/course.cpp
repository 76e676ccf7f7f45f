#include "app/session/course.hpp"

#include "core/base/platform.hpp"

namespace permlens {

void Course::load(std::function<void()> then) {
  if (lessons_) return then ? then() : void();
  if (then) once_loaded_ = std::move(then);
  if (session_.jobs.is_busy("lessons")) return;
  const auto start = [this, own_folder = session_.platform.data_folder() / "lessons",
                      known = known_lesson_models(session_)](Progress& progress) -> Task<Delivery> {
    auto loading = load_lesson_models(known, progress);
    const LessonModels models = co_await loading;
    std::vector<Lesson> lessons;
    std::vector<Message> problems;
    for (const Path& folder : std::array{assets_folder() / "lessons", own_folder}) {
      for (const Path& file : lesson_files(folder)) {
        try {
          StoredLesson stored = read_lesson(file, models);
          if (stored.lesson.title.texts.empty())
            stored.lesson.title.texts["en"] = shown(file.stem());
          if (!stored.lesson.steps.empty()) lessons.push_back(std::move(stored.lesson));
          problems.insert(problems.end(), stored.warnings.begin(), stored.warnings.end());
        } catch (const Error& error) {
          problems.push_back(error.message());
        }
      }
    }
    co_return [this, lessons, problems] {
      lessons_ = lessons;
      if (!problems.empty()) session_.tell(lines_of(problems), true);
      if (once_loaded_) std::exchange(once_loaded_, nullptr)();
    };
  };
  session_.jobs.submit("lessons", {{}, start, [this](const Message& problem) {
                                     lessons_.emplace();
                                     session_.tell(problem, true);
                                   }});
}

const Lesson* Course::lesson() const {
  if (session_.lesson() == nullptr) return nullptr;
  if (lesson_ != the_lecture) return &(*lessons_)[lesson_];
  return lecture_->size() > 0 ? &lecture_->lesson() : nullptr;
}

const Lesson::Step* Course::step() const {
  return lesson() != nullptr ? &lesson()->steps[step_index()] : nullptr;
}

Concealed Course::concealed() const {
  return step() != nullptr && !place.is_revealed ? step()->conceal : Concealed::none;
}

void Course::go_to(int lesson, int step, Place start) {
  if (lesson != the_lecture && lesson >= count_of(*lessons_)) return files_.leave_lesson();
  const Lesson& whole = lesson == the_lecture ? lecture_->lesson() : (*lessons_)[lesson];
  if (step < 0 || step >= count_of(whole.steps)) return;
  const Document& document = whole.steps[step].document(language_);
  files_.show_lesson_step(document, [this, lesson, step, start, document] {
    lesson_ = lesson;
    step_ = step;
    if (lesson == the_lecture) lecture_->select(step);
    place = start;
    shown_ = document;
  });
}

void Course::follow(const Language& language) {
  language_ = language;
  if (session_.lesson() == nullptr || session_.question) return;
  // Its last slide is gone. What is on screen stays if the user will not let it go.
  static const Document none;
  const Document& wanted = step() != nullptr ? step()->document(language) : none;
  if (wanted == shown_) return;
  shown_ = wanted;
  if (step() == nullptr) return files_.leave_lesson();
  if (wanted != session_.document()) go_to(lesson_, step_index());
}

}  // namespace permlens
