#pragma once

#include "app/shell/frame.hpp"

// Save and Copy, which every card has.
namespace permlens {

/// The room that they need in a card of that width. In a narrow card they are signs.
Point card_buttons_size(const Canvas& canvas, float card_width);
void draw_card_buttons(Frame& frame, const Box& box, const Panel& panel);

}  // namespace permlens
