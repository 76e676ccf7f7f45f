#pragma once

#include "core/draw/canvas.hpp"
#include "core/panels/view.hpp"
#include "core/views/orders/rounds.hpp"
#include "core/views/orders/survey.hpp"
#include "core/views/orders/swaps.hpp"

// The cards of the Orders figure: a chart and its notes for each mode.

namespace permlens {

/// What the current mode computed.
struct OrdersData {
  std::shared_ptr<const Survey> survey;  // It is null while it runs.
  ContextShares shares;
  std::optional<WordOrderExperiment> word_order;
  // These two are null while they run, too.
  std::shared_ptr<const RoundsCurve> rounds;
  std::shared_ptr<const Schedules> schedules;
};

Card distribution_card(const Canvas& canvas, const ResultOf<OrdersData>& result);
Card survey_summary_card(const Canvas& canvas, const ResultOf<OrdersData>& result);

Card share_chart_card(const Canvas& canvas, const ResultOf<OrdersData>& result);
Card share_bars_card(const Canvas& canvas, const ResultOf<OrdersData>& result);

Card rounds_curve_card(const Canvas& canvas, const ResultOf<OrdersData>& result);
Card rounds_notes_card(const Canvas& canvas, const ResultOf<OrdersData>& result);
Message schedule_title(Schedule::Kind kind);
Card schedule_card(const Canvas& canvas, const ResultOf<OrdersData>& result, Schedule::Kind kind);

Message trial_title(int index);
Card trial_card(const Canvas& canvas, const ResultOf<OrdersData>& result, int index);
Card word_order_notes_card(const Canvas& canvas, const ResultOf<OrdersData>& result);

}  // namespace permlens
