#pragma once

#include "app/session/document_files.hpp"
#include "app/session/lecture_files.hpp"

namespace permlens {

/// The lessons there are, and the place in the one that is on screen, which may be the lecture.
class Course {
 public:
  /// In place of a lesson's index.
  static constexpr int the_lecture = -1;
  /// For a frame or a page whose number is not known yet.
  static constexpr int last = INT_MAX;

  /// Within a step.
  struct Place {
    int frame = 0;  // of its own steps or stages
    int page = 0;
    bool is_revealed = false;
  };

  Course(Session& session, DocumentFiles& files, LectureFiles& lecture)
      : session_(session), files_(files), lecture_(lecture) {}

  Place place;

  /// Unset until they are loaded. `then` follows once they are.
  [[nodiscard]] const std::optional<std::vector<Lesson>>& lessons() const { return lessons_; }
  void load(std::function<void()> then = nullptr);

  /// Call every frame. The screen follows the language, and what is done to the lecture.
  void follow(const Language& language);
  /// Asks first if something typed would be lost.
  void go_to(int lesson, int step, Place start);
  void go_to(int lesson, int step) { go_to(lesson, step, Place()); }

  /// Null outside a lesson, as is `step`.
  [[nodiscard]] const Lesson* lesson() const;
  [[nodiscard]] const Lesson::Step* step() const;
  [[nodiscard]] int lesson_index() const { return lesson_; }
  [[nodiscard]] int step_index() const {
    return lesson_ == the_lecture ? lecture_->selected() : step_;
  }
  [[nodiscard]] bool shows_lecture() const { return lesson_ == the_lecture && step() != nullptr; }
  /// What the window keeps back, outside presenting.
  [[nodiscard]] Concealed concealed() const;

 private:
  Session& session_;
  DocumentFiles& files_;
  LectureFiles& lecture_;
  std::optional<std::vector<Lesson>> lessons_;
  std::function<void()> once_loaded_;
  int lesson_ = 0;
  int step_ = 0;
  Language language_;
  Document shown_;  // the step's, as it was put on screen
};

}  // namespace permlens
