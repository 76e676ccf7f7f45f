#include "app/shell/banner.hpp"

namespace permlens {

Box take_tinted(Canvas& canvas, Box& room, float inner_height, Color Theme::*hue) {
  constexpr float padding = 6;
  const float height = inner_height + 2 * padding;
  const Box box = room.take_bottom(height, space::usual);
  canvas.plate(box, mixed(canvas.theme.card, canvas.theme.*hue, 0.1F),
               mixed(canvas.theme.card, canvas.theme.*hue, 0.45F), 12);
  return Box::around(box.centre(), tinted_width(canvas, room), inner_height);
}

void draw_banner(Frame& frame, Box& room, const Banner& banner) {
  Canvas& canvas = frame.canvas;
  const float width = tinted_width(canvas, room);
  const float tools_width = width_of_tools(banner.tools);
  const bool is_beside = tools_width < 0.42F * width;
  const float tools_height = height_of_tools(frame.ui, banner.tools, width);
  const float words_height =
      std::min(canvas.height_of(banner.words, canvas.label(),
                                is_beside ? width - tools_width - space::usual : width),
               canvas.scene.size.y / 2);
  Box inside = take_tinted(
      canvas, room,
      is_beside ? std::max(words_height, tools_height) : words_height + space::tight + tools_height,
      banner.hue);
  Box tools = is_beside ? Box::around(inside.take_right(tools_width, space::usual).centre(),
                                      tools_width, tools_height)
                        : inside.take_bottom(tools_height, space::tight);
  canvas.begin_area(banner.id, tr("Message"));
  canvas.block(inside, banner.words, canvas.label());
  canvas.end_area(inside);
  draw_tools(frame.ui, tools, banner.tools, Spread::right);
}

}  // namespace permlens
