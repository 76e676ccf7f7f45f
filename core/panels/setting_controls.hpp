#pragma once

#include "core/panels/view.hpp"

// `View::controls_of` is defined beside this.

namespace permlens {

/// A button's words for each of the setting's values.
std::vector<Alternative> alternatives_of(const AnySetting& setting);

}  // namespace permlens
