#include "core/analysis/survey.hpp"

#include <algorithm>

namespace permlens {

const Survey::Entry& Survey::best() const {
  return *std::ranges::max_element(entries, {}, &Entry::merit);
}
const Survey::Entry& Survey::worst() const {
  return *std::ranges::min_element(entries, {}, &Entry::log_prob);
}

Order sampled_order(int size, int seed, int index) {
  return Order::random(size,
                       static_cast<std::uint64_t>(seed) << 32U | static_cast<std::uint32_t>(index));
}

Survey survey_orders(const Document& document, const Model& model, Progress& progress) {
  const int size = document.size();
  Survey survey{size <= largest_exhaustive_size, {}};
  if (survey.is_exhaustive) {
    survey.entries.push_back({Order::left_to_right(size)});
    while (survey.entries.size() < order_count(size))
      survey.entries.push_back({survey.entries.back().order.next()});
  } else {
    for (int index = 0; index < std::clamp(document.view.samples, 1, most_samples); ++index)
      survey.entries.push_back({sampled_order(size, document.view.seed, index)});
    std::ranges::sort(survey.entries, {},
                      [](const Survey::Entry& entry) -> const std::vector<int>& {
                        return entry.order.positions();
                      });
  }

  // In dictionary order each shares its longest prefix with the one before, whose rows are reused.
  std::shared_ptr<const Trace> trace;
  for (int index = 0; index < count_of(survey.entries); ++index) {
    progress.report(static_cast<double>(index) / count_of(survey.entries));
    Survey::Entry& entry = survey.entries[index];
    const Plan plan{entry.order, document.plan.predict, document.plan.recipe};
    Progress pass(progress);
    trace = model.run(
        request_for(document, std::make_shared<Masks>(masks_for(*document.sentence, plan))),
        trace.get(), pass);
    entry.log_prob = trace->log_prob().value_or(0);
    entry.has_targets = !trace->masks().targets().empty();
  }
  return survey;
}

bool have_same_survey(const Document& first, const Document& second) {
  const bool same_samples =
      first.size() <= largest_exhaustive_size ||
      (first.view.seed == second.view.seed && first.view.samples == second.view.samples);
  return first.sentence == second.sentence && first.plan.predict == second.plan.predict &&
         first.plan.recipe == second.plan.recipe && first.empty_row == second.empty_row &&
         same_samples;
}

std::string survey_obstacle(const Snapshot& snapshot) {
  if (!snapshot.can_run()) return snapshot.why_not_run();
  const ModelInfo& info = snapshot.model.network->info();
  if (!info.has_query_stream()) return snapshot.why_no_order();
  return info.predicts ? ""
                       : "This checkpoint has no language-model head, so it gives no probabilities "
                         "to compare.";
}

}  // namespace permlens
