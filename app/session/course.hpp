#pragma once

#include "app/session/document_files.hpp"
#include "core/setup/guide.hpp"

namespace permlens {

/// The lessons there are, and the place in the one that is on screen, which may be the lecture.
///
/// A lesson's slide is on screen as a copy, and so is any slide while it is presented. Otherwise
/// the slide on screen is the lecture's selected slide itself: each edit goes into the lecture at
/// once, and each change to the lecture comes on screen at once.
class Course {
 public:
  /// In place of a lesson's index.
  static constexpr int the_lecture = -1;
  /// For a stop or a page whose number is not known yet.
  static constexpr int last = INT_MAX;

  /// A place within a slide.
  struct Place {
    int stop = 0;  // It counts the slide's own steps or stages.
    int page = 0;
    bool is_revealed = false;
  };

  Course(Session& session, DocumentFiles& files, LectureFiles& lecture);

  Place place;

  /// Unset until they are loaded. `then` follows once they are.
  [[nodiscard]] const std::optional<std::vector<Lecture>>& lessons() const { return lessons_; }
  void load(std::function<void()> then = nullptr);

  /// A slide may have another sentence in another language.
  void set_language(const Language& language);
  [[nodiscard]] bool is_presenting() const { return is_presenting_; }
  /// To stop, it asks first if something typed would be lost. `then` follows once it is done.
  void set_presenting(bool is_on, const std::function<void()>& then);
  /// Asks first if something typed would be lost.
  void go_to(int lesson, int slide, Place start);
  void go_to(int lesson, int slide) { go_to(lesson, slide, Place()); }

  /// Null outside a lesson, as is `slide`.
  [[nodiscard]] const Lecture* lesson() const;
  [[nodiscard]] const Slide* slide() const;
  [[nodiscard]] int lesson_index() const { return lesson_; }
  [[nodiscard]] int slide_index() const {
    return lesson_ == the_lecture ? lecture_->selected() : slide_;
  }
  [[nodiscard]] bool shows_lecture() const { return lesson_ == the_lecture && slide() != nullptr; }
  /// It is null unless a lesson's step has one, and its own view is on screen.
  [[nodiscard]] const Guide* guide() const;
  /// What the window keeps back, outside presenting.
  [[nodiscard]] Concealed concealed() const;

 private:
  void show(const Document& document, bool is_slide, const std::function<void()>& then);
  void follow_slide();

  Session& session_;
  DocumentFiles& files_;
  LectureFiles& lecture_;
  std::optional<std::vector<Lecture>> lessons_;
  std::function<void()> once_loaded_;
  int lesson_ = 0;
  int slide_ = 0;
  bool is_presenting_ = false;
  Document shown_;  // This is the slide on screen, as its lecture has it.
};

}  // namespace permlens
