#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

/// A tinted bar with a message and its buttons. It has room of its own, so it covers nothing.
struct Banner {
  std::string id;
  Message words;
  Tools tools;
  Color Theme::*hue = &Theme::query;
};

/// Takes a tinted box off the bottom of `room`,  and returns the room inside.
Box take_tinted(Canvas& canvas, Box& room, float inner_height, Color Theme::*hue = &Theme::query);
/// The width inside such a box.
inline float tinted_width(const Canvas& canvas, const Box& room) {
  return room.width - 2 * canvas.medium.padding.x - space::usual;
}

/// Takes it off the bottom of `room`, where it stays in view while the figure scrolls.
void draw_banner(Frame& frame, Box& room, const Banner& banner);

}  // namespace permlens
