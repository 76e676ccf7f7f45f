#pragma once

#include "app/shell/view_tools.hpp"
#include "core/panels/arrangement.hpp"

namespace permlens {

/// The tabs, and the current view's controls and figure. It knows no view by name.
class ViewArea {
 public:
  ViewTools tools;

  /// Takes what it uses off the top of `room`, which may be more than that has. Unless `shown` is
  /// null, it chooses the panels as a slide does.
  void draw(Frame& frame, Box& room, const PanelIds* shown);
  /// On a slide: those panels alone, and the view's controls for another place.
  void draw_on_slide(Frame& frame, Box room, const PanelIds& shown);
  [[nodiscard]] static Tools tools_on_slide(Frame& frame);

 private:
  /// It is unset while there is no result to show.
  std::optional<Arrangement> arrange(Frame& frame, float width, const PanelIds* shown);
  /// The controls that choose among main panels which take turns, if any do.
  Tools turn_tools(Frame& frame, const std::optional<Arrangement>& arrangement, float width);
  /// Draws the leading row or the rest, dimmed if the result is out of date.
  void draw_part(Frame& frame, Box& room, std::optional<Arrangement>& arrangement,
                 void (Arrangement::*part)(Box&));

  // The frame's regions refer to these two.
  std::shared_ptr<const Result> drawn_;
  Panels panels_;
  std::map<std::string, Glide> glides_;
  /// The user's turn holds until the view has other main panels, or another is its current one.
  std::optional<int> first_shown_;
  std::string turned_among_;
  /// An answer scrolls into view in the frame that reveals it. The number tells the documents
  /// apart.
  std::pair<Concealed, int> concealed_;
  Concealed just_revealed_ = Concealed::none;
};

/// The index counts from 0.
void show_tab(Frame& frame, int index);
/// It stands in for the tabs where they have no room.
void draw_views_menu(Frame& frame);

}  // namespace permlens
