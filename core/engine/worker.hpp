#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "core/base/cancel.hpp"

namespace permlens {

/// A background thread that keeps only the latest job.
class Worker {
 public:
  /// Runs on the owner's thread, in `deliver`. A job's exception is thrown there too.
  using Delivery = std::function<void()>;
  using Job = std::function<Delivery(Progress&)>;

  /// `wake` is called from the background thread when there is something to deliver.
  explicit Worker(std::function<void()> wake);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Replaces a waiting job. One that has started runs on, so that a long drag shows results.
  void submit(Job job);
  /// Nothing that was submitted so far will be delivered.
  void cancel();
  /// Whether anything was delivered.
  bool deliver();

  /// Whether a wanted job waits, runs or has yet to be delivered.
  [[nodiscard]] bool is_busy() const;
  [[nodiscard]] double progress() const;
  /// Blocks until no job waits or runs.
  void wait() const;

 private:
  void work();

  std::function<void()> wake_;
  mutable std::mutex mutex_;
  mutable std::condition_variable changed_;
  Job waiting_;
  std::shared_ptr<Progress> running_;
  bool is_unwanted_ = false;
  Delivery finished_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace permlens
