#include "app/session/document_files.hpp"

#include "app/session/recent_files.hpp"
#include "core/base/limits.hpp"

namespace permlens {

namespace {

/// A copy is written at every change, so one with many given weights is made only for unsaved work:
/// the weights themselves are still where they came from. A browser keeps only about 5 MB, and has
/// no room for it.
bool is_worth_a_copy(const OpenDocument& open, const Platform& platform) {
  const auto& attention = open.history.current().sentence->input.attention;
  return !attention || attention->weight_count() <= 200'000 ||
         (platform.has_disk() && open.has_unsaved_work());
}

}  // namespace

Path with_document_extension(Path file) {
  return file.extension() == document_extension ? file : file += document_extension;
}

DocumentFiles::DocumentFiles(Session& session, const LectureFiles& lecture)
    : Saver(session, {"save", tr("Another document is on screen now, so nothing was saved."),
                      with_document_extension, document_in_the_way}),
      lecture_(lecture),
      lesson_copy_(session, "lesson autosave"),
      own_copy_(session, "autosave") {}

double DocumentFiles::update(double time) {
  start_waiting_saves();
  if (is_closing_) return never_due;
  const std::shared_ptr<OpenDocument>& lesson = session_.lesson_;
  const bool holds_work =
      lesson && !lesson->is_slide() && (lesson->has_unsaved_work() || lesson->file());
  const bool copies_own = is_worth_a_copy(session_.own(), session_.platform);
  return std::min(own_copy_.keep(copies_own ? session_.own_ : nullptr, time),
                  lesson_copy_.keep(holds_work ? lesson : nullptr, time));
}

void DocumentFiles::keep_now() {
  update(0);
  own_copy_.finish();
  lesson_copy_.finish();
}

void DocumentFiles::choose_and_open() {
  const std::optional<SavedFile>& file = session_.own().file();
  session_.choose_path(Choose::file_to_open, file ? file->path : "./",
                       [this](const Path& chosen) { open(chosen); });
}

void DocumentFiles::open(const Path& file) {
  if (open_lecture && is_lecture_file(file)) return open_lecture(file);
  leave_all([this, file] {
    session_.jobs.submit(
        "open",
        {tr("Opening {file}", {{"file", name_of_file(file)}}),
         [this, file, let_go = session_.document()](Progress& /*progress*/) -> Task<Delivery> {
           co_return [this, path = absolute(file), before = let_go, stored = read_document(file)] {
             if (!session_.document().same_but_for_settings(before) || session_.lesson_)
               return open(path);  // edited meanwhile
             const std::optional<KeptWork> kept = kept_work_at(session_.platform, path);
             session_.own_ = std::make_shared<OpenDocument>(
                 kept ? OpenDocument::recovered({stored.document, {{}, kept->is_precious}})
                      : OpenDocument(stored.document, SavedFile{path, stored.fingerprint}));
             session_.tell(kept ? tr("Opened the kept copy")
                                : tr("Opened {file}", {{"file", name_of_file(path)}}));
             welcome_file();
           };
         }});
  });
}

Path DocumentFiles::first_name() const {
  return session_.lesson_ ? "lesson.permlens" : "figure.permlens";
}

Message DocumentFiles::why_not_to(const Path& file) const {
  if (!session_.lesson_ || !is_same_file(session_.own().file(), file)) return {};
  return tr("{file} is your own document, which comes back after the lesson. Choose another name.",
            {{"file", name_of_file(file)}});
}

Saver::Draft DocumentFiles::draft() {
  session_.history().commit_preview();
  const Document document = session_.document();
  return {[document] { return document_text(document); },
          [this, document, open = session_.open()](const SavedFile& file) {
            open->mark_saved(document, file);
            remember_file(session_, file.path);
          }};
}

bool DocumentFiles::is_at_risk(const OpenDocument& open) const {
  if (!open.has_unsaved_work()) return false;
  // While a slide holds the work, it is the lecture that has to be saved.
  for (const Slide& slide : lecture_->contents().slides) {
    for (const auto& [tag, stored] : slide.documents) {
      if (!open.file() && !open.has_work_beyond(stored)) return false;
    }
  }
  return true;
}

std::optional<Message> DocumentFiles::unsaved_work() {
  session_.history().commit_preview();
  if (!is_at_risk(*session_.open())) return std::nullopt;
  return session_.lesson_ ? tr("What you typed during the lesson is not saved.")
                          : tr("What you typed or pasted is not saved in a document.");
}

void DocumentFiles::show_slide(const OpenDocument& slide, const Then& then) {
  const Then show = [this, slide, then] {
    session_.own_->history.commit_preview();
    session_.lesson_ = std::make_shared<OpenDocument>(slide);
    then();
  };
  session_.history().commit_preview();
  // A task may have the student type just what the next slide goes on with.
  const bool loses_nothing =
      !session_.lesson_ ||
      (!session_.lesson_->file() && !session_.lesson_->has_pasted_mask &&
       session_.document().sentence->input == slide.history.current().sentence->input);
  loses_nothing ? show() : settle_unsaved(show);
}

void DocumentFiles::leave_lesson(const Then& then) {
  const Then leave = [this, then] {
    session_.lesson_ = nullptr;
    if (then) then();
  };
  session_.lesson_ ? settle_unsaved(leave) : leave();
}

void DocumentFiles::leave_all(const Then& then) {
  leave_lesson([this, then] { settle_unsaved(then); });
}

void DocumentFiles::close() {
  update(0);
  own_copy_.close();
  lesson_copy_.close();
  is_closing_ = true;
}

bool DocumentFiles::is_writing() const {
  return is_saving() || own_copy_.is_writing() || lesson_copy_.is_writing() ||
         session_.jobs.is_busy(recent_files_lane);
}

std::vector<KeptWork> DocumentFiles::earlier_work() const {
  std::vector<KeptWork> all = kept_work(session_.platform);
  const std::array open_ids{own_copy_.id(), lesson_copy_.id(), lecture_.copy_id()};
  std::erase_if(all, [&](const KeptWork& each) {
    return !each.id.empty() && std::ranges::count(open_ids, each.id) > 0;
  });
  return all;
}

void DocumentFiles::recover(const AbandonedCopy& copy) {
  retire(copy, session_.platform);
  session_.own_ = std::make_shared<OpenDocument>(OpenDocument::recovered(copy.stored));
  own_copy_.write_now(session_.own_);
}

bool DocumentFiles::restore_abandoned() {
  std::vector<AbandonedCopy> copies = abandoned_copies(session_.platform);
  std::erase_if(copies, [](const AbandonedCopy& copy) {
    return is_outdated(copy.stored.origin, document_in_the_way);
  });
  std::stable_partition(copies.begin(), copies.end(),
                        [](const AbandonedCopy& copy) { return copy.stored.origin.is_unsaved; });
  if (copies.empty()) return false;
  recover(copies[0]);
  const Origin& origin = copies[0].stored.origin;
  session_.tell(
      origin.file && origin.is_unsaved
          ? tr("permlens did not close properly. Your unsaved changes to {file} are back.",
               {{"file", name_of_file(origin.file->path)}})
          : tr("permlens did not close properly, so your last state is back."));
  if (copies.size() > 1 && copies[1].stored.origin.is_unsaved) offer_recovery(copies[1]);
  return true;
}

void DocumentFiles::offer_recovery(const AbandonedCopy& copy) {
  const std::optional<SavedFile>& file = copy.stored.origin.file;
  session_.ask({file
                    ? tr("permlens did not close properly, and has kept unsaved changes to {file}.",
                         {{"file", name_of_file(file->path)}})
                    : tr("permlens has kept other unsaved changes too, with the text “{text}”.",
                         {{"text", excerpt(copy.stored.document.sentence->input.text)}}),
                {{"recover", tr("Recover them"),
                  [this, copy] { leave_all([this, copy] { recover(copy); }); }},
                 {"discard", tr("Discard them"), [this, copy] { retire(copy, session_.platform); }},
                 {"cancel", tr("Decide later")}}});
}

void DocumentFiles::welcome_file() {
  if (!session_.own().file()) return;
  const Path file = session_.own().file()->path;
  remember_file(session_, file);
  session_.jobs.submit(
      "look for copies",
      {{}, [this, &platform = session_.platform, file](Progress& /*progress*/) -> Task<Delivery> {
         for (const AbandonedCopy& copy : abandoned_copies(platform)) {
           if (copy.stored.origin.is_unsaved && is_same_file(copy.stored.origin.file, file))
             co_return [this, copy] { offer_recovery(copy); };
         }
         co_return nullptr;
       }});
}

}  // namespace permlens
