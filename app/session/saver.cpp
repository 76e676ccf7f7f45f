#include "app/session/saver.hpp"

namespace permlens {

bool is_same_file(const std::optional<SavedFile>& known, const Path& other) {
  std::error_code absent;
  return known && (known->path == absolute(other) || equivalent(known->path, other, absent));
}

Message name_of_file(const Path& file) { return shown(file.filename()); }

void Saver::start_waiting_saves() {
  while (!waiting_.empty() && !session_.jobs.is_busy(kind_.lane)) {
    const Then next = std::move(waiting_.front());
    waiting_.pop_front();
    next();
  }
}

bool Saver::is_saving() const { return !waiting_.empty() || session_.jobs.is_busy(kind_.lane); }

void Saver::save(const Then& then) {
  const std::optional<SavedFile> file = own_file();
  file ? save_to(file->path, then) : choose_and_save(then);
}

void Saver::choose_and_save(const Then& then) {
  const std::optional<SavedFile>& file = own_file();
  if (!session_.platform.has_disk() && file) return ask_to_type_name();
  session_.choose_path(
      Choose::file_to_save, file ? file->path : first_name(),
      [this, then, asker = owner()](const Path& chosen) {
        const Path whole = kind_.with_extension(chosen);
        if (asker != owner()) fail_with(kind_.is_gone);
        // The dialog asked about the name as typed, not about the one with the extension.
        if (whole != chosen && exists(whole))
          fail("{file} exists. To replace it, pick it in the dialog.", {{"file", shown(whole)}});
        save_to(whole, then);
      });
}

void Saver::save_to(const Path& file, const Then& then) {
  if (const Message cause = why_not_to(file); !cause.empty()) return session_.tell(cause, true);
  if (session_.jobs.is_busy(kind_.lane)) {
    waiting_.emplace_back([this, file, then, asker = owner()] {
      if (asker != owner()) fail_with(kind_.is_gone);
      save_to(file, then);
    });
    return;
  }
  const std::optional<SavedFile>& own = own_file();
  write(absolute(file), is_same_file(own, file) ? std::optional(own->fingerprint) : std::nullopt,
        then);
}

void Saver::write(const Path& file, std::optional<Fingerprint> expected, const Then& then) {
  const Draft now = draft();
  const Delivery ask_about_conflict = [this, file, then, asker = owner()] {
    if (asker != owner())
      fail("{file} was changed elsewhere, so it was not saved.", {{"file", name_of_file(file)}});
    session_.ask(
        {tr("{file} was changed by another window or program after it was opened here.",
            {{"file", name_of_file(file)}}),
         {{"save as", tr("Save under another name…"), [this, then] { choose_and_save(then); }},
          {"replace", tr("Replace it"),
           [this, file, then, asker] {
             if (asker == owner()) write(file, std::nullopt, then);
           }},
          {"cancel", tr("Cancel")}}});
  };
  const auto finish = [this, file, then, now, asker = owner()](Fingerprint fingerprint) {
    now.mark_saved({file, fingerprint});
    session_.tell(session_.platform.written_text(file));
    if (then && asker == owner()) settle_unsaved(then);
  };
  session_.jobs.submit(
      kind_.lane, {{},
                   [&platform = session_.platform, in_the_way = kind_.in_the_way, file, expected,
                    ask_about_conflict, finish, now](Progress& /*progress*/) -> Task<Delivery> {
                     const std::optional<Fingerprint> there = in_the_way(file);
                     if (expected && there && there != expected) co_return ask_about_conflict;
                     const std::string text = now.text();
                     platform.write_file(file, text);
                     co_return
                         [done = finish, fingerprint = fingerprint_of(text)] { done(fingerprint); };
                   }});
}

void Saver::settle_unsaved(const Then& then) {
  const std::optional<Message> work = unsaved_work();
  if (!work) return then();
  const std::optional<SavedFile>& file = own_file();
  // An answer holds only for what was asked about.
  const auto about_it = [this, then, asked = owner()](const Then& act) {
    return [this, then, asked, act] { asked == owner() ? act() : settle_unsaved(then); };
  };
  session_.ask(
      {file ? tr("{file} has changes that are not saved.", {{"file", name_of_file(file->path)}})
            : *work,
       {{"save", file ? tr("Save") : tr("Save…"), about_it([this, then] { save(then); })},
        {"discard", tr("Don’t save"), about_it(then)},
        {"cancel", tr("Cancel")}}});
}

}  // namespace permlens
