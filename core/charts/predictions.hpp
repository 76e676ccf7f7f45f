#pragma once

#include "core/charts/card.hpp"
#include "core/document/snapshot.hpp"
#include "core/draw/canvas.hpp"

namespace permlens {

struct Bar {
  std::string label;
  double probability = 0;
  bool is_marked = false;
};

/// A label, a bar whose full length stands for `full`, and the percentage. `label_width` comes from
/// `bar_label_width`, so that the bars of one list start together.
void draw_bar(Canvas& canvas, Box row, const Bar& bar, double full, float label_width,
              bool has_track = false);
float bar_label_width(const Canvas& canvas, const std::vector<Bar>& bars, float width);
/// The least height of a bar's row whose type is still readable.
inline float least_bar_height(const Canvas& canvas) { return canvas.readable(12.5F) / 0.66F; }

/// The model's best guesses for one position, and the true token even if it is not among them.
std::vector<Bar> guess_bars(const LanguageModel& model, const Prediction& prediction,
                            const Token& truth, int count);
/// Takes the rows off the top of `room`. The first bar has the full length, unless `full` is given.
void draw_guesses(Canvas& canvas, Box& room, const std::vector<Bar>& bars, float row_height,
                  double full = 0);

/// The selected target's guesses, and every target's probability. `pinned` is the sentence for a
/// pinned cell.
Card predictions_card(const Snapshot& snapshot, const Message& pinned = {});

}  // namespace permlens
