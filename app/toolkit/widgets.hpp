#pragma once

#include "app/toolkit/ui.hpp"
#include "core/draw/layout.hpp"

// Controls at work. `draw_control` paints every one of them.

namespace permlens {

/// Clicked, or activated with Enter or Space.
bool is_activated(Ui& ui, const Interaction& interaction);

/// Draws a control and asks for its edit once it is worked. Returns 1 then, −1 for a stepper's left
/// half, and else 0.
int operate(Ui& ui, const Box& box, const Control& control);
inline bool button(Ui& ui, const Box& box, const Control& control) {
  return operate(ui, box, control) != 0;
}
/// As wide as its label, off the left or the right of `row`.
bool button_left(Ui& ui, Box& row, const Control& control);
bool button_right(Ui& ui, Box& row, const Control& control);
/// "‹ label ›". Returns −1, 0 or 1.
int stepper(Ui& ui, const Box& box, Control control);
/// Takes full lines of radio buttons off the top of `room`. Returns another if that was chosen.
std::optional<int> choice(Ui& ui, Box& room, const Controls& radios);
/// Takes a line of a menu off the top of `room`.
bool menu_item(Ui& ui, Box& room, Control item);

/// Something that can stand in a row of controls, wherever that is.
struct Tool {
  float width = 0;
  std::function<void(Box)> draw;
  std::string id;  // It is that of its control, or of the last one of several.
};
using Tools = std::vector<Tool>;

/// `act` gets what `operate` returns, once the control is worked.
Tool tool(Ui& ui, Control control, std::function<void(int)> act = nullptr);
/// Tools that stay on one line.
Tool joined_tools(Tools parts);
/// Adds a tool for each control. The buttons of one choice stay together if they fit into `width`.
void add_tools(Ui& ui, Tools& tools, const Controls& controls, float width = 1e6F);
float width_of_tools(const Tools& tools);
/// Takes as many lines as they need off the top of `room`, and then `gap`.
void draw_tools(Ui& ui, Box& room, const Tools& tools, Spread spread = Spread::left, float gap = 0);
float height_of_tools(const Ui& ui, const Tools& tools, float width);

void progress_bar(Canvas& canvas, const Box& box, double fraction);

/// Numbers that ease towards their targets.
class Glide {
 public:
  const std::vector<float>& follow(Ui& ui, const std::vector<float>& targets);
  void jump(int index, float value) { values_.at(index) = value; }

 private:
  std::vector<float> values_;
  double time_ = 0;
  bool is_moving_ = false;
};

}  // namespace permlens
