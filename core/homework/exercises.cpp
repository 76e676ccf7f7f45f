#include "core/homework/exercises.hpp"

#include <cmath>
#include <numeric>

#include "core/charts/wording.hpp"

namespace permlens {
namespace {

/// Seeded choices that are the same on every system.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : next_(seed * 1000 + 500) {}

  std::vector<int> shuffled(int size) { return Order::random(size, next_++).positions(); }
  int below(int count) { return shuffled(count)[0]; }
  /// Never its own inverse, which would let a mix-up of order and rank pass.
  Order order(int size) {
    Order order(shuffled(size));
    while (order.positions() == order.ranks()) order = Order(shuffled(size));
    return order;
  }

 private:
  std::uint64_t next_;
};

/// Of three steps in a row, the first is made to read the third, and the third no longer the first.
/// That leaks through the second, unless the third does not read that either.
LeakHunt leak_hunt(Dice& dice, int size) {
  const Order order = dice.order(size);
  const int step = dice.below(size - 2);
  const auto at = [&](int later) { return order.positions()[step + later]; };
  Visibility mask = Masks(order, size, Recipe::paper).visibility();
  mask = mask.with(at(0), at(2), true).with(at(2), at(0), false);
  if (dice.below(3) == 0) mask = mask.with(at(2), at(1), false).with(at(1), at(0), false);
  return {Masks(mask, order.positions()), at(dice.below(3))};
}

/// It sees at least two tokens, and not all of the others.
QueryRow query_row(Dice& dice, int size) {
  const Order order = dice.order(size);
  return {order, order.positions()[2 + dice.below(size - 3)]};
}

SoftmaxByHand softmax_by_hand(Dice& dice) {
  constexpr std::array sums{-2, 0, 1, 2, 3, 4, 6};
  SoftmaxByHand exercise{query_row(dice, 5), dice.shuffled(sums.size())};
  exercise.sums.resize(5);
  for (int& sum : exercise.sums) sum = sums[sum];
  return exercise;
}

WhoSeesWhat who_sees_what(Dice& dice, int size) {
  WhoSeesWhat exercise{dice.order(size)};
  const std::vector<int> positions = dice.shuffled(size);
  const std::array<WhoSeesWhat::Case, 4> cases{{{Stream::content, positions[0], positions[0]},
                                                {Stream::query, positions[1], positions[1]},
                                                {Stream::content, positions[2], positions[1]},
                                                {Stream::query, positions[3], positions[0]}}};
  for (const int index : dice.shuffled(cases.size())) exercise.cases.push_back(cases[index]);
  return exercise;
}

}  // namespace

std::string PartialPrediction::objective(const Tokens& tokens) const {
  const Masks own = masks();
  std::vector<std::string> terms;
  for (const int target : own.targets())
    terms.push_back("log " + factor_text(tokens, own, target, 6));
  return joined(terms, " + ");
}

std::optional<Leak> LeakHunt::leak() const {
  for (Leak& each : find_leaks(masks)) {
    if (each.target == position) return std::move(each);
  }
  return std::nullopt;
}

std::vector<std::optional<int>> QueryRow::distances() const {
  std::vector<std::optional<int>> all(order.size());
  for (int column = 0; column < order.size(); ++column) {
    if (sees(column)) all[column] = position - column;
  }
  return all;
}

std::vector<double> SoftmaxByHand::scores() const {
  std::vector<double> all(sums.size());
  for (int column = 0; column < count_of(sums); ++column)
    all[column] = row.sees(column) ? sums[column] / std::sqrt(head_width) : -HUGE_VAL;
  return all;
}

std::vector<double> SoftmaxByHand::weights() const {
  std::vector<double> all = scores();
  for (double& each : all) each = std::exp(each);
  const double total = std::accumulate(all.begin(), all.end(), 0.0);
  for (double& each : all) each /= total;
  return all;
}

FurtherExercises further_exercises(const Tokens& tokens, std::uint64_t seed) {
  Dice dice(seed);
  const int size = count_of(tokens);
  // Braces evaluate from left to right, so the dice fall in this sequence.
  return {tokens,
          {dice.order(size), 2},
          leak_hunt(dice, size),
          query_row(dice, size),
          softmax_by_hand(dice),
          who_sees_what(dice, size)};
}

Message leak_answer(const Leak& leak) {
  Message path = leak.target + 1;
  for (const int next : std::span(leak.path).subspan(1))
    path = tr("{reader} reads {source}", {{"reader", path}, {"source", next + 1}});
  return tr_plural("Position {position} leaks from {count} layer on: {path}.",
                   "Position {position} leaks from {count} layers on: {path}.", leak.layers(),
                   {{"position", leak.target + 1}, {"path", path}});
}

}  // namespace permlens
