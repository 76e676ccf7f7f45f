#include "app/session/document_files.hpp"

#include "core/base/limits.hpp"

namespace permlens {
namespace {

constexpr std::size_t most_recent = 6;

Path recent_list(const Platform& platform) { return platform.state_folder() / "recent.txt"; }

std::vector<Path> read_recent(const Platform& platform) {
  std::vector<Path> files;
  try {
    const std::string lines = read_file(recent_list(platform), max_text_bytes);
    for (const auto line : split(lines, '\n')) {
      if (!line.empty() && files.size() < most_recent) files.emplace_back(line);
    }
  } catch (const Error&) {
    return {};
  }
  return files;
}

bool is_same_file(const std::optional<SavedFile>& known, const Path& other) {
  std::error_code absent;
  return known && (known->path == other || equivalent(known->path, other, absent));
}

/// Whether it holds nothing unsaved, and its file has moved on since.
bool is_outdated(const AbandonedCopy& copy) {
  const Origin& origin = copy.stored.origin;
  if (origin.is_unsaved || !origin.file) return false;
  try {
    return document_in_the_way(origin.file->path).value_or(origin.file->fingerprint) !=
           origin.file->fingerprint;
  } catch (const Error&) {
    return false;  // the copy may be all that is left of it
  }
}

Message name_of_file(const Path& file) { return shown(file.filename()); }

}  // namespace

Path with_document_extension(Path file) {
  return file.extension() == document_extension ? file : file += document_extension;
}

DocumentFiles::DocumentFiles(Session& session)
    : session_(session), lesson_copy_(session, "lesson autosave"), own_copy_(session, "autosave") {}

double DocumentFiles::update(double time) {
  while (!next_saves_.empty() && !session_.jobs.is_busy("save")) {
    const Then next = std::move(next_saves_.front());
    next_saves_.pop_front();
    next();
  }
  if (is_closing_) return 1e9;
  const OpenDocument* lesson = session_.lesson();
  return std::min(
      own_copy_.keep(&session_.own(), time),
      lesson_copy_.keep(lesson != nullptr && lesson->has_unsaved_work() ? lesson : nullptr, time));
}

void DocumentFiles::keep_now() {
  update(0);
  own_copy_.finish();
  lesson_copy_.finish();
}

void DocumentFiles::choose_and_open() {
  if (!session_.platform.has_file_dialog()) return ask_to_type_path();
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
             const bool is_kept_copy = path == absolute(last_session_file(session_.platform));
             session_.own_ = std::make_shared<OpenDocument>(
                 stored.document,
                 is_kept_copy ? std::nullopt : std::optional(SavedFile{path, stored.fingerprint}));
             session_.tell(tr("Opened {file}", {{"file", name_of_file(path)}}));
             welcome_file();
           };
         }});
  });
}

void DocumentFiles::save(const Then& then) {
  const std::optional<SavedFile>& file = session_.open()->file();
  file ? save_to(Path(file->path), then) : choose_and_save(then);
}

void DocumentFiles::choose_and_save(const Then& then) {
  // A download needs no dialog for its first name, and has none for another.
  const bool renames_download = !session_.platform.has_disk() && session_.open()->file();
  if (!session_.platform.has_file_dialog() || renames_download) return ask_to_type_path();
  const std::optional<SavedFile>& file = session_.open()->file();
  const Path start = file ? file->path : (session_.lesson_ ? "lesson.permlens" : "figure.permlens");
  session_.choose_path(
      Choose::file_to_save, start, [this, then, asker = session_.open()](const Path& chosen) {
        const Path whole = with_document_extension(chosen);
        if (asker != session_.open())
          fail("Another document is on screen now, so nothing was saved.");
        // The dialog asked about the name as typed, not about the one with the extension.
        if (whole != chosen && exists(whole))
          fail("{file} exists. To replace it, pick it in the dialog.", {{"file", shown(whole)}});
        save_to(whole, then);
      });
}

void DocumentFiles::save_to(const Path& file, const Then& then) {
  if (session_.lesson_ && is_same_file(session_.own().file(), file)) {
    return session_.tell(
        tr("{file} is your own document, which comes back after the lesson. Choose another name.",
           {{"file", name_of_file(file)}}),
        true);
  }
  if (session_.jobs.is_busy("save")) {
    next_saves_.emplace_back([this, file, then, asker = session_.open()] {
      if (asker != session_.open())
        fail("Another document is on screen now, so nothing was saved.");
      save_to(file, then);
    });
    return;
  }
  const std::optional<SavedFile>& own = session_.open()->file();
  write(absolute(file), is_same_file(own, file) ? std::optional(own->fingerprint) : std::nullopt,
        then);
}

