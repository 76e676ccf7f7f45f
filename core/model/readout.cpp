#include "core/model/readout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace permlens {

std::vector<double> distribution_at(const Trace& trace, int position, int depth) {
  const std::vector<float> logits = trace.model->logits(
      trace.predicting_row(position)->vector(depth, RowRecord::Part::input), depth);
  const double largest = std::ranges::max(logits);
  std::vector<double> shares(logits.size());
  std::ranges::transform(logits, shares.begin(),
                         [&](float logit) { return std::exp(logit - largest); });
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

double total_variation(const std::vector<double>& first, const std::vector<double>& second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0, std::plus{},
                            [](double one, double other) { return std::abs(one - other) / 2; });
}

}  // namespace permlens
