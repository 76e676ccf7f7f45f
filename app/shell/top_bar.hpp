#pragma once

#include "app/shell/frame.hpp"
#include "app/toolkit/text_field.hpp"

namespace permlens {

class TopBar {
 public:
  /// Takes it off the top of `room`.
  void draw(Frame& frame, Box& room);

 private:
  void draw_sentence(Frame& frame, const Box& box);

  TextField sentence_;
};

/// It has all that a beginner does not need yet, and what the bar has no room for.
void draw_main_menu(Frame& frame);

}  // namespace permlens
