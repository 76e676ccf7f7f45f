#include "app/toolkit/widgets.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

namespace permlens {
namespace {

std::vector<Box> places_of(const Ui& ui, Box& room, const Tools& tools, Spread spread) {
  std::vector<float> widths(tools.size());
  std::ranges::transform(tools, widths.begin(), &Tool::width);
  return flow(room, widths, ui.canvas.medium.control_height, spread);
}

/// Each half of a stepper is a button, though only its arrow is drawn.
int operate_stepper(Ui& ui, const Box& box, const Control& control) {
  const Message name =
      control.name.empty()
          ? control.label
          : tr("{title}: {explanation}", {{"title", control.name}, {"explanation", control.label}});
  Pointing pointing;
  int change = 0;
  for (const int direction : {-1, 1}) {
    const Control half{.id = control.id + (direction < 0 ? " back" : " next"),
                       .label = direction < 0 ? tr("{label}: previous", {{"label", name}})
                                              : tr("{label}: next", {{"label", name}}),
                       .hint = control.hint,
                       .is_enabled = control.is_enabled,
                       .role = Role::stepper,
                       .name = name};
    const Interaction interaction = ui.interact(half, box.column(direction < 0 ? 0 : 1, 2));
    if (interaction.hovered) pointing = {!ui.input.is_touch, interaction.held, direction};
    if (control.is_enabled && is_activated(ui, interaction)) change = direction;
  }
  draw_control(ui.canvas, box, control, pointing);
  return change;
}

}  // namespace

bool is_activated(Ui& ui, const Interaction& interaction) {
  if (interaction.hovered) ui.memory.cursor = Cursor::hand;
  return interaction.clicked ||
         (interaction.focused && (ui.take_key({GLFW_KEY_ENTER}) || ui.take_key({GLFW_KEY_SPACE})));
}

int operate(Ui& ui, const Box& box, const Control& control) {
  int change = 0;
  if (control.role == Role::stepper) {
    change = operate_stepper(ui, box, control);
  } else {
    const Interaction interaction =
        control.role == Role::label ? Interaction() : ui.interact(control, box);
    draw_control(
        ui.canvas, box, control,
        {interaction.hovered && !ui.input.is_touch, interaction.held && !ui.memory.is_scrolling});
    const bool is_chosen = control.role == Role::radio && control.is_on;
    change = control.is_enabled && is_activated(ui, interaction) && !is_chosen ? 1 : 0;
  }
  if (change != 0) ui.request(change < 0 ? control.edit_back : control.edit);
  return change;
}

bool button_left(Ui& ui, Box& row, const Control& control) {
  return button(ui, row.take_left(control_width(ui.canvas, control), control_gap), control);
}

bool button_right(Ui& ui, Box& row, const Control& control) {
  return button(ui, row.take_right(control_width(ui.canvas, control), control_gap), control);
}

int stepper(Ui& ui, const Box& box, Control control) {
  control.role = Role::stepper;
  return operate(ui, box, control);
}

std::optional<int> choice(Ui& ui, Box& room, const Controls& radios) {
  std::optional<int> other;
  Tools tools;
  for (int index = 0; index < count_of(radios); ++index)
    tools.push_back(tool(ui, radios[index], [&other, index](int) { other = index; }));
  draw_tools(ui, room, tools, Spread::fill);
  return other;
}

bool menu_item(Ui& ui, Box& room, Control item) {
  item.role = Role::menu_item;
  const float height = menu_item_height(ui.canvas, item, room.width + 2 * space::usual);
  return button(ui, room.take_top(height).inset(-space::usual, 0), item);
}

Tool tool(Ui& ui, Control control, std::function<void(int)> act) {
  const float width =
      std::max(control_width(ui.canvas, control),
               control.role == Role::stepper ? 2 * ui.canvas.medium.least_target : 0);
  std::string id = control.id;
  return {width,
          [&ui, own = std::move(control), act = std::move(act)](const Box& box) {
            if (const int change = operate(ui, box, own); change != 0 && act) act(change);
          },
          std::move(id)};
}

Tool joined_tools(Tools parts) {
  const float width = width_of_tools(parts);
  std::string id = parts.back().id;
  return {width,
          [width, parts = std::move(parts)](Box box) {
            const float extra = (box.width - width) / as_float(count_of(parts));
            for (const Tool& part : parts)
              part.draw(box.take_left(part.width + extra, control_gap));
          },
          std::move(id)};
}

void add_tools(Ui& ui, Tools& tools, const Controls& controls, float width) {
  for (auto first = controls.begin(), end = first; first != controls.end(); first = end) {
    Tools group{tool(ui, *end++)};
    const auto choice_id = [](const Control& radio) {
      return radio.id.substr(0, radio.id.rfind(' '));
    };
    while (end != controls.end() && end->role == Role::radio &&
           choice_id(*end) == choice_id(*first))
      group.push_back(tool(ui, *end++));
    if (width_of_tools(group) <= width) group = {joined_tools(std::move(group))};
    std::ranges::move(group, std::back_inserter(tools));
  }
}

float width_of_tools(const Tools& tools) {
  float width = -control_gap;
  for (const Tool& each : tools) width += each.width + control_gap;
  return std::max(width, 0.0F);
}

void draw_tools(Ui& ui, Box& room, const Tools& tools, Spread spread, float gap) {
  const std::vector<Box> places = places_of(ui, room, tools, spread);
  for (int index = 0; index < count_of(tools); ++index) tools[index].draw(places[index]);
  if (!tools.empty()) room.take_top(gap);
}

float height_of_tools(const Ui& ui, const Tools& tools, float width) {
  Box room{0, 0, width, 0};
  places_of(ui, room, tools, Spread::left);
  return room.y;
}

void progress_bar(Canvas& canvas, const Box& box, double fraction) {
  canvas.fill(box, canvas.theme.border, box.height / 2);
  canvas.fill(
      {box.x, box.y, box.width * static_cast<float>(std::clamp(fraction, 0.02, 1.0)), box.height},
      canvas.theme.query, box.height / 2);
}

const std::vector<float>& Glide::follow(Ui& ui, const std::vector<float>& targets) {
  constexpr double time_constant = 0.07;  // This is in seconds.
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
