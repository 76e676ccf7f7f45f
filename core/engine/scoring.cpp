#include "core/engine/scoring.hpp"

#include "core/kernels/thread_pool.hpp"

namespace permlens {
namespace {

/// Long passes share the cores well by themselves, and each needs much memory.
int lanes_for(int count, const Scorer::Source& source) {
  constexpr int longest_short_pass = 128;
  if (count == 0 || source(0).size() > longest_short_pass) return 1;
  const int threads = ThreadPool::shared().thread_count();
  return count >= 4 * threads ? threads : 1;
}

}  // namespace

Scorer::Scorer(int count, Source source)
    : source_(std::move(source)), log_probs_(count, NAN), lanes_(lanes_for(count, source_)) {
  for (Lane& lane : lanes_) lane.task.emplace(work(lane.progress));
}

Task<> Scorer::work(Progress& progress) {
  std::shared_ptr<const Trace> last;  // another order of the same text shares rows with it
  for (int index = next_++; index < count_of(log_probs_); index = next_++) {
    const Snapshot snapshot = source_(index);
    auto pass = snapshot.model().network->start(snapshot.request(), std::move(last), progress);
    last = co_await pass;
    log_probs_[index] = last->log_prob().value_or(NAN);
    ++finished_;
    co_await progress.pause();
  }
}

bool Scorer::advance(Progress::Clock::time_point deadline) {
  ThreadPool::shared().run(count_of(lanes_), [&](int index) {
    Lane& lane = lanes_[index];
    lane.has_ended = lane.task && lane.task->run_until(lane.progress, deadline);
  });
  for (Lane& lane : lanes_) {
    if (lane.has_ended && lane.task) lane.task->result();
  }
  return std::ranges::all_of(lanes_, &Lane::has_ended);
}

}  // namespace permlens
