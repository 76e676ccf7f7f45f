#pragma once

#include "app/toolkit/ui.hpp"

// A control's id is the program's own word for it. It is never its label, which may be translated
// or occur twice.

namespace permlens {

inline constexpr float control_height = 34;
inline constexpr float control_gap = 7;
inline constexpr float control_radius = 8;

struct ButtonLook {
  Message hint;
  bool is_on = false;  // filled: chosen, or the main action
  bool is_enabled = true;
};

float button_width(const Canvas& canvas, const Message& label);
/// Clicked, or activated with Enter or Space.
bool is_activated(Ui& ui, const Interaction& interaction);

bool button(Ui& ui, const std::string& id, const Box& box, const Message& label,
            const ButtonLook& look = {});
/// Its picture alone, for a button that has to answer before it is drawn.
void draw_button(Canvas& canvas, const Box& box, const Message& label, const ButtonLook& look,
                 const Interaction& interaction);
/// As wide as its label, off the left or the right of `row`.
bool button_left(Ui& ui, Box& row, const std::string& id, const Message& label,
                 const ButtonLook& look = {});
bool button_right(Ui& ui, Box& row, const std::string& id, const Message& label,
                  const ButtonLook& look = {});

/// For the widest of `labels`, so that the arrows stay where they are.
float stepper_width(const Canvas& canvas, const std::vector<Message>& labels);
/// "‹ label ›". Returns −1, 0 or 1. Its halves have the ids "`id` back" and "`id` next".
int stepper(Ui& ui, const std::string& id, const Box& box, const Message& label,
            const ButtonLook& look = {});

struct Alternative {
  std::string id;
  Message label;
  Message hint;
};
float choice_width(const Canvas& canvas, const std::vector<Alternative>& alternatives);
/// Buttons side by side, of which one is on. Returns another if that was chosen.
std::optional<int> choice(Ui& ui, const std::string& id, const Box& box,
                          const std::vector<Alternative>& alternatives, int chosen);

/// A line of a menu, with a quieter note on the right.
bool menu_item(Ui& ui, const std::string& id, const Box& box, const Message& label,
               const Message& note = {}, bool is_current = false);

/// Moves `offset` within `content` units of which `track`'s width are on show.
void scrollbar(Ui& ui, const std::string& id, const Box& track, float content, float& offset);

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
