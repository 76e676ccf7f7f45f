#include "core/views/heads/ranking.hpp"

#include <cmath>

#include "core/model/readout.hpp"

namespace permlens {
namespace {

/// Up to this many heads × columns, all passes together are quick enough to follow a drag.
constexpr int largest_live_ranking = 16 * 24;

/// More rows than this gain nothing from sharing a reading of the weights, and take memory.
constexpr int most_rows_at_once = 256;

Task<Study::Answer> measure_heads(const Snapshot& snapshot, Progress& progress) {
  const Model& model = *snapshot.model().network;
  const int target = snapshot.focus();
  const int layers = model.info().layers;
  const int heads = model.info().heads;

  Request request = snapshot.request();
  request.masks = std::make_shared<Masks>(snapshot.masks().visibility(), std::vector{target});
  request.is_for_predictions_only = true;
  Progress first_part(progress, 0, 0);
  auto first_pass = model.start(request, nullptr, first_part);
  const std::shared_ptr<const Trace> trace = co_await first_pass;
  const Prediction& prediction = *trace->prediction(target);
  const bool is_known = !std::isnan(prediction.log_prob);
  Ranking ranking{is_known ? request.ids[target] : prediction.top[0].id, {}};
  const auto log_prob_in = [&](const Trace& pass) -> double {
    return is_known ? pass.prediction(target)->log_prob
                    : std::log(distribution_at(pass, target, layers)[ranking.token_id]);
  };
  const double now = log_prob_in(*trace);

  // A head changes only the layers from its own on, so the work for each falls as the layers rise.
  const auto work_before = [&](int layer, int head) {
    return 1 - std::pow(1 - (layer + 1.0 * head / heads) / layers, 2);
  };
  const int at_once =
      std::max(1, most_rows_at_once / (trace->computed_rows + trace->memory_size()));
  for (int layer = 0; layer < layers; ++layer) {
    for (int first = 0; first < heads; first += at_once) {
      const int count = std::min(at_once, heads - first);
      std::vector<Request> others(count, request);
      for (int head = first; head < first + count; ++head)
        others[head - first].switched_off.set({layer, head},
                                              !request.switched_off.has({layer, head}));
      Progress part(progress, work_before(layer, first), work_before(layer, first + count));
      auto passes = model.start_all(std::move(others), trace, part);
      const Traces changed = co_await passes;
      for (int index = 0; index < count; ++index) {
        const HeadId head{layer, first + index};
        const double change = log_prob_in(*changed[index]) - now;
        ranking.entries.push_back({head, request.switched_off.has(head) ? -change : change});
      }
    }
  }
  std::ranges::sort(ranking.entries, {}, [](const Ranking::Entry& entry) {
    return std::pair(entry.change, entry.head);
  });
  co_return std::make_shared<const Ranking>(std::move(ranking));
}

}  // namespace

Task<std::shared_ptr<const Ranking>> rank_heads(const Snapshot& snapshot, Work& work) {
  Document inputs = snapshot.document().pass_inputs();
  inputs.settings.set(setting::row, snapshot.focus());
  const Study study{Snapshot(inputs, snapshot.model()), measure_heads};
  const RowRecord::Layout& layout = snapshot.trace()->layout;
  const bool is_live =
      layout.layers * layout.heads * layout.columns <= largest_live_ranking && layout.width <= 128;
  auto measuring = is_live ? measure_heads(study.inputs, work.progress) : work.answer(study);
  const Study::Answer answer = co_await measuring;
  co_return std::static_pointer_cast<const Ranking>(answer);
}

}  // namespace permlens
