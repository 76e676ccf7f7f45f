#include "app/shell/order_card.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <cmath>

#include "app/shell/commands.hpp"
#include "app/toolkit/scroller.hpp"
#include "core/base/unicode.hpp"
#include "core/charts/wording.hpp"

namespace permlens {
namespace {

/// "4.8×10⁸" for 12. Most are too large for a double.
std::string rounded_factorial(int number) {
  constexpr std::u32string_view raised = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
  double digits = 0;
  for (int factor = 2; factor <= number; ++factor) digits += std::log10(factor);
  std::string text = fmt::format("{:.1f}×10", std::pow(10, digits - std::floor(digits)));
  for (const char digit : std::to_string(static_cast<int>(digits)))
    text += encode_utf8(raised[digit - '0']);
  return text;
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

Tools order_tools(Frame& frame) {
  Ui& ui = frame.ui;
  return {tool(ui, {"shuffle", tr("Shuffle"), tr("A random order (S)")},
               [&frame](int) { shuffle_order(frame); }),
          tool(ui, {"reverse", tr("Reverse"), tr("This order backwards (R)")},
               [&frame](int) { reverse_order(frame); }),
          tool(ui,
               {"left to right", tr("Left to right"),
                tr("The order of an ordinary language model (L)")},
               [&frame](int) { order_left_to_right(frame); }),
          tool(ui,
               {.id = "permutation",
                .label = permutation_label(frame.snapshot),
                .hint = tr("The previous or next permutation (P, N)"),
                .is_enabled = frame.snapshot.ordering() == Ordering::given,
                .role = Role::stepper,
                .name = tr("Order"),
                .widest = part_of(40320, 40320)},
               [&frame](int direction) { step_permutation(frame, direction); })};
}

Tools target_tools(Frame& frame) {
  if (frame.snapshot.fills_blanks()) return FillControls::tools(frame);
  Ui& ui = frame.ui;
  const Document& document = frame.snapshot.document();
  const auto label = [&ui](const Message& words) {
    return tool(ui, {.label = words, .role = Role::label});
  };
  if (document.plan.custom)
    return {label(tr("A custom mask stands in for the order.")),
            tool(ui, {.id = "back to order",
                      .label = tr("Back to the order"),
                      .edit = edit::mask(std::nullopt)})};
  const Control targets{.id = "targets",
                        .label = part_of(document.target_count(), document.size()),
                        .hint = tr("Only the last steps are targets; the rest is context (K)"),
                        .role = Role::stepper,
                        .name = tr("Predict the last"),
                        .widest = part_of(888, 888)};
  Tools recipe{label(tr("Recipe"))};
  for (Control& radio :
       choice_of("recipe", tr("Recipe"), recipes(), static_cast<int>(document.plan.recipe))) {
    radio.edit = edit::recipe(static_cast<Recipe>(recipe.size() - 1));
    recipe.push_back(tool(ui, radio));
  }
  return {joined_tools({label(targets.name),
                        tool(ui, targets,
                             [&frame](int direction) { step_target_count(frame, direction); })}),
          joined_tools(recipe)};
}

/// Whether the task of the lesson on screen speaks of a control that may be folded away.
bool is_tool_asked_for(const Frame& frame) {
  const Language& language = frame.canvas.language;
  const std::string task =
      frame.course.slide() != nullptr ? frame.course.slide()->task.in(language) : "";
  return std::ranges::any_of(
      std::array{tr("Shuffle"), tr("Reverse"), tr("Left to right"), tr("Predict the last"),
                 tr("Recipe")},
      [&](const Message& label) { return task.find(language.text(label)) != std::string::npos; });
}

/// The factorization, with log p on its right.
void draw_formula_line(Frame& frame, Box line) {
  const Engine& engine = frame.session.engine;
  const Theme& theme = frame.canvas.theme;
  draw_total(frame.canvas, line, engine.latest_pass(),
             engine.is_behind(engine.latest_pass()) ? theme.line : theme.ink);
  draw_factorization(frame.canvas, line, frame.snapshot);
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
  ui.input.key.reset();  // No other change may slip into the middle of a drag.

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
      scroll_ = as_float(first_step_in_view(snapshot, strip_.chips_in_view())) * strip_.pitch;
    return;
  }
  const float left = as_float(step) * strip_.pitch;
  scroll_ = std::min(std::max(scroll_, left + strip_.pitch - strip_.box.width), left);
}

void OrderCard::scroll_strip(Frame& frame, const Box& chips) {
  Ui& ui = frame.ui;
  if (ui.is_over(chips)) scroll_ -= (ui.input.wheel.x + ui.input.wheel.y) * strip_.pitch * 2;
  frame.canvas.draggable({"chips", chips, [this](const Gesture& gesture) -> Edit {
                            scroll_ -= gesture.drag.x;
                            return nullptr;
                          }});
  scroll_to_selection(frame.snapshot);
  scrollbar(ui, "chips scroll", {chips.x, chips.bottom() + 4, chips.width, 4},
            strip_.content_width(), scroll_);
  strip_.scroll = scroll_;
}

void OrderCard::draw_strip(Frame& frame, const Box& box) {
  Ui& ui = frame.ui;
  const Snapshot& snapshot = frame.snapshot;
  strip_ = OrderStrip::within(frame.canvas, box, snapshot);
  scroll_strip(frame, box);
  if (drag_ && drag_->sentence != snapshot.document().sentence) {
    frame.session.history().discard_preview();
    drag_.reset();
  }

  for (int position = 0; position < snapshot.size() && !snapshot.masks().is_custom(); ++position) {
    const Box chip = strip_.order_chip(strip_.slots[position]);
    if (chip.intersected(box).is_empty()) continue;
    const Interaction interaction = ui.interact(
        {.id = fmt::format("chip {}", position + 1),
         .label = snapshot.tokens()[position].label,
         .hint = frame.canvas.is_described || ui.is_over(chip)
                     ? sentences({explain_token(snapshot, position),
                                  tr("Drag it, or select it and press Shift with an arrow.")})
                     : Message(),
         .is_on = snapshot.row() == position,
         .role = Role::toggle},
        chip.intersected(box));
    if (interaction.hovered || drag_) ui.memory.cursor = Cursor::hand;
    if (interaction.hovered) frame.session.pointed_chip = position;
    if (interaction.focused && !interaction.clicked && is_activated(ui, interaction))
      ui.request(edit::select_row(position));
    if (!interaction.pressed) continue;
    ui.memory.is_drag_taken = true;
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
    frame.canvas.block(line, missing_order_text(snapshot), frame.canvas.label());
  }
}

void OrderCard::draw_order_field(Frame& frame, const Box& box) {
  const std::string value = frame.snapshot.masks().is_custom()
                                ? ""
                                : joined_from_one(frame.snapshot.masks().order().positions());
  const auto typed = order_field_.draw(
      frame.ui, box,
      {"order", tr("type an order"),
       tr("Type an order: positions in the sequence in which they are predicted (F2)")},
      value, 13);
  if (typed.is_new_value) {
    frame.session.attempt([&] {
      frame.session.history().apply(
          edit::order(Order::parse(order_field_.text(), frame.snapshot.size())));
    });
  }
}

void OrderCard::draw_sentence_only(Frame& frame, Box& room, const Message& reason) {
  Canvas& canvas = frame.canvas;
  const float names_width = frame.is_compact() ? 0 : strip_names_width(canvas, {}) + space::usual;
  const Point padding = canvas.medium.padding;
  const float words =
      canvas.height_of(reason, canvas.body(), room.width - 2 * padding.x - names_width);
  Box inside = canvas.card(room.take_top(50 + words + 2 * padding.y, canvas.medium.gap));
  Box chips = inside.take_top(40, 10);
  if (names_width > 0) {
    canvas.text(chips.take_left(names_width), tr("Sentence"), canvas.strong());
    canvas.text(inside.take_left(names_width), tr("Order"),
                canvas.strong().with(canvas.theme.muted));
  }
  strip_ = OrderStrip::within(canvas, {chips.x, chips.y, chips.width, 120}, frame.snapshot);
  strip_.has_order_row = false;
  scroll_strip(frame, chips);
  draw_order_strip(canvas, strip_, frame.snapshot);
  canvas.paragraph(inside, reason, canvas.body());
}

void OrderCard::draw_chips(Frame& frame, const Box& box) {
  if (!drag_) fill_controls_.follow_order(frame.session);
  if (!box.is_empty()) draw_strip(frame, box);
}

Tools OrderCard::tools(Frame& frame) {
  if (!frame.snapshot.has_order()) return {};
  Tools all = order_tools(frame);
  std::ranges::move(target_tools(frame), std::back_inserter(all));
  return all;
}

void OrderCard::draw_compact(Frame& frame, Box& room) {
  Canvas& canvas = frame.canvas;
  const Point padding = canvas.medium.padding;
  bool& is_unfolded = frame.window.unfolds_order_tools;
  if (const bool is_asked = is_tool_asked_for(frame);
      std::exchange(were_tools_asked_for_, is_asked) != is_asked)
    is_unfolded = is_asked;

  Tools unfolded = is_unfolded ? tools(frame) : Tools();
  if (is_unfolded)
    unfolded.push_back({150, [this, &frame](const Box& box) { draw_order_field(frame, box); }});
  if (!is_unfolded && frame.snapshot.fills_blanks()) unfolded = FillControls::tools(frame);
  const float tools_height =
      unfolded.empty()
          ? 0
          : height_of_tools(frame.ui, unfolded, room.width - 2 * padding.x) + control_gap;
  // A low window has the order's row alone, so that the figure is in view during a drag.
  const bool is_one_row =
      canvas.scene.size.y < 480 && !is_unfolded && !frame.snapshot.fills_blanks();
  const float name_height = canvas.small().line_height();
  const float strip_height = is_one_row ? 0 : name_height + 102 + space::usual;
  Box inside = canvas.card(room.take_top(
      strip_height + frame.line_height() + tools_height + 2 * padding.y, canvas.medium.gap));
  if (!is_one_row) {
    Box rows = inside.take_top(strip_height - space::usual, space::usual);
    canvas.text(rows.take_top(name_height), tr("Sentence"), canvas.small());
    draw_strip(frame, rows);
    const Box name = Box{rows.x, strip_.order_chip(0).y - name_height - 1,
                         canvas.width_of(tr("Order"), canvas.small()) + 2, name_height};
    canvas.fill(name, canvas.theme.card.faded(0.85F));
    canvas.text(name, tr("Order"), canvas.small());
  }
  Box line = inside.take_top(frame.line_height(), control_gap);
  if (button_right(frame.ui, line,
                   {.id = "order tools",
                    .label = verbatim("⋯"),
                    .is_on = is_unfolded,
                    .role = Role::toggle,
                    .name = tr("More ways to change the order")}))
    is_unfolded = !is_unfolded;
  if (is_one_row) {
    line.take_left(canvas.text(line, tr("Order"), canvas.strong()), space::usual);
    draw_strip(frame, line.take_left(line.width - 125));
  }
  draw_formula_line(frame, line.inset(0, space::usual));
  draw_tools(frame.ui, inside, unfolded);
}

void OrderCard::draw_wide(Frame& frame, Box& room) {
  constexpr float line_height = 27;
  Canvas& canvas = frame.canvas;
  const Snapshot& snapshot = frame.snapshot;
  const Point padding = canvas.medium.padding + Point{0, 2};
  const float strip_height = std::clamp(std::floor(room.height / 6.4F), 88.0F, 130.0F);
  const Message hint =
      snapshot.ordering() == Ordering::given
          ? tr("drag to change")
          : (snapshot.shows_order() ? tr("read off the mask") : tr_context("order", "none"));
  const float names_width = strip_names_width(canvas, hint) + space::usual;
  const std::array rows{order_tools(frame), target_tools(frame)};
  const float tools_width = std::ceil(std::max(width_of_tools(rows[0]), width_of_tools(rows[1])));
  const float width = room.width - 2 * padding.x;
  const bool is_beside = OrderStrip::natural_width(canvas, snapshot.tokens()) <=
                         width - names_width - tools_width - space::loose;
  const Tools below = is_beside ? Tools() : tools(frame);
  const float below_height = is_beside ? 0 : height_of_tools(frame.ui, below, width) + space::tight;

  const Box card = room.take_top(
      strip_height + space::usual + line_height + below_height + 2 * padding.y, canvas.medium.gap);
  canvas.card(card);
  Box inside = card.inset(padding.x, padding.y);
  Box strip = inside.take_top(strip_height, space::usual + 2);
  const Box names = strip.take_left(names_width);
  const Box beside = is_beside ? strip.take_right(tools_width, space::loose) : Box{};
  draw_strip(frame, strip);
  draw_strip_names(canvas, names, strip_, hint);
  Box line = inside.take_top(line_height, space::tight);
  draw_order_field(frame, line.take_left(names_width - space::loose, space::loose));
  draw_formula_line(frame, line);
  draw_tools(frame.ui, inside, below);
  for (int row = 0; row < 2 && is_beside; ++row) {
    const Box chip = row == 0 ? strip_.sentence_chip(0) : strip_.order_chip(0);
    Box level =
        Box::around({beside.centre().x, chip.centre().y}, beside.width, frame.line_height());
    draw_tools(frame.ui, level, rows[row], Spread::right);
  }
}

void OrderCard::draw(Frame& frame, Box& room) {
  const Snapshot& snapshot = frame.snapshot;
  if (!drag_) fill_controls_.follow_order(frame.session);
  const Box start = room;
  frame.canvas.begin_area("order card", tr("Sentence"));
  if (!snapshot.has_order()) {
    draw_sentence_only(frame, room, snapshot.why_no_order());
  } else if (snapshot.masks().is_custom() && frame.canvas.concealed != Concealed::none) {
    // Whether a mask has an order would give its verdict away.
    draw_sentence_only(frame, room, tr("A custom mask stands in for the order."));
  } else {
    frame.is_compact() ? draw_compact(frame, room) : draw_wide(frame, room);
  }
  frame.canvas.end_area(
      {start.x, start.y, start.width, room.y - start.y - frame.canvas.medium.gap});
}

}  // namespace permlens
