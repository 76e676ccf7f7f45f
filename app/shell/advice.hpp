#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

/// Takes a tinted bar off the bottom of `room`, and returns the room inside.
Box take_bar(Canvas& canvas, Box& room, float height, Color Theme::*hue = &Theme::query);
/// As much as fits into what the bar's buttons have left.
void draw_bar_words(Canvas& canvas, const Box& bar, const Message& words);

/// A bar about something that the user is likely to want changed, with a button that does it.
void draw_advice(Frame& frame, Box& room);

/// A bar for as long as a part of the model is off.
void draw_switched_off(Frame& frame, Box& room);

void split_tokens(Session& session, Split split);

}  // namespace permlens
