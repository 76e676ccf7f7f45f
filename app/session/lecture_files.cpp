#include "app/session/lecture_files.hpp"

#include "core/base/platform.hpp"

namespace permlens {
namespace {

constexpr const char* lecture_lane = "save lecture";

}  // namespace

LessonModels known_lesson_models(const Session& session) {
  return {session.models.named(std::string(bundled_model)),
          session.models.named(std::string(bundled_chinese_model))};
}

void LectureFiles::change(const OpenLecture::Change& make, const std::string& gesture) {
  session_.attempt([&] { open_->change(make, session_.document(), gesture); });
}

double LectureFiles::update(double time) {
  if (next_save_ && !session_.jobs.is_busy(lecture_lane)) std::exchange(next_save_, nullptr)();
  return copy_.keep(open_->has_unsaved_work() ? open_.get() : nullptr, time);
}

void LectureFiles::keep_now() {
  update(0);
  copy_.finish();
}

bool LectureFiles::is_writing() const {
  return next_save_ || copy_.is_writing() || session_.jobs.is_busy(lecture_lane);
}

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
      session_.tell(stored.warnings.empty()
                        ? tr("Opened {file}", {{"file", shown(file.filename())}})
                        : lines_of(stored.warnings),
                    !stored.warnings.empty());
      if (then) then();
    });
  };
  session_.jobs.submit(
      "open lecture",
      {tr("Opening {file}", {{"file", shown(file.filename())}}),
       [file, take, known = known_lesson_models(session_)](Progress& progress) -> Task<Delivery> {
         auto loading = load_lesson_models(known, progress);
         const LessonModels models = co_await loading;
         co_return [next = take, stored = read_lesson(file, models)] { next(stored); };
       }});
}

void LectureFiles::save(const Then& then) {
  const std::optional<SavedFile>& file = open_->file();
  file ? save_to(Path(file->path), then) : choose_and_save(then);
}

void LectureFiles::choose_and_save(const Then& then) {
  // A download needs no dialog for its first name, and has none for another.
  if (!session_.platform.has_file_dialog() || (!session_.platform.has_disk() && open_->file()))
    return ask_to_type_path();
  session_.choose_path(
      Choose::file_to_save, open_->file() ? open_->file()->path : "lecture.json",
      [this, then, asker = open_](Path file) {
        if (asker != open_) fail("Another lecture is open now, so nothing was saved.");
        // The dialog asked about the name as typed, not about the one with the extension.
        if (!has_lesson_extension(file) && exists(file += lesson_extension))
          fail("{file} exists. To replace it, pick it in the dialog.", {{"file", shown(file)}});
        save_to(file, then);
      });
}

void LectureFiles::save_to(const Path& file, const Then& then) {
  if (session_.jobs.is_busy(lecture_lane)) {
    next_save_ = [this, file, then, asker = open_] {
      if (asker != open_) fail("Another lecture is open now, so nothing was saved.");
      save_to(file, then);
    };
    return;
  }
  const std::optional<SavedFile>& own = open_->file();
  std::error_code absent;
  const bool is_own = own && (own->path == absolute(file) || equivalent(own->path, file, absent));
  write(absolute(file), is_own ? std::optional(own->fingerprint) : std::nullopt, then);
}

void LectureFiles::write(const Path& file, std::optional<Fingerprint> expected, const Then& then) {
  const Delivery ask_about_conflict = [this, file, then, asker = open_] {
    const Message name = shown(file.filename());
    if (asker != open_)
      fail("{file} was changed elsewhere, so it was not saved.", {{"file", name}});
    session_.question = {
        tr("{file} was changed by another window or program after it was opened here.",
           {{"file", name}}),
        {{"save as", tr("Save under another name…"), [this, then] { choose_and_save(then); }},
         {"replace", tr("Replace it"),
          [this, file, then, asker] {
            if (asker == open_) write(file, std::nullopt, then);
          }},
         {"cancel", tr("Cancel")}}};
  };
  const auto finish = [this, file, then, owner = open_,
                       saved = open_->shared()](Fingerprint fingerprint) {
    owner->mark_saved(saved, {file, fingerprint});
    session_.tell(session_.platform.written_text(file));
    if (then && owner == open_) settle_unsaved(then);
  };
  session_.jobs.submit(lecture_lane,
                       {{},
                        [&platform = session_.platform, file, expected, ask_about_conflict, finish,
                         lesson = open_->shared()](Progress& /*progress*/) -> Task<Delivery> {
                          const std::optional<Fingerprint> there = lesson_in_the_way(file);
                          if (expected && there && there != expected) co_return ask_about_conflict;
                          const std::string text = lesson_text(*lesson);
                          platform.write_file(file, text);
                          co_return [done = finish, fingerprint = fingerprint_of(text)] {
                            done(fingerprint);
                          };
                        }});
}

void LectureFiles::settle_unsaved(const Then& then) {
  const std::optional<SavedFile>& file = open_->file();
  if (!open_->has_unsaved_work() || (!file && open_->size() == 0)) return then();
  // An answer holds only for the lecture that was asked about.
  const auto about_it = [this, then, asked = open_](const Then& act) {
    return [this, then, asked, act] { asked == open_ ? act() : settle_unsaved(then); };
  };
  session_.question = {
      file ? tr("{file} has changes that are not saved.", {{"file", shown(file->path.filename())}})
           : tr_plural("Your lecture of {count} slide is not saved.",
                       "Your lecture of {count} slides is not saved.", open_->size()),
      {{"save", file ? tr("Save") : tr("Save…"), about_it([this, then] { save(then); })},
       {"discard", tr("Don’t save"), about_it(then)},
       {"cancel", tr("Cancel")}}};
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
