#pragma once

#include "core/model/model.hpp"

// Whole distributions from a finished pass, for experiments that compare them.

namespace permlens {

/// The probability of every token at a target, read off after `depth` layers.
std::vector<double> distribution_at(const Trace& trace, int position, int depth);
/// The share of probability that must move to turn one into the other: 0 if equal, 1 if disjoint.
double total_variation(const std::vector<double>& first, const std::vector<double>& second);

}  // namespace permlens
