#pragma once

#include "app/gui/frame.hpp"
#include "core/document/lesson.hpp"

namespace permlens {

/// The list of lessons, and the bar that guides through one while the real views stay in use.
class Lessons {
 public:
  void draw_menu(Frame& frame);
  /// Takes the current step, or the first start's offer, off the bottom of `room`.
  void draw_bar(Frame& frame, Box& room);

 private:
  void load(Frame& frame);
  void go_to(Frame& frame, int lesson, int step);
  void draw_offer(Frame& frame, Box bar);

  std::vector<Lesson> lessons_;
  std::optional<int> lesson_;
  int step_ = 0;
};

}  // namespace permlens
