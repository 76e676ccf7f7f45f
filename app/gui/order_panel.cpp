#include "app/gui/order_panel.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

#include "app/gui/commands.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

/// "4.8e8" for 12. Most are too large for a double.
std::string rounded_factorial(int number) {
  double digits = 0;
  for (int factor = 2; factor <= number; ++factor) digits += std::log10(factor);
  return fmt::format("{:.1f}e{:.0f}", std::pow(10, digits - std::floor(digits)),
                     std::floor(digits));
}

constexpr float controls_width = 458;
constexpr float names_width = 124;

void draw_order_buttons(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  if (button_left(ui, row, "Shuffle", {"A random order (S)"})) shuffle_order(frame);
  if (button_left(ui, row, "Reverse", {"This order backwards (R)"})) reverse_order(frame);
  if (button_left(ui, row, "Left to right", {"The order of an ordinary language model (L)"}))
    order_left_to_right(frame);
  const Order& order = frame.snapshot.document.plan.order;
  const std::string label = order.size() <= 8
                                ? fmt::format("{} of {}", order.dictionary_index().value_or(0) + 1,
                                              order_count(order.size()).value_or(0))
                                : "one of " + rounded_factorial(order.size());
  if (const int direction =
          stepper(ui, "permutation", row, label, {"The previous or next permutation (P, N)"}))
    step_permutation(frame, direction);
}

void draw_target_controls(Frame& frame, Box row) {
  Canvas& canvas = frame.canvas;
  const Document& document = frame.snapshot.document;
  const Style caption = canvas.caption().sized(13.5F);
  if (document.plan.custom) {
    if (button_right(frame.ui, row, "Back to the order")) frame.session.apply(action::SetMask{});
    canvas.text(row.inset(4, 0), "A custom mask stands in for the order.", caption.right());
    return;
  }
  Recipe recipe = document.plan.recipe;
  const Box recipes = row.take_right(152, 8);
  row.take_right(canvas.text(row, "Recipe", caption.right()), 12);
  row.take_left(canvas.text(row, "Predict the last", caption), 8);
  const std::string count = fmt::format("{} of {}", document.target_count(), document.size());
  if (const int direction = stepper(frame.ui, "targets", row, count,
                                    {"Only the last steps are targets; the rest is context (K)"}))
    step_target_count(frame, direction);
  if (choice_of(frame.ui, "recipe", recipes, {"Paper", "Released"}, recipe,
                {"As in the paper: non-targets follow the order too",
                 "As in XLNet’s released code: non-targets all see each other. It matters once "
                 "some steps are not targets"})) {
    frame.session.apply(action::SetRecipe{recipe});
  }
}

}  // namespace

void OrderPanel::follow_drag(Ui& ui, Session& session) {
  if (!drag_) return;
  const Order& settled = session.history.settled().plan.order;
  if (ui.take_key({GLFW_KEY_ESCAPE}) || settled.size() != count_of(strip_.slots)) {
    session.history.discard_preview();
    drag_.reset();
    return;
  }
  ui.input.key.reset();  // no other change may slip into the middle of a drag

  const Box& box = strip_.box;
  const float x = ui.input.pointer.x;
  const float beyond = std::max(0.0F, x - box.right() + 30) - std::max(0.0F, box.x + 30 - x);
  const float furthest = std::max(0.0F, strip_.content_width() - box.width);
  if (ui.memory.has_dragged && (beyond < 0 ? scroll_ > 0 : beyond > 0 && scroll_ < furthest)) {
    const auto elapsed = static_cast<float>(std::min(ui.time - drag_->time, 0.05));
    scroll_ = std::clamp(scroll_ + beyond * (20 + std::abs(beyond) / 2) * elapsed, 0.0F, furthest);
    ui.redraw_within(0);
  }
  drag_->time = ui.time;
  drag_->slot =
      std::clamp((std::clamp(x, box.x, box.right()) + scroll_ - box.x - drag_->grip) / strip_.pitch,
                 0.0F, real(settled.size() - 1));
  const Step step{static_cast<int>(std::lround(drag_->slot))};
  session.history.preview(action::SetOrder{settled.moved(Position{drag_->position}, step)});
  if (!ui.input.is_down) {
    session.history.commit_preview();
    drag_.reset();
  }
}

void OrderPanel::scroll_to_selection(const Snapshot& snapshot) {
  const int step = snapshot.view().row ? snapshot.masks->order().ranks()[*snapshot.view().row] : -1;
  if (std::exchange(shown_step_, step) == step || step < 0 || drag_) return;
  const float left = real(step) * strip_.pitch;
  scroll_ = std::min(std::max(scroll_, left + strip_.pitch - strip_.box.width), left);
}

