#pragma once

#include "core/analysis/snapshot.hpp"

namespace permlens {

inline constexpr int largest_exhaustive_size = 7;
inline constexpr int most_samples = 10000;

/// log p(x | order) over every order, or over seeded samples.
struct Survey {
  struct Entry {
    Order order;
    double log_prob = 0;
    bool has_targets = true;  // false if the last steps are separators under the released recipe

    /// Predicting nothing has probability 1, but is not the best order.
    [[nodiscard]] std::pair<bool, double> merit() const { return {has_targets, log_prob}; }
  };
  bool is_exhaustive = false;
  std::vector<Entry> entries;  // in dictionary order

  [[nodiscard]] const Entry& best() const;
  [[nodiscard]] const Entry& worst() const;
};

/// Of the document's sentence, target count, recipe and empty row, with the view's seed and
/// samples.
Survey survey_orders(const Document& document, const Model& model, Progress& progress);

/// Whether two documents have the same survey.
bool have_same_survey(const Document& first, const Document& second);
/// Why there can be none, or nothing.
std::string survey_obstacle(const Snapshot& snapshot);

Order sampled_order(int size, int seed, int index);

}  // namespace permlens
