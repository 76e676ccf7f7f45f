#include "core/views/orders/swaps.hpp"

#include <cmath>
#include <numeric>

#include "core/model/readout.hpp"
#include "core/model/row_steps.hpp"
#include "core/views/orders/orders.hpp"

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

std::shared_ptr<const Masks> with_steps_swapped(const Document& document, int first, int second) {
  Plan plan = document.plan;
  std::vector<int> steps = plan.order.positions();
  std::swap(steps[plan.order.ranks()[first]], steps[plan.order.ranks()[second]]);
  plan.order = plan.order.with_positions(steps);
  return std::make_shared<Masks>(masks_for(*document.sentence, plan));
}

}  // namespace

bool can_swap_steps(const Snapshot& snapshot) {
  return !snapshot.masks().is_custom() &&
         snapshot.masks().context(Stream::query, snapshot.focus()).size() >= 2;
}

Task<WordOrderExperiment> run_word_order_experiment(const Snapshot& snapshot, Work& work) {
  const Model& model = *snapshot.model().network;
  const int target = snapshot.focus();
  const std::vector<int> context = snapshot.masks().context(Stream::query, target);
  WordOrderExperiment experiment{
      target,
      std::clamp(snapshot[setting::last_layer], 0, model.info().layers - 1) + 1,
      {context[0], context[1]},
      {}};

  std::vector<double> original;
  for (int index = 0; index < 3; ++index) {
    auto& trial = experiment.trials[index];
    Request request = snapshot.request();
    trial.trace = snapshot.trace();
    trial.words = Order::left_to_right(snapshot.size()).positions();
    if (index == 2) {
      // The same words in the same steps as at first, but standing in each other's places.
      std::swap(request.ids[context[0]], request.ids[context[1]]);
      std::swap(trial.words[context[0]], trial.words[context[1]]);
    }
    if (index > 0) {
      request.masks = with_steps_swapped(snapshot.document(), context[0], context[1]);
      auto pass = work.run(index == 1 ? "steps swapped" : "words swapped", model, request,
                           snapshot.trace());
      trial.trace = co_await pass;
    }
    const RowSteps first_layer =
        explain_row(trial.trace, {Stream::query, 0, std::max(snapshot.head(), 0)}, target);
    trial.position_terms.assign(
        first_layer.term(Term::position).begin() + trial.trace->memory_size(),
        first_layer.term(Term::position).end());
    const auto distribution = distribution_at(*trial.trace, target, experiment.depth);
    if (index == 0) original = distribution;
    trial.prediction = prediction_from(distribution, request.ids[target]);
    trial.distance = total_variation(original, distribution);
  }
  co_return experiment;
}

}  // namespace permlens
