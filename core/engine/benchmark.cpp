#include "core/engine/benchmark.hpp"

#include <algorithm>
#include <numeric>

#include "core/document/edits.hpp"

namespace permlens {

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
  Input input{Input::Kind::ids, ""};
  while (count_of(input.ids) < size_)
    input.ids.push_back(static_cast<int>(random_() % model_.network->info().vocabulary_size));
  document_ = edited(document_, edit::sentence(read_sentence(model_, input)));
  document_.plan.order = Order::random(size_, random_());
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
      order = order.moved(order.at(Step{step}), Step{step + 1});
      total += pass();
    }
    return total / (size_ - 1);
  });
  return std::accumulate(drags.begin(), drags.end(), 0.0) / count_of(drags);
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
