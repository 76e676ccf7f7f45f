#include "core/engine/worker.hpp"

#include <utility>

#include "core/base/platform.hpp"
#include "core/kernels/thread_pool.hpp"

namespace permlens {

Worker::Worker(std::function<void()> wake) : wake_(std::move(wake)), thread_([this] { work(); }) {}

Worker::~Worker() {
  cancel();
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Worker::submit(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(job);
  }
  changed_.notify_all();
}

void Worker::cancel() {
  const std::scoped_lock lock(mutex_);
  waiting_ = nullptr;
  finished_ = nullptr;
  is_unwanted_ = true;
  if (running_) running_->cancel();
}

bool Worker::deliver() {
  std::unique_lock lock(mutex_);
  const Delivery delivery = std::exchange(finished_, nullptr);
  lock.unlock();
  if (delivery) delivery();
  return delivery != nullptr;
}

bool Worker::is_busy() const {
  const std::scoped_lock lock(mutex_);
  return waiting_ || (running_ && !is_unwanted_) || finished_;
}

double Worker::progress() const {
  const std::scoped_lock lock(mutex_);
  return running_ && !is_unwanted_ ? running_->fraction() : 0;
}

void Worker::wait() const {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !waiting_ && !running_; });
}

void Worker::work() {
  lower_thread_priority();
  ThreadPool::shared().lower_priority();
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return stopping_ || waiting_; });
    if (stopping_) return;
    Job job = std::exchange(waiting_, nullptr);
    const auto progress = running_ = std::make_shared<Progress>();
    is_unwanted_ = false;
    lock.unlock();

    Delivery delivery;
    try {
      delivery = job(*progress);
    } catch (...) {
      delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    job = nullptr;

    lock.lock();
    running_ = nullptr;
    if (!is_unwanted_) std::swap(finished_, delivery);
    lock.unlock();
    changed_.notify_all();
    if (wake_) wake_();
    delivery = nullptr;  // large results are freed outside the lock
    lock.lock();
  }
}

}  // namespace permlens
