#pragma once

#include <deque>

#include "core/setup/lecture_file.hpp"

namespace permlens {

/// The lecture that is being made, with its undo, its file and what of it is unsaved.
class OpenLecture {
 public:
  struct State {
    Shared<Lecture> contents{std::make_shared<const Lecture>()};
    int selected = 0;
  };
  using Change = std::function<void(Lecture&, int& selected)>;

  OpenLecture() = default;
  /// Unless it `is_saved`, all of it counts as unsaved.
  OpenLecture(Lecture contents, std::optional<SavedFile> file, bool is_saved = true);

  [[nodiscard]] const Shared<Lecture>& shared() const { return now_.contents; }
  [[nodiscard]] const Lecture& contents() const { return *now_.contents; }
  [[nodiscard]] int size() const { return count_of(contents().slides); }
  [[nodiscard]] int selected() const { return now_.selected; }
  void select(int index);

  /// One undo step, together with the changes before it of the same `gesture`, if that is named.
  /// `on_screen` tells later whether the document has changed since.
  void change(const Change& make, const Document& on_screen, const std::string& gesture = "");
  /// For an edit of the selected slide on screen, in the window's language. One that `amends` is
  /// undone
  /// with the step before it.
  void change_slide(const Document& on_screen, const Language& language, bool amends);
  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }
  /// Whether the next step to undo, or to redo, is the lecture's and not the document's.
  [[nodiscard]] bool is_next(bool undoes, const Document& on_screen) const;
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }

  [[nodiscard]] const std::optional<SavedFile>& file() const { return file_; }
  [[nodiscard]] bool has_unsaved_work() const { return saved_ != now_.contents; }
  void mark_saved(Shared<Lecture> contents, SavedFile file);
  /// The file keeps what the lecture has lost, and saving asks for a name.
  void part_from_file() { file_.reset(); }

 private:
  struct Entry {
    State state;
    Document on_screen;
  };
  void travel(std::deque<Entry>& from, std::deque<Entry>& to);

  State now_;
  Shared<Lecture> saved_ = now_.contents;
  std::optional<SavedFile> file_;
  std::deque<Entry> past_;
  std::deque<Entry> future_;
  std::string gesture_;
};

/// What `change_slide` does to a slide.
void put_on_slide(Slide& slide, Document on_screen, const Language& language);

}  // namespace permlens
