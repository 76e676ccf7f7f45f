#include "core/engine/foresight.hpp"

namespace permlens {
namespace {

/// 1 or −1 if `before` became `now` by a move of that chip alone. Otherwise 0.
int travel_of(Position chip, const Order& now, const std::optional<Order>& before) {
  if (!before || *before == now || before->moved(chip, now.step_of(chip)) != now) return 0;
  return now.step_of(chip).index > before->step_of(chip).index ? 1 : -1;
}

std::vector<Order> moves_of(Position chip, const Order& now, int travel) {
  // A pointer mostly goes on, and the slot that it came from is in the cache anyway.
  const std::vector<int> offsets =
      travel == 0 ? std::vector{1, -1, 2, -2, 3, -3}
                  : std::vector{travel, 2 * travel, -travel, 3 * travel, 4 * travel};
  std::vector<Order> orders;
  for (const int offset : offsets) {
    if (const int step = now.step_of(chip).index + offset; step >= 0 && step < now.size())
      orders.push_back(now.moved(chip, Step{step}));
  }
  return orders;
}

}  // namespace

std::vector<Order> likely_orders(const Order& now, const std::optional<Order>& before,
                                 std::optional<int> chip, std::optional<int> selected) {
  std::vector<Order> orders;
  if (chip && *chip < now.size()) orders = moves_of({*chip}, now, travel_of({*chip}, now, before));
  if (!before) return orders;
  // The keys: the next or previous permutation, or the selected token a step further.
  if (before->next() == now) orders.insert(orders.end(), {now.next(), now.next().next()});
  if (before->previous() == now)
    orders.insert(orders.end(), {now.previous(), now.previous().previous()});
  if (const int travel = selected && selected != chip ? travel_of({*selected}, now, before) : 0;
      travel != 0 && selected) {
    const std::vector<Order> moves = moves_of({*selected}, now, travel);
    orders.insert(orders.end(), moves.begin(), moves.end());
  }
  return orders;
}

}  // namespace permlens
