#include "core/base/platform.hpp"
#include "core/model/bundled.hpp"
#include "tests/support/support.hpp"

TEST_CASE("the Chinese model's ids, attention and predictions are those of transformers") {
  const Json cases = read_json_object(fixture("chinese.json"))["cases"];
  REQUIRE(cases.size() > 8);
  for (const Json& each : cases) {
    const std::string text = each["text"];
    CAPTURE(text);
    CHECK(Json(ids_of(bundled_chinese().tokenizer->encode(text))) == each["ids"]);
    if (!each.contains("order")) continue;
    const Json ours = cli_json(
        {"attend", "--model", "bundled-zh", "--text", text, "--order", each["order"].dump()});
    CHECK(largest_difference(ours["query_attention"], each["query_attention"]) < 1e-4);
    Json log_probs;
    for (const Json& prediction : ours["predictions"]) log_probs.push_back(prediction["log_prob"]);
    CHECK(largest_difference(log_probs, each["log_probs"]) < 1e-3);
  }
}

TEST_CASE("the Chinese model knows full-width punctuation, and fits into 3 MB") {
  const Tokens tokens =
      bundled_chinese().tokenizer->encode("你好，世界！嗎？“对”、「對」：；（）。");
  CHECK(tokens.size() == 20);
  CHECK(std::ranges::count(tokens, Token::Kind::ordinary, &Token::kind) == 20);
  CHECK(tokens[2].label == "，");
  std::uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(assets_folder() / "model-zh"))
    bytes += file.file_size();
  CHECK(bytes <= 3'000'000);
}

TEST_CASE("a WordLevel tokenizer with another pipeline is refused") {
  const TemporaryFolder folder;
  copy(assets_folder() / "model-zh", folder.path);
  const std::string json = contents(folder / "tokenizer.json");
  write_file(folder / "tokenizer.json", GENERATE(true, false)
                                            ? replaced(json, "NFKC", "Nmt")
                                            : replaced(json, "Isolated", "Removed"));
  CHECK_HAS(cli({"tokenize", "--model", folder.path.string(), "--text", "猫"}).err,
            "cannot follow");
}

TEST_CASE("a bundled model gives way only where the other clearly reads better") {
  const auto prefers_chinese = [](const char* text) {
    return reads_better(bundled_chinese(), bundled(), text);
  };
  const auto prefers_english = [](const char* text) {
    return reads_better(bundled(), bundled_chinese(), text);
  };
  for (const char* text : {"纽", "紐約是一座城市", "XLNet是一个模型", "你好😀", "你好<sep>再见"}) {
    CAPTURE(text);
    CHECK(prefers_chinese(text));
    CHECK_FALSE(prefers_english(text));
  }
  for (const char* text : {"a", "New York is a city", "the word 猫 means cat"}) {
    CAPTURE(text);
    CHECK(prefers_english(text));
    CHECK_FALSE(prefers_chinese(text));
  }
  for (const char* text : {"", "123", "Привет", "ねこが好きです"}) {
    CAPTURE(text);
    CHECK_FALSE(prefers_english(text));
    CHECK_FALSE(prefers_chinese(text));
  }
}
