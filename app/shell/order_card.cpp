#include "app/shell/order_card.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <cmath>

#include "app/shell/advice.hpp"
#include "app/shell/commands.hpp"
#include "core/charts/wording.hpp"

namespace permlens {
namespace {

/// "4.8e8" for 12. Most are too large for a double.
std::string rounded_factorial(int number) {
  double digits = 0;
  for (int factor = 2; factor <= number; ++factor) digits += std::log10(factor);
  return fmt::format("{:.1f}e{:.0f}", std::pow(10, digits - std::floor(digits)),
                     std::floor(digits));
}

Message part_of(long long part, long long whole) {
  return tr("{part} of {whole}", {{"part", part}, {"whole", whole}});
}

Message permutation_label(const Snapshot& snapshot) {
  const Order& order = snapshot.masks().order();
  if (!snapshot.shows_order()) return tr("no order");
  if (snapshot.fills_blanks()) return tr("blanks’ order");
  if (order.size() > 8) return tr("one of {count}", {{"count", rounded_factorial(order.size())}});
  return part_of(static_cast<int>(order.dictionary_index().value_or(0)) + 1,
                 static_cast<int>(order_count(order.size()).value_or(0)));
}

std::vector<Alternative> recipes() {
  return {{"paper", tr_context("recipe", "Paper"),
           tr("As in the paper: non-targets follow the order too")},
          {"released", tr_context("recipe", "Released"),
           tr("As in XLNet’s released code: non-targets all see each other. It matters once some "
              "steps are not targets")}};
}

Style control_caption(const Canvas& canvas) { return canvas.caption().sized(13.5F); }

float order_buttons_width(const Canvas& canvas) {
  float buttons = stepper_width(canvas, {part_of(40320, 40320), tr("blanks’ order")});
  for (const Message& label : {tr("Shuffle"), tr("Reverse"), tr("Left to right")})
    buttons += button_width(canvas, label) + control_gap;
  return buttons;
}

float target_controls_width(const Canvas& canvas, const Snapshot& snapshot) {
  if (snapshot.fills_blanks()) return FillControls::width(canvas);
  return canvas.width_of(tr("Predict the last"), control_caption(canvas)) +
         stepper_width(canvas, {part_of(888, 888)}) +
         canvas.width_of(tr("Recipe"), control_caption(canvas)) + choice_width(canvas, recipes()) +
         28;
}

void draw_order_buttons(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  if (button_left(ui, row, "shuffle", tr("Shuffle"), {tr("A random order (S)")}))
    shuffle_order(frame);
  if (button_left(ui, row, "reverse", tr("Reverse"), {tr("This order backwards (R)")}))
    reverse_order(frame);
  if (button_left(ui, row, "left to right", tr("Left to right"),
                  {tr("The order of an ordinary language model (L)")}))
    order_left_to_right(frame);
  const bool is_given = frame.snapshot.ordering() == Ordering::given;
  if (const int direction =
          stepper(ui, "permutation", row, permutation_label(frame.snapshot),
                  {tr("The previous or next permutation (P, N)"), false, is_given}))
    step_permutation(frame, direction);
}

void draw_target_controls(Frame& frame, Box row) {
  if (frame.snapshot.fills_blanks()) return FillControls::draw(frame, row);
  Canvas& canvas = frame.canvas;
  const Document& document = frame.snapshot.document();
  const Style caption = control_caption(canvas);
  if (document.plan.custom) {
    if (button_right(frame.ui, row, "back to order", tr("Back to the order")))
      frame.session.apply(edit::mask(std::nullopt));
    canvas.text(row.inset(4, 0), tr("A custom mask stands in for the order."), caption.right());
    return;
  }
  if (const auto chosen =
          choice(frame.ui, "recipe", row.take_right(choice_width(canvas, recipes()), 8), recipes(),
                 static_cast<int>(document.plan.recipe)))
    frame.session.apply(edit::recipe(static_cast<Recipe>(*chosen)));
  row.take_right(canvas.text(row, tr("Recipe"), caption.right()), 12);
  row.take_left(canvas.text(row, tr("Predict the last"), caption), 8);
  if (const int direction =
          stepper(frame.ui, "targets", row, part_of(document.target_count(), document.size()),
                  {tr("Only the last steps are targets; the rest is context (K)")}))
    step_target_count(frame, direction);
}

}  // namespace

void OrderCard::follow_drag(Ui& ui, Session& session) {
  if (!drag_) return;

  if (ui.take_key({GLFW_KEY_ESCAPE}) || ui.input.is_abandoned || session.question ||
      session.history().settled().sentence != drag_->sentence) {
    session.history().discard_preview();
    drag_.reset();
    return;
  }
  ui.input.key.reset();  // no other change may slip into the middle of a drag

  const Order settled = order_in_effect(*drag_->sentence, session.history().settled().plan.order);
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
                 0.0F, as_float(settled.size() - 1));
  const Step step{static_cast<int>(std::lround(drag_->slot))};
  const Order moved = settled.moved(Position{drag_->position}, step);
  session.history().preview(moved == settled ? edit::in_turn({}) : edit::order(moved));
  if (!ui.input.is_down) {
    session.history().commit_preview();
    drag_.reset();
  }
}

