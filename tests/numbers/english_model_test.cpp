#include <cstring>
#include <random>

#include "tests/support/support.hpp"

namespace {

std::string labels_of(const std::string& text) {
  std::vector<std::string> labels;
  for (const Token& token : bundled().tokenizer->encode(text)) labels.push_back(token.label);
  return joined(labels, "|");
}

}  // namespace

TEST_CASE("the English model gives the ids and the numbers that transformers gives") {
  for (const Json& each :
       read_json_object(fixture("english.json"))["cases"].get<std::vector<Json>>()) {
    const std::string text = each["text"];
    CAPTURE(text);
    CHECK(Json(ids_of(bundled().tokenizer->encode(text))) == each["ids"]);
    if (!each.contains("order")) continue;
    const Json ours = cli_json({"attend", "--text", text, "--order", each["order"].dump()});
    Json log_probs;
    for (const Json& prediction : ours["predictions"]) log_probs.push_back(prediction["log_prob"]);
    CHECK(largest_difference(log_probs, each["log_probs"]) < 1e-4);
  }
}

TEST_CASE("common words and contractions are one token each, with either apostrophe") {
  CHECK(labels_of("I didn't go because it’s late, and we can’t stay.") ==
        "I|didn't|go|because|it's|late|,|and|we|can't|stay|.");
  // A mark after a blank is the same token as after a word.
  CHECK(bundled().tokenizer->encode("on the <mask>.").back() ==
        bundled().tokenizer->encode("on the mat.").back());
  CHECK(labels_of("the model pays attention in London") == "the|model|pays|attention|in|London");
}

TEST_CASE("the English model reaches its aims on sentences that it never saw", "[sweep]") {
  const std::string lines = contents(fixture("../../assets/training/test-en.txt"));
  std::mt19937 random(1);
  double nats = 0;
  int words = 0, marks = 0, tokens = 0, hits = 0;
  for (const auto line : split(trimmed(lines), '\n')) {
    const Document document = document_for(std::string(line));
    const int size = document.size();
    words += count_of(split(line, ' '));
    marks += std::ranges::count_if(line, [](char each) { return std::strchr(",.?", each); });
    tokens += size;
    for (int last = 0; last < size; ++last) {
      const Order order = Order::random(size, random());
      const Snapshot passed =
          run_pass(edited(document, edit::order(order.moved(Position{last}, Step{size - 1}))));
      hits += std::ranges::count(std::span(passed.trace()->prediction(last)->top).first(5),
                                 passed.tokens()[last].id, &Guess::id);
      // Each position comes last once, so together these orders are as good as random.
      for (int position = 0; position < size; ++position)
        nats -= passed.trace()->prediction(position)->log_prob / size;
    }
  }
  CHECK(nats / words <= 3.9);
  CHECK(hits >= 0.83 * tokens);
  CHECK(tokens <= 1.02 * (words + marks));
}

TEST_CASE("a folder that is called like a bundled model does not take its place") {
  const TemporaryFolder folder;
  const Path before = std::filesystem::current_path();
  copy(fixture("xlnet"), folder.path / "bundled-zh");
  current_path(folder.path);
  const LanguageModel plain = load_language_model("bundled-zh");
  const LanguageModel dotted = load_language_model("./bundled-zh");
  current_path(before);
  CHECK(plain.network->info().vocabulary_size == 4400);
  CHECK(dotted.network->info().vocabulary_size == 37);
}
