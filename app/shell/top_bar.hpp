#pragma once

#include "app/shell/frame.hpp"
#include "app/toolkit/text_field.hpp"

namespace permlens {

class TopBar {
 public:
  void draw(Frame& frame, Box bar);

 private:
  void draw_sentence(Frame& frame, const Box& box);

  TextField sentence_;
};

}  // namespace permlens
