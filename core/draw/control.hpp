#pragma once

#include <functional>

#include "core/base/message.hpp"
#include "core/draw/theme.hpp"

namespace permlens {

class Canvas;

// A control only carries edits from a figure to whoever applies them.
struct Document;
using Edit = std::function<void(Document&)>;

/// It decides how a control looks, and what a screen reader calls it.
enum class Role {
  button,  // It is filled while `is_on`, as the main action.
  icon,    // This is a button with one character and no border.
  quiet,   // This is a small button on a card, which must not draw the eye from the figure.
  toggle,
  chip,   // This is a toggle that is part of a picture, so exports show it too.
  lever,  // This is a toggle with no room for its label.
  radio,
  tab,
  menu_item,
  stepper,  // Its halves have the ids "`id` back" and "`id` next".
  field,
  label,  // This only names the controls that follow it.
};

/// A small drawing that stands for a label which has no room.
enum class Sign { none, save, copy };

/// Every control is one of these, whether a setting, a view or the window declared it.
struct Control {
  std::string id;  // This is the program's own word, and never a label.
  Message label;
  Message hint;
  bool is_on = false;
  bool is_enabled = true;
  Role role = Role::button;
  Edit edit;       // It is null where the window answers the press itself.
  Edit edit_back;  // A stepper's left half makes this one.
  /// It says what the control is for where the label does not: a symbol, a value, or one choice of
  /// several.
  Message name;
  Message note;    // These quieter words follow the label. A field has its text here.
  Message widest;  // A stepper keeps room for this label, so that its arrows stay where they are.
  Color color;     // A chip that is on has this colour.
  Sign sign = Sign::none;
};
using Controls = std::vector<Control>;

inline constexpr float control_gap = 7;
inline constexpr float control_radius = 8;

/// What the pointer is doing to a control.
struct Pointing {
  bool is_hovered = false;
  bool is_held = false;
  int half = 0;  // It is −1 or 1 over a stepper.
};

float control_width(const Canvas& canvas, const Control& control);
/// A line of a menu is higher where its note has to go below its label.
float menu_item_height(const Canvas& canvas, const Control& item, float width);
void draw_control(Canvas& canvas, const Box& box, const Control& control, Pointing pointing = {});

struct Alternative {
  std::string id;
  Message label;
  Message hint;
};
/// A radio button for each, with the id "`id` `alternative.id`".
Controls choice_of(const std::string& id, const Message& name,
                   const std::vector<Alternative>& alternatives, int chosen);

}  // namespace permlens
