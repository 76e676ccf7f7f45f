#include "app/gui/commands.hpp"
#include "app/gui/views.hpp"
#include "core/figures/steps.hpp"
#include "core/figures/timeline.hpp"

namespace permlens {

void draw_steps_panel(Frame& frame, Box controls, Box room) {
  Ui& ui = frame.ui;
  const Snapshot& snapshot = frame.snapshot;
  if (!controls.is_empty()) {
    draw_head_controls(frame, controls);
    draw_row_control(frame, controls);
    draw_stream_controls(frame, controls);
  }

  Box side = frame.canvas.card(room.take_right(side_card_width(room), card_gap));
  Box main = frame.canvas.card(room);
  if (snapshot.can_run())
    draw_modes(frame, main, {"One row", "Whole grids", "Factorization"}, &View::steps_mode);
  const View& chosen = frame.session.document().view;
  if (chosen.steps_mode == StepsMode::grids && snapshot.view().steps_mode != StepsMode::grids &&
      !has_scores(chosen.stage))
    frame.session.change_view([](View& view) { view.stage = Stage::terms; });
  const Timeline timeline = timeline_of(snapshot);
  const int last = count_of(timeline.labels) - 1;
  const Box scrubber = Box(main).take_top(timeline_height);
  const Touch touch = ui.touch("timeline", scrubber, false);
  if (touch.hovered) ui.memory.cursor = Cursor::hand;
  if (touch.held) {
    frame.shell.is_playing = false;
    frame.session.apply(action::SetView{
        view_at_stop(snapshot, timeline_stop_at(scrubber, last + 1, ui.input.pointer.x))});
  }
  draw_steps(frame.canvas, main, snapshot);

  if (!frame.shell.is_presenting) {
    const Box buttons = side.take_bottom(control_height, 8);
    if (button(ui, "Back", buttons.column(0, 3, control_gap), "‹  Back",
               {"Page Up", false, timeline.current > 0}))
      step_timeline(frame, -1);
    if (button(ui, "Play", buttons.column(1, 3, control_gap),
               frame.shell.is_playing ? "Pause" : "Play", {"Space"}))
      toggle_playing(frame);
    if (button(ui, "Next", buttons.column(2, 3, control_gap), "Next  ›",
               {"Page Down", true, timeline.current < last}))
      step_timeline(frame, 1);
  }
  draw_steps_notes(frame.canvas, side, snapshot);
}

}  // namespace permlens