void OrderPanel::draw_strip(Frame& frame, const Box& box, float narrowest) {
  Ui& ui = frame.ui;
  const Snapshot& snapshot = frame.snapshot;
  strip_ = OrderStrip::within(box, snapshot, narrowest);
  if (ui.is_over(box)) scroll_ -= (ui.input.wheel.x + ui.input.wheel.y) * strip_.pitch * 2;
  scroll_to_selection(snapshot);
  scrollbar(ui, "chips scroll", {box.x, box.bottom() + 5, box.width, 5}, strip_.content_width(),
            scroll_);
  strip_.scroll = scroll_;

  for (int position = 0; position < snapshot.size() && !snapshot.masks->is_custom(); ++position) {
    const Box chip = strip_.order_chip(strip_.slots[position]);
    if (chip.intersected(box).is_empty()) continue;
    const Touch touch =
        ui.touch(fmt::format("chip {}", position + 1), chip.intersected(box), false);
    if (touch.hovered || drag_) ui.memory.cursor = Cursor::hand;
    if (touch.hovered)
      ui.hint(explain_token(snapshot, position) +
              " Drag it, or select it and press Shift with an arrow.");
    if (!touch.pressed) continue;
    frame.session.history.commit_preview();
    frame.session.apply(select_row(frame.session.document().view, position));
    drag_ = Drag{position, ui.input.pointer.x - chip.x, strip_.slots[position], ui.time};
  }
  if (drag_) {
    strip_.lifted = drag_->position;
    strip_.slots[drag_->position] = drag_->slot;
    glide_.jump(drag_->position, drag_->slot);
  }
  strip_.slots = glide_.follow(ui, strip_.slots);
  draw_order_strip(frame.canvas, strip_, snapshot);
}

void OrderPanel::draw_order_field(Frame& frame, const Box& box) {
  const std::string value = frame.snapshot.masks->is_custom()
                                ? ""
                                : joined_from_one(frame.snapshot.document.plan.order.positions());
  const auto edit = order_field_.draw(frame.ui, "order", box, value, "type an order", 13);
  if (frame.ui.is_over(box) && !order_field_.is_editing())
    frame.ui.hint("Type an order: positions in the sequence in which they are predicted (Ctrl T)");
  if (edit.finished && order_field_.text() != value) {
    frame.session.attempt([&] {
      frame.session.history.apply(
          action::SetOrder{Order::parse(order_field_.text(), frame.snapshot.size())});
    });
  }
}

void OrderPanel::draw_sentence_only(Frame& frame, Box& room) {
  Box inside = frame.canvas.card(room.take_top(98, 10));
  Box chips = inside.take_top(38, 12);
  frame.canvas.text(chips.take_left(names_width), "Sentence", frame.canvas.strong());
  strip_ = OrderStrip::within({chips.x, chips.y, chips.width, 120}, frame.snapshot,
                              OrderStrip::narrowest_pitch(frame.snapshot.tokens()));
  if (frame.ui.is_over(chips))
    scroll_ -= (frame.ui.input.wheel.x + frame.ui.input.wheel.y) * strip_.pitch * 2;
  scroll_to_selection(frame.snapshot);
  scrollbar(frame.ui, "chips scroll", {chips.x, chips.bottom() + 4, chips.width, 5},
            strip_.content_width(), scroll_);
  strip_.scroll = scroll_;
  draw_order_strip(frame.canvas, strip_, frame.snapshot);
  frame.canvas.text(inside.take_left(names_width), "Order",
                    frame.canvas.strong().with(frame.canvas.theme.muted));
  frame.canvas.text(inside, frame.snapshot.why_no_order(), frame.canvas.body());
}

void OrderPanel::draw(Frame& frame, Box& room) {
  const Snapshot& snapshot = frame.snapshot;
  if (!snapshot.has_order()) return draw_sentence_only(frame, room);
  const bool is_tight = room.height < 720;
  const float strip_height = room.height < 560 ? 88 : (is_tight ? 104 : 130);
  const float padding = is_tight ? 10 : 18;
  const float narrowest = OrderStrip::narrowest_pitch(snapshot.tokens());
  const bool has_controls = !frame.shell.is_presenting;
  const bool controls_beside =
      has_controls &&
      narrowest * real(snapshot.size()) <= room.width - 40 - names_width - controls_width - 10;
  const float height =
      2 * padding + strip_height + 38 + (controls_beside || !has_controls ? 0 : control_height + 4);

  const Box card = room.take_top(height - (is_tight ? 2 : 6), is_tight ? 8 : 14);
  frame.canvas.card(card);
  Box inside = card.inset(20, 0);
  inside.take_top(padding);
  Box rows = inside.take_top(strip_height, 11);
  const Box names = rows.take_left(names_width);
  Box line = inside.take_top(27, 4);
  const Box beside = controls_beside ? rows.take_right(controls_width, 24) : Box{};

  draw_strip(frame, rows, narrowest);
  draw_strip_names(frame.canvas, names, strip_,
                   snapshot.masks->is_custom() ? "read off the mask" : "drag to change");
  const Box field = line.take_left(names_width - 14, 14);
  draw_factorization(frame.canvas, line, snapshot);
  if (!has_controls) return;
  draw_order_field(frame, field);

  Box below = inside.take_top(control_height);
  const auto level_with = [&](const Box& chip) {
    return Box{beside.x, chip.centre().y - control_height / 2, beside.width, control_height};
  };
  draw_order_buttons(frame, controls_beside ? level_with(strip_.sentence_chip(0))
                                            : below.take_left(controls_width));
  draw_target_controls(
      frame, controls_beside ? level_with(strip_.order_chip(0)) : below.take_right(controls_width));
}

}  // namespace permlens
