#pragma once

#include "core/views/orders/survey.hpp"
#include "core/views/orders/swaps.hpp"

namespace permlens {

/// What the current mode computed.
struct OrdersData {
  std::shared_ptr<const Survey> survey;  // null while it runs
  ContextShares shares;
  std::optional<WordOrderExperiment> word_order;
};

// Each mode fills the room inside the main card and inside the card beside it.

void draw_distribution(Canvas& canvas, const Box& main, Box side, const Snapshot& snapshot,
                       const Survey* survey);
void draw_context_shares(Canvas& canvas, Box main, Box side, const Snapshot& snapshot,
                         const ContextShares& shares);
void draw_word_order(Canvas& canvas, Box main, Box side, const Snapshot& snapshot,
                     const WordOrderExperiment& experiment);

}  // namespace permlens
