#pragma once

#include "core/engine/lookahead.hpp"
#include "core/panels/result.hpp"

namespace permlens {

/// Keeps a result in step with a changing document. The caller never waits for the model.
class Engine {
 public:
  explicit Engine(JobQueue& jobs);

  /// Call after the queue has delivered. `time` is in seconds. Returns the seconds after which it
  /// wants to be called again even if nothing arrives.
  double update(const Document& document, const LanguageModel& model,
                const std::vector<LanguageModel>& others, double time, const Intent& intent = {});

  /// The document as it is now, with its pass once that has arrived.
  [[nodiscard]] const Snapshot& current() const { return current_; }
  /// The latest order of this sentence that has its pass, or else `current`.
  [[nodiscard]] const Snapshot& latest_pass() const { return passed_ ? *passed_ : current_; }
  /// The latest figure. It may be of an earlier document, and is null at first.
  [[nodiscard]] const std::shared_ptr<const Result>& result() const { return result_; }
  /// Whether something computed from `shown` has been out of date for long enough to notice.
  [[nodiscard]] bool is_behind(const Snapshot& shown) const;

  /// The running study, or null.
  [[nodiscard]] std::optional<JobQueue::Status> study_status() const {
    return jobs_.status(study_.lane);
  }
  void stop_study() { jobs_.stop(study_.lane); }
  /// Why the study has no answer though it is not running.
  [[nodiscard]] const Message& study_problem() const { return study_problem_; }
  /// Whether the user has stopped the pass or the figure.
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  /// Starts whatever was stopped or has failed.
  void run_again();

 private:
  void follow(const Document& document, const LanguageModel& model,
              const std::vector<LanguageModel>& others);
  void ask_for_pass();
  void take_pass(const Snapshot& passed);
  /// What the figure is to be computed from, or null to keep the one there is.
  [[nodiscard]] const Snapshot* basis() const;
  void ask_for_figure(const Snapshot& basis);
  void ask_for_study(const std::optional<Study>& wanted);

  JobQueue& jobs_;
  Snapshot current_{{}, {}};
  std::optional<Snapshot> passed_;
  std::shared_ptr<const Trace> memory_pass_;  // of the sentence before, until this one has its own
  std::shared_ptr<const Result> result_;
  Answers studied_;
  int answer_count_ = 0;
  Message study_problem_;
  bool is_stopped_ = false;

  double time_ = 0;
  double pass_current_at_ = 0;    // when the pass last matched the document
  double result_current_at_ = 0;  // the same for the figure

  // What the next job of a lane can take over from the one before. Only those jobs touch them.
  std::shared_ptr<std::weak_ptr<const Trace>> reusable_pass_;
  std::shared_ptr<Work::Passes> figure_passes_;

  Lookahead lookahead_;
  KeyedJob<Document> pass_;
  /// It goes by the snapshot's revision, and by how many answers have arrived.
  KeyedJob<std::pair<std::uint64_t, int>> figure_;
  KeyedJob<Study> study_;
};

}  // namespace permlens
