#pragma once

#include <chrono>

#include "core/analysis/snapshot.hpp"
#include "core/engine/worker.hpp"

namespace permlens {

/// Keeps a snapshot in step with a changing document. The caller never waits for the model.
class Engine {
 public:
  /// `wake` is called from other threads when `update` has something new.
  explicit Engine(const std::function<void()>& wake = {});

  /// Masks follow at once; other results are asked for and taken in when they are ready.
  /// Throws a background job's error, once.
  void update(const Document& document, const LanguageModel& model,
              const ComparedModels& compared = {});
  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }

  [[nodiscard]] bool is_busy() const { return forward_.is_busy() || detailing_.is_busy(); }
  [[nodiscard]] double progress() const { return forward_.progress(); }
  /// The survey of all orders starts by itself when the view shows it.
  [[nodiscard]] bool is_surveying() const { return surveying_.is_busy(); }
  [[nodiscard]] double survey_progress() const { return surveying_.progress(); }
  void cancel_survey() { surveying_.cancel(); }
  void restart_survey() { surveyed_.reset(); }

  /// Blocks until the snapshot matches the document.
  void finish();

 private:
  void ask_for_trace();
  void ask_for_details();
  void keep_survey_current();

  Snapshot snapshot_;
  Request asked_;
  std::optional<Document> surveyed_;
  std::chrono::steady_clock::time_point behind_since_;
  std::shared_ptr<const Trace> reusable_;  // belongs to the worker's thread
  Worker forward_;
  Worker detailing_;
  Worker surveying_;
};

// For callers that can wait.

/// With everything that its figure needs, matching its document.
Snapshot completed(Snapshot snapshot, Progress& progress);
Snapshot compute_snapshot(const Document& document, const LanguageModel& model);
/// With the trace alone. Throws if the model cannot run.
Snapshot compute_trace(const Document& document, const LanguageModel& model);

}  // namespace permlens
