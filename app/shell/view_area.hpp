#pragma once

#include "app/shell/panels.hpp"

namespace permlens {

/// The tabs, and the current view's controls and figure. It knows no view by name.
class ViewArea {
 public:
  Panels panels;

  /// `gap` is the one below the tabs.
  void draw(Frame& frame, Box room, float gap);

  /// On a slide: those panels alone, and the view's controls for another place.
  void draw_on_slide(Frame& frame, const Box& room, const PanelIds& shown);
  [[nodiscard]] static std::vector<Tool> tools(Frame& frame);

 private:
  /// Off the right of `row`.
  void draw_controls(Frame& frame, const std::vector<Control>& controls, Box row);
  /// With `shown`, as panels.
  void draw_figure(Frame& frame, const Box& room, const Controls& controls, const PanelIds* shown);

  std::shared_ptr<const Result> drawn_;  // the frame's regions refer to it
  Glide glide_;
};

/// Counts from 0. The tab after the last view's opens the list of lessons.
void show_tab(Frame& frame, int index);

}  // namespace permlens
