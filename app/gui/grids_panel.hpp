#pragma once

#include "app/gui/frame.hpp"

namespace permlens {

/// Both streams' grids, and the predictions.
class GridsPanel {
 public:
  /// `controls` is the room beside the tabs.
  void draw(Frame& frame, Box controls, Box room);

 private:
  Glide glide_;
};

}  // namespace permlens
