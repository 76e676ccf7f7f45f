#include <random>

#include "core/plm/leaks.hpp"
#include "tests/support/support.hpp"

namespace {

Order random_tied_order(std::mt19937& random) {
  const int size = 2 + static_cast<int>(random() % 9);
  const Order row = Order::random(size, random());
  Order::Groups groups;
  for (const int position : row.positions()) {
    if (groups.empty() || random() % 3 > 0) groups.emplace_back();
    groups.back().push_back(position);
  }
  return Order::of_groups(groups);
}

/// Whether all positions but one compare alike in both orders.
bool agree_but_for(const Order& first, const Order& second, int position) {
  const auto before = [](const Order& order, int one, int other) {
    return order.step_of(Position{one}).index < order.step_of(Position{other}).index;
  };
  for (int one = 0; one < first.size(); ++one) {
    for (int other = 0; other < first.size(); ++other) {
      if (one != position && other != position &&
          before(first, one, other) != before(second, one, other))
        return false;
    }
  }
  return true;
}

}  // namespace

TEST_CASE("tied tokens see all earlier steps, and not each other") {
  const Masks masks(Order::parse("3,1+5,2,4", 5), 5, Recipe::paper);
  CHECK(perm_mask_text(masks.visibility()) == "11011/01010/11111/00010/11011");
  CHECK(masks.sees(Stream::content, 0, 0));
  CHECK(masks.reason(Stream::content, 0, 4) == Reason::same_step);
  CHECK(masks.reason(Stream::query, 4, 0) == Reason::same_step);
}

TEST_CASE("ties are read as people write them") {
  const Order::Groups groups{{2}, {0, 4}, {1}, {3}};
  for (const char* text : {"3,1+5,2,4", "3 → 1 + 5 → 2 → 4", "[3, [1, 5], 2, 4]",
                           "[[3],[1,5],[2],[4]]", "３，１＋５，２，４"})
    CHECK(Order::parse(text, 5).groups() == groups);
  CHECK_FALSE(Order::parse("[3,1,2]", 3).has_ties());
  CHECK(Order::parse("3+1+2", 3).step_count() == 1);
  for (const char* text : {"+1,2,3", "1,2,3+", "1++2,3"})
    CHECK_REFUSED(Order::parse(text, 3), "both its sides");
  CHECK_REFUSED(Order::parse("0+1,2", 3), "Did you mean 1+2,3");
  CHECK_REFUSED(Order::parse("1+1,2", 3), "repeats 1");
}

TEST_CASE("rounds are of nearly equal size, larger ones first") {
  const Order order = Order::parse("7,1,2,3,4,5,6,8", 8);
  CHECK(order.in_rounds(3, 1, 8).text() == "7,1+2+3,4+5,6+8");
  CHECK(order.in_rounds(1, 1, 8).in_rounds(99, 1, 8) == order);
}

TEST_CASE("a move or a tie changes nothing among the other tokens, and never leaks") {
  std::mt19937 random(27);
  for (int trial = 0; trial < 300; ++trial) {
    const Order order = random_tied_order(random);
    const int size = order.size();
    const int position = static_cast<int>(random() % size);
    const int other = (position + 1 + static_cast<int>(random() % (size - 1))) % size;
    CAPTURE(order.text(), position, other);
    CHECK(Order::parse(order.text(), size) == order);
    CHECK(order.reversed().reversed() == order);
    CHECK(order.next().previous() == order);

    const Order tied = order.tied(Position{position}, Position{other});
    CHECK(tied.are_tied(position, other));
    CHECK(agree_but_for(order, tied, position));
    for (const Order& moved : {order.moved_to_place(Position{position}, other),
                               order.moved(Position{position}, Step{other})}) {
      CHECK(moved.group_of(Position{position}).size() == 1);
      CHECK(agree_but_for(order, moved, position));
    }
    for (const Recipe recipe : {Recipe::paper, Recipe::released})
      CHECK(find_leaks(Masks(tied, 1 + other, recipe)).empty());
  }
}
