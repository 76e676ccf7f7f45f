#pragma once

#include <atomic>
#include <chrono>
#include <coroutine>
#include <exception>
#include <utility>

namespace permlens {

/// Unwinds a computation whose result nobody wants any more.
class Cancelled : public std::exception {};

/// The line between a long computation and whoever waits for it. `cancel` and `fraction` may be
/// called from any thread.
class Progress {
 public:
  using Clock = std::chrono::steady_clock;

  Progress() = default;
  /// For the part of a job that takes it from one fraction to another.
  Progress(Progress& whole, double from, double to)
      : root_(whole.root_),
        start_(whole.start_ + from * whole.span_),
        span_((to - from) * whole.span_) {}

  void cancel() { root_->is_cancelled_ = true; }
  void throw_if_cancelled() const {
    if (root_->is_cancelled_) throw Cancelled();
  }
  void report(double fraction) {
    root_->fraction_ = start_ + fraction * span_;
    throw_if_cancelled();
  }
  /// Of the whole job.
  [[nodiscard]] double fraction() const { return root_->fraction_; }

  struct Pause {
    Progress* root;

    [[nodiscard]] bool await_ready() const { return Clock::now() < root->deadline_; }
    void await_suspend(std::coroutine_handle<> task) const { root->paused_ = task; }
    void await_resume() const { root->throw_if_cancelled(); }
  };
  /// `co_await progress.pause()` marks where a task may stop if its slice of time is over. No
  /// thread-local scratch may be in use across it.
  [[nodiscard]] Pause pause() const { return {root_}; }

  struct Sleep : Pause {
    [[nodiscard]] bool await_ready() const { return false; }
  };
  /// For a task in slices that waits for something outside, which then asks for another slice.
  [[nodiscard]] Sleep sleep() const {
    root_->is_asleep_ = true;
    return {{root_}};
  }
  [[nodiscard]] bool is_asleep() const { return root_->is_asleep_; }

  /// These two are for `Task::run_until`.
  void begin_slice(Clock::time_point deadline) {
    root_->deadline_ = deadline;
    root_->is_asleep_ = false;
  }
  /// Returns where the task paused, or null if it has ended.
  std::coroutine_handle<> end_slice() {
    root_->deadline_ = Clock::time_point::max();
    return std::exchange(root_->paused_, nullptr);
  }

 private:
  Progress* root_ = this;
  double start_ = 0;
  double span_ = 1;
  std::atomic<bool> is_cancelled_{false};
  std::atomic<double> fraction_{0};
  Clock::time_point deadline_ = Clock::time_point::max();
  std::coroutine_handle<> paused_;
  bool is_asleep_ = false;
};

}  // namespace permlens
