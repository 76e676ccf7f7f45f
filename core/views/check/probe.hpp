#pragma once

#include "core/panels/result.hpp"

namespace permlens {

/// How far a prediction moves when its own answer is replaced in the input.
struct LeakProbe {
  int replacement = 0;           // the id put in its place
  std::vector<double> movement;  // after 1, 2, … layers
};

Task<LeakProbe> probe_leak(std::shared_ptr<const Trace> trace, int target, Work& work);

}  // namespace permlens
