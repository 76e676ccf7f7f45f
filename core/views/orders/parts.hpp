#pragma once

#include "core/draw/canvas.hpp"
#include "core/panels/view.hpp"
#include "core/views/orders/survey.hpp"
#include "core/views/orders/swaps.hpp"

// The cards of the Orders figure: a chart and its notes for each mode.

namespace permlens {

/// What the current mode computed.
struct OrdersData {
  std::shared_ptr<const Survey> survey;  // It is null while it runs.
  ContextShares shares;
  std::optional<WordOrderExperiment> word_order;
};

Card distribution_card(const Canvas& canvas, const ResultOf<OrdersData>& result);
Card survey_summary_card(const Canvas& canvas, const ResultOf<OrdersData>& result);

Card share_chart_card(const Canvas& canvas, const ResultOf<OrdersData>& result);
Card share_bars_card(const Canvas& canvas, const ResultOf<OrdersData>& result);

Message trial_title(int index);
Card trial_card(const Canvas& canvas, const ResultOf<OrdersData>& result, int index);
Card word_order_notes_card(const Canvas& canvas, const ResultOf<OrdersData>& result);

}  // namespace permlens
