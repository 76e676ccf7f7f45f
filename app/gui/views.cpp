#include "app/gui/views.hpp"

#include "app/gui/commands.hpp"
#include "core/analysis/details.hpp"

namespace permlens {

const std::vector<Tab>& tabs() {
  static const std::vector<Tab> all{
      {"Grids", FigureKind::attention}, {"Steps", FigureKind::steps},
      {"Heads", FigureKind::heads},     {"Orders", FigureKind::orders},
      {"Compare", FigureKind::compare}, {"Check", FigureKind::flow},
      {"Lessons", std::nullopt}};
  return all;
}

void show_tab(Frame& frame, int index) {
  if (!tabs()[index].figure) {
    frame.shell.overlay = Overlay::lessons;
    frame.shell.anchor = frame.ui.memory.boxes["tab " + tabs()[index].label];
    return;
  }
  frame.shell.is_playing = false;
  frame.session.change_view([&](View& view) {
    view.figure = index == 0 ? frame.shell.grids_figure : *tabs()[index].figure;
  });
}

void draw_tabs(Frame& frame, Box& row) {
  Canvas& canvas = frame.canvas;
  FigureKind figure = frame.snapshot.view().figure;
  if (figure == FigureKind::masks || figure == FigureKind::attention)
    frame.shell.grids_figure = std::exchange(figure, FigureKind::attention);
  const bool is_narrow = row.width < 1200;
  const Style style = canvas.strong().sized(is_narrow ? 14 : 16).centred();
  for (int index = 0; index < count_of(tabs()); ++index) {
    const Tab& tab = tabs()[index];
    const Box box = row.take_left(text_width(tab.label, style) + (is_narrow ? 14 : 32));
    const Touch touch = frame.ui.touch("tab " + tab.label, box);
    const bool is_current = tab.figure == figure;
    canvas.text(box, tab.label,
                is_current ? style
                           : style.with(Weight::medium)
                                 .with(touch.hovered ? canvas.theme.ink : canvas.theme.muted));
    if (is_current)
      canvas.fill(Box{box.x, box.bottom() - 2, box.width, 3}.inset(is_narrow ? 4 : 10, 0),
                  canvas.theme.ink, 1);
    if (is_activated(frame.ui, touch)) show_tab(frame, index);
  }
}

float side_card_width(const Box& room) { return std::clamp(room.width * 0.243F, 280.0F, 420.0F); }

void draw_head_controls(Frame& frame, Box& row) {
  const Snapshot& snapshot = frame.snapshot;
  const auto look = [&](const char* hint) {
    return ButtonLook{snapshot.can_run() ? hint : snapshot.why_not_run(), false,
                      snapshot.can_run()};
  };
  const Box head_box = row.take_right(128, control_gap);
  if (const int direction =
          stepper(frame.ui, "layer", row.take_right(106, 12),
                  fmt::format("Layer {}", snapshot.layer() + 1), look("Down and up arrows")))
    step_layer(frame, direction);
  const int head =
      snapshot.view().figure == FigureKind::steps ? std::max(snapshot.head(), 0) : snapshot.head();
  if (const int direction =
          stepper(frame.ui, "head", head_box,
                  head == mean_of_heads ? "Head mean" : fmt::format("Head {}", head + 1),
                  look("One head, or the mean of all (H)"))) {
    step_head(frame, direction);
  }
}

void draw_stream_controls(Frame& frame, Box& row) {
  if (!frame.snapshot.has_order()) {
    button(frame.ui, "One stream", row.take_right(150, 12), "One stream",
           {frame.snapshot.why_no_order(), false, false});
    return;
  }
  Stream stream = frame.snapshot.view().figure == FigureKind::steps
                      ? followed_head(frame.snapshot).stream
                      : frame.snapshot.view().stream;
  if (!choice_of(frame.ui, "stream", row.take_right(150, 12), {"Content", "Query"}, stream,
                 {"The content stream (C)", "The query stream, which only targets have (Q)"}))
    return;
  select_stream(frame, stream);
}

void draw_row_control(Frame& frame, Box& row) {
  const std::string label = "Row: " + frame.snapshot.tokens()[frame.snapshot.focus()].label;
  if (const int direction =
          stepper(frame.ui, "row", row.take_right(132, 12), label,
                  {"The token to follow. A click on a chip or a grid cell picks it too"}))
    step_selection(frame, direction);
}

void draw_sort_button(Frame& frame, Box& row) {
  const bool has_order = frame.snapshot.has_order();
  const ButtonLook look{has_order ? "Arrange both axes by step, and the masks become triangles (O)"
                                  : frame.snapshot.why_no_order(),
                        frame.snapshot.view().sorted, has_order};
  if (button(frame.ui, "Sort by order", row.take_right(button_width("Sort by order"), 12),
             "Sort by order", look)) {
    frame.session.change_view([](View& view) { view.sorted = !view.sorted; });
  }
}

}  // namespace permlens
