#pragma once

#include "core/engine/foresight.hpp"
#include "core/engine/job_queue.hpp"
#include "core/engine/pass_cache.hpp"

namespace permlens {

/// Computes the passes that are likely to be asked for next, while nothing else is to be done, and
/// keeps recent ones.
class Lookahead {
 public:
  static constexpr const char* lane = "ahead";

  /// `take` gets each pass that was asked for while it was being computed here.
  Lookahead(JobQueue& jobs, std::function<void(const Snapshot&)> take)
      : jobs_(jobs), take_(std::move(take)) {}

  /// With its pass, if that is in the cache.
  Snapshot with_cached_pass(const Snapshot& snapshot);
  /// Keeps its pass, which is now on show.
  void note_shown(const Snapshot& passed);
  /// Whether the caller should wait, since this pass or one that it asked for earlier is under way.
  /// If not, whatever runs is dropped.
  bool is_computing(const Snapshot& asked);
  /// Starts, goes on with or drops the work that is done ahead of `current`, which has its pass.
  void update(const Snapshot& current, const Intent& intent);
  /// Drops even what was asked for.
  void cancel();
  /// Cancels the work and empties the cache.
  void forget();

 private:
  [[nodiscard]] std::vector<Document> expected_after(const Snapshot& current,
                                                     const Intent& intent) const;
  void start(const Snapshot& current);

  JobQueue& jobs_;
  std::function<void(const Snapshot&)> take_;
  PassCache cache_;
  std::optional<Document> shown_;  // the pass's inputs, as are the others
  std::optional<Order> order_before_;
  std::optional<std::pair<Intent, std::optional<int>>> planned_for_;  // with the selected row
  std::vector<Document> expected_;                                    // and not yet computed
  std::vector<Document> running_;
  std::optional<Snapshot> asked_;  // one of those
};

}  // namespace permlens
