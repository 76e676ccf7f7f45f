#include "app/gui/commands.hpp"
#include "app/gui/views.hpp"
#include "core/figures/heads.hpp"

namespace permlens {

void draw_heads_panel(Frame& frame, Box controls, Box room) {
  const Snapshot& snapshot = frame.snapshot;
  if (!controls.is_empty()) {
    draw_head_controls(frame, controls);
    draw_sort_button(frame, controls);
    draw_stream_controls(frame, controls);
  }
  const bool has_grid_beside = snapshot.view().heads_mode == HeadsMode::thumbnails;
  draw_heads_side(
      frame.canvas,
      room.take_right(has_grid_beside ? room.width * 0.36F : side_card_width(room), card_gap),
      snapshot);
  Box main = frame.canvas.card(room);
  Box row = draw_modes(frame, main, {"All heads", "Lines", "A against B"}, &View::heads_mode);
  if (!row.is_empty() && snapshot.can_run()) {
    const bool is_needed =
        snapshot.view().heads_mode == HeadsMode::difference && !snapshot.document.pinned;
    if (button_right(frame.ui, row, "Pin this order as A",
                     {"Then drag to another order to compare the two", is_needed}))
      pin_order(frame);
  }
  draw_heads(frame.canvas, main, snapshot);
}

}  // namespace permlens
