#include "core/plm/order.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {

Order::Order(std::vector<int> positions)
    : positions_(std::move(positions)), ranks_(positions_.size(), -1) {
  for (int step = 0; step < size(); ++step) {
    const int position = positions_[step];
    if (position < 0 || position >= size()) {
      int missing = 0;
      while (std::ranges::find(positions_, missing) != positions_.end()) ++missing;
      fail("The order has {} but lacks {}. Use each of 1 to {} once.", position + 1LL, missing + 1,
           size());
    }
    if (ranks_[position] >= 0)
      fail("The order repeats {}. Use each of 1 to {} once.", position + 1, size());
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

  auto numbers = parse_integers(text, "order");
  if (count_of(numbers) != size) {
    int missing = 1;
    while (missing <= size && std::ranges::find(numbers, missing) != numbers.end()) ++missing;
    fail("The order has {} but the input has {}{}. Use each of 1 to {} once.",
         counted(count_of(numbers), "number"), counted(size, "token"),
         missing <= size ? fmt::format(" ({} is missing)", missing) : "", size);
  }
  if (std::ranges::is_permutation(numbers, left_to_right(size).positions_) && size > 0) {
    fail("This order counts from 0, but positions count from 1. Did you mean {}?",
         excerpt(joined_from_one(numbers)));
  }
  for (int& number : numbers) {
    if (number < 1) fail("The order has {}, but positions count from 1.", number);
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
