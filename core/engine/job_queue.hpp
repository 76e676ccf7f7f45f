#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "core/base/message.hpp"
#include "core/base/task.hpp"

namespace permlens {

/// What a job does with its result. It runs on the queue's owner's thread, in `deliver`.
using Delivery = std::function<void()>;

struct Job {
  /// What the user is told while it runs. A job without one is not shown, and has no Cancel.
  Message title;
  /// The function lives until its task has ended, so a lambda's captures are safe.
  std::function<Task<Delivery>(Progress&)> start;
  /// In place of the delivery, if it throws. Null leaves that to the queue's owner.
  std::function<void(const Message&)> on_failure;
  /// If the user cancels it.
  Delivery on_stop;
};

/// All slow work. Jobs go into named lanes. A lane runs one at a time and keeps only the latest
/// that waits, so that a long drag shows results and never builds up a backlog.
class JobQueue {
 public:
  enum class Mode {
    threads,     // one for each lane that is running
    background,  // the same, giving way to the owner's thread
    slices,      // none: the owner calls `run_slice`
  };

  /// `wake` is called, from any thread, when there is something to deliver.
  explicit JobQueue(
      Mode mode, std::function<void()> wake = [] {});
  /// Cancels everything, and waits for that.
  ~JobQueue();
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;

  void submit(const std::string& lane, Job job);
  /// Nothing that the lane was given so far will be delivered.
  void cancel(const std::string& lane);
  /// The same at the user's wish, which the job is told.
  void stop(const std::string& lane);
  /// Runs what has arrived. `report` gets the errors that no job has a place for.
  void deliver(const std::function<void(const Message&)>& report);

  /// In the mode `slices`: works in that lane up to the first pause after `deadline`.
  void run_slice(const std::string& lane, Progress::Clock::time_point deadline);
  /// The same, sharing the time between all lanes. Returns whether any has more to do now.
  bool run_slices(Progress::Clock::duration time);

  struct Status {
    std::string lane;
    Message title;
    double fraction = 0;
  };
  /// The lanes in which a wanted job waits, runs or has yet to be delivered.
  [[nodiscard]] std::vector<Status> statuses() const;
  [[nodiscard]] std::optional<Status> status(const std::string& lane) const;
  [[nodiscard]] bool is_busy(const std::string& lane) const { return status(lane).has_value(); }
  [[nodiscard]] bool is_busy() const { return !statuses().empty(); }

 private:
  struct Run;
  struct Lane {
    std::shared_ptr<Run> waiting;
    std::shared_ptr<Run> running;
    std::deque<std::shared_ptr<Run>> finished;

    /// The latest job that is still wanted, or null.
    [[nodiscard]] std::shared_ptr<Run> latest() const;
  };

  /// Runs the lane's job, and files it if it ends. Called with the lock, which it lets go
  /// meanwhile.
  void advance(Lane& lane, std::unique_lock<std::mutex>& lock,
               Progress::Clock::time_point deadline);
  void work();

  const Mode mode_;
  const std::function<void()> wake_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::string, Lane> lanes_;
  std::vector<std::thread> threads_;
  bool is_ending_ = false;
};

/// A lane whose job is named by its inputs, so that asking for the same again starts nothing.
template <typename Inputs>
class KeyedJob {
 public:
  KeyedJob(JobQueue& queue, std::string name) : lane(std::move(name)), queue_(queue) {}

  const std::string lane;

  [[nodiscard]] bool is_for(const Inputs& inputs) const { return asked_ == inputs; }
  /// `make_job` is called only for new inputs.
  template <typename Make>
  void ask(const Inputs& inputs, const Make& make_job) {
    if (is_for(inputs)) return;
    asked_ = inputs;
    queue_.submit(lane, make_job());
  }
  void forget() {
    if (std::exchange(asked_, std::nullopt)) queue_.cancel(lane);
  }

 private:
  JobQueue& queue_;
  std::optional<Inputs> asked_;
};

}  // namespace permlens
