#include "core/plm/order.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

Message wrong_length(int count, int tokens) {
  if (tokens == 1)
    return tr("The order has {count} numbers but the input has 1 token.", {{"count", count}});
  return tr_plural("The order has {count} number but the input has {tokens} tokens.",
                   "The order has {count} numbers but the input has {tokens} tokens.", count,
                   {{"tokens", tokens}});
}

std::vector<int> count_up(int size) {
  std::vector<int> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

struct WrittenOrder {
  std::vector<int> numbers;
  std::vector<int> keys;  // Those of tied numbers are equal.
};

/// A plus sign ties its neighbours, and so do brackets around only a part of the list.
WrittenOrder scan_order(std::string_view text) {
  const std::string plain = normalized(text, NormalForm::nfkc);
  WrittenOrder written;
  std::vector<std::pair<int, int>> brackets;
  std::optional<int> opened;
  bool ties_next = false;
  const auto refuse_plus = [] {
    fail("A + in the order ties the positions on both its sides, as in 3,1+2,4.");
  };
  for (std::size_t start = 0, end = 0; start <= plain.size(); start = end + 1) {
    end = std::min(plain.find_first_of("+[]", start), plain.size());
    const IntegerList list = scan_integers(std::string_view(plain).substr(start, end - start));
    if (!list.bad_word.empty())
      fail("\"{word}\" in the order is not a whole number that fits. Write a list such as 3,2,4,1.",
           {{"word", excerpt(list.bad_word)}});
    for (const int number : list.numbers) {
      written.keys.push_back(std::exchange(ties_next, false) ? written.keys.back()
                                                             : count_of(written.numbers));
      written.numbers.push_back(number);
    }
    if (ties_next || (plain[end] == '+' && list.numbers.empty())) refuse_plus();
    ties_next = plain[end] == '+';
    if (plain[end] == '[') opened = count_of(written.numbers);
    if (plain[end] == ']' && opened)
      brackets.emplace_back(*std::exchange(opened, std::nullopt), count_of(written.numbers));
  }
  for (const auto& [first, end] : brackets) {
    if (end - first < count_of(written.numbers))
      std::fill(written.keys.begin() + first, written.keys.begin() + end, first);
  }
  return written;
}

}  // namespace

Order::Order(const std::vector<int>& positions) : Order(positions, count_up(count_of(positions))) {}

Order::Order(std::vector<int> positions, const std::vector<int>& keys)
    : positions_(std::move(positions)), ranks_(positions_.size(), -1), steps_(positions_.size()) {
  for (int place = 0, step = 0; place < size(); ++place) {
    const int position = positions_[place];
    if (position < 0 || position >= size()) {
      int missing = 0;
      while (std::ranges::find(positions_, missing) != positions_.end()) ++missing;
      fail("The order has {position} but lacks {missing}. Use each of 1 to {size} once.",
           {{"position", position + 1LL}, {"missing", missing + 1}, {"size", size()}});
    }
    if (ranks_[position] >= 0)
      fail("The order repeats {position}. Use each of 1 to {size} once.",
           {{"position", position + 1}, {"size", size()}});
    ranks_[position] = place;
    step += place > 0 && keys[place] != keys[place - 1] ? 1 : 0;
    steps_[position] = step;
  }
}

Order Order::keyed(std::vector<int> positions, const std::vector<int>& keys) {
  std::vector<int> by_place(positions.size());
  std::ranges::transform(positions, by_place.begin(), [&](int position) { return keys[position]; });
  return {std::move(positions), by_place};
}

Order Order::of_groups(const Groups& groups) {
  std::vector<int> positions;
  std::vector<int> keys;
  for (const std::vector<int>& group : groups) {
    keys.insert(keys.end(), group.size(), count_of(positions));
    positions.insert(positions.end(), group.begin(), group.end());
  }
  return {std::move(positions), keys};
}

Order Order::left_to_right(int size) { return Order(count_up(size)); }

Order Order::random(int size, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  return random(size, engine);
}

Order Order::random(int size, std::mt19937_64& engine) {
  // std::shuffle differs between standard libraries; the engine's own output does not.
  std::vector<int> positions = count_up(size);
  for (int last = size - 1; last > 0; --last)
    std::swap(positions[last], positions[engine() % (last + 1)]);
  return Order(positions);
}

Order Order::parse(std::string_view text, int size, std::uint64_t seed, int origin) {
  const std::string word = ascii_lowercase(trimmed(text));
  if (word == "reverse") return left_to_right(size).reversed();
  if (word == "random") return random(size, seed);

  auto [numbers, keys] = scan_order(text);
  if (origin == 0) return {std::move(numbers), keys};
  if (count_of(numbers) != size) {
    int missing = 1;
    while (missing <= size && std::ranges::find(numbers, missing) != numbers.end()) ++missing;
    fail_with(
        sentences({wrong_length(count_of(numbers), size),
                   missing <= size ? tr("Position {position} is missing.", {{"position", missing}})
                                   : Message(),
                   tr("Use each of 1 to {size} once.", {{"size", size}})}));
  }
  if (std::ranges::is_permutation(numbers, count_up(size)) && size > 0) {
    fail("This order counts from 0, but positions count from 1. Did you mean {order}?",
         {{"order", excerpt(Order(numbers, keys).text())}});
  }
  for (int& number : numbers) {
    if (number < 1)
      fail("The order has {number}, but positions count from 1.", {{"number", number}});
    --number;
  }
  return {std::move(numbers), keys};
}

