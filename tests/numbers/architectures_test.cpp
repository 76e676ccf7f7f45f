#include "tests/support/support.hpp"

TEST_CASE("every checkpoint format gives transformers' numbers") {
  const Json cases = read_json_object(fixture("formats.json"))["cases"];
  REQUIRE(cases.size() == 3);
  for (const Json& each : cases) {
    CAPTURE(each["model"].dump());
    const Json result =
        cli_json({"attend", "--model", fixture(each["model"]).string(), "--ids",
                  each["state"]["ids"].dump(), "--order", each["state"]["order"].dump()});
    CHECK(largest_difference(result["query_attention"], each["expected"]["query_attention"]) <
          1e-4);
    CHECK(largest_difference(result["predictions"][3]["log_prob"],
                             each["expected"]["log_probs"][3]) < 1e-4);
  }
}

TEST_CASE("a PyTorch file that is cut short or asks for code is refused") {
  const std::string name = GENERATE("xlnet-zip", "xlnet-legacy");
  const TemporaryFolder folder;
  copy(fixture(name), folder.path);
  const std::string whole = contents(folder / "pytorch_model.bin");
  for (const std::size_t size :
       {std::size_t{1}, std::size_t{300}, whole.size() / 2, whole.size() - 30}) {
    write_file(folder / "pytorch_model.bin", whole.substr(0, size));
    CHECK_REFUSED(load_language_model(folder.path.string()), "partly downloaded");
  }
  write_file(folder / "pytorch_model.bin",
             replaced(whole, "collections\nOrderedDict", "my_training\nTrainerArgs"));
  CHECK_REFUSED(load_language_model(folder.path.string()), "asks for my_training.TrainerArgs");
}

TEST_CASE("BERT and GPT-2 agree with transformers") {
  const Json cases = read_json_object(fixture("one-stream.json"))["cases"];
  REQUIRE(cases.size() == 4);
  for (const Json& each : cases) {
    const Json& expected = each["expected"];
    const std::vector<std::string> state{"--model", fixture(each["model"]).string(), "--text",
                                         each["text"]};
    const auto run = [&](std::vector<std::string> words) {
      words.insert(words.end(), state.begin(), state.end());
      return cli_json(words);
    };
    const Json result = run({"attend"});
    CHECK(result["ids"] == expected["ids"]);
    CHECK(result["order"].is_null());
    CHECK(result["query_attention"].is_null());
    CHECK(largest_difference(result["content_attention"], expected["content_attention"]) < 1e-4);
    REQUIRE(result["predictions"].size() == expected["log_probs"].size());
    for (std::size_t index = 0; index < expected["log_probs"].size(); ++index) {
      CHECK(largest_difference(result["predictions"][index]["log_prob"],
                               expected["log_probs"][index]) < 1e-4);
      CHECK(largest_difference(result["predictions"][index]["top"][0]["logit"],
                               expected["best_logits"][index]) < 1e-4);
    }
    CHECK(
        largest_difference(run({"steps", "--layer", "2", "--head", "2", "--row", "3"})["attention"],
                           expected["content_attention"][1][1][2]) < 1e-4);
  }
}

TEST_CASE("what a model lacks is refused with the reason") {
  const std::string bert = fixture("bert").string(), gpt2 = fixture("gpt2").string();
  CHECK_HAS(cli({"attend", "--model", gpt2, "--order", "reverse"}).err, "left to right");
  CHECK_HAS(cli({"attend", "--model", bert, "--memory", "a"}).err, "no memory");
  const TemporaryFolder folder;
  CHECK_HAS(cli({"export", "--model", bert, "--frames", "steps", "-o", folder / "a.pdf"}).err,
            "no steps");
  CHECK_HAS(cli({"attend", "--model", bert, "--text", "a [SEP] a [SEP] a"}).err, "no segment 2");
  CHECK_HAS(cli({"attend", "--model", bert, "--text", std::string(139, ',')}).err, "140 positions");
  CHECK_HAS(cli({"attend", "--model", "someone/some-model"}).err,
            "permlens download someone/some-model");
}

TEST_CASE("tokenizers give the reference's ids, from tokenizer.json and from the older files") {
  const TemporaryFolder older;
  for (const char* file : {"bert/vocab.txt", "gpt2/vocab.json", "gpt2/merges.txt"})
    copy(fixture(file), older.path);
  const Json cases = read_json_object(fixture("tokens.json"))["cases"];
  REQUIRE(cases.size() == 18);
  for (const Json& each : cases) {
    const std::string name = each["model"], text = each["text"];
    CAPTURE(name, text);
    const std::string type = name == "unigram" ? "xlnet" : name;
    const auto tokenizer = load_tokenizer(fixture(name), type);
    CHECK(Json(ids_of(tokenizer->encode(text))) == each["ids"]);
    if (name != "unigram")
      CHECK(Json(ids_of(load_tokenizer(older.path, type)->encode(text))) == each["ids"]);
  }
}

TEST_CASE("odd pieces explain themselves") {
  const auto labels = [](const char* model, const char* text) {
    return cli_json({"tokenize", "--model", fixture(model).string(), "--text", text})["labels"]
        .dump();
  };
  CHECK(labels("gpt2", "🦊") == R"(["🦊 F0","🦊 9F","🦊 A6","🦊 8A"])");
  CHECK_HAS(labels("bert", "cats"), "\"##s\"");
  const Tokens fused = load_tokenizer(fixture("unigram"), "xlnet")->encode("饕餮");
  REQUIRE(fused.size() == 2);
  CHECK(fused[0].kind == Token::Kind::space);
  CHECK(fused[1].label == "饕餮");
}
