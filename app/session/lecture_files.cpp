#include "app/session/lecture_files.hpp"

#include "app/session/recent_files.hpp"
#include "core/base/platform.hpp"

namespace permlens {

Path with_lesson_extension(Path file) {
  return has_lesson_extension(file) ? file : file += lesson_extension;
}

LessonModels known_lesson_models(const Session& session) {
  return {session.models.named(std::string(bundled_model)),
          session.models.named(std::string(bundled_chinese_model))};
}

LectureFiles::LectureFiles(Session& session)
    : Saver(session, {"save lecture", tr("Another lecture is open now, so nothing was saved."),
                      with_lesson_extension, lesson_in_the_way}),
      copy_(session, "lecture autosave", lecture_copies) {}

void LectureFiles::change(const OpenLecture::Change& make, const std::string& gesture) {
  session_.attempt([&] { open_->change(make, session_.document(), gesture); });
}

double LectureFiles::update(double time) {
  start_waiting_saves();
  return copy_.keep(open_->has_unsaved_work() ? open_.get() : nullptr, time);
}

void LectureFiles::keep_now() {
  update(0);
  copy_.finish();
}

bool LectureFiles::is_writing() const { return is_saving() || copy_.is_writing(); }

void LectureFiles::start_from(const Lesson& lesson, const Then& then) {
  settle_unsaved([this, lesson, then] {
    open_ = std::make_shared<OpenLecture>(lesson, std::nullopt);
    if (then) then();
  });
}

void LectureFiles::open_file(const Path& file, const Then& then) {
  const auto take = [this, file, then](const StoredLesson& stored) {
    settle_unsaved([this, file, stored, then, before = open_->file()] {
      // Saving would rewrite an author's file in another form, or change the installation.
      std::error_code absent;
      const bool is_copy = stored.is_handwritten || equivalent(absolute(file).parent_path(),
                                                               assets_folder() / "lessons", absent);
      const auto own =
          is_copy ? std::nullopt : std::optional(SavedFile{absolute(file), stored.fingerprint});
      // The answer to the question may have been to save into this very file.
      if (open_->file() != before) return open_file(file, then);
      open_ = std::make_shared<OpenLecture>(stored.lesson, own);
      remember_file(session_, absolute(file));
      session_.tell(stored.warnings.empty() ? tr("Opened {file}", {{"file", name_of_file(file)}})
                                            : lines_of(stored.warnings),
                    !stored.warnings.empty());
      if (then) then();
    });
  };
  session_.jobs.submit(
      "open lecture",
      {tr("Opening {file}", {{"file", name_of_file(file)}}),
       [file, take, known = known_lesson_models(session_)](Progress& progress) -> Task<Delivery> {
         auto loading = load_lesson_models(known, progress);
         const LessonModels models = co_await loading;
         co_return [next = take, stored = read_lesson(file, models)] { next(stored); };
       }});
}

Saver::Draft LectureFiles::draft() {
  const Shared<Lesson> lesson = open_->shared();
  return {[lesson] { return lesson_text(*lesson); },
          [this, lesson, open = open_](const SavedFile& file) {
            open->mark_saved(lesson, file);
            remember_file(session_, file.path);
          }};
}

std::optional<Message> LectureFiles::unsaved_work() {
  if (!open_->has_unsaved_work() || (!open_->file() && open_->size() == 0)) return std::nullopt;
  return tr_plural("Your lecture of {count} slide is not saved.",
                   "Your lecture of {count} slides is not saved.", open_->size());
}

void LectureFiles::close() {
  open_ = std::make_shared<OpenLecture>();
  update(0);
}

bool LectureFiles::restore_abandoned() {
  bool is_restored = false;
  read_abandoned(session_.platform, lecture_copies, [&](const Path& file) {
    if (is_restored) return;  // the next start gets that one
    StoredLesson stored = read_lesson(file, {});
    open_ = std::make_shared<OpenLecture>(std::move(stored.lesson), stored.origin.file, false);
    copy_.take_over(file);
    is_restored = true;
  });
  if (!is_restored) return false;
  copy_.write_now(RecoveryCopy::Contents(*open_));
  session_.tell(tr("Your unsaved lecture is back."));
  return true;
}

}  // namespace permlens
