#pragma once

#include <atomic>

#include "core/document/snapshot.hpp"

namespace permlens {

/// Runs many short passes side by side, which uses the cores better than sharing each one does.
class Scorer {
 public:
  /// Gives a snapshot whose model can run, or throws. It is called from several threads.
  using Source = std::function<Snapshot(int index)>;

  Scorer(int count, Source source);

  /// Works until the first pause after `deadline`. Returns whether all are done. Throws the first
  /// error.
  bool advance(Progress::Clock::time_point deadline);
  [[nodiscard]] double fraction() const {
    return static_cast<double>(finished_) / count_of(log_probs_);
  }
  /// NaN where there is none.
  [[nodiscard]] const std::vector<double>& log_probs() const { return log_probs_; }

 private:
  struct Lane {
    Progress progress;
    std::optional<Task<>> task;
    bool has_ended = false;
  };

  Task<> work(Progress& progress);

  Source source_;
  std::vector<double> log_probs_;
  std::atomic<int> next_{0};
  std::atomic<int> finished_{0};
  std::vector<Lane> lanes_;
};

}  // namespace permlens
