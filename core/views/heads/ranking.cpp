#include "core/views/heads/ranking.hpp"

#include <cmath>

#include "core/model/readout.hpp"

namespace permlens {
namespace {

/// Up to this many heads × columns, all passes together are quick enough to follow a drag.
constexpr int largest_live_ranking = 16 * 24;

Task<Study::Answer> measure_heads(const Snapshot& snapshot, Progress& progress) {
  const Model& model = *snapshot.model().network;
  const int target = snapshot.focus();
  const int layers = model.info().layers;
  const int count = layers * model.info().heads;
  Request request = snapshot.request();
  request.masks = std::make_shared<Masks>(snapshot.masks().visibility(), std::vector{target});

  Progress first_part(progress, 0, 1.0 / (count + 1));
  auto first_pass = model.start(request, nullptr, first_part);
  const std::shared_ptr<const Trace> trace = co_await first_pass;
  const Prediction& prediction = *trace->prediction(target);
  Ranking ranking{std::isnan(prediction.log_prob) ? prediction.top[0].id : request.ids[target], {}};
  const double now = std::log(distribution_at(*trace, target, layers)[ranking.token_id]);

  for (int index = 0; index < count; ++index) {
    const HeadId head{index / model.info().heads, index % model.info().heads};
    const bool was_off = request.switched_off.has(head);
    Request other = request;
    other.switched_off.set(head, !was_off);
    Progress part(progress, (index + 1.0) / (count + 1), (index + 2.0) / (count + 1));
    auto pass = model.start(std::move(other), nullptr, part);
    const std::shared_ptr<const Trace> changed = co_await pass;
    const double then = std::log(distribution_at(*changed, target, layers)[ranking.token_id]);
    ranking.entries.push_back({head, was_off ? now - then : then - now});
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
