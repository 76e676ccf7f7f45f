#include "core/draw/control.hpp"

#include "core/base/strings.hpp"
#include "core/draw/canvas.hpp"

namespace permlens {
namespace {

constexpr Style control_text{14, {}, Weight::medium, Align::centre};
constexpr float arrow_width = 23;

Style menu_text(const Canvas& canvas, const Control& item) {
  if (item.is_on) return canvas.strong().with(canvas.theme.query);
  return canvas.label()
      .with(Weight::regular)
      .with(item.is_enabled ? canvas.theme.ink : canvas.theme.line);
}

bool is_one_line(const Canvas& canvas, const Control& item, float width) {
  return canvas.width_of(item.label, menu_text(canvas, item)) + space::loose +
             canvas.width_of(item.note, canvas.caption()) <=
         width - 2 * space::usual;
}

void draw_menu_item(Canvas& canvas, const Box& box, const Control& item) {
  Box room = box.inset(space::usual, space::tight);
  const Style style = menu_text(canvas, item);
  if (is_one_line(canvas, item, box.width)) {
    canvas.text(room, item.label, style);
    canvas.text(room, item.note, canvas.caption().right());
  } else if (item.note.empty()) {
    canvas.block(room, item.label, style);
  } else {
    canvas.paragraph(room, item.label, style);
    canvas.paragraph(room, item.note, canvas.caption());
  }
}

void draw_stepper(Canvas& canvas, const Box& box, const Control& control, Color under_pointer,
                  int half) {
  const Color ink = control.is_enabled ? canvas.theme.ink : canvas.theme.line;
  canvas.plate(box, canvas.theme.card, canvas.theme.border, control_radius);
  for (const int direction : {-1, 1}) {
    const Point centre = box.centre() + Point{as_float(direction) * (box.width / 2 - 15), 0};
    if (direction == half) canvas.fill(Box::around(centre, 22, box.height - 8), under_pointer, 5);
    const float tip = as_float(direction) * 2;
    canvas.line({centre + Point{-tip, -4}, centre + Point{tip, 0}, centre + Point{-tip, 4}}, ink,
                1.5F);
  }
  canvas.text(box.inset(arrow_width, 0), control.label, control_text.with(ink));
}

void draw_lever(Canvas& canvas, const Box& box, bool is_on) {
  const Box track = Box::around(box.centre(), 28, 14);
  canvas.fill(track, is_on ? canvas.theme.line : canvas.theme.warning, 7);
  canvas.dot(track.centre() + Point{is_on ? 7 : -7, 0}, 5, canvas.theme.card);
}

void draw_quiet(Canvas& canvas, const Box& box, const Control& control, Color surface) {
  const Style style = canvas.caption().centred();
  canvas.plate(box, surface, canvas.theme.border, 6);
  if (control.sign == Sign::none) return void(canvas.text(box, control.label, style));
  const auto stroke = [&](std::vector<Point> points) {
    for (Point& point : points) point += box.centre();
    canvas.line(std::move(points), style.color, 1.3F);
  };
  if (control.sign == Sign::save) {
    stroke({{0, -6}, {0, 2}});
    stroke({{-3.5F, -1.5F}, {0, 2}, {3.5F, -1.5F}});
    stroke({{-5, 5.5F}, {5, 5.5F}});
  } else {
    stroke({{-5, 3}, {-5, -5.5F}, {2.5F, -5.5F}});
    canvas.outline(Box::around(box.centre() + Point{1.5F, 1.5F}, 9, 10), style.color, 2, 1.3F);
  }
}

void draw_chip(Canvas& canvas, const Box& box, const Control& chip, float emphasis) {
  const Theme& theme = canvas.theme;
  const Color hue = chip.color.is_visible() ? chip.color : theme.query;
  const Color fill = mixed(chip.is_on ? hue : theme.card, theme.ink, 0.055F * emphasis);
  canvas.plate(box, fill, chip.is_on || chip.color.is_visible() ? hue : theme.line, control_radius);
  const Style style = control_text.with(theme.ink_on(fill));
  const Box room = box.inset(space::tight);
  if (chip.note.empty()) return void(canvas.text(room, chip.label, style));
  canvas.text(room.row(0, 2), chip.label, style.with(Weight::bold));
  canvas.beginning(room.row(1, 2), chip.note, style.with(Weight::regular));
}

}  // namespace

float control_width(const Canvas& canvas, const Control& control) {
  const float label = canvas.widest({control.label, control.widest}, control_text);
  if (control.role == Role::stepper) return label + 2 * arrow_width + space::tight;
  if (control.role == Role::label) return canvas.widest({control.label}, canvas.caption());
  if (control.role == Role::tab)

    return canvas.widest({control.label}, canvas.heading().sized(canvas.body().size + 1.5F)) +
           2 * canvas.medium.gap + space::tight;
  return std::max(canvas.medium.control_height, label + (control.role == Role::chip ? 18.0F : 26));
}

float menu_item_height(const Canvas& canvas, const Control& item, float width) {
  if (is_one_line(canvas, item, width)) return canvas.medium.control_height;
  width -= 2 * space::usual;
  return std::max(canvas.medium.control_height,
                  canvas.height_of(item.label, menu_text(canvas, item), width) +
                      canvas.height_of(item.note, canvas.caption(), width) + 2 * space::tight);
}

void draw_control(Canvas& canvas, const Box& box, const Control& control, Pointing pointing) {
  const Canvas::Silence silence(canvas);
  const Theme& theme = canvas.theme;
  if (!control.is_enabled) pointing = {};
  const float emphasis = pointing.is_held ? 2.0F : (pointing.is_hovered ? 1.0F : 0.0F);
  const Color surface = mixed(theme.card, theme.ink, 0.055F * emphasis);
  const bool is_on = control.is_on && control.is_enabled;
  switch (control.role) {
    case Role::stepper:
      return draw_stepper(canvas, box, control, surface, pointing.half);
    case Role::quiet:
      return draw_quiet(canvas, box, control, surface);
    case Role::lever:
      return draw_lever(canvas, box, control.is_on);
    case Role::chip:
      return draw_chip(canvas, box, control, emphasis);
    case Role::label:
      return void(canvas.text(box, control.label, canvas.caption()));
    case Role::field:
      return canvas.plate(box, theme.card, is_on ? theme.query : theme.line, control_radius);
    case Role::menu_item:
      if (pointing.is_hovered) canvas.fill(box, surface, control_radius);
      return draw_menu_item(canvas, box, control);
    case Role::icon:
      if (pointing.is_hovered || is_on) canvas.fill(box, theme.well, 6);
      return void(canvas.text(box, control.label, canvas.body().sized(16).centred()));
    case Role::tab:
      if (is_on)
        canvas.fill(Box{box.x, box.bottom() - 2, box.width, 3}.inset(space::usual, 0), theme.ink,
                    1);
      return void(canvas.text(
          box, control.label,
          {canvas.body().size + 1.5F, is_on || pointing.is_hovered ? theme.ink : theme.muted,
           is_on ? Weight::bold : Weight::medium, Align::centre}));
    case Role::button:
    case Role::toggle:
    case Role::radio:
      canvas.plate(box, is_on ? mixed(theme.ink, theme.card, 0.14F * emphasis) : surface,
                   is_on ? Color{} : theme.border, control_radius);
      canvas.block(
          box.inset(space::tight, 0), control.label,
          control_text.with(is_on ? theme.card : (control.is_enabled ? theme.ink : theme.line)));
  }
}

Controls choice_of(const std::string& id, const Message& name,
                   const std::vector<Alternative>& alternatives, int chosen) {
  Controls radios;
  for (const auto& [word, label, hint] : alternatives)
    radios.push_back({.id = joined({id, word}, " "),
                      .label = label,
                      .hint = hint,
                      .is_on = count_of(radios) == chosen,
                      .role = Role::radio,
                      .name = name});
  return radios;
}

}  // namespace permlens
