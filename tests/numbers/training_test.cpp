#include <random>
#include <set>

#include "core/checkpoint/weights.hpp"
#include "core/kernels/kernels.hpp"
#include "core/kernels/thread_pool.hpp"
#include "core/model/readout.hpp"
#include "core/model/trained.hpp"
#include "core/train/grammar.hpp"
#include "core/train/network.hpp"
#include "tests/support/support.hpp"

namespace {

/// The weights and the batch that PyTorch had.
struct GradientCase {
  GradientCase() {
    for (const train::Tensor& tensor : layout.all) {
      parameters.values.set_stored(tensor, stored.read(tensor.name, tensor.shape));
      parameters.refresh(tensor);
    }
    for (const Json& each : file["examples"]) {
      train::Example& example = batch.emplace_back();
      example.ids = each["ids"].get<std::vector<int>>();
      example.visibility = Visibility::from(count_of(example.ids), [&](int row, int column) {
        return each["perm_mask"][row][column] == 0;
      });
      example.targets = each["targets"].get<std::vector<int>>();
      for (const int target : example.targets) example.answers.push_back(example.ids[target]);
    }
  }

  double loss() { return network.forward(layout, parameters, batch); }
  train::Numbers gradients() {
    const train::Numbers sums(layout);
    loss();
    network.backward(layout, {parameters, sums}, batch, 1);
    return sums;
  }

  Progress unwatched;
  Weights stored{fixture("gradients"), unwatched};
  Json file = read_json_object(fixture("gradients/batch.json"));
  train::Layout layout{{.vocabulary = 21, .layers = 2, .width = 32, .heads = 2, .inner_width = 16}};
  train::Parameters parameters{layout, 0};
  std::vector<train::Example> batch;
  train::Network network;
};

train::Trainer trained(const train::Recipe& recipe, int steps) {
  train::Trainer trainer(recipe, recipe.read_corpus());
  while (trainer.steps() < steps) trainer.step();
  return trainer;
}

std::string numbered_lines(int count) {
  std::string text;
  for (int number = 0; number < count; ++number)
    text += fmt::format("The cat saw {} birds and {} dogs.\n", number % 7, number);
  return text;
}

}  // namespace

TEST_CASE("the trainer's loss and every gradient agree with PyTorch") {
  use_portable_kernels(GENERATE(true, false));
  GradientCase given;
  CHECK(largest_difference(given.loss(), given.file["loss"]) < 1e-4);
  const train::Numbers gradients = given.gradients();
  for (const train::Tensor& tensor : given.layout.all) {
    CAPTURE(tensor.name);
    const std::vector<float>& expected = given.stored.read("gradient." + tensor.name, tensor.shape);
    CHECK(std::ranges::max(expected) > 1e-3);
    CHECK(largest_difference(gradients.stored(tensor),
                             std::vector<double>(expected.begin(), expected.end())) < 1e-4);
  }
}

TEST_CASE("every gradient agrees with finite differences") {
  GradientCase given;
  given.batch[0].empty_row = GENERATE(EmptyRow::zero, EmptyRow::uniform);
  const train::Numbers gradients = given.gradients();
  std::mt19937 random(28);
  for (const train::Tensor& tensor : given.layout.all) {
    const std::vector<float> values = given.parameters.values.stored(tensor);
    const std::vector<float> slopes = gradients.stored(tensor);
    for (int trial = 0; trial < 4; ++trial) {
      const std::size_t index =
          trial == 0 ? std::ranges::max_element(slopes) - slopes.begin() : random() % values.size();
      const auto loss_at = [&](float shift) {
        std::vector<float> shifted = values;
        shifted[index] += shift;
        given.parameters.values.set_stored(tensor, shifted);
        given.parameters.refresh(tensor);
        return given.loss();
      };
      constexpr float shift = 2e-3F;
      CAPTURE(tensor.name, index);
      CHECK(std::abs((loss_at(shift) - loss_at(-shift)) / (2 * shift) - slopes[index]) <
            0.005 + 0.01 * std::abs(slopes[index]));
      loss_at(0);
    }
  }
}

TEST_CASE("the trainer's forward pass agrees with the engine's") {
  const auto scheme =
      GENERATE(train::Scheme::left_to_right, train::Scheme::permutation, train::Scheme::diagonal);
  const train::Trainer trainer = trained({.scheme = scheme, .layers = 3}, 12);
  const LanguageModel model = trained_model(trainer);
  const std::string text =
      "My Sister will drink orange juice next year, when it is hot and dark in New York.";
  const std::vector<int> ids = trainer.corpus().encode(text);
  REQUIRE(ids_of(model.tokenizer->encode(text)) == ids);
  for (const int position : {0, 4, count_of(ids) - 1}) {
    const auto trace =
        model.network->run(request_of(ids, trainer.masks_to_predict(position, count_of(ids))));
    CHECK(largest_difference(trainer.guess(ids, position), distribution_at(*trace, position, 3)) <
          1e-5);
  }
}

