#include <random>

#include "core/kernels/kernels.hpp"
#include "tests/support/plain_xlnet.hpp"
#include "tests/support/support.hpp"

namespace {

std::vector<int> random_ids(int count, std::mt19937& random) {
  std::vector<int> ids(count);
  for (int& id : ids) id = static_cast<int>(random() % 37);
  return ids;
}

Json attention_of(const Trace& trace, Stream stream) {
  Json all;
  for (int layer = 0; layer < trace.layout.layers; ++layer) {
    for (int head = 0; head < trace.layout.heads; ++head) {
      for (int row = 0; row < trace.size(); ++row) {
        const auto weights = trace.attention(stream, layer, head, row);
        all[layer][head][row] =
            weights.empty() ? Json() : Json(std::vector(weights.begin(), weights.end()));
      }
    }
  }
  return all;
}

struct PortableKernels {
  explicit PortableKernels(bool is_on) { use_portable_kernels(is_on); }
  ~PortableKernels() { use_portable_kernels(false); }
};

}  // namespace

TEST_CASE("attention and predictions agree with transformers") {
  const PortableKernels kernels(GENERATE(false, true));
  Json cases = read_json_object(fixture("xlnet.json"))["cases"];
  const Json with_ties = read_json_object(fixture("ties.json"))["cases"];
  cases.insert(cases.end(), with_ties.begin(), with_ties.begin() + 3);
  REQUIRE(cases.size() == 11);
  for (const Json& each : cases) {
    CAPTURE(instruction_set(), each["state"].dump());
    const Snapshot snapshot = snapshot_of_case(each);
    const Trace& trace = *snapshot.trace();
    const Json& expected = each["expected"];
    CHECK(Json(trace.request.ids) == each["state"]["ids"]);
    for (const Stream stream : both_streams)
      CHECK(largest_difference(attention_of(trace, stream),
                               expected[name_of(stream) + "_attention"]) < 1e-4);
    REQUIRE(trace.masks().targets().size() == expected["log_probs"].size());
    for (std::size_t index = 0; index < expected["log_probs"].size(); ++index) {
      const Prediction& prediction = *trace.prediction(trace.masks().targets()[index]);
      CHECK(std::abs(prediction.log_prob - expected["log_probs"][index].get<double>()) < 1e-4);
      CHECK(std::abs(prediction.top[0].logit - expected["best_logits"][index].get<double>()) <
            1e-4);
      CHECK(prediction.top[0].id == expected["best_ids"][index]);
    }
  }
}

TEST_CASE("the vectorised pass agrees with plain loops at awkward lengths") {
  const int size = GENERATE(1, 2, 7, 16, 17, 49, 129);
  std::mt19937 random(size);
  const Request request =
      request_of(random_ids(size, random), Masks(Order::random(size, size), size, Recipe::paper));
  const auto trace = tiny_xlnet().network->run(request);
  const PlainResult plain = plain_xlnet(fixture("xlnet"), request);
  double worst = 0;
  for (int row = 0; row < size; ++row) {
    for (int index = 0; index < 2 * 3 * 2; ++index) {
      const int stream = index / 6, layer = index / 2 % 3, head = index % 2;
      worst = std::max(worst,
                       largest_difference(trace->attention(both_streams[stream], layer, head, row),
                                          plain.attention[stream][layer][head][row]));
    }
    worst = std::max(
        worst, std::abs(trace->prediction(row)->log_prob - plain.log_probs[row][request.ids[row]]));
  }
  CHECK(worst < 1e-4);
}

TEST_CASE("the probabilities of all sentences sum to 1, unless the empty row is uniform") {
  const LanguageModel model = load_language_model(fixture("xlnet-half").string());
  const auto total = [&](EmptyRow policy) {
    double sum = 0;
    for (int code = 0; code < 19 * 19 * 19; ++code) {
      const Request request = request_of({code % 19, code / 19 % 19, code / 361},
                                         Masks(order_from("2,3,1"), 3, Recipe::paper), policy);
      sum += std::exp(*model.network->run(request)->log_prob());
    }
    return sum;
  };
  CHECK(std::abs(total(EmptyRow::zero) - 1) < 1e-5);
  CHECK(std::abs(total(EmptyRow::uniform) - 1) > 1e-3);
}

