#include "app/shell/panels.hpp"

#include "app/shell/commands.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/views/following.hpp"

namespace permlens {
namespace {

void draw_playback(Frame& frame, const Box& row) {
  Ui& ui = frame.ui;
  const Timeline timeline = timeline_of(frame.snapshot);
  if (button(ui, "timeline back", row.column(0, 3, control_gap), tr("‹  Back"),
             {verbatim("Page Up"), false, timeline.current > 0}))
    step_timeline(frame, -1);
  if (button(ui, "play", row.column(1, 3, control_gap),
             frame.window.is_playing ? tr("Pause") : tr("Play"), {tr("Space")}))
    toggle_playing(frame);
  if (button(ui, "timeline next", row.column(2, 3, control_gap), tr("Next  ›"),
             {verbatim("Page Down"), true, timeline.current + 1 < count_of(timeline.labels)}))
    step_timeline(frame, 1);
}

void draw_zoom_buttons(Frame& frame, Box column) {
  Ui& ui = frame.ui;
  const bool is_zoomed = frame.snapshot[setting::zoom] > 1;
  if (button(ui, "zoom in", column.take_top(28, 4), verbatim("+"),
             {tr("Zoom in, or turn the wheel over a grid. Drag to pan")}))
    frame.session.apply(zoom_grids(1.5F));
  if (button(ui, "zoom out", column.take_top(28, 4), verbatim("−"),
             {tr("Zoom out"), false, is_zoomed}))
    frame.session.apply(zoom_grids(1 / 1.5F));
  if (button(ui, "zoom fit", column.take_top(28), tr("Fit"),
             {tr("Show everything (0)"), false, is_zoomed}))
    frame.session.apply(zoom_grids(0));
}

/// Beside masks, which never wait for the model. So it is a figure of its own, from its own pass.
void draw_latest_predictions(Frame& frame, const Box& box) {
  const Engine& engine = frame.session.engine;
  draw_predictions(frame.canvas, box, engine.latest_pass(),
                   pinned_cell_text(engine.latest_pass(), CellValues::mask));
  if (engine.is_behind(engine.latest_pass())) frame.canvas.veil(box);
}

void draw_study_progress(Frame& frame, const Box& room) {
  Canvas& canvas = frame.canvas;
  Engine& engine = frame.session.engine;
  Box box = Box::around(room.centre(), std::min(room.width, 360.0F), 104);
  const auto press = [&](const char* id, const Message& label) {
    return button(frame.ui, id,
                  Box::around(box.take_bottom(control_height, 8).centre(),
                              button_width(canvas, label) + 20, control_height),
                  label);
  };
  if (const auto status = engine.study_status()) {
    frame.ui.redraw_within(0.1);
    if (press("stop study", tr("Cancel"))) engine.stop_study();
    progress_bar(canvas, box.take_bottom(8, 8), status->fraction);
    canvas.notice(box, tr("Running the model many times: {percent}%",
                          {{"percent", static_cast<int>(100 * status->fraction)}}));
  } else if (!engine.study_problem().empty()) {
    if (press("run study", tr("Run again"))) engine.run_again();
    canvas.notice(box, engine.study_problem());
  }
}

}  // namespace

void Panels::draw(Frame& frame, const std::string& name, Box& place) {
  if (name == "playback") return draw_playback(frame, place);
  if (name == "zoom") return draw_zoom_buttons(frame, place);
  if (name == "predictions") return draw_latest_predictions(frame, place);
  if (name == "study progress") return draw_study_progress(frame, place);
  if (name == "mask tools") return mask_tools.draw_buttons(frame, place);
  if (name == "mask family") return family_bar_.draw(frame, place);
  if (name == "offer decoder") return decoder_offer_.draw(frame, place);
  if (name == "offer bert") return bert_offer_.draw(frame, place);
  throw std::logic_error("There is no panel " + name);
}

}  // namespace permlens
