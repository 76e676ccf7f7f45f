#include "core/plm/order.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

Message wrong_length(int count, int tokens) {
  if (tokens == 1)
    return tr("The order has {count} numbers but the input has 1 token.", {{"count", count}});
  return tr_plural("The order has {count} number but the input has {tokens} tokens.",
                   "The order has {count} numbers but the input has {tokens} tokens.", count,
                   {{"tokens", tokens}});
}

}  // namespace

Order::Order(std::vector<int> positions)
    : positions_(std::move(positions)), ranks_(positions_.size(), -1) {
  for (int step = 0; step < size(); ++step) {
    const int position = positions_[step];
    if (position < 0 || position >= size()) {
      int missing = 0;
      while (std::ranges::find(positions_, missing) != positions_.end()) ++missing;
      fail("The order has {position} but lacks {missing}. Use each of 1 to {size} once.",
           {{"position", position + 1LL}, {"missing", missing + 1}, {"size", size()}});
    }
    if (ranks_[position] >= 0)
      fail("The order repeats {position}. Use each of 1 to {size} once.",
           {{"position", position + 1}, {"size", size()}});
    ranks_[position] = step;
  }
}

Order Order::left_to_right(int size) {
  std::vector<int> positions(size);
  std::iota(positions.begin(), positions.end(), 0);
  return Order(std::move(positions));
}

Order Order::random(int size, std::uint64_t seed) {
  // std::shuffle differs between standard libraries; the engine's own output does not.
  std::mt19937_64 engine(seed);
  auto positions = left_to_right(size).positions_;
  for (int last = size - 1; last > 0; --last)
    std::swap(positions[last], positions[engine() % (last + 1)]);
  return Order(std::move(positions));
}

Order Order::parse(std::string_view text, int size, std::uint64_t seed) {
  const std::string word = ascii_lowercase(trimmed(text));
  if (word == "reverse") return left_to_right(size).reversed();
  if (word == "random") return random(size, seed);

  IntegerList list = scan_integers(text);
  if (!list.bad_word.empty())
    fail("\"{word}\" in the order is not a whole number that fits. Write a list such as 3,2,4,1.",
         {{"word", excerpt(list.bad_word)}});
  std::vector<int>& numbers = list.numbers;
  if (count_of(numbers) != size) {
    int missing = 1;
    while (missing <= size && std::ranges::find(numbers, missing) != numbers.end()) ++missing;
    fail_with(
        sentences({wrong_length(count_of(numbers), size),
                   missing <= size ? tr("Position {position} is missing.", {{"position", missing}})
                                   : Message(),
                   tr("Use each of 1 to {size} once.", {{"size", size}})}));
  }
  if (std::ranges::is_permutation(numbers, left_to_right(size).positions_) && size > 0) {
    fail("This order counts from 0, but positions count from 1. Did you mean {order}?",
         {{"order", excerpt(joined_from_one(numbers))}});
  }
  for (int& number : numbers) {
    if (number < 1)
      fail("The order has {number}, but positions count from 1.", {{"number", number}});
    --number;
  }
  return Order(std::move(numbers));
}

Order Order::moved(Position position, Step destination) const {
  auto positions = positions_;
  positions.erase(positions.begin() + step_of(position).index);
  positions.insert(positions.begin() + std::clamp(destination.index, 0, size() - 1),
                   position.index);
  return Order(std::move(positions));
}

Order Order::reversed() const { return Order({positions_.rbegin(), positions_.rend()}); }

Order Order::next() const {
  auto positions = positions_;
  std::ranges::next_permutation(positions);
  return Order(std::move(positions));
}

Order Order::previous() const {
  auto positions = positions_;
  std::ranges::prev_permutation(positions);
  return Order(std::move(positions));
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
