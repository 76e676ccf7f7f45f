#pragma once

#include "core/views/train/race.hpp"
#include "core/views/train/train.hpp"

namespace permlens {

using TrainResult = ResultOf<TrainData>;

Color racer_color(const Theme& theme, train::Scheme scheme);

/// What a racer's numbers say about it.
struct RacerVerdict {
  Message claim;
  Message evidence;
  bool cheats = false;
};
RacerVerdict verdict_on(const Racer& racer);

/// Each racer's mask and verdict.
Card racers_card(const Canvas& canvas, const TrainResult& result);
/// `measure` is `loss` or `swapped`.
Card loss_card(const Canvas& canvas, const TrainResult& result, double train::Losses::*measure);
Card swap_trial_card(const Canvas& canvas, const TrainResult& result);
Card sides_card(const Canvas& canvas, const TrainResult& result);

}  // namespace permlens
