#include "core/setup/stops.hpp"

#include "core/document/step_settings.hpp"
#include "core/views/list.hpp"

namespace permlens {

std::vector<Settings> stops_of(const Snapshot& snapshot, Stops stops) {
  Settings settings = snapshot.document().settings;
  if (stops != Stops::steps && stops != Stops::stages) return {settings};
  if (snapshot.is_given()) fail_with(why_not_with_given_attention());
  std::vector<Settings> pages;
  settings.reset(setting::column);
  settings.reset(setting::term);
  if (stops == Stops::stages) {
    if (!snapshot.can_run()) fail_with(snapshot.why_not_run());
    settings.set(setting::figure, "steps");
    settings.set(setting::all_stages, true);
    if (settings[setting::steps_mode] == StepsMode::factorization)
      settings.set(setting::steps_mode, StepsMode::row);
    for (int stage = 0; stage < stage_count; ++stage)
      pages.emplace_back(settings).set(setting::stage, static_cast<Stage>(stage));
    return pages;
  }
  if (snapshot.sentence().objective == Objective::masked)
    fail(
        "BERT guesses all its masks at once, so there are no steps to save. Save the stages "
        "instead.");
  settings.set(setting::steps_mode, StepsMode::factorization);
  if (!view_of(settings).follows_row(settings)) settings.set(setting::figure, "steps");
  for (const int target : snapshot.masks().targets())
    pages.emplace_back(settings).set(setting::row, target);
  if (pages.empty() || count_of(pages) > most_stops) {
    fail(
        "A sequence has a page for each target, from 1 to {most}, and here there are {count}. "
        "Predict fewer of the last steps.",
        {{"most", most_stops}, {"count", pages.size()}});
  }
  return pages;
}

}  // namespace permlens
