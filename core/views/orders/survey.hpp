#pragma once

#include "core/document/snapshot.hpp"
#include "core/panels/result.hpp"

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
  std::vector<Entry> entries;              // in dictionary order
  std::vector<Order> waiting;              // These have not been run yet. The next is at the back.
  std::shared_ptr<const Trace> last_pass;  // While orders wait, the next may take over its rows.

  [[nodiscard]] const Entry& best() const;
  [[nodiscard]] const Entry& worst() const;
};

/// With the snapshot's target count, recipe, empty row, seed and samples. Its model must predict.
Task<Survey> survey_orders(const Snapshot& snapshot, Progress& progress);
/// The same for the window, in instalments. Its answer is a `Survey`.
Study survey_study(const Snapshot& snapshot);

/// How often each position has come before a given one, after each seeded order: [order][position].
using ContextShares = std::vector<std::vector<float>>;
ContextShares context_shares(int size, int position, int count, int seed);

}  // namespace permlens
