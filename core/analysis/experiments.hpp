#pragma once

#include <functional>

#include "core/analysis/row_steps.hpp"

// Small experiments on a model. All are about one target of a finished trace.

namespace permlens {

/// The probability of every token at a target, read off after `depth` layers.
std::vector<double> distribution_at(const Trace& trace, int position, int depth);
/// The share of probability that must move to turn one into the other: 0 if equal, 1 if disjoint.
double total_variation(const std::vector<double>& first, const std::vector<double>& second);

/// How far a prediction moves when its own answer is replaced in the input.
struct LeakProbe {
  int target = 0;
  int replacement = 0;           // the id put in its place
  std::vector<double> movement;  // after 1, 2, … layers
  std::shared_ptr<const Trace> trace;
};

LeakProbe probe_leak(const Trace& trace, int target, const LeakProbe* earlier, Progress& progress);

/// One target under the order as it is, with two earlier steps swapped, and with their words
/// swapped.
struct WordOrderExperiment {
  struct Trial {
    std::shared_ptr<const Trace> trace;
    std::vector<int> words;  // the original position of the word at each position
    Floats position_terms;   // by position, in the first layer
    Prediction prediction;
    double distance = 0;  // from the first trial
  };
  int target = 0;
  int depth = 1;
  std::array<int, 2> swapped{};
  std::array<Trial, 3> trials;
};

/// Nothing if the target has fewer than two tokens in view, or the mask is a custom one.
/// `masks_under` gives the masks of another order.
std::optional<WordOrderExperiment> run_word_order_experiment(
    const std::shared_ptr<const Trace>& trace, int target, int depth, int head,
    const std::function<Masks(const Order&)>& masks_under, const WordOrderExperiment* earlier,
    Progress& progress);

/// How often each position precedes `position`, after each of `count` seeded orders:
/// [order][position].
std::vector<Floats> context_shares(int size, int position, int count, int seed);

}  // namespace permlens
