#include <random>

#include "core/views/check/check.hpp"
#include "core/views/orders/parts.hpp"
#include "tests/support/support.hpp"

TEST_CASE("the reported depth is the first at which the model's prediction moves") {
  std::mt19937 random(3);
  std::array<int, 5> found{};  // how many leaked at each depth; 4 is never
  Progress progress;
  Work::Passes passes;
  Work work(progress, passes, {}, true);
  for (int trial = 0; trial < 150; ++trial) {
    const int size = 2 + trial % 6;
    const Masks masks(Visibility::from(size,
                                       [&](int row, int column) {
                                         return random() % 100 < (row == column ? 10U : 35U);
                                       }),
                      Order::left_to_right(size).positions());
    const EmptyRow policy = trial % 4 == 0 ? EmptyRow::uniform : EmptyRow::zero;
    const auto trace = tiny_xlnet().network->run(
        request_of(Order::random(size, trial).positions(), masks, policy));
    const auto leaks = find_leaks(masks, {policy, {}, 3});
    for (int target = 0; target < size; ++target) {
      const auto movement = probe_leak(trace, target, work).get().movement;
      const auto moved =
          std::ranges::find_if(movement, [](double distance) { return distance > 0; }) -
          movement.begin() + 1;
      const auto leak = std::ranges::find(leaks, target, &Leak::target);
      CAPTURE(perm_mask_text(masks.visibility()), target);
      REQUIRE(moved == (leak == leaks.end() ? 4 : leak->layers()));
      ++found[moved];
    }
  }
  CHECK(*std::min_element(found.begin() + 1, found.end()) > 20);
}

TEST_CASE("the proposed fixes end every leak") {
  std::mt19937 random(4);
  for (int trial = 0; trial < 200; ++trial) {
    const int size = 2 + trial % 7;
    std::vector<int> targets = Order::random(size, trial).positions();
    targets.resize(1 + random() % size);
    Masks masks(Visibility::from(size, [&](int, int) { return random() % 2 == 0; }), targets);
    const CheckedMask mask{.options = {{"targets", numbers_text(targets)}},
                           .batch = {{{{masks.visibility()}}}},
                           .is_run = true};
    if (const auto fix = Checker(mask, Spelling::window).report(0).fix)
      masks = Masks(fix->mended.mask, targets);
    REQUIRE(find_leaks(masks).empty());
  }
}

TEST_CASE("a survey with shared prefixes equals a fresh pass for each order") {
  const Json result = cli_json({"orders", "--text", "in New York City"});
  CHECK(result["exhaustive"] == true);
  REQUIRE(result["orders"].size() == 24);
  for (const Json& entry : result["orders"]) {
    CHECK(largest_difference(
              entry["log_prob"],
              *run_pass(document_for("in New York City", entry["order"].dump()), bundled())
                   .trace()
                   ->log_prob()) < 1e-6);
  }
  const auto sample = [](const char* seed) {
    return cli_json({"orders", "--ids", "9,8,7,6,5,4,3,2", "--samples", "5", "--seed", seed});
  };
  CHECK(sample("1")["exhaustive"] == false);
  CHECK(sample("1")["orders"].size() == 5);
  CHECK(sample("1") == sample("1"));
  CHECK(sample("1") != sample("2"));
}

TEST_CASE("each side is in context half of the time") {
  const std::vector<float> shares = context_shares(7, 2, 1000, 0).back();
  for (int other = 0; other < 7; ++other)
    CHECK(std::abs(shares[other] - (other == 2 ? 0 : 0.5)) < 0.05);
}

TEST_CASE("3,2,4,1 and 2,3,4,1 predict token 4 alike at one layer only") {
  Document document = document_for("in New York City", "3,2,4,1");
  const auto trials = [&](int depth) {
    document = with_options(document, {{"--figure", "orders"},
                                       {"--row", "4"},
                                       {"--mode", "word-order"},
                                       {"--depth", std::to_string(depth)}});
    return WordOrderExperiment(*data_of<OrdersData>(result_of(run_pass(document))).word_order)
        .trials;
  };
  CHECK(trials(1)[1].trace->masks().order() == order_from("2,3,4,1"));
  CHECK(trials(1)[1].distance == 0);
  CHECK(trials(2)[1].distance > 0);
  CHECK(trials(1)[2].distance > 0);
  CHECK(std::abs(trials(5)[0].prediction.log_prob - trials(5)[0].trace->prediction(3)->log_prob) <
        1e-5);
  document.plan.predict = 2;
  document.plan.recipe = Recipe::released;
  CHECK(trials(5)[1].distance == 0);
}
