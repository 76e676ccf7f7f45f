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

/// Takes a tinted box off the bottom of `room`, or off its top, and returns the room inside.
Box take_tinted(Canvas& canvas, Box& room, float inner_height, bool is_on_top,
                Color Theme::*hue = &Theme::query);
/// The width inside such a box.
inline float tinted_width(const Canvas& canvas, const Box& room) {
  return room.width - 2 * canvas.medium.padding.x - space::usual;
}

void draw_banner(Frame& frame, Box& room, const Banner& banner, bool is_on_top);
/// It goes where the window has its banners: below the figure, but first in a column that scrolls.
inline void draw_banner(Frame& frame, Box& room, const Banner& banner) {
  draw_banner(frame, room, banner, frame.is_compact());
}

}  // namespace permlens
