#include "core/views/orders/survey.hpp"

#include <algorithm>

#include "core/views/orders/orders.hpp"

namespace permlens {
namespace {

Order sampled_order(int size, int seed, int index) {
  return Order::random(size,
                       static_cast<std::uint64_t>(seed) << 32U | static_cast<std::uint32_t>(index));
}

Survey orders_to_survey(const Snapshot& snapshot) {
  const int size = snapshot.size();
  Survey survey{size <= largest_exhaustive_size, {}};
  // All have the rounds of the order on screen. The sequence within a group makes no other order.
  const Order& shape = snapshot.document().plan.order;
  if (survey.is_exhaustive) {
    const Order first = shape.with_positions(Order::left_to_right(size).positions());
    Order order = first;
    do {
      if (std::ranges::all_of(order.groups(), std::ranges::is_sorted))
        survey.entries.push_back({order});
      order = order.next();
    } while (order != first);
    return survey;
  }
  for (int index = 0; index < snapshot[setting::samples]; ++index)
    survey.entries.push_back(
        {shape.with_positions(sampled_order(size, snapshot[setting::seed], index).positions())});
  std::ranges::sort(survey.entries, {}, [](const Survey::Entry& entry) -> const std::vector<int>& {
    return entry.order.positions();
  });
  return survey;
}

}  // namespace

const Survey::Entry& Survey::best() const {
  return *std::ranges::max_element(entries, {}, &Entry::merit);
}
const Survey::Entry& Survey::worst() const {
  return *std::ranges::min_element(entries, {}, &Entry::log_prob);
}

Task<Survey> survey_orders(const Snapshot& snapshot, Progress& progress) {
  const Document& document = snapshot.document();
  Survey survey = orders_to_survey(snapshot);
  const double share = 1.0 / count_of(survey.entries);
  // In dictionary order each shares its longest prefix with the one before, whose rows are reused.
  std::shared_ptr<const Trace> trace;
  for (int index = 0; index < count_of(survey.entries); ++index) {
    Survey::Entry& entry = survey.entries[index];
    const Plan plan{entry.order, document.plan.predict, document.plan.recipe};
    Progress part(progress, index * share, (index + 1) * share);
    auto pass = snapshot.model().network->start(
        request_for(document, std::make_shared<Masks>(masks_for(*document.sentence, plan))), trace,
        part);
    trace = co_await pass;
    entry.log_prob = trace->log_prob().value_or(0);
    entry.has_targets = !trace->masks().targets().empty();
  }
  co_return survey;
}

ContextShares context_shares(int size, int position, int count, int seed) {
  ContextShares shares;
  std::vector<int> times(size);
  for (int index = 0; index < count; ++index) {
    const Order order = sampled_order(size, seed, index);
    for (const int earlier : std::span(order.positions()).first(order.ranks()[position]))
      ++times[earlier];
    std::ranges::transform(times, shares.emplace_back(size).begin(), [index](int seen) {
      return static_cast<float>(seen) / static_cast<float>(index + 1);
    });
  }
  return shares;
}

}  // namespace permlens
