#pragma once

#include "core/draw/canvas.hpp"

// How a figure divides whatever box it is given into cards.

namespace permlens {

/// Whether cards are better stacked than set side by side.
inline bool is_upright(const Box& box) {
  return box.width < 1000 && box.height > (box.width < 620 ? 0.6F : 0.8F) * box.width;
}

/// The usual width of the card beside a figure's main one.
inline float side_width(const Box& box) { return std::clamp(box.width * 0.243F, 280.0F, 420.0F); }

/// Takes a card of that width off the right of `box` or, if the box is upright, one off its bottom.
Box take_side(const Canvas& canvas, Box& box, float width);
inline Box take_side(const Canvas& canvas, Box& box) {
  return take_side(canvas, box, side_width(box));
}

/// Equal boxes, in as many rows as leave the largest square inside each. `margins` is the room that
/// each needs beside and above that square.
std::vector<Box> tiles(const Box& box, int count, Point margins, Point gap);

}  // namespace permlens