TEST_CASE("no prediction depends on its own or a later token") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const int size = 2 + trial % 7;
    const Masks masks(Order::random(size, trial), 1 + static_cast<int>(random() % size),
                      trial % 2 ? Recipe::paper : Recipe::released);
    Request request = request_of(random_ids(size, random), masks);
    const auto before = tiny_xlnet().network->run(request);
    for (auto target = masks.targets().rbegin(); target != masks.targets().rend(); ++target) {
      request.ids[*target] = (request.ids[*target] + 1) % 37;
      const auto after = tiny_xlnet().network->run(request);
      CHECK(after->prediction(*target)->top[0].logit == before->prediction(*target)->top[0].logit);
      if (*target != masks.targets().back())
        CHECK(after->prediction(masks.targets().back())->top[0].logit !=
              before->prediction(masks.targets().back())->top[0].logit);
    }
  }
}

TEST_CASE("a pass that reuses rows equals a fresh one to the bit") {
  std::mt19937 random(2);
  const Model& network = *tiny_xlnet().network;
  for (int trial = 0; trial < 16; ++trial) {
    const int size = 3 + trial;
    Order order = Order::random(size, trial);
    Request request = request_of(random_ids(size, random), Masks(order, size, Recipe::paper),
                                 trial % 2 ? EmptyRow::uniform : EmptyRow::zero);
    if (trial % 5 == 0) request.memory = {3, 4};
    auto trace = network.run(request);
    for (int move = 0; move < 12; ++move) {
      order = order.moved(Position{static_cast<int>(random() % size)},
                          Step{static_cast<int>(random() % size)});
      Masks masks(order, trial % 4 < 2 ? size : size / 2,
                  trial % 8 < 4 ? Recipe::paper : Recipe::released);
      if (move % 4 == 3) {
        const auto cell = static_cast<int>(random() % (size * size));
        const Visibility edited =
            trace->masks().visibility().with(cell / size, cell % size, random() % 2 == 0);
        masks = Masks(edited, masks.targets());
      }
      request.masks = std::make_shared<Masks>(masks);
      if (move % 3 == 2) request.ids[random() % size] = random_ids(1, random)[0];
      trace = network.run(request, trace.get());
      if (move % 2 == 1) {
        const HeadId head{static_cast<int>(random() % 3), static_cast<int>(random() % 2)};
        request.switched_off.set(head, !request.switched_off.has(head));
        trace = network.run(request, trace.get());
      }
      const auto fresh = network.run(request);
      for (const Stream stream : both_streams)
        REQUIRE(largest_difference(attention_of(*trace, stream), attention_of(*fresh, stream)) ==
                0);
      REQUIRE(trace->log_prob() == fresh->log_prob());
      Request lean = request;
      lean.is_for_predictions_only = true;
      REQUIRE(network.run(lean)->log_prob() == fresh->log_prob());
    }
  }
}

TEST_CASE(
    "a pass leaves out the rows that a new token does not reach, or that reach no prediction") {
  const Model& network = *tiny_xlnet().network;
  Request request = request_of({1, 2, 3, 4, 5}, Masks(order_from("3,4,5,1,2"), 5, Recipe::paper));
  const auto first = network.run(request);
  request.ids[0] = 9;  // It has the fourth step, so two steps in two streams change.
  CHECK(network.run(request, first.get())->computed_rows == 4);
  request.placeholders = {1};
  CHECK_FALSE(network.run(request, first.get())->log_prob());

  request.masks = std::make_shared<Masks>(request.masks->visibility(), std::vector{4});
  request.is_for_predictions_only = true;
  CHECK(network.run(request)->computed_rows == 3);  // The target's query reads two tokens.
}

TEST_CASE("only the steps from the first that moved are computed again") {
  const auto run = [](const char* order, const Trace* earlier) {
    return tiny_xlnet().network->run(
        request_of({1, 2, 3, 4, 5}, Masks(order_from(order), 5, Recipe::paper)), earlier);
  };
  CHECK(run("3,4,5,2,1", run("3,4,5,1,2", nullptr).get())->computed_rows == 4);
}

TEST_CASE("the bundled model has learned New York") {
  const auto york = [](const char* order) {
    return run_pass(document_for("New York is a city", order), bundled())
        .trace()
        ->prediction(1)
        ->log_prob;
  };
  CHECK(york("3,4,5,1,2") - york("3,4,5,2,1") > std::log(10));
}
