#pragma once

#include "core/charts/card.hpp"
#include "core/panels/result.hpp"

// What it costs to predict the selected token in one step with others.
namespace permlens {

struct TieCost {
  struct Outcome {
    double truth = 0;            // This is the probability of the true tokens together.
    std::vector<int> likeliest;  // These are ids.
    double chance = 0;
  };
  std::vector<int> positions;     // They come as they stand in the order.
  std::vector<Prediction> alone;  // These are each position's, at once.
  Outcome at_once;
  Outcome in_turn;
  /// Whether no tokens can be likelier in turn. The search may run out of passes before it knows.
  bool is_exact = true;
};

/// The selected token and the other targets of its step, if that is a few tokens that have numbers.
std::vector<int> tied_targets(const Snapshot& snapshot);
/// Its answer is a `TieCost`.
Study tie_study(const Snapshot& snapshot);
Card tie_card(const Snapshot& snapshot, const TieCost& cost);

}  // namespace permlens
