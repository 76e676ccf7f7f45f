#pragma once

#include "app/gui/ui.hpp"

namespace permlens {

inline constexpr float control_height = 34;
inline constexpr float control_gap = 7;
inline constexpr float control_radius = 8;

struct ButtonLook {
  std::string hint;
  bool is_on = false;  // filled: chosen, or the main action
  bool is_enabled = true;
};

float button_width(std::string_view label);
/// Clicked, or activated with Enter or Space.
bool is_activated(Ui& ui, const Touch& touch);

bool button(Ui& ui, const std::string& id, const Box& box, std::string_view label,
            const ButtonLook& look = {});
/// As wide as its label, off the left or the right of `row`.
bool button_left(Ui& ui, Box& row, const std::string& label, const ButtonLook& look = {});
bool button_right(Ui& ui, Box& row, const std::string& label, const ButtonLook& look = {});

/// "‹ label ›". Returns −1, 0 or 1.
int stepper(Ui& ui, const std::string& id, const Box& box, std::string_view label,
            const ButtonLook& look = {});

/// Buttons side by side, of which one is on. Returns whether `chosen` changed.
bool choice(Ui& ui, const std::string& id, const Box& box, const std::vector<std::string>& labels,
            int& chosen, const std::vector<std::string>& hints = {});

template <typename Enumeration>
bool choice_of(Ui& ui, const std::string& id, const Box& box,
               const std::vector<std::string>& labels, Enumeration& value,
               const std::vector<std::string>& hints = {}) {
  int chosen = static_cast<int>(value);
  const bool changed = choice(ui, id, box, labels, chosen, hints);
  value = static_cast<Enumeration>(chosen);
  return changed;
}

/// A line of a menu, with a quieter note on the right.
bool menu_item(Ui& ui, const std::string& id, const Box& box, std::string_view label,
               std::string_view note = "", bool is_current = false);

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