void OrderCard::scroll_to_selection(const Snapshot& snapshot) {
  const int step = snapshot.row() ? snapshot.masks().order().ranks()[*snapshot.row()] : -1;
  const std::array now{step, snapshot.size(), count_of(snapshot.masks().targets())};
  const std::array before = std::exchange(scrolled_for_, now);
  if (before == now || drag_) return;
  if (step < 0) {
    if (before[1] != now[1] || before[2] != now[2])
      scroll_ = as_float(first_step_in_view(snapshot,
                                            static_cast<int>(strip_.box.width / strip_.pitch))) *
                strip_.pitch;
    return;
  }
  const float left = as_float(step) * strip_.pitch;
  scroll_ = std::min(std::max(scroll_, left + strip_.pitch - strip_.box.width), left);
}

void OrderCard::scroll_strip(Frame& frame, const Box& chips) {
  Ui& ui = frame.ui;
  if (ui.is_over(chips)) scroll_ -= (ui.input.wheel.x + ui.input.wheel.y) * strip_.pitch * 2;
  scroll_to_selection(frame.snapshot);
  scrollbar(ui, "chips scroll", {chips.x, chips.bottom() + 5, chips.width, 5},
            strip_.content_width(), scroll_);
  strip_.scroll = scroll_;
}

void OrderCard::draw_strip(Frame& frame, const Box& box, float narrowest) {
  Ui& ui = frame.ui;
  const Snapshot& snapshot = frame.snapshot;
  strip_ = OrderStrip::within(box, snapshot, narrowest);
  scroll_strip(frame, box);
  if (drag_ && drag_->sentence != snapshot.document().sentence) {
    frame.session.history().discard_preview();
    drag_.reset();
  }

  for (int position = 0; position < snapshot.size() && !snapshot.masks().is_custom(); ++position) {
    const Box chip = strip_.order_chip(strip_.slots[position]);
    if (chip.intersected(box).is_empty()) continue;
    const Interaction interaction =
        ui.interact(fmt::format("chip {}", position + 1), chip.intersected(box));
    if (interaction.hovered || drag_) ui.memory.cursor = Cursor::hand;
    if (interaction.hovered) frame.session.pointed_chip = position;
    if (interaction.hovered)
      ui.hint(sentences({explain_token(snapshot, position),
                         tr("Drag it, or select it and press Shift with an arrow.")}));
    if (!interaction.pressed) continue;
    frame.session.history().commit_preview();
    frame.session.apply(edit::select_row(position));
    drag_ = Drag{snapshot.document().sentence, position, ui.input.pointer.x - chip.x,
                 strip_.slots[position], ui.time};
  }
  if (drag_) frame.session.pointed_chip = drag_->position;
  if (drag_) strip_.slots[drag_->position] = drag_->slot;
  strip_.slots = glide_.follow(ui, strip_.slots);
  if (drag_) {
    strip_.lifted = drag_->position;
    glide_.jump(drag_->position, strip_.slots[drag_->position] = drag_->slot);
  }
  draw_order_strip(frame.canvas, strip_, snapshot);
  if (!snapshot.shows_order()) {
    Box line = Box(box).take_bottom(strip_.order_chip(0).height);
    draw_bar_words(frame.canvas, line, missing_order_text(snapshot));
  }
}

void OrderCard::draw_order_field(Frame& frame, const Box& box) {
  const std::string value = frame.snapshot.masks().is_custom()
                                ? ""
                                : joined_from_one(frame.snapshot.masks().order().positions());
  const auto typed = order_field_.draw(frame.ui, "order", box, value, tr("type an order"), 13);
  if (frame.ui.is_over(box) && !order_field_.is_editing())
    frame.ui.hint(tr("Type an order: positions in the sequence in which they are predicted (F2)"));
  if (typed.is_new_value) {
    frame.session.attempt([&] {
      frame.session.history().apply(
          edit::order(Order::parse(order_field_.text(), frame.snapshot.size())));
    });
  }
}

