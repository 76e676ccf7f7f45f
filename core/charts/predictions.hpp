#pragma once

#include "core/charts/card.hpp"
#include "core/document/snapshot.hpp"
#include "core/draw/canvas.hpp"

namespace permlens {

struct Bar {
  std::string label;
  double probability = 0;
  bool is_marked = false;  // It is the true token, or else the selected one.
  Color color;             // It has this colour, if that is visible.
};

/// A label, a bar whose whole track stands for a probability of 1, and the percentage.
/// `label_width` comes from `bar_label_width`, so that the bars of one list start together.
void draw_bar(Canvas& canvas, Box row, const Bar& bar, float label_width);
float bar_label_width(const Canvas& canvas, const std::vector<Bar>& bars, float width);
/// The least height of a bar's row whose type is still readable.
inline float least_bar_height(const Canvas& canvas) { return canvas.readable(12.5F) / 0.66F; }

/// The model's best guesses for one position, and the true token even if it is not among them.
std::vector<Bar> guess_bars(const LanguageModel& model, const Prediction& prediction,
                            const Token& truth, int count);
/// Takes the rows off the top of `room`.
void draw_guesses(Canvas& canvas, Box& room, const std::vector<Bar>& bars, float row_height);

struct PinnedCell {
  Message words;    // It is empty if no cell is pinned.
  Edit open_steps;  // It is null if the cell has no score.
};

/// The selected target's probability and guesses. If it `lists_targets`, or the model has not run,
/// every target follows.
Card predictions_card(const Snapshot& snapshot, const PinnedCell& pinned = {},
                      bool lists_targets = true);

/// The type of the one probability that leads a card.
Style chance_style(const Canvas& canvas, const Box& room);

}  // namespace permlens
