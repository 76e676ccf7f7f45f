#pragma once

#include "core/panels/result.hpp"

namespace permlens {

/// The selected target under the order as it is, with two earlier steps swapped, and with their
/// words swapped.
struct WordOrderExperiment {
  struct Trial {
    std::shared_ptr<const Trace> trace;
    std::vector<int> words;             // the original position of the word at each position
    std::vector<float> position_terms;  // by position, in the first layer
    Prediction prediction;
    double distance = 0;  // from the first trial
  };
  int target = 0;
  int depth = 1;
  std::array<int, 2> swapped{};
  std::array<Trial, 3> trials;
};

/// Whether there is an order, and the selected target has two tokens in view.
bool can_swap_steps(const Snapshot& snapshot);
/// The snapshot has its pass.
Task<WordOrderExperiment> run_word_order_experiment(const Snapshot& snapshot, Work& work);

}  // namespace permlens
