#include "app/cli/console.hpp"

#include <csignal>
#include <ostream>

#include "core/base/error.hpp"
#include "core/engine/job_queue.hpp"

namespace permlens {
namespace {

std::atomic<bool> is_interrupted{false};

/// The first Ctrl C only asks. A second ends the program at once.
class InterruptHandler {
 public:
  InterruptHandler()
      : earlier_(std::signal(SIGINT, [](int number) {
          is_interrupted = true;
          std::signal(number, SIG_DFL);
        })) {
    if (earlier_ == SIG_IGN) std::signal(SIGINT, SIG_IGN);  // as in a shell's background job
  }
  ~InterruptHandler() { std::signal(SIGINT, earlier_); }
  InterruptHandler(const InterruptHandler&) = delete;
  InterruptHandler& operator=(const InterruptHandler&) = delete;

 private:
  void (*earlier_)(int);
};

}  // namespace

void Console::print(const Message& line) const { out << text(line) << '\n'; }

void Console::note(const Message& words) const {
  if (!words.empty()) err << "permlens: " << text(words) << '\n';
}

void Console::wait_for(const Message& title, const std::function<Task<>(Progress&)>& start) const {
  if (Progress unwatched; !owns_process) return start(unwatched).get();
  const std::string lane = "command";
  std::mutex mutex;
  std::condition_variable woken;
  bool has_ended = false;
  const InterruptHandler handler;
  JobQueue jobs(JobQueue::Mode::threads, [&] {
    const std::scoped_lock lock(mutex);
    has_ended = true;
    woken.notify_one();
  });
  jobs.submit(lane, {title, [&](Progress& progress) -> Task<Delivery> {
                       auto task = start(progress);
                       co_await task;
                       co_return nullptr;
                     }});

  const auto quiet_until = Progress::Clock::now() + std::chrono::duration<double>(progress_delay);
  std::unique_lock lock(mutex);
  for (int shown_tenths = -1; !woken.wait_for(lock, std::chrono::milliseconds(100), [&] {
         return has_ended;
       }) && !is_interrupted;) {
    const double fraction = jobs.status(lane)->fraction;
    const auto tenths = static_cast<int>(10 * fraction);
    if (Progress::Clock::now() < quiet_until || tenths <= shown_tenths) continue;
    const auto share = static_cast<int>(100 * fraction);
    err << text(std::exchange(shown_tenths, tenths) < 0
                    ? tr("{job}: {percent}% (Ctrl C cancels)", {{"job", title}, {"percent", share}})
                    : tr("{job}: {percent}%", {{"job", title}, {"percent", share}}))
        << '\n'
        << std::flush;
  }
  lock.unlock();
  if (is_interrupted.exchange(false)) throw Cancelled();
  jobs.deliver(fail_with);
}

}  // namespace permlens
