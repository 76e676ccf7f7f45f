#include <random>

#include "core/analysis/details.hpp"
#include "core/analysis/survey.hpp"
#include "core/figures/figure.hpp"
#include "tests/support/support.hpp"

TEST_CASE("the reported depth is the first at which the model's prediction moves") {
  std::mt19937 random(3);
  std::array<int, 5> found{};  // how many leaked at each depth; 4 is never
  Progress progress;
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
      const auto movement = probe_leak(*trace, target, nullptr, progress).movement;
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
    for (int round = 0; round < 2; ++round) {
      const Diagnosis diagnosis = diagnose(masks, {}, Order::random(size, trial + 1));
      if (!diagnosis.leaks.empty()) masks = Masks(diagnosis.findings.at(1).mended.value(), targets);
    }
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
              *compute_trace(document_for("in New York City", entry["order"].dump()), bundled())
                   .trace->log_prob()) < 1e-6);
  }
  const auto sample = [](const char* seed) {
    return cli_json({"orders", "--ids", "9,8,7,6,5,4,3,2", "--samples", "5", "--seed", seed});
  };
  CHECK(sample("1")["exhaustive"] == false);
  CHECK(sample("1")["orders"].size() == 5);
  CHECK(sample("1") == sample("1"));
  CHECK(sample("1") != sample("2"));
}

TEST_CASE("a cancelled survey stays stopped until it is asked for again") {
  Engine engine;
  Document document = document_for("New York is a city in the");
  document.view.figure = FigureKind::orders;
  engine.update(document, bundled());
  engine.cancel_survey();
  engine.finish();
  CHECK_FALSE(engine.snapshot().survey);
  engine.restart_survey();
  engine.update(document, bundled());
  CHECK(engine.is_surveying());
}

TEST_CASE("each side is in context half of the time") {
  const Floats shares = context_shares(7, 2, 1000, 0).back();
  for (int other = 0; other < 7; ++other)
    CHECK(std::abs(shares[other] - (other == 2 ? 0 : 0.5)) < 0.05);
}

TEST_CASE("3,2,4,1 and 2,3,4,1 predict token 4 alike at one layer only") {
  Document document = document_for("in New York City", "3,2,4,1");
  const auto trials = [&](int depth) {
    document.view = {.figure = FigureKind::orders,
                     .row = 3,
                     .orders_mode = OrdersMode::word_order,
                     .depth = depth};
    return compute_snapshot(document, bundled()).details->word_order->trials;
  };
  CHECK(trials(1)[1].trace->masks().order() == order_from("2,3,4,1"));
  CHECK(trials(1)[1].distance == 0);
  CHECK(trials(2)[1].distance > 0);
  CHECK(trials(1)[2].distance > 0);
  CHECK(std::abs(trials(4)[0].prediction.log_prob - trials(4)[0].trace->prediction(3)->log_prob) <
        1e-5);
  document.plan.predict = 2;
  document.plan.recipe = Recipe::released;
  CHECK(trials(4)[1].distance == 0);
}

TEST_CASE("the comparison shows the dependency that BERT drops, and only the diagonal leaks") {
  Document document = document_for("New York is a city");
  document.view = {.figure = FigureKind::compare, .compared_targets = {0, 1}};
  const Snapshot snapshot = compute_snapshot(document, bundled());
  const std::string text = text_of(figure_page(snapshot));
  CHECK_HAS(text, "p(New | is, a, city)\n· p(York | is, a, city)\n");
  CHECK_HAS(text, "p(New | is, a, city)\n· p(York | is, a, city, New)\n");
  const auto& schemes = snapshot.details->schemes;
  CHECK(perm_mask_text(schemes[0].visibility) == "01111/00111/00011/00001/00000");
  CHECK(schemes[0].predicts[2] == 3);
  for (const Scheme& scheme : schemes)
    CHECK(scheme.leaks.empty() == (scheme.kind != Scheme::Kind::diagonal));
}
