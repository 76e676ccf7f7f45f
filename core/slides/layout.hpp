#pragma once

#include "core/panels/arrangement.hpp"
#include "core/setup/lecture.hpp"

// How a slide divides into pages that a room can read. The window presents these very pages.

namespace permlens {

/// In a slide's own units, of 1.25 pt: 960 or 720 × 540 pt.
inline Point slide_size(PageShape shape) { return {shape == PageShape::classic ? 576 : 768, 432}; }
/// From those to the units of every other page.
inline constexpr float slide_magnification = 5.0F / 3;

struct SlideText {
  Box box;
  float size = 0;
  std::string words;
};

struct SlidePage {
  SlideText title;
  SlideText text;
  SlideText task;
  Box corner;   // for the page's number, or a presenter's buttons
  Box picture;  // empty on a page of words
  PanelIds panels;
  /// What it keeps back until the answer is revealed. That happens on the page that `asks`.
  Concealed concealed = Concealed::none;
  bool asks = false;
};

struct SlideRoom {
  Point size{0, 0};
  float corner_width = 24;
  /// The slide's own steps or stages, if it goes through them, and which of them this is.
  std::span<const Settings> stops;
  int stop = 0;
  bool needs_title = true;  // so the view's stands in for a missing one
};

/// At least one. `ruler` is a slide's canvas, in the slide's language.
std::vector<SlidePage> lay_out_slide(const Canvas& ruler, const SlideRoom& sheet,
                                     const Slide& slide, const Snapshot& snapshot);

/// The parts of a page's picture, from the top. Any but the figure may be empty.
struct PictureBoxes {
  Box warning, order, formula, figure, source;
};
PictureBoxes divide_picture(const Canvas& ruler, Box picture, const PanelIds& panels,
                            const Snapshot& snapshot);

/// Where the figure's numbers come from.
std::string slide_source(const Language& language, const Snapshot& snapshot);
inline Style source_style(const Canvas& canvas) { return canvas.caption().sized(10); }
inline Style warning_style(const Canvas& canvas) {
  return canvas.strong().with(canvas.theme.warning);
}

}  // namespace permlens
