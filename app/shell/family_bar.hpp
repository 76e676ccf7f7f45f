#pragma once

#include "app/shell/frame.hpp"
#include "app/toolkit/text_field.hpp"

namespace permlens {

/// Above Check's figure: the family, its rules, its example or typical mistake, and its options.
class FamilyBar {
 public:
  [[nodiscard]] static Tools choices(Frame& frame);
  /// They share `width`, if that leaves each enough.
  [[nodiscard]] Tools fields(Frame& frame, float width);

 private:
  std::map<std::string, TextField> fields_;  // They go by the option's key.
};

void draw_family_menu(Frame& frame);
void draw_rules_menu(Frame& frame);

}  // namespace permlens
