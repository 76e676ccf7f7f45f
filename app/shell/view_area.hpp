#pragma once

#include "app/panels/panels.hpp"

namespace permlens {

/// The tabs, and the current view's controls and figure. It knows no view by name.
class ViewArea {
 public:
  Panels panels;

  /// `gap` is the one below the tabs.
  void draw(Frame& frame, Box room, float gap);

 private:
  /// Off the right of `row`.
  void draw_controls(Frame& frame, const std::vector<Control>& controls, Box row);
  void draw_figure(Frame& frame, const Box& room, const Controls& controls);

  std::shared_ptr<const Result> drawn_;  // the frame's regions refer to it
  Glide glide_;
};

/// Counts from 0. The tab after the last view's opens the list of lessons.
void show_tab(Frame& frame, int index);

}  // namespace permlens
