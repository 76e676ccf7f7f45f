#pragma once

#include "app/shell/banner.hpp"

namespace permlens {

/// A bar about something that the user is likely to want changed, with a button that does it.
void draw_advice(Frame& frame, Box& room);

/// A bar for as long as a part of the model is off.
void draw_switched_off(Frame& frame, Box& room);

void split_tokens(Session& session, Split split);

}  // namespace permlens
