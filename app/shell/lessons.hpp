#pragma once

#include "app/shell/frame.hpp"
#include "app/shell/guidance.hpp"

namespace permlens {

void draw_lessons_menu(Frame& frame);

/// Guides through a lesson while the real views stay in use.
class LessonBar {
 public:
  /// Takes the current step off the bottom of `room`.
  void draw(Frame& frame, Box& room, const Response& response);

 private:
  /// As many lines as `height` holds, and a button for the next.
  void draw_long_text(Frame& frame, Box room, const std::string& text, const Style& style);

  std::string long_text_;
  int first_line_ = 0;
};

}  // namespace permlens
