#include "app/session/course.hpp"

#include "core/base/platform.hpp"
#include "core/views/list.hpp"

namespace permlens {

Course::Course(Session& session, DocumentFiles& files, LectureFiles& lecture)
    : session_(session), files_(files), lecture_(lecture) {
  lecture_.on_change = [this] { follow_slide(); };
}

void Course::load(std::function<void()> then) {
  if (lessons_) return then ? then() : void();
  if (then) once_loaded_ = std::move(then);
  if (session_.jobs.is_busy("lessons")) return;
  const auto start = [this, own_folder = session_.platform.data_folder() / "lessons",
                      known = known_lesson_models(session_)](Progress& progress) -> Task<Delivery> {
    auto loading = load_lesson_models(known, progress);
    const LectureModels models = co_await loading;
    std::vector<Lecture> lessons;
    std::vector<Message> problems;
    for (const Path& folder : std::array{assets_folder() / "lessons", own_folder}) {
      for (const Path& file : lesson_files(folder)) {
        try {
          StoredLecture stored = read_lecture(file, models);
          if (stored.lecture.title.texts.empty())
            stored.lecture.title.texts["en"] = shown(file.stem());
          if (!stored.lecture.slides.empty()) lessons.push_back(std::move(stored.lecture));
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

const Lecture* Course::lesson() const {
  if (session_.lesson() == nullptr) return nullptr;
  if (lesson_ != the_lecture) return &(*lessons_)[lesson_];
  return lecture_->size() > 0 ? &lecture_->contents() : nullptr;
}

const Slide* Course::slide() const {
  return lesson() != nullptr ? &lesson()->slides[slide_index()] : nullptr;
}

const Guide* Course::guide() const {
  if (slide() == nullptr || shows_lecture() || is_presenting_ ||
      &view_of(session_.document().settings) != &view_of(shown_.settings))
    return nullptr;
  return slide()->guide.get();
}

Concealed Course::concealed() const {
  // A step that responds checks the student's answer. It conceals its own only as a slide.
  if (guide() != nullptr) return Concealed::none;
  return slide() != nullptr && !place.is_revealed ? slide()->conceal : Concealed::none;
}

void Course::show(const Document& document, bool is_slide, const std::function<void()>& then) {
  const auto store = [this](const Document& edited, bool amends) {
    // A model that arrives late may edit a slide that has left the screen.
    if (&edited != &session_.history().settled()) return;
    lecture_.store_slide(amends);
    shown_ = slide()->document(lecture_.language);
  };
  files_.show_slide(
      is_slide ? OpenDocument::for_slide(document, store) : OpenDocument::for_lesson(document),
      [this, document, then] {
        shown_ = document;
        then();
      });
}

void Course::go_to(int lesson, int slide, Place start) {
  if (lesson != the_lecture && lesson >= count_of(*lessons_)) return files_.leave_lesson();
  session_.history().commit_preview();
  const Lecture& whole = lesson == the_lecture ? lecture_->contents() : (*lessons_)[lesson];
  if (slide < 0 || slide >= count_of(whole.slides)) return;
  show(whole.slides[slide].document(lecture_.language), lesson == the_lecture && !is_presenting_,
       [this, lesson, slide, start] {
         lesson_ = lesson;
         slide_ = slide;
         place = start;
         if (lesson == the_lecture) lecture_.select(slide);
       });
}

void Course::follow_slide() {
  if (session_.lesson() == nullptr) return;
  if (slide() == nullptr) return files_.leave_lesson();
  const bool is_slide = lesson_ == the_lecture && !is_presenting_;
  if (slide_index() != slide_ || slide()->document(lecture_.language) != shown_ ||
      session_.lesson()->is_slide() != is_slide)
    go_to(lesson_, slide_index(), slide_index() == slide_ ? place : Place());
}

void Course::set_language(const Language& language) {
  if (language == lecture_.language) return;
  session_.history().commit_preview();
  lecture_.language = language;
  follow_slide();
}

void Course::set_presenting(bool is_on, const std::function<void()>& then) {
  if (is_on || !shows_lecture()) {
    is_presenting_ = is_on;
    if (is_on) place = {};
    if (shows_lecture()) follow_slide();
    return then();
  }
  show(slide()->document(lecture_.language), true, [this, then] {
    is_presenting_ = false;
    follow_slide();
    then();
  });
}

}  // namespace permlens
