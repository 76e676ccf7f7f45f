#pragma once

#include "app/shell/frame.hpp"
#include "core/setup/lesson.hpp"

namespace permlens {

/// The list of lessons, and the bar that guides through one while the real views stay in use.
class Lessons {
 public:
  void draw_menu(Frame& frame);
  /// Takes the current step, or the first start's offer, off the bottom of `room`.
  void draw_bar(Frame& frame, Box& room);

  /// The step's text and task, or nothing outside a lesson.
  [[nodiscard]] Message current_words(const Session& session, const Language& language) const;

 private:
  void load(Session& session);
  void go_to(Frame& frame, int lesson, int step);
  void draw_offer(Frame& frame, Box& room);
  void draw_buttons(Frame& frame, Box row);

  std::optional<std::vector<Lesson>> lessons_;  // unset until they are loaded
  bool starts_once_loaded_ = false;
  // The place in them, while the session shows a lesson.
  int lesson_ = 0;
  int step_ = 0;
  Language language_;  // that the step was set up for
};

}  // namespace permlens
