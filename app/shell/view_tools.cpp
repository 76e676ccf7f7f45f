#include "app/shell/view_tools.hpp"

#include "app/shell/commands.hpp"
#include "app/shell/corpus_menu.hpp"
#include "core/panels/selection.hpp"
#include "core/views/check/check.hpp"
#include "core/views/train/train.hpp"

namespace permlens {
namespace {

Tools playback_tools(Frame& frame) {
  Ui& ui = frame.ui;
  const Timeline timeline = timeline_of(frame.view(), frame.snapshot);
  return {
      tool(ui, {"timeline back", tr("‹  Back"), verbatim("Page Up"), false, timeline.current > 0},
           [&frame](int) { step_timeline(frame, -1); }),
      tool(ui,
           {.id = "play",
            .label = frame.window.is_playing ? tr("Pause") : tr("Play"),
            .hint = tr("Space"),
            .widest = tr("Pause")},
           [&frame](int) { toggle_playing(frame); }),
      tool(ui,
           {"timeline next", tr("Next  ›"), verbatim("Page Down"), true,
            timeline.current + 1 < count_of(timeline.labels)},
           [&frame](int) { step_timeline(frame, 1); })};
}

}  // namespace

void draw_study_progress(Frame& frame, const Box& room) {
  Canvas& canvas = frame.canvas;
  Engine& engine = frame.session.engine;
  Box box = Box::around(room.centre(), std::min(room.width, 360.0F), 120);
  const auto press = [&](const char* id, const Message& label) {
    return button(frame.ui,
                  Box::around(box.take_bottom(frame.line_height(), 8).centre(),
                              control_width(canvas, {.label = label}) + 20, frame.line_height()),
                  {id, label});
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

Tools ViewTools::beside_tabs(Frame& frame) {
  return &frame.view() == &check_view() ? mask_tools.tools(frame) : Tools();
}

Tools ViewTools::modes(Frame& frame) {
  return &frame.view() == &check_view() ? FamilyBar::choices(frame) : Tools();
}

Tools ViewTools::beside_modes(Frame& frame, float width) {
  if (&frame.view() == &check_view()) return family_bar_.fields(frame, width);
  if (&frame.view() == &train_view()) return {corpus_tool(frame)};
  if (!frame.view().shows(frame.snapshot)) return {};
  if (frame.view().declared.follows_one_score) return {joined_tools(playback_tools(frame))};
  Tools tools;
  decoder_offer_.add_to(frame, tools);
  bert_offer_.add_to(frame, tools);
  return tools;
}

}  // namespace permlens
