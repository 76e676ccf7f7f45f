#include "core/homework/exercises.hpp"

#include <cmath>
#include <numeric>

#include "core/base/unicode.hpp"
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

int swapped_pairs(const Order& first, const Order& second) {
  const auto& ranks = second.ranks();
  int count = 0;
  for (int late = 0; late < first.size(); ++late) {
    for (int early = 0; early < late; ++early)
      count += ranks[first.positions()[early]] > ranks[first.positions()[late]] ? 1 : 0;
  }
  return count;
}

MaskExercise next_exercise(std::uint64_t sheet, const std::vector<MaskExercise>& earlier) {
  constexpr int size = MaskExercise::size;
  const int index = count_of(earlier);
  MaskExercise exercise{static_cast<MaskExercise::Kind>(index)};
  // An order that is its own inverse would let the commonest mistake pass, and one close to the
  // exercise before would give its answer away.
  std::uint64_t seed = sheet * 1000 + index * 100;
  const auto is_unfit = [&](const Order& order) {
    return order.positions() == order.ranks() ||
           (index > 0 && swapped_pairs(order, earlier.back().order) < 3) ||
           std::ranges::count(earlier, order, &MaskExercise::order) > 0;
  };
  do {
    exercise.order = Order::random(size, seed++);
  } while (is_unfit(exercise.order));
  exercise.masks = Masks(exercise.order, size, Recipe::paper);
  if (exercise.kind != MaskExercise::Kind::find_leak) return exercise;

  const auto steps = Order::random(size, seed).positions();
  exercise.fault = {exercise.order.positions()[std::min(steps[0], steps[1])],
                    exercise.order.positions()[std::max(steps[0], steps[1])]};
  exercise.masks =
      Masks(exercise.masks.visibility().with(exercise.fault[0], exercise.fault[1], true),
            exercise.order.positions());
  return exercise;
}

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

std::string arrows(const Order& order) { return order.text("\u00a0→\u00a0"); }

std::vector<MaskExercise> mask_exercises(std::uint64_t seed) {
  std::vector<MaskExercise> exercises;
  while (exercises.size() < 3) exercises.push_back(next_exercise(seed, exercises));
  return exercises;
}

Message MaskExercise::question() const {
  if (kind == Kind::fill_in)
    return tr(
        "The factorization order is {order}. In both masks, put a dot wherever the row may read "
        "the column.",
        {{"order", arrows(order)}});
  if (kind == Kind::recover) {
    return sentences({tr("This is a content mask. Which order, as positions, does it come from?"),
                      tr("Write out the factorization.")});
  }
  return tr(
      "This query mask was meant for the order {order}, but one cell is wrong. Which? Whose "
      "answers leak, and from how many layers on? Content rows read as here, and their own token "
      "too.",
      {{"order", arrows(order)}});
}

Message QueryRow::question() const {
  return tr(
      "The order is {order}. For the query at position i = {position}, give the distance i − j to "
      "each token that it sees, and cross out the others.",
      {{"order", arrows(order)}, {"position", position + 1}});
}

std::string WhoSeesWhat::Case::label() const {
  return (stream == Stream::content ? "h" : "g") + subscript(row + 1) + " ← x" +
         subscript(column + 1);
}

Message WhoSeesWhat::question() const {
  return tr(
      "The order is {order}. h is the content stream, and g the query stream. May the state on the "
      "left read the token x on the right?",
      {{"order", arrows(order)}});
}

Message WhoSeesWhat::answer(const Case& each) const {
  const Reason why = reason(each);
  if (why == Reason::own_content) return tr("Yes: later steps need it.");
  if (why == Reason::own_answer) return tr("No: it is the answer.");
  return why == Reason::earlier_step ? tr("Yes: an earlier step.") : tr("No: a later step.");
}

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
