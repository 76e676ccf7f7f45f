#include "app/session/open_lecture.hpp"

#include "core/base/limits.hpp"

namespace permlens {

void put_on_slide(Slide& slide, Document on_screen, const Language& language) {
  // How a figure is exported is no part of the slide, but words that were typed for it stay.
  for (const AnySetting* setting : setting::of_export) {
    if (!setting->is_typed)
      on_screen.settings.set_value(*setting, slide.document(language).settings.value_of(*setting));
  }
  if (on_screen == slide.document(language)) return;
  // Where each language has its own sentence, the others keep theirs.
  slide.documents[slide.documents.size() > 1 ? language.tag() : "en"] = std::move(on_screen);
}

OpenLecture::OpenLecture(Lecture contents, std::optional<SavedFile> file, bool is_saved)
    : now_{{std::make_shared<const Lecture>(std::move(contents))}}, file_(std::move(file)) {
  if (!is_saved) saved_.reset();
}

void OpenLecture::select(int index) {
  now_.selected = std::clamp(index, 0, std::max(0, size() - 1));
  gesture_.clear();
}

void OpenLecture::change(const Change& make, const Document& on_screen,
                         const std::string& gesture) {
  Lecture next = contents();
  int selected = now_.selected;
  make(next, selected);
  if (count_of(next.slides) > Lecture::most_slides)
    fail("A lecture has up to {most} slides.", {{"most", Lecture::most_slides}});
  if (next == contents()) return;
  if (gesture.empty() || gesture != gesture_) past_.push_back({now_, on_screen});
  if (std::ssize(past_) > undo_depth) past_.pop_front();
  future_.clear();
  now_.contents = std::make_shared<const Lecture>(std::move(next));
  select(selected);
  gesture_ = gesture;
}

void OpenLecture::change_slide(const Document& on_screen, const Language& language, bool amends) {
  const Change put = [&](Lecture& contents, int selected) {
    put_on_slide(contents.slides.at(selected), on_screen, language);
  };
  if (amends) {
    Lecture amended = contents();
    put_on_slide(amended.slides.at(selected()), on_screen, language);
    now_.contents = std::make_shared<const Lecture>(std::move(amended));
    return;
  }
  if (!on_screen.same_but_for_settings(contents().slides.at(selected()).document(language)))
    return change(put, on_screen);
  // Zooming and selecting come in many small changes, which are undone together. Someone who has
  // gone back to look around can still redo.
  std::deque<Entry> redoable = std::move(future_);
  change(put, on_screen, "view");
  future_ = std::move(redoable);
}

bool OpenLecture::is_next(bool undoes, const Document& on_screen) const {
  const std::deque<Entry>& entries = undoes ? past_ : future_;
  return !entries.empty() && entries.back().on_screen.same_but_for_settings(on_screen);
}

void OpenLecture::travel(std::deque<Entry>& from, std::deque<Entry>& to) {
  if (from.empty()) return;
  to.push_back({now_, from.back().on_screen});
  now_ = from.back().state;
  from.pop_back();
  gesture_.clear();
}

void OpenLecture::mark_saved(Shared<Lecture> contents, SavedFile file) {
  saved_ = std::move(contents);
  file_ = std::move(file);
}

}  // namespace permlens
