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

/// The layer and head steppers, off the right of `row`.
void draw_head_controls(Frame& frame, Box& row);

/// The width of the card on the right of a view.
float side_card_width(const Box& room);
inline constexpr float card_gap = 14;

}  // namespace permlens
