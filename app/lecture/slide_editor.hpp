#pragma once

#include "app/lecture/slide_strip.hpp"
#include "app/toolkit/text_field.hpp"

namespace permlens {

/// The selected slide's preview, its words, and how it is shown. It fills the window beside the
/// strip.
class SlideEditor {
 public:
  void draw(Frame& frame, SlideStrip& strip);

 private:
  // Each of these takes what it uses off the top of `room`.
  void draw_preview(Frame& frame, Box& room, float height);
  void draw_words(Frame& frame, Box& room);
  void draw_choices(Frame& frame, Box& room);
  void draw_panel_choice(Frame& frame, Box& room);
  void draw_field(Frame& frame, const std::string& id, const Message& label, const Box& box,
                  AuthorsText Slide::*part, const Language& language);
  void answer_keys(Frame& frame);

  SlidePictures pictures_{"slide preview", 2};
  std::map<std::string, Document> latest_documents_;
  SlidePictures::Picture latest_;  // it stays while the next is drawn
  std::map<std::string, TextField> fields_;
  Scroller scroller_{"editor scroll"};
  int slide_ = -1;
  int page_ = 0;
};

}  // namespace permlens
