#include "app/gui/commands.hpp"

#include <random>

#include "core/figures/steps.hpp"

namespace permlens {
namespace {

const Order& order_of(const Frame& frame) { return frame.session.document().plan.order; }

constexpr double seconds_per_stop = 2.2;

int wrapped(int value, int count) { return (value % count + count) % count; }

}  // namespace

void shuffle_order(Frame& frame) {
  const Order& current = order_of(frame);
  Order order = Order::random(current.size(), std::random_device{}());
  frame.session.apply(action::SetOrder{order == current ? order.next() : order});
}

void reverse_order(Frame& frame) {
  frame.session.apply(action::SetOrder{order_of(frame).reversed()});
}

void order_left_to_right(Frame& frame) {
  frame.session.apply(action::SetOrder{Order::left_to_right(order_of(frame).size())});
}

void step_permutation(Frame& frame, int direction) {
  frame.session.apply(
      action::SetOrder{direction > 0 ? order_of(frame).next() : order_of(frame).previous()});
}

void step_target_count(Frame& frame, int direction) {
  const Document& document = frame.session.document();
  if (document.size() > 0)
    frame.session.apply(
        action::SetPredict{wrapped(document.target_count() - 1 + direction, document.size()) + 1});
}

void step_selection(Frame& frame, int steps) {
  if (frame.snapshot.size() == 0) return;
  const Order& order = frame.snapshot.masks->order();
  const int step = order.step_of(Position{frame.snapshot.focus()}).index +
                   (frame.snapshot.view().row ? steps : 0);
  frame.session.apply(select_row(frame.snapshot.view(),
                                 order.at(Step{std::clamp(step, 0, order.size() - 1)}).index));
}

void move_selection(Frame& frame, int steps) {
  if (frame.snapshot.size() == 0 || frame.snapshot.masks->is_custom()) return;
  const Position position{frame.snapshot.focus()};
  frame.session.apply(action::SetOrder{
      order_of(frame).moved(position, Step{order_of(frame).step_of(position).index + steps})});
  frame.session.change_view([&](View& view) { view.row = position.index; });
}

void step_layer(Frame& frame, int direction) {
  if (!frame.snapshot.can_run()) return;
  frame.session.change_view([&](View& view) {
    view.layer = wrapped(frame.snapshot.layer() + direction, frame.snapshot.layer_count());
    if (view.figure == FigureKind::masks) view.figure = FigureKind::attention;
  });
}

void step_head(Frame& frame, int direction) {
  if (!frame.snapshot.can_run()) return;
  frame.session.change_view([&](View& view) {
    const int heads = frame.snapshot.head_count();
    const bool offers_mean = view.figure != FigureKind::steps;
    view.head = offers_mean ? wrapped(frame.snapshot.head() + 1 + direction, heads + 1) - 1
                            : wrapped(std::max(frame.snapshot.head(), 0) + direction, heads);
    if (view.figure == FigureKind::masks) view.figure = FigureKind::attention;
  });
}

void zoom_grids(Frame& frame, float factor, Point fixed) {
  constexpr float fewest_cells = 4;
  const float cells =
      real(frame.snapshot.size() + count_of(frame.snapshot.document.sentence->memory));
  frame.session.change_view([&](View& view) {
    Viewport& port = view.viewport;
    const float zoom = std::clamp(port.zoom * factor, 1.0F, std::max(1.0F, cells / fewest_cells));
    const Point corner = port.corner + fixed * (cells / port.zoom - cells / zoom);
    port = zoom > 1.001F ? Viewport{zoom, {std::max(corner.x, 0.0F), std::max(corner.y, 0.0F)}}
                         : Viewport{};
  });
}

void select_stream(Frame& frame, Stream stream) {
  const Snapshot& snapshot = frame.snapshot;
  frame.session.change_view([&](View& view) {
    view.stream = stream;
    const bool needs_target =
        stream == Stream::query && view.figure == FigureKind::steps && snapshot.size() > 0;
    if (needs_target && !snapshot.masks->is_target(snapshot.focus()) &&
        !snapshot.masks->targets().empty())
      view.row = snapshot.masks->targets().front();
  });
}

void pin_order(Frame& frame) {
  frame.session.apply(action::PinPlan{});
  frame.session.change_view([](View& view) {
    view.figure = FigureKind::heads;
    view.heads_mode = HeadsMode::difference;
  });
}

void step_timeline(Frame& frame, int direction) {
  if (frame.snapshot.size() == 0) return;
  const Timeline timeline = timeline_of(frame.snapshot);
  const bool has_begun = timeline.is_stages || frame.snapshot.view().row ||
                         frame.snapshot.view().figure == FigureKind::steps;
  frame.session.apply(action::SetView{view_at_stop(
      frame.snapshot,
      has_begun ? std::clamp(timeline.current + direction, 0, count_of(timeline.labels) - 1) : 0)});
  frame.shell.next_stop_time = frame.ui.time + seconds_per_stop;
}

void toggle_playing(Frame& frame) {
  frame.shell.is_playing = !frame.shell.is_playing && frame.snapshot.size() > 0;
  if (!frame.shell.is_playing) return;
  const Timeline timeline = timeline_of(frame.snapshot);
  step_timeline(frame, timeline.current + 1 == count_of(timeline.labels) ? -timeline.current : 1);
}

void keep_playing(Frame& frame) {
  Shell& shell = frame.shell;
  if (!shell.is_playing) return;
  if (frame.ui.time >= shell.next_stop_time) {
    const Timeline timeline = frame.snapshot.size() > 0 ? timeline_of(frame.snapshot) : Timeline{};
    shell.is_playing = timeline.current + 2 < count_of(timeline.labels);
    step_timeline(frame, 1);
  }
  frame.ui.redraw_within(std::max(0.0, shell.next_stop_time - frame.ui.time));
}

void set_presenting(Frame& frame, bool is_on) {
  frame.shell.is_presenting = is_on;
  frame.shell.is_blank = false;
  frame.shell.overlay = Overlay::none;
  frame.ui.desktop.set_full_screen(is_on);
  if (is_on) frame.session.tell("Page Down and Page Up step. Esc leaves.");
}

void copy_masks(Frame& frame, MaskFormat format) {
  if (!frame.snapshot.has_order()) return frame.session.tell(frame.snapshot.why_no_order(), true);
  if (frame.snapshot.size() == 0) return;
  frame.ui.desktop.set_clipboard(write_masks(*frame.snapshot.masks, format));
  frame.session.tell(format == MaskFormat::latex ? "Copied both masks, with 1 for visible"
                                                 : "Copied perm_mask, with 1 for hidden");
}

void step_text_size(Frame& frame, int direction) {
  int& size = frame.shell.preferences.text_size;
  const int largest = frame.shell.fitting_text_size;
  if (direction > 0 && size >= largest && size < Preferences::largest_text)
    frame.session.tell("Larger text needs a larger window.");
  size = std::clamp(std::min(size, largest) + 10 * direction, Preferences::smallest_text, largest);
}

}  // namespace permlens
