#include "core/engine/job_queue.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/platform.hpp"
#include "core/kernels/thread_pool.hpp"

namespace permlens {

struct JobQueue::Run {
  explicit Run(Job given) : job(std::move(given)) {}

  Job job;
  Progress progress;
  std::optional<Task<Delivery>> task;  // after what it refers to
  bool is_wanted = true;
  Delivery delivery;
  std::optional<Message> failure;

  /// Returns whether it has ended.
  bool run_until(Progress::Clock::time_point deadline) {
    try {
      if (!task) task.emplace(job.start(progress));
      if (!task->run_until(progress, deadline)) return false;
      delivery = task->result();
    } catch (const std::exception& error) {
      failure = message_of(error);
    }
    task.reset();  // here, since it may hold text that belongs to this thread
    return true;
  }
};

std::shared_ptr<JobQueue::Run> JobQueue::Lane::latest() const {
  if (waiting) return waiting;
  if (running && running->is_wanted) return running;
  return finished.empty() ? nullptr : finished.back();
}

JobQueue::JobQueue(Mode mode, std::function<void()> wake) : mode_(mode), wake_(std::move(wake)) {}

JobQueue::~JobQueue() {
  {
    const std::scoped_lock lock(mutex_);
    is_ending_ = true;
    for (const auto& entry : lanes_) {
      if (entry.second.running) entry.second.running->progress.cancel();
    }
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void JobQueue::submit(const std::string& lane, Job job) {
  auto run = std::make_shared<Run>(std::move(job));
  const std::scoped_lock lock(mutex_);
  std::swap(lanes_[lane].waiting, run);
  if (mode_ == Mode::slices) return;
  const auto active = std::ranges::count_if(
      lanes_, [](const auto& entry) { return entry.second.waiting || entry.second.running; });
  if (std::ssize(threads_) < active) threads_.emplace_back([this] { work(); });
  changed_.notify_one();
}

void JobQueue::cancel(const std::string& lane) {
  Lane dropped;  // large results are freed outside the lock
  const std::scoped_lock lock(mutex_);
  Lane& own = lanes_[lane];
  std::swap(own.waiting, dropped.waiting);
  std::swap(own.finished, dropped.finished);
  if (!own.running) return;
  own.running->is_wanted = false;
  own.running->progress.cancel();
}

void JobQueue::stop(const std::string& lane) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Run> run = lanes_[lane].latest();
  const bool has_ended = !lanes_[lane].waiting && !lanes_[lane].running;
  lock.unlock();
  if (!run || has_ended) return;  // too late: its result is about to be shown
  cancel(lane);
  if (run->job.on_stop) run->job.on_stop();
}

void JobQueue::deliver(const std::function<void(const Message&)>& report) {
  // One at a time, since a delivery may cancel a later one.
  for (const Status& status : statuses()) {
    std::unique_lock lock(mutex_);
    auto& finished = lanes_[status.lane].finished;
    for (auto count = finished.size(); count > 0 && !finished.empty(); --count) {
      std::shared_ptr<Run> run = std::move(finished.front());
      finished.pop_front();
      lock.unlock();
      try {
        if (run->delivery) run->delivery();
      } catch (const std::exception& error) {
        run->failure = message_of(error);
      }
      if (run->failure) (run->job.on_failure ? run->job.on_failure : report)(*run->failure);
      run = nullptr;
      lock.lock();
    }
  }
}

void JobQueue::advance(Lane& lane, std::unique_lock<std::mutex>& lock,
                       Progress::Clock::time_point deadline) {
  if (!lane.running) lane.running = std::move(lane.waiting);
  std::shared_ptr<Run> run = lane.running;
  if (!run) return;
  lock.unlock();
  const bool has_ended = run->run_until(deadline);
  lock.lock();
  if (!has_ended) return;
  lane.running = nullptr;
  if (run->is_wanted) lane.finished.push_back(std::move(run));
  lock.unlock();
  run = nullptr;
  wake_();
  lock.lock();
}

void JobQueue::work() {
  if (mode_ == Mode::background) {
    lower_thread_priority();
    ThreadPool::shared().lower_priority();
  }
  std::unique_lock lock(mutex_);
  while (!is_ending_) {
    const auto ready = std::ranges::find_if(
        lanes_, [](const auto& entry) { return entry.second.waiting && !entry.second.running; });
    if (ready == lanes_.end()) {
      changed_.wait(lock);
    } else {
      advance(ready->second, lock, Progress::Clock::time_point::max());
    }
  }
}

void JobQueue::run_slice(const std::string& lane, Progress::Clock::time_point deadline) {
  if (mode_ != Mode::slices) return;
  std::unique_lock lock(mutex_);
  advance(lanes_[lane], lock, deadline);
}

bool JobQueue::run_slices(Progress::Clock::duration time) {
  if (mode_ != Mode::slices) return false;
  std::unique_lock lock(mutex_);
  const auto is_active = [](const auto& entry) {
    return entry.second.waiting || entry.second.running;
  };
  const auto share = time / std::max<std::ptrdiff_t>(1, std::ranges::count_if(lanes_, is_active));
  for (auto& entry : lanes_) advance(entry.second, lock, Progress::Clock::now() + share);
  return std::ranges::any_of(lanes_, [](const auto& entry) {
    const Lane& lane = entry.second;
    return lane.running ? !lane.running->progress.is_asleep() : lane.waiting != nullptr;
  });
}

std::vector<JobQueue::Status> JobQueue::statuses() const {
  std::vector<Status> all;
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, lane] : lanes_) {
    const std::shared_ptr<Run> latest = lane.latest();
    if (latest)
      all.push_back(
          {name, latest->job.title,
           (lane.running && lane.running->is_wanted ? lane.running : latest)->progress.fraction()});
  }
  return all;
}

std::optional<JobQueue::Status> JobQueue::status(const std::string& lane) const {
  for (Status& each : statuses()) {
    if (each.lane == lane) return std::move(each);
  }
  return std::nullopt;
}

}  // namespace permlens
