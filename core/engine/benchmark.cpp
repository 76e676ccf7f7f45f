#include "core/engine/benchmark.hpp"

#include <algorithm>
#include <numeric>

#include "core/document/edits.hpp"
#include "core/engine/engine.hpp"

namespace permlens {
namespace {

using BenchClock = std::chrono::steady_clock;

Document random_document(const LanguageModel& model, int size, std::mt19937_64& random) {
  Input input{Input::Kind::ids, ""};
  while (count_of(input.ids) < size)
    input.ids.push_back(static_cast<int>(random() % model.network->info().vocabulary_size));
  Document document = edited({}, edit::sentence(read_sentence(model, input)));
  document.plan.order = Order::random(size, random());
  return document;
}

/// The window's loop without its drawing.
class EngineLoop {
 public:
  explicit EngineLoop(const LanguageModel& model) : model_(model) {}

  /// Returns the document of the figure on show if that has its numbers, and otherwise null.
  const Document* update(const Document& document, const Intent& intent) {
    jobs_.deliver(fail_with);
    engine_.update(document, model_, {},
                   std::chrono::duration<double>(BenchClock::now().time_since_epoch()).count(),
                   intent);
    if (!engine_.current().can_run()) fail_with(engine_.current().why_not_run());
    return engine_.result() && engine_.result()->trace() ? &engine_.result()->document() : nullptr;
  }
  /// It wakes early when a job ends.
  void sleep_until(BenchClock::time_point time) {
    std::unique_lock lock(mutex_);
    woken_.wait_until(lock, time, [this] { return std::exchange(has_news_, false); });
  }

 private:
  const LanguageModel& model_;
  std::mutex mutex_;
  std::condition_variable woken_;
  bool has_news_ = false;
  JobQueue jobs_{JobQueue::Mode::background, [this] {
                   const std::scoped_lock lock(mutex_);
                   has_news_ = true;
                   woken_.notify_one();
                 }};
  Engine engine_{jobs_};
};

}  // namespace

PassTimer::PassTimer(LanguageModel model, int size) : model_(std::move(model)), size_(size) {
  full_pass();
}

double PassTimer::pass() {
  const auto start = std::chrono::steady_clock::now();
  trace_ = model_.network->run(request_for(document_, std::make_shared<Masks>(masks_for(
                                                          *document_.sentence, document_.plan))),
                               trace_.get());
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double PassTimer::full_pass() {
  document_ = random_document(model_, size_, random_);
  trace_ = nullptr;
  return pass();
}

double PassTimer::usual_full_pass() {
  const std::vector<double> passes = measure_repeatedly(3, [this] { return full_pass(); });
  return passes[passes.size() / 2];
}

double PassTimer::usual_drag_step() {
  const std::vector<double> drags = measure_repeatedly(1, [this] {
    full_pass();
    double total = 0;
    for (int step = 0; step + 1 < size_; ++step) {
      Order& order = document_.plan.order;
      order = order.moved(Position{order.positions()[step]}, Step{step + 1});
      total += pass();
    }
    return total / (size_ - 1);
  });
  return std::accumulate(drags.begin(), drags.end(), 0.0) / count_of(drags);
}

double time_to_follow(const LanguageModel& model, int size) {
  constexpr std::chrono::milliseconds pace(250);
  std::mt19937_64 random(2);
  Document document = random_document(model, size, random);
  document.settings.set(setting::figure, "attention");
  EngineLoop loop(model);
  while (loop.update(document, {}) == nullptr) loop.sleep_until(BenchClock::now() + pace);

  const Position chip{document.plan.order.positions()[0]};
  document.settings.set(setting::row, chip.index);
  const int slots = std::min(15, size - 1);
  const auto pressed = BenchClock::now();
  std::chrono::duration<double, std::milli> total{};
  for (int crossed = 0, answered = 0;;) {
    crossed = std::min(slots, static_cast<int>((BenchClock::now() - pressed) / pace));
    document.plan.order = document.plan.order.moved(chip, Step{crossed});
    const Document* shown = loop.update(document, {chip.index});
    while (shown != nullptr && answered < shown->plan.order.step_of(chip).index)
      total += BenchClock::now() - (pressed + ++answered * pace);
    if (answered == slots) return total.count() / slots;
    loop.sleep_until(crossed < slots ? pressed + (crossed + 1) * pace : BenchClock::now() + pace);
  }
}

std::vector<double> measure_repeatedly(int fewest, const std::function<double()>& measure) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  std::vector<double> times;
  while (count_of(times) < fewest ||
         (times.size() < 200 && std::chrono::steady_clock::now() < deadline))
    times.push_back(measure());
  std::ranges::sort(times);
  return times;
}

}  // namespace permlens
