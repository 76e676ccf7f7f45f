#pragma once

#include "app/shell/order_card.hpp"
#include "app/shell/view_area.hpp"
#include "core/slides/layout.hpp"

namespace permlens {

/// The whole screen as one live slide: of the lecture's, or else of the document.
class Presenter {
 public:
  /// Pixels a unit, for a screen of that many pixels.
  static float scale_for(Point pixels, const WindowState& window, const Course& course);
  /// Both of a lecture's languages, unless the slide has a sentence for each.
  static Language language_for(const Language& window_language, const Course& course);

  void draw(Frame& frame, OrderCard& order_card, ViewArea& view_area);
  /// On a phone, the slide's parts may stand in a column that scrolls, below a bar that does not.
  /// Both take what they use off the top of `room`.
  static void draw_column_bar(Frame& frame, Box& room);
  void draw_in_column(Frame& frame, Box& room, OrderCard& order_card, ViewArea& view_area);

 private:
  /// Brings the document to the course's stop. Returns how many the slide has, or 0 while that
  /// cannot be known.
  int follow_stop(Frame& frame);
  void answer_click(Frame& frame, const std::vector<SlidePage>& pages, int stops);

  // These are the stop that was last applied, and the document that it was applied to.
  std::weak_ptr<OpenDocument> stopped_in_;
  int stop_ = 0;
  std::vector<Settings> stops_;
};

}  // namespace permlens
