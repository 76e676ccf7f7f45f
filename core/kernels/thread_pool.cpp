#include "core/kernels/thread_pool.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <utility>

#include "core/base/platform.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

/// Within a pass the next task comes sooner than a sleeping thread could wake, so spin first.
void await_change(std::atomic<int>& value, int old) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
  while (value == old) {
    if (std::chrono::steady_clock::now() > deadline) sleep_while_equal(value, old);
    hwy::Pause();
  }
}

int default_thread_count() {
  const char* chosen = std::getenv("PERMLENS_THREADS");
  const int cores = std::min(usable_cores(), 8);
  return std::clamp(parse_integer(chosen != nullptr ? chosen : "").value_or(cores), 1, 64);
}

}  // namespace

ThreadPool::ThreadPool(int thread_count) {
  for (int index = 1; index < thread_count; ++index) helpers_.emplace_back([this] { help(); });
}

ThreadPool::~ThreadPool() {
  stopping_ = true;
  ++round_;
  wake_sleepers(round_);
  for (auto& helper : helpers_) helper.join();
}

ThreadPool& ThreadPool::shared() {
  // Never destroyed: a process that was forked has no helpers to join, and does their work itself.
  static ThreadPool& pool = *new ThreadPool(default_thread_count());
  return pool;
}

void ThreadPool::run(int count, const void* task, Call call) {
  if (count < 2 || helpers_.empty() || is_in_use_.exchange(true)) {
    for (int index = 0; index < count; ++index) call(task, index);
    return;
  }
  task_ = task;
  call_ = call;
  count_ = count;
  unfinished_ = count;
  unclaimed_ = count;
  ++round_;
  wake_sleepers(round_);
  take_tasks();
  for (int left = unfinished_; left > 0; left = unfinished_) await_change(unfinished_, left);
  is_in_use_ = false;
}

void ThreadPool::take_tasks() {
  int left = unclaimed_;
  while (left > 0) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    // A claimed task keeps `run` from returning, so its fields are safe to read.
    call_(task_, count_ - left);
    if (--unfinished_ == 0) wake_sleepers(unfinished_);
    left = unclaimed_;
  }
}

void ThreadPool::help() {
  bool is_lowered = false;
  for (int seen = round_; !stopping_; seen = round_) {
    if (is_background_ && !std::exchange(is_lowered, true)) lower_thread_priority();
    take_tasks();
    if (!stopping_) await_change(round_, seen);
  }
}

}  // namespace permlens
