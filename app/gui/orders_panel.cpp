#include "app/gui/commands.hpp"
#include "app/gui/examples.hpp"
#include "app/gui/views.hpp"
#include "core/analysis/survey.hpp"
#include "core/figures/orders.hpp"

namespace permlens {
namespace {

/// The neighbour of `value` in 1, 2, 5, 10, 20 …
int next_round_number(int value, int direction, int lowest, int highest) {
  int below = lowest;
  for (int decade = 1; decade <= highest; decade *= 10) {
    for (const int number : {decade, 2 * decade, 5 * decade}) {
      if (direction > 0 && number > value) return std::min(number, highest);
      if (number < value) below = std::max(number, lowest);
    }
  }
  return direction > 0 ? highest : below;
}

void draw_seed(Frame& frame, Box& row) {
  const int seed = frame.snapshot.view().seed;
  if (const int direction =
          stepper(frame.ui, "seed", row.take_right(112, control_gap), fmt::format("Seed {}", seed),
                  {"Another seed draws other orders"})) {
    frame.session.change_view([&](View& view) {
      view.seed = std::clamp(seed, 1 - (direction > 0 ? 1 : 0), 1 << 30) + direction;
    });
  }
}

void draw_controls(Frame& frame, Box row) {
  const Snapshot& snapshot = frame.snapshot;
  const View& view = snapshot.view();
  const auto count_stepper = [&](const char* id, int View::*field, const std::string& label,
                                 int lowest, int highest) {
    if (const int direction = stepper(frame.ui, id, row.take_right(150, 12), label)) {
      frame.session.change_view([&](View& next) {
        next.*field = next_round_number(view.*field, direction, lowest, highest);
      });
    }
  };
  if (view.orders_mode == OrdersMode::distribution && snapshot.size() > largest_exhaustive_size) {
    draw_seed(frame, row);
    count_stepper("samples", &View::samples, counted(view.samples, "sample"), 10, most_samples);
  } else if (view.orders_mode == OrdersMode::context) {
    draw_seed(frame, row);
    count_stepper("accumulated", &View::accumulated, counted(view.accumulated, "order"), 1,
                  most_accumulated);
    draw_row_control(frame, row);
  } else if (view.orders_mode == OrdersMode::word_order) {
    const int layers = snapshot.can_run() ? snapshot.model.network->info().layers : 1;
    const int depth = std::clamp(view.depth, 1, layers);
    if (const int direction = stepper(
            frame.ui, "depth", row.take_right(166, 12), "Depth: " + counted(depth, "layer"),
            {"Read the prediction off after this many layers", false, snapshot.can_run()})) {
      frame.session.change_view(
          [&](View& next) { next.depth = std::clamp(depth + direction, 1, layers); });
    }
    draw_row_control(frame, row);
  }
}

void draw_survey_progress(Frame& frame, const Box& room) {
  Engine& engine = frame.session.engine();
  Box box = Box::around(room.centre(), 320, 96);
  if (!engine.is_surveying()) {
    frame.canvas.text(box.take_top(30, 8), "Stopped.", frame.canvas.body().centred());
    if (button(frame.ui, "Run again", box.take_top(control_height).inset(100, 0), "Run again"))
      engine.restart_survey();
    return;
  }
  frame.ui.redraw_within(0.1);
  frame.canvas.text(
      box.take_top(30, 4),
      fmt::format("Running the model on each order: {:.0f}%", 100 * engine.survey_progress()),
      frame.canvas.body().centred());
  progress_bar(frame.canvas, box.take_top(8, 16), engine.survey_progress());
  if (button(frame.ui, "Cancel", box.take_top(control_height).inset(110, 0), "Cancel"))
    engine.cancel_survey();
}

}  // namespace

void draw_orders_panel(Frame& frame, Box controls, Box room) {
  const Snapshot& snapshot = frame.snapshot;
  if (!snapshot.has_order())
    return frame.canvas.notice(frame.canvas.card(room), snapshot.why_no_order());
  const OrdersMode mode = snapshot.view().orders_mode;
  if (!controls.is_empty()) draw_controls(frame, controls);
  const Box side = frame.canvas.card(room.take_right(side_card_width(room), card_gap));
  Box main = frame.canvas.card(room);
  Box row =
      draw_modes(frame, main, {"Every order", "Both sides", "Word order"}, &View::orders_mode);
  if (mode == OrdersMode::word_order && !row.is_empty() &&
      button_right(frame.ui, row, "Set up 3 → 2 → 4 → 1",
                   {"Four words under the paper’s order, predicting the fourth"})) {
    const Example example{"", "", {Input::Kind::text, "in New York City"}, {3, 2, 4, 1}, 3};
    frame.session.attempt([&] {
      frame.session.history.apply(
          action::Replace{with_example(snapshot.document, example, frame.session.model())});
    });
  }
  draw_orders(frame.canvas, main, side, snapshot);
  if (mode == OrdersMode::distribution && !snapshot.survey && survey_obstacle(snapshot).empty())
    draw_survey_progress(frame, main);
}

}  // namespace permlens
