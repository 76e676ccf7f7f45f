#pragma once

#include "core/document/step_settings.hpp"
#include "core/panels/selection.hpp"

namespace permlens {

/// One score from embedding to prediction, or the factorization step by step.
const View& steps_view();

struct StepsData {
  std::optional<RowSteps> row;  // unset for the factorization
  std::optional<ScoreGrids> grids;
};

}  // namespace permlens
