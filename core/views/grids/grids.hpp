#pragma once

#include "core/panels/view.hpp"

namespace permlens {

/// Both streams' masks or attention, with the predictions.
const View& grids_view();

}  // namespace permlens