std::string Order::text(std::string_view between_steps, int origin) const {
  std::string written;
  for (int place = 0; place < size(); ++place) {
    if (place > 0)
      written += are_tied(positions_[place - 1], positions_[place]) ? "+" : between_steps;
    written += std::to_string(positions_[place] + origin);
  }
  return written;
}

std::span<const int> Order::group_of(Position position) const {
  const auto [first, end] =
      std::equal_range(positions_.begin(), positions_.end(), position.index,
                       [this](int a, int b) { return steps_[a] < steps_[b]; });
  return {first, end};
}

Order::Groups Order::groups() const {
  Groups all(step_count());
  for (const int position : positions_) all[steps_[position]].push_back(position);
  return all;
}

int Order::rounds_of_last(int count) const {
  return count > 0 ? step_count() - steps_[positions_[size() - count]] : 0;
}

std::vector<int> Order::steps_by_place() const {
  std::vector<int> steps = steps_;
  std::ranges::sort(steps);
  return steps;
}

Order Order::moved(Position position, Step destination) const {
  std::vector<int> positions = positions_;
  positions.erase(positions.begin() + ranks_[position.index]);
  // If it had a step to itself, the later steps have moved up.
  const bool leaves_gap =
      group_of(position).size() == 1 && destination.index >= steps_[position.index];
  positions.insert(std::ranges::lower_bound(positions, destination.index + (leaves_gap ? 1 : 0), {},
                                            [this](int each) { return steps_[each]; }),
                   position.index);
  std::vector<int> keys = steps_;
  keys[position.index] = -1;
  return keyed(std::move(positions), keys);
}

Order Order::moved_to_place(Position position, int place) const {
  std::vector<int> others = positions_;
  others.erase(others.begin() + ranks_[position.index]);
  const auto parts_group = [&](int at) {
    return at > 0 && at < count_of(others) && are_tied(others[at - 1], others[at]);
  };
  int before = std::clamp(place, 0, count_of(others));
  int after = before;
  while (parts_group(before)) --before;
  while (parts_group(after)) ++after;
  others.insert(others.begin() + (place - before <= after - place ? before : after),
                position.index);
  std::vector<int> keys = steps_;
  keys[position.index] = -1;
  return keyed(std::move(others), keys);
}

Order Order::tied(Position position, Position other) const {
  std::vector<int> keys = steps_;
  keys[position.index] = steps_[other.index];
  std::vector<int> positions = positions_;
  std::ranges::stable_sort(positions, {}, [&](int each) { return keys[each]; });
  return keyed(std::move(positions), keys);
}

Order Order::in_rounds(int rounds, int first, int end) const {
  std::vector<int> keys = steps_by_place();
  rounds = std::clamp(rounds, 1, std::max(1, end - first));
  for (int round = 0, place = first; round < rounds; ++round) {
    const int count = (end - first) / rounds + (round < (end - first) % rounds ? 1 : 0);
    std::fill_n(keys.begin() + place, count, -1 - round);
    place += count;
  }
  return {positions_, keys};
}

Order Order::with_last(const std::function<bool(int)>& chosen) const {
  std::vector<int> keys = steps_;
  for (int position = 0; position < size(); ++position)
    keys[position] += chosen(position) ? size() : 0;
  std::vector<int> positions = positions_;
  std::stable_partition(positions.begin(), positions.end(),
                        [&](int each) { return keys[each] < size(); });
  return keyed(std::move(positions), keys);
}

Order Order::with_positions(const std::vector<int>& positions) const {
  return {positions, steps_by_place()};
}

Order Order::reversed() const { return keyed({positions_.rbegin(), positions_.rend()}, steps_); }

Order Order::next() const {
  auto positions = positions_;
  std::ranges::next_permutation(positions);
  return with_positions(positions);
}

Order Order::previous() const {
  auto positions = positions_;
  std::ranges::prev_permutation(positions);
  return with_positions(positions);
}

std::optional<std::uint64_t> Order::dictionary_index() const {
  if (!order_count(size())) return std::nullopt;
  std::uint64_t index = 0;
  for (int step = 0; step < size(); ++step) {
    const auto smaller = std::count_if(positions_.begin() + step, positions_.end(),
                                       [&](int later) { return later < positions_[step]; });
    index = index * (size() - step) + smaller;
  }
  return index;
}

std::optional<std::uint64_t> order_count(int size) {
  if (size > 20) return std::nullopt;
  std::uint64_t count = 1;
  for (int factor = 2; factor <= size; ++factor) count *= factor;
  return count;
}

}  // namespace permlens
