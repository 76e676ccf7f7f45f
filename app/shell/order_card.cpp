#include "app/shell/order_card.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <cmath>

#include "app/shell/card_buttons.hpp"
#include "app/shell/order_tools.hpp"
#include "app/toolkit/scroller.hpp"
#include "core/charts/last_move.hpp"
#include "core/charts/wording.hpp"

namespace permlens {
namespace {

/// The line that says what the card is.
Message lead_text(const Snapshot& snapshot) {
  if (snapshot.masks().is_custom())
    return snapshot.shows_order()
               ? tr("A custom mask stands in for the order, which is read off it.")
               : tr("A custom mask stands in for the order.");
  return snapshot.fills_blanks() ? tr("XLNet fills blanks in any order. Drag them to change it.")
                                 : tr("XLNet predicts a sentence’s tokens in any order. Drag one "
                                      "in the Order row to change it.");
}

void append(Tools& tools, Tools more) { std::ranges::move(more, std::back_inserter(tools)); }

/// The factorization, with log p on its right.
void draw_formula_line(Frame& frame, Box line) {
  const Engine& engine = frame.session.engine;
  const Theme& theme = frame.canvas.theme;
  draw_total(frame.canvas, line, engine.latest_pass(),
             engine.is_behind(engine.latest_pass()) ? theme.line : theme.ink);
  draw_factorization(frame.canvas, line, frame.snapshot);
}

}  // namespace

Order OrderCard::dragged_order(const Order& settled, Point pointer) {
  const Position position{drag_->position};
  const Box row = strip_.order_chip(0);
  // A hand drifts during a drag along the row, but seldom by a chip's whole height.
  drag_->is_carried = drag_->is_carried || std::abs(pointer.y - drag_->top) > row.height;
  const bool is_in_row = std::abs(pointer.y - row.centre().y) < 0.6F * row.height;
  drag_->target.reset();
  if (drag_->is_carried && is_in_row) {
    const int place =
        std::clamp(static_cast<int>((pointer.x + scroll_ - strip_.box.x) / strip_.pitch), 0,
                   settled.size() - 1);
    const Box chip = strip_.order_chip(as_float(place));
    const int other = settled.positions()[place];
    if (other == position.index) return settled;
    // Blanks always come after the given tokens, so one of each cannot share a step.
    if (std::abs(pointer.x - chip.centre().x) < 0.42F * chip.width &&
        drag_->sentence->is_blank(other) == drag_->sentence->is_blank(position.index)) {
      drag_->target = other;
      return settled.tied(position, Position{other});
    }
  }
  const auto place = static_cast<int>(std::lround(drag_->slot));
  return place == settled.ranks()[position.index] && !drag_->is_carried
             ? settled
             : settled.moved_to_place(position, place);
}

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
  const Order moved = dragged_order(settled, ui.input.pointer);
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
                 strip_.slots[position],       ui.time,  ui.input.pointer.y};
  }
  if (drag_) frame.session.pointed_chip = drag_->position;
  std::optional<Order> still;
  if (drag_ && drag_->is_carried) {
    still = order_in_effect(*drag_->sentence, frame.session.history().settled().plan.order);
    std::ranges::transform(still->ranks(), strip_.slots.begin(), as_float);
    strip_.drop_target = drag_->target;
    // Over its target it lies a little above, so that both can be read.
    const float height = strip_.order_chip(0).height;
    strip_.lift = drag_->target
                      ? -0.7F * height
                      : std::clamp(ui.input.pointer.y - drag_->top, -1.2F * height, 0.3F * height);
  }
  if (drag_) strip_.slots[drag_->position] = drag_->slot;
  strip_.slots = glide_.follow(ui, strip_.slots);
  if (drag_) {
    strip_.lifted = drag_->position;
    glide_.jump(drag_->position, strip_.slots[drag_->position] = drag_->slot);
  }
  draw_order_strip(frame.canvas, strip_, snapshot, still ? &*still : nullptr);
  if (!snapshot.shows_order()) {
    Box line = Box(box).take_bottom(strip_.order_chip(0).height);
    frame.canvas.block(line, missing_order_text(snapshot), frame.canvas.label());
  }
}

