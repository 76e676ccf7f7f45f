#pragma once

#include "app/shell/slide_pictures.hpp"
#include "app/toolkit/scroller.hpp"

namespace permlens {

/// The lecture's thumbnails, down the left of the window, with what can be done to them.
class SlideStrip {
 public:
  static constexpr float width = 178;

  /// While `is_editing`, a click only selects. Otherwise it also puts the slide on screen.
  void draw(Frame& frame, Box box, bool is_editing);
  /// In a compact window a stepper stands in for the thumbnails. Takes its lines off the top of
  /// `room`.
  static void draw_lines(Frame& frame, Box& room, bool is_editing);

 private:
  void draw_thumbnails(Frame& frame, const Box& list, bool is_editing);

  SlidePictures pictures_{"thumbnails", 40};
  Scroller scroller_{"slides scroll"};
  std::pair<int, int> shown_{-1, -1};  // the selection and the count that were scrolled to
  std::optional<int> destination_;     // of the slide that is being dragged
};

/// The strip's "More" menu: the lecture's file.
void draw_lecture_menu(Frame& frame);

}  // namespace permlens
