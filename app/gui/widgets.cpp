#include "app/gui/widgets.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

namespace permlens {
namespace {

constexpr Style control_text{14, {}, Weight::medium, Align::centre};

Color surface_of(const Theme& theme, const Touch& touch, bool is_on) {
  const float emphasis = touch.held ? 2.0F : (touch.hovered ? 1.0F : 0.0F);
  return is_on ? mixed(theme.ink, theme.card, 0.14F * emphasis)
               : mixed(theme.card, theme.ink, 0.055F * emphasis);
}

}  // namespace

float button_width(std::string_view label) {
  return std::max(control_height, std::ceil(text_width(label, control_text)) + 26);
}

bool is_activated(Ui& ui, const Touch& touch) {
  if (touch.hovered) ui.memory.cursor = Cursor::hand;
  return touch.clicked ||
         (touch.focused && (ui.take_key({GLFW_KEY_ENTER}) || ui.take_key({GLFW_KEY_SPACE})));
}

bool button(Ui& ui, const std::string& id, const Box& box, std::string_view label,
            const ButtonLook& look) {
  const Theme& theme = ui.canvas.theme;
  const Touch touch = ui.touch(id, box, look.is_enabled);
  const bool is_on = look.is_on && look.is_enabled;
  ui.canvas.panel(box, surface_of(theme, look.is_enabled ? touch : Touch{}, is_on),
                  is_on ? Color{} : theme.border, control_radius);
  const Color ink = is_on ? theme.card : theme.ink;
  ui.canvas.text(box.inset(4, 0), label, control_text.with(look.is_enabled ? ink : theme.line));
  if (touch.hovered) ui.hint(look.hint);
  return look.is_enabled && is_activated(ui, touch);
}

bool button_left(Ui& ui, Box& row, const std::string& label, const ButtonLook& look) {
  return button(ui, label, row.take_left(button_width(label), control_gap), label, look);
}

bool button_right(Ui& ui, Box& row, const std::string& label, const ButtonLook& look) {
  return button(ui, label, row.take_right(button_width(label), control_gap), label, look);
}

int stepper(Ui& ui, const std::string& id, const Box& box, std::string_view label,
            const ButtonLook& look) {
  const Theme& theme = ui.canvas.theme;
  const Color ink = look.is_enabled ? theme.ink : theme.line;
  ui.canvas.panel(box, theme.card, theme.border, control_radius);
  int change = 0;
  for (const int direction : {-1, 1}) {
    // Each half of the control is a button, though only its arrow is drawn.
    const Touch touch = ui.touch(id + (direction < 0 ? " back" : " next"),
                                 box.column(direction < 0 ? 0 : 1, 2), look.is_enabled);
    const Point centre =
        direction < 0 ? box.left_middle() + Point{15, 0} : box.right_middle() - Point{15, 0};
    if (look.is_enabled && touch.hovered)
      ui.canvas.fill(Box::around(centre, 22, box.height - 8), surface_of(theme, touch, false), 5);
    const float tip = real(direction) * 2;
    ui.canvas.line({centre + Point{-tip, -4}, centre + Point{tip, 0}, centre + Point{-tip, 4}}, ink,
                   1.5F);
    if (touch.hovered) ui.hint(look.hint);
    if (look.is_enabled && is_activated(ui, touch)) change = direction;
  }
  ui.canvas.text(box.inset(23, 0), label, control_text.with(ink));
  return change;
}

bool choice(Ui& ui, const std::string& id, const Box& box, const std::vector<std::string>& labels,
            int& chosen, const std::vector<std::string>& hints) {
  float natural = 0;
  for (const auto& label : labels) natural += button_width(label);
  const float extra =
      (box.width - natural - control_gap * real(count_of(labels) - 1)) / real(count_of(labels));
  const int before = chosen;
  Box row = box;
  for (int index = 0; index < count_of(labels); ++index) {
    const Box place = row.take_left(button_width(labels[index]) + extra, control_gap);
    if (button(ui, id + " " + labels[index], place, labels[index],
               {hints.empty() ? "" : hints[index], index == before}))
      chosen = index;
  }
  return chosen != before;
}

bool menu_item(Ui& ui, const std::string& id, const Box& box, std::string_view label,
               std::string_view note, bool is_current) {
  Canvas& canvas = ui.canvas;
  const Touch touch = ui.touch(id, box.inset(-8, 0));
  if (touch.hovered)
    canvas.fill(box.inset(-8, 0), surface_of(canvas.theme, touch, false), control_radius);
  Box room = box;
  room.take_right(
      canvas.text(box.right_middle(), note, canvas.caption().right(), box.width * 0.55F), 12);
  canvas.text(
      room, label,
      is_current ? canvas.strong().with(canvas.theme.query) : canvas.label().with(Weight::regular));
  return is_activated(ui, touch);
}

void scrollbar(Ui& ui, const std::string& id, const Box& track, float content, float& offset) {
  const float range = std::max(0.0F, content - track.width);
  offset = std::clamp(offset, 0.0F, range);
  if (range < 1) return;
  const float length = std::max(36.0F, track.width * track.width / content);
  const Touch touch = ui.touch(id, track.inset(0, -4), false);
  if (touch.held)
    offset = std::clamp((ui.input.pointer.x - track.x - length / 2) / (track.width - length), 0.0F,
                        1.0F) *
             range;
  const Theme& theme = ui.canvas.theme;
  ui.canvas.fill(track, theme.well, 3);
  ui.canvas.fill({track.x + (track.width - length) * offset / range, track.y, length, track.height},
                 touch.hovered || touch.held ? theme.muted : theme.line, 3);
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
