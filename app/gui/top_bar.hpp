#pragma once

#include "app/gui/frame.hpp"
#include "app/gui/text_field.hpp"

namespace permlens {

class TopBar {
 public:
  void draw(Frame& frame, Box bar);

 private:
  void draw_sentence(Frame& frame, const Box& box);

  TextField sentence_;
};

}  // namespace permlens
