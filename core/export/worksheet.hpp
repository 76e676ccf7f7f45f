#pragma once

#include "core/document/snapshot.hpp"
#include "core/draw/canvas.hpp"

namespace permlens {

inline constexpr Point worksheet_page_size{794, 1123};  // A4
inline constexpr int worksheet_page_count = 4;          // two of exercises, then their answers

/// The exercises follow from the seed. Half use the start of the sentence, if it has 4 tokens.
void draw_worksheet_page(Canvas& canvas, const Box& page, const Snapshot& snapshot, int index);

}  // namespace permlens
