#include "app/toolkit/widgets.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

namespace permlens {
namespace {

constexpr Style control_text{14, {}, Weight::medium, Align::centre};

Color surface_of(const Theme& theme, const Interaction& interaction, bool is_on) {
  const float emphasis = interaction.held ? 2.0F : (interaction.hovered ? 1.0F : 0.0F);
  return is_on ? mixed(theme.ink, theme.card, 0.14F * emphasis)
               : mixed(theme.card, theme.ink, 0.055F * emphasis);
}

}  // namespace

float button_width(const Canvas& canvas, const Message& label) {
  return std::max(control_height, std::ceil(canvas.width_of(label, control_text)) + 26);
}

bool is_activated(Ui& ui, const Interaction& interaction) {
  if (interaction.hovered) ui.memory.cursor = Cursor::hand;
  return interaction.clicked ||
         (interaction.focused && (ui.take_key({GLFW_KEY_ENTER}) || ui.take_key({GLFW_KEY_SPACE})));
}

void draw_button(Canvas& canvas, const Box& box, const Message& label, const ButtonLook& look,
                 const Interaction& interaction) {
  const Theme& theme = canvas.theme;
  const bool is_on = look.is_on && look.is_enabled;
  canvas.plate(box, surface_of(theme, look.is_enabled ? interaction : Interaction{}, is_on),
               is_on ? Color{} : theme.border, control_radius);
  const Style style =
      control_text.with(look.is_enabled ? (is_on ? theme.card : theme.ink) : theme.line);
  canvas.text(box.inset(4, 0), label, canvas.fitted(label, style, box.width - 8, 11));
}

bool button(Ui& ui, const std::string& id, const Box& box, const Message& label,
            const ButtonLook& look) {
  const Interaction interaction = ui.interact(id, box, look.is_enabled ? label : Message());
  draw_button(ui.canvas, box, label, look, interaction);
  if (interaction.hovered) ui.hint(look.hint);
  return look.is_enabled && is_activated(ui, interaction);
}

bool button_left(Ui& ui, Box& row, const std::string& id, const Message& label,
                 const ButtonLook& look) {
  return button(ui, id, row.take_left(button_width(ui.canvas, label), control_gap), label, look);
}

bool button_right(Ui& ui, Box& row, const std::string& id, const Message& label,
                  const ButtonLook& look) {
  return button(ui, id, row.take_right(button_width(ui.canvas, label), control_gap), label, look);
}

float stepper_width(const Canvas& canvas, const std::vector<Message>& labels) {
  return canvas.widest(labels, control_text) + 50;
}

int stepper(Ui& ui, const std::string& id, const Box& box, const Message& label,
            const ButtonLook& look) {
  const Theme& theme = ui.canvas.theme;
  const Color ink = look.is_enabled ? theme.ink : theme.line;
  ui.canvas.plate(box, theme.card, theme.border, control_radius);
  int change = 0;
  for (const int direction : {-1, 1}) {
    // Each half of the control is a button, though only its arrow is drawn.
    const Interaction interaction =
        ui.interact(id + (direction < 0 ? " back" : " next"), box.column(direction < 0 ? 0 : 1, 2),
                    look.is_enabled ? (direction < 0 ? tr("{label}: previous", {{"label", label}})
                                                     : tr("{label}: next", {{"label", label}}))
                                    : Message());
    const Point centre =
        direction < 0 ? box.left_middle() + Point{15, 0} : box.right_middle() - Point{15, 0};
    if (look.is_enabled && interaction.hovered)
      ui.canvas.fill(Box::around(centre, 22, box.height - 8), surface_of(theme, interaction, false),
                     5);
    const float tip = as_float(direction) * 2;
    ui.canvas.line({centre + Point{-tip, -4}, centre + Point{tip, 0}, centre + Point{-tip, 4}}, ink,
                   1.5F);
    if (interaction.hovered) ui.hint(look.hint);
    if (look.is_enabled && is_activated(ui, interaction)) change = direction;
  }
  ui.canvas.text(box.inset(23, 0), label, control_text.with(ink));
  return change;
}

float choice_width(const Canvas& canvas, const std::vector<Alternative>& alternatives) {
  float width = -control_gap;
  for (const Alternative& each : alternatives)
    width += button_width(canvas, each.label) + control_gap;
  return width;
}

std::optional<int> choice(Ui& ui, const std::string& id, const Box& box,
                          const std::vector<Alternative>& alternatives, int chosen) {
  const float extra =
      (box.width - choice_width(ui.canvas, alternatives)) / as_float(count_of(alternatives));
  std::optional<int> other;
  Box row = box;
  for (int index = 0; index < count_of(alternatives); ++index) {
    const Alternative& each = alternatives[index];
    const Box place = row.take_left(button_width(ui.canvas, each.label) + extra, control_gap);
    if (button(ui, id + " " + each.id, place, each.label, {each.hint, index == chosen}) &&
        index != chosen)
      other = index;
  }
  return other;
}

bool menu_item(Ui& ui, const std::string& id, const Box& box, const Message& label,
               const Message& note, bool is_current) {
  Canvas& canvas = ui.canvas;
  const Interaction interaction = ui.interact(id, box.inset(-8, 0), label);
  if (interaction.hovered)
    canvas.fill(box.inset(-8, 0), surface_of(canvas.theme, interaction, false), control_radius);
  Box room = box;
  room.take_right(
      canvas.text(box.right_middle(), note, canvas.caption().right(), box.width * 0.55F), 12);
  canvas.text(
      room, label,
      is_current ? canvas.strong().with(canvas.theme.query) : canvas.label().with(Weight::regular));
  return is_activated(ui, interaction);
}

void scrollbar(Ui& ui, const std::string& id, const Box& track, float content, float& offset) {
  const float range = std::max(0.0F, content - track.width);
  offset = std::clamp(offset, 0.0F, range);
  if (range < 1) return;
  const float length = std::max(36.0F, track.width * track.width / content);
  const Interaction interaction = ui.interact(id, track.inset(0, -4));
  if (interaction.held)
    offset = std::clamp((ui.input.pointer.x - track.x - length / 2) / (track.width - length), 0.0F,
                        1.0F) *
             range;
  const Theme& theme = ui.canvas.theme;
  ui.canvas.fill(track, theme.well, 3);
  ui.canvas.fill({track.x + (track.width - length) * offset / range, track.y, length, track.height},
                 interaction.hovered || interaction.held ? theme.muted : theme.line, 3);
}

void progress_bar(Canvas& canvas, const Box& box, double fraction) {
  canvas.fill(box, canvas.theme.border, box.height / 2);
  canvas.fill(
      {box.x, box.y, box.width * static_cast<float>(std::clamp(fraction, 0.02, 1.0)), box.height},
      canvas.theme.query, box.height / 2);
}

const std::vector<float>& Glide::follow(Ui& ui, const std::vector<float>& targets) {
  constexpr double time_constant = 0.07;  // seconds
  if (values_.size() != targets.size()) values_ = targets;
  // A rest before the move must not count as time spent moving.
  const double elapsed = is_moving_ ? ui.time - time_ : 1.0 / 60;
  const auto share = static_cast<float>(1 - std::exp(-elapsed / time_constant));
  time_ = ui.time;
  is_moving_ = false;
  for (int index = 0; index < count_of(targets); ++index) {
    values_[index] += (targets[index] - values_[index]) * share;
    if (std::abs(targets[index] - values_[index]) < 0.005F) values_[index] = targets[index];
    is_moving_ = is_moving_ || values_[index] != targets[index];
  }
  if (is_moving_) ui.redraw_within(0);
  return values_;
}

}  // namespace permlens
