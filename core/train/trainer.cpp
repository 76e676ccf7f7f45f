#include "core/train/trainer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/kernels/thread_pool.hpp"
#include "core/train/network.hpp"

namespace permlens::train {
namespace {

/// A batch is always cut into this many parts, so that the threads never change a sum's sequence.
constexpr int parts = 2;

/// It holds nothing from one batch to the next, so each thread needs only one.
Network& own_network() {
  thread_local Network network;
  return network;
}

Visibility mask_of(const Order& order) { return xlnet_mask(order, {}); }

Order ending_with(int position, int size) {
  return Order::left_to_right(size).moved(Position{position}, Step{size - 1});
}

/// `engine` gives a random order.
Visibility mask_for(const Recipe& recipe, int size, std::mt19937_64& engine) {
  if (recipe.scheme == Scheme::custom) return recipe.mask->visibility;
  if (recipe.scheme == Scheme::diagonal) return Visibility(size, true).with_diagonal(false);
  return mask_of(recipe.scheme == Scheme::permutation ? Order::random(size, engine)
                                                      : Order::left_to_right(size));
}

Example example_for(const Recipe& recipe, const std::vector<int>& ids, std::mt19937_64& engine) {
  Example example{ids, mask_for(recipe, count_of(ids), engine)};
  const bool is_custom = recipe.scheme == Scheme::custom;
  if (is_custom) example.empty_row = recipe.mask->empty_row;
  for (int position = 0; position < count_of(ids); ++position) {
    if (ids[position] == Corpus::unknown ||
        (is_custom && std::ranges::count(recipe.mask->targets, position) == 0))
      continue;
    example.targets.push_back(position);
    example.answers.push_back(ids[position]);
  }
  return example;
}

std::array<std::vector<Example>, 4> held_out_tests(const Recipe& recipe, const Corpus& corpus) {
  std::array<std::vector<Example>, 4> tests;
  auto& [own, swapped, from_left, from_both_sides] = tests;
  std::mt19937_64 engine(0);
  const int first_word = count_of(Corpus::reserved);
  const int word_count = count_of(corpus.words) - first_word;
  for (const std::vector<int>& ids : corpus.held_out) {
    const Example& whole = own.emplace_back(example_for(recipe, ids, engine));
    from_left.push_back(
        {ids, mask_of(Order::left_to_right(count_of(ids))), whole.targets, whole.answers});
    for (const int target : whole.targets) {
      from_both_sides.push_back(
          {ids, mask_of(ending_with(target, count_of(ids))), {target}, {ids[target]}});
      swapped.push_back({ids, whole.visibility, {target}, {ids[target]}, whole.empty_row});
      const auto onward = 1 + static_cast<int>(engine() % (word_count - 1));
      swapped.back().ids[target] = first_word + (ids[target] - first_word + onward) % word_count;
    }
  }
  if (swapped.empty())
    fail("The text’s sentences have too few words in common to train on. Use ordinary sentences.");
  return tests;
}

int target_count(Batch batch) {
  return std::accumulate(batch.begin(), batch.end(), 0,
                         [](int sum, const Example& each) { return sum + count_of(each.targets); });
}

/// It rises over the first steps, and later falls slowly. It does not depend on where training
/// stops, so a run that is paused and resumed is the same run.
float learning_rate(int step) {
  constexpr float highest = 0.006F;
  const auto steps = static_cast<float>(step);
  return highest * std::min({steps / 30, 1.0F, std::sqrt(300 / steps)});
}

}  // namespace

Trainer::Trainer(Recipe recipe, std::shared_ptr<const Corpus> corpus)
    : fixed_([&] {
        auto tests = held_out_tests(recipe, *corpus);
        const Layout layout({count_of(corpus->words), recipe.layers});
        return std::make_shared<const Fixed>(
            Fixed{std::move(recipe), std::move(corpus), layout, std::move(tests)});
      }()),
      parameters_(layout(), fixed_->recipe.seed),
      mean_(layout()),
      mean_square_(layout()) {
  // So it starts out guessing by word counts, and all that it gains comes from context.
  parameters_.values.set_stored(layout().word_bias, fixed_->corpus->log_shares);
}

void Trainer::step() {
  // The sentences are drawn before any order, so every scheme gets the same ones.
  std::mt19937_64 engine((static_cast<std::uint64_t>(recipe().seed) << 32U) + ++steps_);
  std::array<std::uint64_t, batch_size> drawn{};
  std::ranges::generate(drawn, std::ref(engine));
  std::vector<Example> batch;
  batch.reserve(batch_size);
  for (const std::uint64_t number : drawn)
    batch.push_back(
        example_for(recipe(), corpus().training[number % corpus().training.size()], engine));
  const int targets = target_count(batch);
  tokens_seen_ += targets;

  std::array<const Numbers*, parts> gradients{};
  thread_local std::array<std::optional<Numbers>, parts> kept;
  for (int part = 0; part < parts; ++part) {
    if (!kept[part] || kept[part]->all().size() != mean_.all().size()) kept[part].emplace(layout());
    gradients[part] = &*kept[part];
  }
  ThreadPool::shared().run(parts, [&](int part) {
    const Batch own = Batch(batch).subspan(part * batch_size / parts, batch_size / parts);
    std::ranges::fill(gradients[part]->all(), 0.0F);
    own_network().forward(layout(), parameters_, own);
    own_network().backward(layout(), {parameters_, *gradients[part]}, own,
                           1 / static_cast<float>(std::max(1, targets)));
  });
  ThreadPool::shared().run(count_of(layout().all), [&](int index) {
    update(layout().all[index], *gradients[0], *gradients[1]);
  });
}

// Adam moves each parameter against its gradient's mean, divided by the root of its mean square.
void Trainer::update(const Tensor& tensor, const Numbers& gradients, const Numbers& more) {
  constexpr float decay = 0.9F;
  constexpr float square_decay = 0.99F;
  // Both averages start at 0, which these two factors make up for.
  const float rate = learning_rate(steps_) / (1 - std::pow(decay, static_cast<float>(steps_)));
  const float square_scale = 1 / (1 - std::pow(square_decay, static_cast<float>(steps_)));
  float* values = parameters_.values[tensor].data;
  float* mean = mean_[tensor].data;
  float* mean_square = mean_square_[tensor].data;
  const float* first = gradients[tensor].data;
  const float* second = more[tensor].data;
  const int count = tensor.rows * padded(tensor.columns);
#pragma omp simd
  for (int index = 0; index < count; ++index) {
    // The tiny term keeps both averages of an idle parameter from becoming subnormal, and so slow.
    const float gradient = first[index] + second[index] + 1e-15F;
    mean[index] = decay * mean[index] + (1 - decay) * gradient;
    mean_square[index] =
        square_decay * mean_square[index] + (1 - square_decay) * gradient * gradient;
    values[index] -= rate * mean[index] / (std::sqrt(mean_square[index] * square_scale) + 1e-6F);
  }
  parameters_.refresh(tensor);
}

Task<> Trainer::train_until(int last_step, Progress& progress) {
  for (const int first = steps_; steps_ < last_step;) {
    step();
    progress.report(static_cast<double>(steps_ - first) / (last_step - first));
    co_await progress.pause();
  }
}

int Trainer::next_stop(int last_step) const {
  // A long run gets fewer points, so that its curve stays a few hundred long.
  const int interval =
      20 * static_cast<int>(std::bit_ceil(static_cast<unsigned>(steps_ / 1280 + 1)));
  return std::min(last_step, (steps_ / interval + 1) * interval);
}

Losses Trainer::evaluate() const {
  const auto mean_loss = [this](Batch tests) {
    constexpr int size = batch_size / parts;
    std::vector<double> sums((count_of(tests) + size - 1) / size);
    ThreadPool::shared().run(count_of(sums), [&](int index) {
      sums[index] = own_network().forward(
          layout(), parameters_,
          tests.subspan(index * size, std::min(size, count_of(tests) - index * size)));
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / target_count(tests);
  };
  const auto& [own, swapped, from_left, from_both_sides] = fixed_->tests;
  return {steps_, mean_loss(own), mean_loss(swapped), mean_loss(from_left),
          mean_loss(from_both_sides)};
}

double Trainer::unigram_loss() const {
  double sum = 0;
  for (const Example& example : fixed_->tests[0]) {
    for (const int answer : example.answers) sum -= corpus().log_shares[answer];
  }
  return sum / target_count(fixed_->tests[0]);
}

Masks Trainer::masks_to_predict(int position, int size) const {
  const Order in_place = Order::left_to_right(size);
  switch (recipe().scheme) {
    case Scheme::custom:
      return {recipe().mask->visibility, recipe().mask->targets};
    case Scheme::diagonal:
      return {Visibility(size, true).with_diagonal(false), in_place.positions()};
    default:
      return {recipe().scheme == Scheme::permutation ? ending_with(position, size) : in_place, size,
              permlens::Recipe::paper};
  }
}

std::vector<float> Trainer::guess(const std::vector<int>& ids, int position) const {
  const Example example{
      ids,
      masks_to_predict(position, count_of(ids)).visibility(),
      {position},
      {ids[position]},
      recipe().scheme == Scheme::custom ? recipe().mask->empty_row : EmptyRow::zero};
  own_network().forward(layout(), parameters_, {&example, 1});
  const MatrixView& chances = own_network().probabilities();
  return {chances[0], chances[0] + chances.columns};
}

}  // namespace permlens::train
