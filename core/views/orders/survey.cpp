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
  Survey survey{size <= largest_exhaustive_size};
  // All have the rounds of the order on screen. The sequence within a group makes no other order.
  const Order& shape = snapshot.document().plan.order;
  if (survey.is_exhaustive) {
    const Order first = shape.with_positions(Order::left_to_right(size).positions());
    Order order = first;
    do {
      if (std::ranges::all_of(order.groups(), std::ranges::is_sorted))
        survey.waiting.push_back(order);
      order = order.next();
    } while (order != first);
  }
  for (int index = 0; !survey.is_exhaustive && index < snapshot[setting::samples]; ++index)
    survey.waiting.push_back(
        shape.with_positions(sampled_order(size, snapshot[setting::seed], index).positions()));
  std::ranges::reverse(survey.waiting);
  return survey;
}

/// Runs the orders that wait: at least one, and no more once `until` has passed.
Task<> run_orders(Survey& survey, const Snapshot& snapshot, Progress::Clock::time_point until,
                  Progress& progress) {
  const Document& document = snapshot.document();
  const double share = 1.0 / (count_of(survey.entries) + count_of(survey.waiting));
  // An exhaustive survey goes in dictionary order, so each pass shares its first rows with the
  // last.
  std::shared_ptr<const Trace>& trace = survey.last_pass;
  do {
    const Plan plan{survey.waiting.back(), document.plan.predict, document.plan.recipe};
    survey.waiting.pop_back();
    Progress part(progress, count_of(survey.entries) * share,
                  (count_of(survey.entries) + 1) * share);
    auto pass = snapshot.model().network->start(
        request_for(document, std::make_shared<Masks>(masks_for(*document.sentence, plan))), trace,
        part);
    trace = co_await pass;
    survey.entries.push_back(
        {plan.order, trace->log_prob().value_or(0), !trace->masks().targets().empty()});
  } while (!survey.waiting.empty() && Progress::Clock::now() < until);
  if (survey.waiting.empty()) trace = nullptr;
  std::ranges::sort(survey.entries, {}, [](const Survey::Entry& entry) -> const std::vector<int>& {
    return entry.order.positions();
  });
}

bool has_survey_ended(const Snapshot& /*inputs*/, const Study::Answer& so_far) {
  return std::static_pointer_cast<const Survey>(so_far)->waiting.empty();
}

Task<Study::Answer> survey_on(const Snapshot& inputs, Study::Answer so_far, Progress& progress) {
  constexpr std::chrono::milliseconds instalment(100);
  Survey survey =
      so_far ? *std::static_pointer_cast<const Survey>(so_far) : orders_to_survey(inputs);
  auto running = run_orders(survey, inputs, Progress::Clock::now() + instalment, progress);
  co_await running;
  co_return std::make_shared<const Survey>(std::move(survey));
}

}  // namespace

const Survey::Entry& Survey::best() const {
  return *std::ranges::max_element(entries, {}, &Entry::merit);
}
const Survey::Entry& Survey::worst() const {
  return *std::ranges::min_element(entries, {}, &Entry::log_prob);
}

Task<Survey> survey_orders(const Snapshot& snapshot, Progress& progress) {
  Survey survey = orders_to_survey(snapshot);
  auto running = run_orders(survey, snapshot, Progress::Clock::time_point::max(), progress);
  co_await running;
  co_return survey;
}

Study survey_study(const Snapshot& snapshot) {
  // It gets only what a survey depends on, so that a drag or a click does not start it again.
  const Document& whole = snapshot.document();
  Document inputs = whole.pass_inputs();
  inputs.plan = {whole.plan.order.with_positions(Order::left_to_right(whole.size()).positions()),
                 whole.plan.predict, whole.plan.recipe};
  if (whole.size() > largest_exhaustive_size) {
    inputs.settings.set(setting::seed, snapshot[setting::seed]);
    inputs.settings.set(setting::samples, snapshot[setting::samples]);
  }
  static constexpr Study::Instalments instalments{nullptr, has_survey_ended, survey_on};
  return {.inputs = Snapshot(inputs, snapshot.model()), .instalments = &instalments};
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