TEST_CASE("the diagonal cheats with two layers, and no honest mask notices a swap") {
  const train::Trainer cheat = trained({.scheme = train::Scheme::diagonal}, 160);
  CHECK(cheat.evaluate().loss < 0.3);
  CHECK(cheat.evaluate().swapped > cheat.unigram_loss());
  for (const train::Recipe& recipe :
       {train::Recipe{.scheme = train::Scheme::diagonal, .layers = 1},
        train::Recipe{.scheme = train::Scheme::left_to_right}, train::Recipe{.corpus = "zh"}}) {
    const train::Trainer honest = trained(recipe, 60);
    const train::Losses losses = honest.evaluate();
    CHECK(losses.loss < honest.unigram_loss() - 0.3);
    CHECK(std::abs(losses.swapped - losses.loss) < 1e-6);
  }
}

TEST_CASE("a recipe gives the same weights on any number of threads, and after a pause") {
  const train::Recipe recipe{.seed = 7};
  const train::Trainer whole = trained(recipe, 8);
  train::Trainer resumed = trained(recipe, 3);
  // While the pool is in use, its caller does all further work alone.
  ThreadPool::shared().run(2, [&](int task) {
    while (task == 0 && resumed.steps() < 8) resumed.step();
  });
  CHECK(std::ranges::equal(train::Trainer(resumed).parameters().values.all(),
                           whole.parameters().values.all()));
  CHECK_FALSE(std::ranges::equal(trained({.seed = 8}, 8).parameters().values.all(),
                                 whole.parameters().values.all()));
}

TEST_CASE("the built-in sentences stay as they are, and none is both trained on and held out") {
  // Stored documents train their models again from them.
  const std::map<std::string_view, std::uint32_t> checksums{
      {"en", 416042648}, {"zh", 4129405020}, {"zh-TW", 251422446}};
  for (const train::Grammar& grammar : train::grammars) {
    std::uint32_t checksum = 0;
    for (const unsigned char byte : grammar.sentences()) checksum = 31 * checksum + byte;
    CHECK(checksum == checksums.at(grammar.name));
    const train::Corpus corpus(grammar.name);
    CHECK(corpus.training.size() > 3500);
    CHECK(corpus.words.size() > 250);
    const std::set seen(corpus.training.begin(), corpus.training.end());
    for (const std::vector<int>& sentence : corpus.held_out) {
      CHECK_FALSE(seen.contains(sentence));
      CHECK(corpus.encode(corpus.text_of(sentence)) == sentence);
    }
  }
}

TEST_CASE("a text is read as people write it, or refused with the cause") {
  const std::string lines = numbered_lines(200);
  const train::Corpus clean(lines);
  for (const std::string& text : {replaced(lines, "\n", " "), replaced(lines, "\n", " \n\n\t"),
                                  lines + lines, ascii_lowercase(lines)})
    CHECK(train::Corpus(text).training == clean.training);
  for (const std::vector<int>& sentence : train::Corpus(lines, 20).training)
    CHECK(sentence.size() == 20);
  CHECK_REFUSED(train::Corpus(""), "and has 0");
  CHECK_REFUSED(train::Corpus(numbered_lines(29)), "at least 30 different sentences, and has 29");
  CHECK_REFUSED(train::Corpus(repeated("the same line\n", 500)), "and has 1");
  CHECK_REFUSED(train::Corpus(std::string(5 * megabyte, 'a')), "too long");
  std::string strangers;
  for (int number = 0; number < 100; ++number) strangers += fmt::format("a{0} b{0}\n", number);
  CHECK_REFUSED(train::Corpus(strangers), "too few words in common");
}

TEST_CASE("a trained model's name holds its whole recipe") {
  const train::Recipe recipe{train::Scheme::custom, "a;b=c /;corpus=\n猫", 3, 5,
                             train::OwnMask{mask_from("100/110/101"), {2, 1}, EmptyRow::uniform}};
  const std::string name = train::ModelName{recipe, 40}.text();
  CHECK(name ==
        "trained;scheme=mask;layers=3;steps=40;seed=5;mask=100/110/101 3,2 uniform;corpus=a;b=c "
        "/;corpus=\n猫");
  CHECK(train::ModelName::parse(name).recipe == recipe);
  CHECK_REFUSED(load_language_model("trained;scheme=mask"), "damaged");
  CHECK_REFUSED(load_language_model(replaced(name, "layers=3", "layers=99")), "layers");
  CHECK_REFUSED(load_language_model(replaced(name, "110", "11")), "damaged");
}
