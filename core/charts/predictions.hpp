#pragma once

#include "core/document/snapshot.hpp"
#include "core/draw/canvas.hpp"

namespace permlens {

struct Bar {
  std::string label;
  double probability = 0;
  bool is_marked = false;
};

/// A label, a bar whose full length stands for `full`, and the percentage.
void draw_bar(Canvas& canvas, Box row, const Bar& bar, double full, bool has_track);

/// The model's best guesses for one position, and the true token even if it is not among them.
std::vector<Bar> guess_bars(const LanguageModel& model, const Prediction& prediction,
                            const Token& truth, int count);
/// Takes the rows off the top of `room`.
void draw_guesses(Canvas& canvas, Box& room, const std::vector<Bar>& bars, float row_height);

/// A card with the selected target's guesses, and every target's probability. `pinned` is the
/// sentence for a pinned cell, which the window shows here.
void draw_predictions(Canvas& canvas, const Box& box, const Snapshot& snapshot,
                      const Message& pinned);

}  // namespace permlens
