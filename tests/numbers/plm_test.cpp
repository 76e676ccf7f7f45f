#include "core/check/perm_mask.hpp"
#include "tests/support/support.hpp"

namespace {
std::string visible_text(const Masks& masks, Stream stream) {
  return perm_mask_text(Visibility::from(
      masks.size(), [&](int row, int column) { return !masks.sees(stream, row, column); }));
}
}  // namespace

TEST_CASE("the paper's order gives the paper's masks") {
  const Masks masks(order_from("3,2,4,1"), 4, Recipe::paper);
  CHECK(visible_text(masks, Stream::content) == "1111/0110/0010/0111");
  CHECK(visible_text(masks, Stream::query) == "0111/0010/0000/0110");
  CHECK(perm_mask_text(masks.visibility()) == "1000/1101/1111/1001");
  CHECK(masks.reason(Stream::query, 1, 2) == Reason::earlier_step);
  CHECK(masks.reason(Stream::query, 1, 0) == Reason::later_step);
  CHECK(masks.reason(Stream::query, 1, 1) == Reason::own_answer);
}

TEST_CASE("an order is not taken for its ranks") {
  CHECK(perm_mask_text(Masks(order_from("2,3,4,1"), 4, Recipe::paper).visibility()) ==
        "1000/1111/1011/1001");
  CHECK(joined_from_one(order_from("3,2,4,1").ranks()) == "4,2,1,3");
}

TEST_CASE("partial prediction under both recipes") {
  const Order order = order_from("3,5,1,4,2");
  const Masks paper(order, 2, Recipe::paper);
  CHECK(joined_from_one(paper.targets()) == "4,2");
  CHECK(visible_text(paper, Stream::content) == "10101/11111/00100/10111/00101");
  CHECK(visible_text(paper, Stream::query) == "00000/10111/00000/10101/00000");
  const Masks released(order, 2, Recipe::released);
  CHECK(perm_mask_text(released.visibility()) == "01010/01000/01010/01010/01010");
  CHECK(Masks(order_from("1,3,5,4,2"), 2, Recipe::released).visibility() == released.visibility());
}

TEST_CASE("the released recipe orders separators like targets, and never predicts them") {
  const Masks masks(order_from("4,1,2,5,3"), 3, Recipe::released, {3, 4});
  CHECK(joined_from_one(masks.targets()) == "2,3");
  CHECK(perm_mask_text(masks.visibility()) == "01111/01101/00100/01101/00100");
}

TEST_CASE("orders are read as people write them") {
  for (const char* text : {"3,2,4,1", "3->2->4->1", "3→2→4→1", "[3, 2, 4, 1]", "(3,2,4,1)",
                           "3 2 4 1", "3，2，4，1", "３、２、４、１"}) {
    CHECK(Order::parse(text, 4).positions() == std::vector{2, 1, 3, 0});
  }
  CHECK(Order::parse("reverse", 3) == order_from("3,2,1"));
  CHECK(Order::parse("random", 30, 7) == Order::parse("random", 30, 7));
  CHECK(Order::parse("random", 30, 7) != Order::parse("random", 30, 8));
  CHECK_REFUSED(Order::parse("2,1,3,0", 4), "Did you mean 3,2,4,1");
  CHECK_REFUSED(Order::parse("1,2,2,4", 4), "repeats 2");
  CHECK_REFUSED(Order::parse("1,2,5,4", 4), "has 5 but lacks 3");
  CHECK_REFUSED(Order::parse("1,2,4", 4), "3 is missing");
  CHECK_REFUSED(Order::parse("1,two", 2), "\"two\"");
  CHECK_REFUSED(Order::parse("1,-2147483648", 2), "count from 1");
}

TEST_CASE("next and previous walk through every permutation") {
  Order order = Order::left_to_right(4);
  for (std::uint64_t index = 0; index < 24; ++index, order = order.next()) {
    CHECK(order.dictionary_index() == index);
    CHECK(order.next().previous() == order);
  }
  CHECK(order == Order::left_to_right(4));
  CHECK(order_from("3,4,5,1,2").moved(Position{1}, Step{0}) == order_from("2,3,4,5,1"));
}

TEST_CASE("an additive mask means the same whatever ones mean, and comes with a warning") {
  const ReadMask mask = read_mask(read_paste("0,-inf\n0,0"), Ones::visible);
  CHECK(perm_mask_text(mask.visibility) == "01/00");
  CHECK_HAS(in_english(mask.notes.at(0)), "transformers would treat those hidden cells as visible");
}

TEST_CASE("a model runs only with one square mask of XLNet") {
  CHECK_REFUSED(read_mask(read_paste("[[[1,0],[0,1]],[[1,0],[0,1]]]")), "batch");
  CHECK_REFUSED(read_mask(read_paste("0,1,0\n0,1,1")), "must be square");
  CHECK_REFUSED(read_mask(read_paste("# permlens check --family causal\n1,0\n1,1")), "cannot run");
  CHECK_REFUSED(check_mask_size(6, 4), "<sep> <cls>");
}
