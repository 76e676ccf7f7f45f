#pragma once

#include "core/panels/result.hpp"
#include "core/train/trainer.hpp"

namespace permlens {

struct Racer {
  train::Trainer trainer;
  std::vector<train::Losses> curve;

  [[nodiscard]] train::Scheme scheme() const { return trainer.recipe().scheme; }
};

/// Racers at the same step, from the same weights and data.
struct Race {
  std::shared_ptr<const std::vector<Racer>> racers;
  /// Pause names the step on screen, and by then the next instalment may have arrived.
  std::shared_ptr<const std::vector<Racer>> before;

  [[nodiscard]] const train::Trainer& first() const { return racers->front().trainer; }
  [[nodiscard]] int steps() const { return first().steps(); }
};

/// Its answer is a `Race`, in instalments of a few steps.
Study race_study(const Document& document);
/// At step 0. Throws if the text or the mask does not suit training.
Race race_at_start(const Document& document);

/// A sentence with one word swapped, and what each racer guesses in its place.
struct Trial {
  struct Guess {
    int id = 0;
    float chance = 0;
  };

  std::vector<int> ids;  // These are the true words.
  int position = 0;
  int swapped_id = 0;
  bool is_own = false;  // It is the document's sentence, and not a held-out one.
  std::vector<std::optional<Guess>> guesses;  // A racer has none where its mask has no target.
};

Trial try_racers(const Race& race, const Document& document);

struct TrainData {
  Race race;
  Trial trial;
};

}  // namespace permlens
