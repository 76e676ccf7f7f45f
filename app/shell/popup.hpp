#pragma once

#include "app/shell/frame.hpp"

// The cards that open above the window.

namespace permlens {

/// Below the control that opened it. Returns the room inside, which is `size`.
Box menu_card(Frame& frame, Point size);
/// In the middle of a dimmed window. Returns its box.
Box draw_centred_card(Canvas& canvas, Point size);
/// The same, with a title and a way out. Returns the room below the title.
/// `heading` gets what is free of the title's line.
Box dialog_card(Frame& frame, Point size, const Message& title, Box* heading = nullptr);
/// The session's question, with a button for each answer.
void draw_question(Frame& frame);

/// Rows of a label and a control.
class Form {
 public:
  Form(Canvas& canvas, Box& room, const std::vector<Message>& labels,
       float pitch = control_height + 9);
  /// Takes the next row off the top of the room, and returns the place for its control.
  Box row(const Message& label);

 private:
  Canvas& canvas_;
  Box& room_;
  float label_width_;
  float pitch_;
};

}  // namespace permlens
