#pragma once

#include <atomic>
#include <thread>
#include <vector>

namespace permlens {

/// Shares numbered tasks between the caller and some helper threads, which sleep when idle.
class ThreadPool {
 public:
  explicit ThreadPool(int thread_count);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// One thread a core, or as many as PERMLENS_THREADS says.
  static ThreadPool& shared();

  [[nodiscard]] int thread_count() const { return static_cast<int>(helpers_.size()) + 1; }

  /// For good: drawing a frame then goes before the helpers' work.
  void lower_priority() { is_background_ = true; }

  /// Calls `task(0)` … `task(count - 1)` and returns when all are done. A task must not throw.
  /// While the pool is in use, even by this thread, the caller does all the work rather than wait.
  template <typename Task>
  void run(int count, const Task& task) {
    run(count, &task,
        [](const void* erased, int index) { (*static_cast<const Task*>(erased))(index); });
  }

 private:
  using Call = void (*)(const void*, int);
  void run(int count, const void* task, Call call);
  void take_tasks();
  void help();

  std::atomic<bool> is_in_use_{false};
  const void* task_ = nullptr;
  Call call_ = nullptr;
  int count_ = 0;
  std::atomic<int> unclaimed_{0};
  std::atomic<int> unfinished_{0};
  std::atomic<int> round_{0};
  std::atomic<bool> stopping_{false};
  std::atomic<bool> is_background_{false};
  std::vector<std::thread> helpers_;
};

}  // namespace permlens
