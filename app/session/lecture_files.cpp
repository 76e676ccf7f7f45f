#include "app/session/lecture_files.hpp"

#include "app/session/kept_work.hpp"
#include "app/session/recent_files.hpp"
#include "core/base/platform.hpp"

namespace permlens {

Path with_lecture_extension(Path file) {
  return has_lecture_extension(file) ? file : file += lesson_extension;
}

LectureModels known_lesson_models(const Session& session) {
  LectureModels known;
  for (const std::string_view name : bundled_models) {
    if (const LanguageModel& model = session.models.named(std::string(name)); model.network)
      known.push_back(model);
  }
  return known;
}

LectureFiles::LectureFiles(Session& session)
    : Saver(session, {"save lecture", tr("Another lecture is open now, so nothing was saved."),
                      with_lecture_extension, lesson_in_the_way}),
      copy_(session, "lecture autosave", lecture_copies) {}

void LectureFiles::act(const Then& on_lecture) {
  // What is still being typed belongs to the slide that is selected now.
  session_.history().commit_preview();
  session_.attempt(on_lecture);
  on_change();
}

void LectureFiles::change(const OpenLecture::Change& make, const std::string& gesture) {
  act([&] { open_->change(make, session_.document(), gesture); });
}

void LectureFiles::select(int index) {
  act([&] { open_->select(index); });
}
void LectureFiles::undo() {
  act([&] { open_->undo(); });
}
void LectureFiles::redo() {
  act([&] { open_->redo(); });
}

void LectureFiles::store_slide(bool amends) {
  if (session_.open()->has_lost_its_plan()) open_->part_from_file();
  open_->change_slide(session_.history().settled(), language, amends);
}

double LectureFiles::update(double time) {
  start_waiting_saves();
  if (session_.open()->is_slide() && session_.open()->has_unsaved_work()) {
    // The copy also gets the words that are still in the field.
    Lecture typed = open_->contents();
    put_on_slide(typed.slides.at(open_->selected()), session_.document(), language);
    return copy_.keep_contents(RecoveryCopy::Contents(OpenLecture(typed, open_->file(), false)),
                               open_, time);
  }
  const bool holds_work = open_->size() > 0 || (open_->file() && open_->has_unsaved_work());
  return copy_.keep(holds_work ? open_ : nullptr, time);
}

void LectureFiles::keep_now() {
  update(0);
  copy_.finish();
}

bool LectureFiles::is_writing() const { return is_saving() || copy_.is_writing(); }

void LectureFiles::start_from(const Lecture& contents, const Then& then) {
  settle_unsaved([this, contents, then] {
    act([&] { open_ = std::make_shared<OpenLecture>(contents, std::nullopt); });
    if (then) then();
  });
}

void LectureFiles::open_file(const Path& file, const Then& then) {
  const auto take = [this, file, then](const StoredLecture& stored) {
    settle_unsaved([this, file, stored, then, before = open_->file()] {
      // Saving would rewrite an author's file in another form, or change the installation.
      std::error_code absent;
      const std::optional<KeptWork> kept = kept_work_at(session_.platform, file);
      const bool is_copy =
          stored.is_handwritten || kept ||
          equivalent(absolute(file).parent_path(), assets_folder() / "lessons", absent);
      const auto own =
          is_copy ? std::nullopt : std::optional(SavedFile{absolute(file), stored.fingerprint});
      // The answer to the question may have been to save into this very file.
      if (open_->file() != before) return open_file(file, then);
      const bool is_saved = !kept || !kept->is_precious;
      act([&] { open_ = std::make_shared<OpenLecture>(stored.lecture, own, is_saved); });
      if (!kept) remember_file(session_, absolute(file));
      const Message news =
          kept ? tr("Opened the kept copy") : tr("Opened {file}", {{"file", name_of_file(file)}});
      session_.tell(stored.warnings.empty() ? news : lines_of(stored.warnings),
                    !stored.warnings.empty());
      if (then) then();
    });
  };
  session_.jobs.submit(
      "open lecture",
      {tr("Opening {file}", {{"file", name_of_file(file)}}),
       [file, take, known = known_lesson_models(session_)](Progress& progress) -> Task<Delivery> {
         auto loading = load_lesson_models(known, progress);
         const LectureModels models = co_await loading;
         co_return [next = take, stored = read_lecture(file, models)] { next(stored); };
       }});
}

Saver::Draft LectureFiles::draft() {
  session_.history().commit_preview();
  const Shared<Lecture> contents = open_->shared();
  return {[contents] { return lecture_text(*contents); },
          [this, contents, open = open_](const SavedFile& file) {
            open->mark_saved(contents, file);
            remember_file(session_, file.path);
          }};
}

std::optional<Message> LectureFiles::unsaved_work() {
  session_.history().commit_preview();
  if (!open_->has_unsaved_work() || (!open_->file() && open_->size() == 0)) return std::nullopt;
  return tr_plural("Your lecture of {count} slide is not saved.",
                   "Your lecture of {count} slides is not saved.", open_->size());
}

void LectureFiles::close() {
  update(0);
  open_ = std::make_shared<OpenLecture>();
  update(0);
}

bool LectureFiles::restore_abandoned() {
  std::vector<std::pair<Path, StoredLecture>> copies;
  read_abandoned(session_.platform, lecture_copies,
                 [&](const Path& file) { copies.emplace_back(file, read_lecture(file, {})); });
  std::stable_partition(copies.begin(), copies.end(),
                        [](const auto& copy) { return copy.second.origin.is_unsaved; });
  bool is_restored = false;
  for (const auto& [file, stored] : copies) {
    if (!is_restored && !is_outdated(stored.origin, lesson_in_the_way)) {
      open_ = std::make_shared<OpenLecture>(stored.lecture, stored.origin.file,
                                            !stored.origin.is_unsaved);
      copy_.take_over(file);
      is_restored = true;
    } else if (!stored.origin.is_unsaved) {  // The next start gets another unsaved one.
      session_.platform.remove_file(file);
    }
  }
  if (!is_restored) return false;
  copy_.write_now(open_);
  session_.tell(open_->has_unsaved_work() ? tr("Your unsaved lecture is back.")
                                          : tr("Your lecture is back."));
  return true;
}

}  // namespace permlens
