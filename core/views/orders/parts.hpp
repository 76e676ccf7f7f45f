#pragma once

#include "core/draw/canvas.hpp"
#include "core/views/orders/survey.hpp"
#include "core/views/orders/swaps.hpp"

// The parts of the Orders figure: a chart and its notes for each mode. Each draws into the room
// inside a card.

namespace permlens {

/// What the current mode computed.
struct OrdersData {
  std::shared_ptr<const Survey> survey;  // null while it runs
  ContextShares shares;
  std::optional<WordOrderExperiment> word_order;
};

/// `survey` is null while it is computed.
void draw_distribution(Canvas& canvas, const Box& room, const Snapshot& snapshot,
                       const Survey* survey);
void draw_survey_summary(Canvas& canvas, Box side, const Snapshot& snapshot, const Survey* survey);

void draw_share_chart(Canvas& canvas, Box room, const Snapshot& snapshot,
                      const ContextShares& shares);
void draw_share_bars(Canvas& canvas, Box side, const Snapshot& snapshot,
                     const ContextShares& shares);

void draw_trial(Canvas& canvas, Box room, const Snapshot& snapshot,
                const WordOrderExperiment& experiment, int index);
void draw_trials(Canvas& canvas, const Box& main, const Snapshot& snapshot,
                 const WordOrderExperiment& experiment);
void draw_word_order_notes(Canvas& canvas, Box side, const Snapshot& snapshot,
                           const WordOrderExperiment& experiment);

}  // namespace permlens
