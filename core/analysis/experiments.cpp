#include "core/analysis/experiments.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/analysis/survey.hpp"

namespace permlens {
namespace {

Prediction prediction_from(const std::vector<double>& distribution, int true_id) {
  std::vector<int> ids(distribution.size());
  std::iota(ids.begin(), ids.end(), 0);
  const int count = std::min(Prediction::guess_count, count_of(ids));
  std::partial_sort(ids.begin(), ids.begin() + count, ids.end(), [&](int first, int second) {
    return distribution[first] > distribution[second];
  });
  const auto log_prob = [&](int id) { return static_cast<float>(std::log(distribution[id])); };
  Prediction prediction{log_prob(true_id), {}};
  for (const int id : std::span(ids).first(count))
    prediction.top.push_back({id, log_prob(id), log_prob(id)});
  return prediction;
}

}  // namespace

std::vector<double> distribution_at(const Trace& trace, int position, int depth) {
  const Floats logits = trace.model->logits(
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

LeakProbe probe_leak(const Trace& trace, int target, const LeakProbe* earlier, Progress& progress) {
  Request request = trace.request;
  // A word from the middle of the vocabulary: an ordinary one, and always another.
  const int words = trace.model->info().vocabulary_size;
  request.ids[target] = (words / 8 + (request.ids[target] == words / 8 ? 1 : 0)) % words;
  LeakProbe probe{
      target,
      request.ids[target],
      {},
      trace.model->run(request, earlier != nullptr ? earlier->trace.get() : &trace, progress)};
  for (int depth = 1; depth <= trace.layout.layers; ++depth) {
    probe.movement.push_back(total_variation(distribution_at(trace, target, depth),
                                             distribution_at(*probe.trace, target, depth)));
  }
  return probe;
}

std::optional<WordOrderExperiment> run_word_order_experiment(
    const std::shared_ptr<const Trace>& trace, int target, int depth, int head,
    const std::function<Masks(const Order&)>& masks_under, const WordOrderExperiment* earlier,
    Progress& progress) {
  const Masks& masks = trace->masks();
  const std::vector<int> context = masks.context(Stream::query, target);
  if (context.size() < 2 || masks.is_custom()) return std::nullopt;
  WordOrderExperiment experiment{
      target, std::clamp(depth, 1, trace->layout.layers), {context[0], context[1]}, {}};
  std::vector<int> steps = masks.order().positions();
  std::swap(steps[masks.order().ranks()[context[0]]], steps[masks.order().ranks()[context[1]]]);

  std::vector<double> original;
  for (int index = 0; index < 3; ++index) {
    auto& trial = experiment.trials[index];
    Request request = trace->request;
    trial.words = Order::left_to_right(trace->size()).positions();
    if (index > 0) request.masks = std::make_shared<Masks>(masks_under(Order(steps)));
    if (index == 2) {
      // The same words in the same steps as at first, but standing in each other's places.
      std::swap(request.ids[context[0]], request.ids[context[1]]);
      std::swap(trial.words[context[0]], trial.words[context[1]]);
    }
    trial.trace =
        index == 0
            ? trace
            : trace->model->run(
                  request, earlier != nullptr ? earlier->trials[index].trace.get() : trace.get(),
                  progress);
    const RowSteps first_layer = explain_row(trial.trace, {Stream::query, 0, head}, target);
    trial.position_terms.assign(first_layer.term(Term::position).begin() + trace->memory_size(),
                                first_layer.term(Term::position).end());
    const auto distribution = distribution_at(*trial.trace, target, experiment.depth);
    if (index == 0) original = distribution;
    trial.prediction = prediction_from(distribution, request.ids[target]);
    trial.distance = total_variation(original, distribution);
  }
  return experiment;
}

std::vector<Floats> context_shares(int size, int position, int count, int seed) {
  std::vector<Floats> shares;
  std::vector<int> times(size);
  for (int index = 0; index < count; ++index) {
    const Order order = sampled_order(size, seed, index);
    for (const int earlier : std::span(order.positions()).first(order.ranks()[position]))
      ++times[earlier];
    Floats& now = shares.emplace_back(size);
    std::ranges::transform(times, now.begin(), [index](int seen) {
      return static_cast<float>(seen) / static_cast<float>(index + 1);
    });
  }
  return shares;
}

}  // namespace permlens
