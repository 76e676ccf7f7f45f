#include "app/gui/grids_panel.hpp"

#include "app/gui/commands.hpp"
#include "app/gui/views.hpp"
#include "core/figures/predictions.hpp"
#include "core/figures/stream_grids.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

void draw_controls(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  const Snapshot& snapshot = frame.snapshot;
  const View& view = snapshot.view();
  const auto show = [&](FigureKind figure) {
    frame.session.change_view([&](View& next) { next.figure = figure; });
  };
  draw_head_controls(frame, row);
  draw_sort_button(frame, row);
  const Box attention = row.take_right(button_width("Attention"), control_gap);
  const bool shows_attention = view.figure == FigureKind::attention && snapshot.can_run();
  if (button_right(ui, row, "Mask", {"Who may read whom (M)", !shows_attention}))
    show(FigureKind::masks);
  if (button(ui, "Attention", attention, "Attention",
             {snapshot.can_run() ? "How much each row reads, in the model (A)"
                                 : snapshot.why_not_run(),
              shows_attention, snapshot.can_run()})) {
    show(FigureKind::attention);
  }
}

void draw_zoom_controls(Frame& frame, Box card) {
  const bool is_zoomed = frame.snapshot.view().viewport.zoom > 1;
  if (!is_zoomed &&
      frame.snapshot.size() + count_of(frame.snapshot.document.sentence->memory) <= 12)
    return;
  Box column = card.inset(8, 0).take_right(30);
  column.take_top(46);
  if (button(frame.ui, "zoom in", column.take_top(28, 4), "+",
             {"Zoom in, or turn the wheel over a grid. Drag to pan"}))
    zoom_grids(frame, 1.5F);
  if (button(frame.ui, "zoom out", column.take_top(28, 4), "−", {"Zoom out", false, is_zoomed}))
    zoom_grids(frame, 1 / 1.5F);
  if (button(frame.ui, "zoom fit", column.take_top(28), "Fit",
             {"Show everything (0)", false, is_zoomed}))
    zoom_grids(frame, 0);
}

void offer_memory(Frame& frame, Box& side) {
  const Snapshot& snapshot = frame.snapshot;
  const std::string caveat = short_text_caveat(snapshot);
  if (caveat.empty()) return;
  Box box = frame.canvas.card(side.take_bottom(66, 8)).inset(-6, -6);
  if (button(frame.ui, "Add memory", Box::around(box.take_right(104, 8).centre(), 104, 30),
             "Add memory", {"Some ordinary text, which you can edit under Options"})) {
    const bool is_chinese =
        snapshot.model.tokenizer->encode("的").back().kind != Token::Kind::unknown;
    frame.session.change_input([&](Input& input) {
      input.memory = is_chinese ? "这座小镇坐落在河边，已经有几百年的历史。每天早上，人们去市场买菜"
                                  "，孩子们走路去学校。到了晚上，大家常常在广场上聊天。"
                                : "The town lies on a river and has been a market for hundreds of "
                                  "years. In the morning people buy bread and fruit, and the "
                                  "children walk to school. Visitors come to see the old bridge, "
                                  "the gardens and the farms on the hills around it.";
    });
    frame.session.change_view([](View& view) { view.memory_collapsed = true; });
  }
  frame.canvas.paragraph(box, caveat, frame.canvas.caption().sized(12));
}

void zoom_and_pan(Frame& frame, const GridLayout& layout, const GridAxes& axes, Stream stream) {
  Ui& ui = frame.ui;
  const Touch touch = ui.touch_figure(name_of(stream) + " grid", layout.cells);
  const auto set_corner = [&](Point corner) {
    frame.session.change_view([&](View& view) { view.viewport.corner = corner; });
  };
  if (touch.dragged && frame.snapshot.view().viewport.zoom > 1)
    set_corner(layout.corner - ui.pointer_shift() / layout.pitch);
  if (touch.hovered && ui.input.wheel.y != 0) {
    zoom_grids(frame, std::pow(1.25F, ui.input.wheel.y));
    const Viewport zoomed = frame.session.document().view.viewport;
    // The cell under the pointer stays there, though the labels may change the margins.
    const GridLayout next = lay_out_stream_grid(frame.canvas, layout.room, axes, zoomed);
    if (zoomed.zoom > 1)
      set_corner(layout.slot_at(ui.input.pointer) -
                 (ui.input.pointer - next.cells.origin()) / next.pitch);
  }
}

}  // namespace

void GridsPanel::draw(Frame& frame, Box controls, Box room) {
  const Snapshot& snapshot = frame.snapshot;
  if (!controls.is_empty()) draw_controls(frame, controls);
  Box side = room.take_right(side_card_width(room), card_gap);
  if (!controls.is_empty()) offer_memory(frame, side);
  draw_predictions(frame.canvas, side, snapshot);
  GridAxes axes = axes_of(snapshot, shown_masks(snapshot));
  axes.slots = glide_.follow(frame.ui, axes.slots);
  for (const Stream stream : snapshot.streams()) {
    const Box card = room.column(static_cast<int>(stream), count_of(snapshot.streams()), card_gap);
    const GridLayout layout = draw_stream_grid(frame.canvas, card, snapshot, stream, axes);
    if (stream == Stream::content && !controls.is_empty()) draw_zoom_controls(frame, card);
    zoom_and_pan(frame, layout, axes, stream);
  }
}

}  // namespace permlens