void OrderCard::draw_order_field(Frame& frame, const Box& box) {
  const std::string value =
      frame.snapshot.masks().is_custom() ? "" : frame.snapshot.masks().order().text();
  const auto typed = order_field_.draw(frame.ui, box,
                                       {"order", tr("type an order"),
                                        tr("Type an order: positions in the sequence in which they "
                                           "are predicted, with + for a shared step (F2)")},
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
  const float names_width = frame.is_compact() ? 0 : strip_names_width(canvas);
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

OrderCard::Contents OrderCard::contents(Frame& frame) {
  if (frame.course.guide() != nullptr) {
    Tools all = all_order_tools(frame);
    all.push_back(blank_tool(frame));
    all.push_back(frame.opener({"lesson options", tr("Options")}, Popup::options));
    return {.first = frame.needed(std::move(all)), .has_formula = frame.needs("formula")};
  }
  bool& is_open = frame.window.preferences.shows_order_tools;
  const Control more{.id = "order tools",
                     .label = tr("More"),
                     .hint = tr("More ways to change the order, and its formula"),
                     .is_on = is_open,
                     .role = Role::toggle};
  Contents parts{lead_text(frame.snapshot),
                 {blank_tool(frame), shuffle_tool(frame),
                  tool(frame.ui, more, [&is_open](int) { is_open = !is_open; })},
                 urgent_tools(frame),
                 is_open};
  if (!is_open) return parts;
  append(parts.further, order_tools(frame));
  parts.further.push_back({130, [this, &frame](const Box& box) { draw_order_field(frame, box); }});
  append(parts.further, target_tools(frame));
  append(parts.further, round_tools(frame));
  const Panel order{.id = "order", .label = tr("Order"), .least = Panel::whole};
  if (!frame.snapshot.masks().is_custom())
    parts.further.push_back(
        {card_buttons_size(frame.canvas, 1000).x,
         [&frame, order](const Box& box) { draw_card_buttons(frame, box, order); }});
  return parts;
}

void OrderCard::draw_rows(Frame& frame, Box rows, bool is_wide) {
  Canvas& canvas = frame.canvas;
  if (is_wide) {
    const Box names = rows.take_left(strip_names_width(canvas));
    draw_strip(frame, rows);
    if (strip_.has_sentence_row()) return draw_strip_names(canvas, names, strip_);
    return void(canvas.text(names, tr("Order"), canvas.strong()));
  }
  // A narrow card needs its width for the chips, so each row has its name above it.
  const float name_height = canvas.small().line_height();
  canvas.text(rows.take_top(name_height), tr("Sentence"), canvas.small());
  draw_strip(frame, rows);
  const Box name{rows.x, strip_.order_chip(0).y - name_height - 1,
                 canvas.width_of(tr("Order"), canvas.small()) + 2, name_height};
  canvas.fill(name, canvas.theme.card.faded(0.85F));
  canvas.text(name, tr("Order"), canvas.small());
}

void OrderCard::draw_with_order(Frame& frame, Box& room) {
  constexpr float formula_height = 27;
  Canvas& canvas = frame.canvas;
  const Point padding = canvas.medium.padding;
  const float width = room.width - 2 * padding.x;
  Contents parts = contents(frame);
  const bool is_wide = width > 600;
  const bool is_low = is_wide && canvas.scene.size.y < 480;
  if (is_low) parts.lead = {};
  const Style lead_style = canvas.label().with(Weight::regular);
  // The first tools stand beside the lead, or beside the chips if there is none, or else below.
  const float first_width = width_of_tools(parts.first);
  const float beside = parts.lead.empty()
                           ? strip_names_width(canvas) +
                                 0.75F * OrderStrip::natural_width(canvas, frame.snapshot.tokens())
                           : 0.55F * canvas.width_of(parts.lead, lead_style);
  if (!is_wide || beside + space::loose + first_width > width) {
    append(parts.first, std::move(parts.further));
    parts.further = std::exchange(parts.first, {});
  }
  const float lead_height =
      parts.lead.empty() ? 0
                         : (parts.first.empty() ? canvas.height_of(parts.lead, lead_style, width)
                                                : frame.line_height());
  float rows_height = is_wide
                          ? std::clamp(std::floor(room.height / 7),
                                       std::max(88.0F, 2.5F * canvas.medium.least_target), 130.0F)
                          : 120;
  // A low window has the order's row alone, so that the figure is in view during a drag.
  if (is_low && !parts.has_formula && !frame.snapshot.fills_blanks())
    rows_height = frame.line_height();
  const std::array heights{lead_height, rows_height, parts.has_formula ? formula_height : 0,
                           height_of_tools(frame.ui, parts.further, width)};
  float total = 2 * padding.y + space::tight - space::usual;
  for (const float height : heights) total += height > 0 ? height + space::usual : 0;
  Box inside = canvas.card(room.take_top(total, canvas.medium.gap));
  const auto next = [&](float height) {
    return inside.take_top(height, height > 0 ? space::usual : 0);
  };

  Box lead = next(lead_height);
  Box rows = next(rows_height);
  if (!parts.first.empty()) {
    Box place = (parts.lead.empty() ? rows : lead)
                    .take_right(first_width, space::loose)
                    .take_bottom(frame.line_height());
    draw_tools(frame.ui, place, parts.first);
  }
  // On a phone the predictions are out of sight during a drag, so the lead gives way to their news.
  const Snapshot& passed = frame.session.engine.latest_pass();
  const Snapshot* before =
      frame.is_compact() && !parts.lead.empty() ? before_move(canvas, passed) : nullptr;
  Message news = before != nullptr ? move_summary(*before, passed) : Message();
  if (drag_ && frame.ui.memory.has_dragged && !parts.lead.empty() &&
      (news.empty() || drag_->is_carried)) {
    news = drag_->target ? tr("Let go, and it shares a step with {token}.",
                              {{"token", quoted_token(frame.snapshot.tokens(), *drag_->target)}})
                         : tr("To predict two tokens at once, lift one out of the row and drop it "
                              "onto the other.");
  }
  canvas.block(lead, news.empty() ? parts.lead : news, lead_style);
  draw_rows(frame, rows, is_wide);
  if (parts.has_formula) draw_formula_line(frame, next(formula_height));
  draw_tools(frame.ui, inside, parts.further, is_wide ? Spread::left : Spread::fill);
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
    draw_with_order(frame, room);
  }
  frame.canvas.end_area(
      {start.x, start.y, start.width, room.y - start.y - frame.canvas.medium.gap});
}

}  // namespace permlens
