#pragma once

#include "core/document/shared_settings.hpp"
#include "core/model/switched_off.hpp"

namespace permlens {

/// The way of one row through a layer, and on to the prediction.
enum class Stage { inputs, vectors, terms, sum, mask, softmax, values, feed_forward, prediction };
template <>
inline constexpr std::array<std::string_view, 9> names_of<Stage>{
    "inputs", "qkv", "terms", "sum", "mask", "softmax", "values", "feed-forward", "prediction"};
inline constexpr int stage_count = names_of<Stage>.size();

/// Whether a stage has a number for each cell of the grid. The others have vectors.
inline bool has_scores(Stage stage) { return stage >= Stage::terms && stage <= Stage::softmax; }

enum class StepsMode { row, grids, factorization };
template <>
inline constexpr std::array<std::string_view, 3> names_of<StepsMode>{"row", "grids",
                                                                     "factorization"};

namespace setting {

inline const Setting<StepsMode> steps_mode(
    {.key = "steps_mode",
     .option = "--mode",
     .help = tr("What to follow"),
     .choices = {{tr("One row")}, {tr("Whole grids")}, {tr("Factorization")}}});
inline const Setting<Stage> stage(
    {.key = "stage", .option = "--stage", .help = tr("The stage of the score")}, Stage::softmax);
inline const Setting<bool> all_stages(
    {.key = "all_stages",
     .label = tr("Vectors too"),
     .hint = tr("Adds the four stages before and after the scores, which show vectors as strips of "
                "colour")});
inline const Setting<std::optional<Term>> term({.key = "term",
                                                .option = "--term",
                                                .help = tr("Open this term of the pinned cell"),
                                                .needs = &column});

}  // namespace setting
/// Whether a stage only shows vectors. Such stages are left out until someone asks for one.
inline bool is_extra(Stage stage) { return !has_scores(stage) && stage != Stage::prediction; }
inline bool shows_all_stages(const Settings& settings) {
  return settings[setting::all_stages] || is_extra(settings[setting::stage]);
}

/// The stages on the timeline.
inline std::vector<Stage> shown_stages(const Settings& settings) {
  std::vector<Stage> stages;
  for (int index = 0; index < stage_count; ++index) {
    if (const auto stage = static_cast<Stage>(index);
        shows_all_stages(settings) || !is_extra(stage))
      stages.push_back(stage);
  }
  return stages;
}

}  // namespace permlens
