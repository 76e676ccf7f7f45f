#pragma once

#include "app/shell/frame.hpp"

// The usual control of a setting, made from its declaration. Its id is the setting's key.

namespace permlens {

/// A button for each of the setting's values.
std::vector<Alternative> alternatives_of(const AnySetting& setting);

float setting_control_width(const Frame& frame, const AnySetting& setting);
void draw_setting_control(Frame& frame, const AnySetting& setting, const Box& box);

}  // namespace permlens
