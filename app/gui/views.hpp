#pragma once

#include "app/gui/frame.hpp"

// The tabs, and what their panels share. Each panel gets `controls`, the room beside the tabs,
// which is empty while presenting, and the `room` below.

namespace permlens {

inline constexpr float card_gap = 14;

struct Tab {
  std::string label;
  std::optional<FigureKind> figure;  // Lessons opens a list instead
};
const std::vector<Tab>& tabs();
void show_tab(Frame& frame, int index);
/// Takes them off the left of `row`.
void draw_tabs(Frame& frame, Box& row);

/// The width of the card on the right of a view.
float side_card_width(const Box& room);

// Each takes its controls off the right of `row`.
void draw_head_controls(Frame& frame, Box& row);
void draw_stream_controls(Frame& frame, Box& row);
void draw_row_control(Frame& frame, Box& row);
void draw_sort_button(Frame& frame, Box& row);

/// A view's modes, off the top of its card. Returns the rest of that line.
template <typename Mode>
Box draw_modes(Frame& frame, Box& room, const std::vector<std::string>& labels, Mode View::*field) {
  if (frame.shell.is_presenting) return {};
  Box row = room.take_top(30, 6);
  float width = 0;
  for (const auto& label : labels) width += button_width(label) + control_gap;
  Mode mode = frame.snapshot.view().*field;
  if (choice_of(frame.ui, "mode", row.take_left(width - control_gap, 16), labels, mode))
    frame.session.change_view([&](View& view) { view.*field = mode; });
  return row;
}

void draw_steps_panel(Frame& frame, Box controls, Box room);
void draw_orders_panel(Frame& frame, Box controls, Box room);
void draw_compare_panel(Frame& frame, Box controls, Box room);
void draw_heads_panel(Frame& frame, Box controls, Box room);

}  // namespace permlens
