#include "app/gui/sheet.hpp"

namespace permlens {
namespace {

constexpr float padding = 18;

void draw_sheet(Frame& frame, const Box& box) {
  for (const float spread : {10.0F, 6.0F, 3.0F}) {
    frame.canvas.frame(Box{box.x, box.y + spread / 2, box.width, box.height}.inset(-spread),
                       Color{0, 0, 0, 9}, 12 + spread, spread * 1.5F + 2);
  }
  frame.canvas.card(box);
  frame.shell.sheet = box;
}

}  // namespace

Box menu_sheet(Frame& frame, Point size) {
  size += Point{2 * padding, 2 * padding - 8};
  const Box& anchor = frame.shell.anchor;
  const Box box{std::min(anchor.x, frame.canvas.scene.size.x - size.x - 12),
                std::min(anchor.bottom() + 6, frame.canvas.scene.size.y - size.y - 8), size.x,
                size.y};
  draw_sheet(frame, box);
  return box.inset(padding, padding - 4);
}

Box dialog_sheet(Frame& frame, Point size, std::string_view title) {
  const Point window = frame.canvas.scene.size;
  frame.canvas.fill({0, 0, window.x + 1, window.y + 1}, Color{10, 14, 24, 110});
  const Box box =
      Box::around(window / 2.0F, std::min(size.x, window.x - 32), std::min(size.y, window.y - 32));
  draw_sheet(frame, box);
  Box room = box.inset(24, padding);
  Box heading = room.take_top(control_height, 10);
  if (button_right(frame.ui, heading, "Close", {"Esc"})) frame.shell.overlay = Overlay::none;
  frame.canvas.text(heading, title, frame.canvas.heading());
  return room;
}

Box form_row(Canvas& canvas, Box& room, std::string_view label, float label_width) {
  Box row = room.take_top(control_height, 9);
  canvas.text(row.take_left(label_width), label, canvas.body());
  return row;
}

}  // namespace permlens