void OrderCard::draw_sentence_only(Frame& frame, Box& room, const Message& reason) {
  const float names_width = strip_names_width(frame.canvas, {}) + 8;
  Box inside = frame.canvas.card(room.take_top(98, 10));
  Box chips = inside.take_top(38, 12);
  frame.canvas.text(chips.take_left(names_width), tr("Sentence"), frame.canvas.strong());
  strip_ = OrderStrip::within({chips.x, chips.y, chips.width, 120}, frame.snapshot,
                              OrderStrip::narrowest_pitch(frame.canvas, frame.snapshot.tokens()));
  strip_.has_order_row = false;
  scroll_strip(frame, chips);
  draw_order_strip(frame.canvas, strip_, frame.snapshot);
  frame.canvas.text(inside.take_left(names_width), tr("Order"),
                    frame.canvas.strong().with(frame.canvas.theme.muted));
  if (frame.is_narrow()) return draw_bar_words(frame.canvas, inside.inset(0, -8), reason);
  frame.canvas.text(inside, reason, frame.canvas.body());
}

void OrderCard::draw_chips(Frame& frame, const Box& box) {
  if (!drag_) fill_controls_.follow_order(frame.session);
  if (!box.is_empty())
    draw_strip(frame, box, OrderStrip::narrowest_pitch(frame.canvas, frame.snapshot.tokens()));
}

std::vector<Tool> OrderCard::tools(Frame& frame) {
  if (!frame.snapshot.has_order() || frame.snapshot.masks().is_custom()) return {};
  return {{order_buttons_width(frame.canvas),
           [&frame](const Box& box) { draw_order_buttons(frame, box); }},
          {target_controls_width(frame.canvas, frame.snapshot),
           [&frame](const Box& box) { draw_target_controls(frame, box); }}};
}

void OrderCard::draw(Frame& frame, Box& room) {
  const Snapshot& snapshot = frame.snapshot;
  if (!drag_) fill_controls_.follow_order(frame.session);
  if (!snapshot.has_order()) return draw_sentence_only(frame, room, snapshot.why_no_order());
  // Whether a mask has an order would give its verdict away.
  if (snapshot.masks().is_custom() && frame.canvas.concealed != Concealed::none)
    return draw_sentence_only(frame, room, tr("A custom mask stands in for the order."));
  const bool is_tight = room.height < 720 || frame.is_narrow();
  const float strip_height = room.height < 560 || frame.is_narrow() ? 88 : (is_tight ? 104 : 130);
  const float padding = is_tight ? 10 : 18;
  const float narrowest = OrderStrip::narrowest_pitch(frame.canvas, snapshot.tokens());
  const Message hint =
      snapshot.ordering() == Ordering::given
          ? tr("drag to change")
          : (snapshot.shows_order() ? tr("read off the mask") : tr_context("order", "none"));
  const float names_width =
      std::max(frame.is_narrow() ? 0 : 124.0F, strip_names_width(frame.canvas, hint));
  const float buttons_width = std::ceil(order_buttons_width(frame.canvas));
  const float targets_width = std::ceil(target_controls_width(frame.canvas, snapshot));
  const float controls_width = std::max(buttons_width, targets_width);
  const bool controls_beside =
      narrowest * as_float(snapshot.size()) <= room.width - 40 - names_width - controls_width - 10;
  const bool stacks_controls = !controls_beside && buttons_width + targets_width + 48 > room.width;
  const float control_rows = controls_beside ? 0 : (stacks_controls ? 2 : 1);
  const float height = 2 * padding + strip_height + 38 + control_rows * (control_height + 4);

  const Box card = room.take_top(height - (is_tight ? 2 : 6), is_tight ? 8 : 14);
  frame.canvas.card(card);
  Box inside = card.inset(frame.is_narrow() ? 10 : 20, 0);
  inside.take_top(padding);
  Box rows = inside.take_top(strip_height, 11);
  const Box names = rows.take_left(names_width);
  Box line = inside.take_top(27, 4);
  const Box beside = controls_beside ? rows.take_right(controls_width, 24) : Box{};

  draw_strip(frame, rows, narrowest);
  draw_strip_names(frame.canvas, names, strip_, hint);
  const Box field = line.take_left(names_width - 14, 14);
  const Snapshot& passed = frame.session.engine.latest_pass();
  draw_total(
      frame.canvas, line, passed,
      frame.session.engine.is_behind(passed) ? frame.canvas.theme.line : frame.canvas.theme.ink);
  draw_factorization(frame.canvas, line, snapshot);

  draw_order_field(frame, field);

  Box below = inside.take_top(control_height);
  const auto level_with = [&](const Box& chip) {
    return Box{beside.x, chip.centre().y - control_height / 2, beside.width, control_height};
  };
  draw_order_buttons(frame, controls_beside ? level_with(strip_.sentence_chip(0))
                                            : below.take_left(buttons_width));
  if (stacks_controls)
    below =
        inside.take_top(control_height + 4).take_bottom(control_height).take_left(targets_width);
  draw_target_controls(
      frame, controls_beside ? level_with(strip_.order_chip(0)) : below.take_right(targets_width));
}

}  // namespace permlens
