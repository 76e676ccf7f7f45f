#pragma once

#include "core/document/snapshot.hpp"

namespace permlens {

inline constexpr int largest_exhaustive_size = 7;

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

/// With the snapshot's target count, recipe, empty row, seed and samples. Its model must predict.
Task<Survey> survey_orders(const Snapshot& snapshot, Progress& progress);

/// How often each position has come before a given one, after each seeded order: [order][position].
using ContextShares = std::vector<std::vector<float>>;
ContextShares context_shares(int size, int position, int count, int seed);

}  // namespace permlens