void DocumentFiles::write(const Path& file, std::optional<Fingerprint> expected, const Then& then) {
  session_.history().commit_preview();
  const Delivery ask_about_conflict = [this, file, then, asker = session_.open()] {
    if (asker != session_.open())
      fail("{file} was changed elsewhere, so it was not saved.", {{"file", name_of_file(file)}});
    session_.question = {
        tr("{file} was changed by another window or program after it was opened here.",
           {{"file", name_of_file(file)}}),
        {{"save as", tr("Save under another name…"), [this, then] { choose_and_save(then); }},
         {"replace", tr("Replace it"),
          [this, file, then, asker] {
            if (asker == session_.open()) write(file, std::nullopt, then);
          }},
         {"cancel", tr("Cancel")}}};
  };
  const auto finish = [this, file, then, owner = session_.open(),
                       saved = session_.document()](Fingerprint fingerprint) {
    owner->mark_saved(saved, {file, fingerprint});
    session_.tell(session_.platform.written_text(file));
    remember(file);
    if (then && owner == session_.open()) settle_unsaved(then);
  };
  session_.jobs.submit(
      "save", {{},
               [&platform = session_.platform, file, expected, ask_about_conflict, finish,
                document = session_.document()](Progress& /*progress*/) -> Task<Delivery> {
                 const std::optional<Fingerprint> there = document_in_the_way(file);
                 if (expected && there && there != expected) co_return ask_about_conflict;
                 const std::string text = document_text(document);
                 platform.write_file(file, text);
                 co_return
                     [done = finish, fingerprint = fingerprint_of(text)] { done(fingerprint); };
               }});
}

void DocumentFiles::settle_unsaved(const Then& then) {
  session_.history().commit_preview();
  if (!session_.open()->has_unsaved_work()) return then();
  const std::optional<SavedFile>& file = session_.open()->file();
  // An answer holds only for the document that was asked about.
  const auto about_it = [this, then, asked = session_.open()](const Then& act) {
    return [this, then, asked, act] { asked == session_.open() ? act() : settle_unsaved(then); };
  };
  session_.question = {
      file ? tr("{file} has changes that are not saved.", {{"file", name_of_file(file->path)}})
           : (session_.lesson_ ? tr("What you typed during the lesson is not saved.")
                               : tr("What you typed or pasted is not saved in a document.")),
      {{"save", file ? tr("Save") : tr("Save…"), about_it([this, then] { save(then); })},
       {"discard", tr("Don’t save"), about_it(then)},
       {"cancel", tr("Cancel")}}};
}

void DocumentFiles::show_lesson_step(const Document& step, const Then& then) {
  const Then show = [this, step, then] {
    session_.own_->history.commit_preview();
    session_.lesson_ = std::make_shared<OpenDocument>(OpenDocument::for_lesson(step));
    then();
  };
  session_.lesson_ ? settle_unsaved(show) : show();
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
  is_closing_ = true;
}

bool DocumentFiles::is_writing() const {
  return !next_saves_.empty() || own_copy_.is_writing() || lesson_copy_.is_writing() ||
         session_.jobs.is_busy("save") || session_.jobs.is_busy("recent");
}

void DocumentFiles::recover(const AbandonedCopy& copy) {
  retire(copy, session_.platform);
  session_.own_ = std::make_shared<OpenDocument>(OpenDocument::recovered(copy.stored));
  own_copy_.write_now(RecoveryCopy::Contents(session_.own()));
}

bool DocumentFiles::restore_abandoned() {
  std::vector<AbandonedCopy> copies = abandoned_copies(session_.platform);
  std::erase_if(copies, is_outdated);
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
  session_.question = {
      file ? tr("permlens did not close properly, and has kept unsaved changes to {file}.",
                {{"file", name_of_file(file->path)}})
           : tr("permlens has kept other unsaved changes too, with the text “{text}”.",
                {{"text", excerpt(copy.stored.document.sentence->input.text)}}),
      {{"recover", tr("Recover them"),
        [this, copy] { leave_all([this, copy] { recover(copy); }); }},
       {"discard", tr("Discard them"), [this, copy] { retire(copy, session_.platform); }},
       {"cancel", tr("Decide later")}}};
}

void DocumentFiles::welcome_file() {
  if (!session_.own().file()) return;
  const Path file = session_.own().file()->path;
  remember(file);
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

std::vector<Path> DocumentFiles::recent() const {
  return session_.platform.has_disk() ? read_recent(session_.platform) : std::vector<Path>();
}

void DocumentFiles::remember(const Path& file) {
  const auto start = [&platform = session_.platform,
                      file](Progress& /*progress*/) -> Task<Delivery> {
    std::string lines = file.string() + "\n";
    for (const Path& other : read_recent(platform))
      lines += other != file ? other.string() + "\n" : "";
    create_directories(platform.state_folder());
    platform.write_file(recent_list(platform), lines);
    co_return nullptr;
  };
  session_.jobs.submit("recent",
                       {{}, start, [](const Message& /*cause*/) {}});  // only a convenience
}

}  // namespace permlens
