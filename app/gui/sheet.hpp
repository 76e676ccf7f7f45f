#pragma once

#include "app/gui/frame.hpp"

// The cards that open above the window.

namespace permlens {

/// Below the control that opened it. Returns the room inside, which is `size`.
Box menu_sheet(Frame& frame, Point size);
/// In the middle of a dimmed window, with a title and a way out. Returns the room below the title.
Box dialog_sheet(Frame& frame, Point size, std::string_view title);

/// Takes a labelled row off the top of `room`, and returns the place for its control.
Box form_row(Canvas& canvas, Box& room, std::string_view label, float label_width = 120);

}  // namespace permlens
