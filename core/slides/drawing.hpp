#pragma once

#include "core/slides/layout.hpp"

// The parts of a slide's page. The window puts its own chips and latest result between them.

namespace permlens {

void draw_slide_words(Canvas& canvas, const SlidePage& page);

/// The warning, the formula, the source, and what stands beside the order's chips. `passed` is the
/// latest snapshot with a log p. Returns the room for the chips, which may be empty.
Box draw_around_figure(Canvas& canvas, const PictureBoxes& boxes, const Snapshot& snapshot,
                       const Snapshot& passed);

/// All of the picture, at rest.
void draw_slide_picture(Canvas& canvas, const SlidePage& page, const Result& result);

}  // namespace permlens
