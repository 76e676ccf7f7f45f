#include "core/checkpoint/config.hpp"
#include "tests/support/support.hpp"

namespace {

/// A fixture with `changes`, as tests/fixtures/folders.py makes it.
struct ChangedFolder : TemporaryFolder {
  ChangedFolder(const std::string& model, const Json& changes) {
    copy(fixture(model), path);
    if (model == "unigram") copy(fixture("xlnet/config.json"), path);
    for (const auto& file : changes.items()) {
      Json whole = exists(path / file.key()) ? read_json_object(path / file.key()) : Json::object();
      for (const auto& change : file.value().items())
        whole[Json::json_pointer(change.key())] = change.value();
      write_file(path / file.key(), whole.dump());
    }
  }
};

}  // namespace

TEST_CASE("a folder's settings give the ids and the numbers that transformers gives") {
  const Json cases = read_json_object(fixture("folders.json"))["cases"];
  const Json& lines = cases[0]["lines"];
  REQUIRE(cases.size() > 50);
  for (int index = 1; index < count_of(cases); ++index) {
    const Json& each = cases[index];
    CAPTURE(each["model"].dump(), each["changes"].dump(), each.contains("older"));
    const ChangedFolder folder(each["model"], each["changes"]);
    if (each.contains("older")) remove(folder.path / "tokenizer.json");
    if (each.contains("expected")) {
      const Json& expected = each["expected"];
      const Json result =
          cli_json({"attend", "--model", folder.path.string(), "--text", each["text"]});
      CHECK(largest_difference(result["content_attention"], expected["content_attention"]) < 1e-4);
      REQUIRE(result["predictions"].size() == expected["best_logits"].size());
      CHECK(largest_difference(result["predictions"][0]["top"][0]["logit"],
                               expected["best_logits"][0]) < 1e-4);
      continue;
    }
    const Config config(folder / "config.json");
    const auto tokenizer = load_tokenizer(folder.path, config.text("model_type", ""),
                                          config.text("tokenizer_class", ""));
    for (std::size_t line = 0; line < lines.size(); ++line)
      CHECK(Json(ids_of(tokenizer->encode(lines[line].get<std::string>()))) == each["ids"][line]);
    CHECK(Json(ids_of(tokenizer->with_special_tokens(tokenizer->encode(
              lines[0].get<std::string>())))) == each["first_with_special_tokens"]);
  }
}

TEST_CASE("a tokenizer that cannot be followed refuses text with the reason, and leaves ids") {
  const auto refuses = [](const char* model, const char* changes, const char* reason,
                          const char* tokenizer_of = nullptr) {
    CAPTURE(model, changes);
    const ChangedFolder folder(model, Json::parse(changes));
    if (tokenizer_of != nullptr)
      write_file(folder / "tokenizer.json", contents(fixture(tokenizer_of) / "tokenizer.json"));
    const auto refusal = cli({"attend", "--model", folder.path.string(), "--text", "a city"});
    CHECK(refusal.status == 2);
    CHECK_HAS(refusal.err, reason);
    CHECK(cli_json({"attend", "--model", folder.path.string(), "--ids", "5,6"})["ids"] ==
          Json{5, 6});
  };
  refuses("bert", R"({"tokenizer_config.json": {"/tokenizer_class": "BertJapaneseTokenizer"}})",
          "BertJapaneseTokenizer");
  refuses("bert", "{}", "type BPE", "gpt2");
  refuses("bert", R"({"tokenizer_config.json": {"/fast_tokenizer_files": ["a.json"]}})",
          "another file");
  refuses("gpt2", "{}", "type WordPiece", "bert");
  refuses("xlnet", "{}", "type WordPiece", "bert");
  refuses("xlnet", R"({"config.json": {"/tokenizer_class": "BertTokenizer"}})", "with XLNet",
          "bert");
  refuses("bert", R"({"tokenizer.json": {"/normalizer": null}})", "unusual \"normalizer\"");
  refuses("bert", R"({"added_tokens.json": {"/snowcat": 900}})", "next free id");
  refuses("gpt2", R"({"tokenizer.json": {"/model/dropout": 0.1}})", "dropout");
  refuses("bert", R"({"tokenizer_config.json": {"/tokenizer_class": "TokenizersBackend"},
                      "tokenizer.json": {"/normalizer": {"type": "Nmt"}}})",
          "Nmt");
  refuses("bert", R"({"tokenizer_config.json": {"/tokenizer_class": "TokenizersBackend"},
                      "tokenizer.json": {"/pre_tokenizer": {"type": "Digits"}}})",
          "Digits");
}

TEST_CASE("an added token without an embedding is refused only where it is typed") {
  const int size = load_language_model(fixture("gpt2").string()).network->info().vocabulary_size;
  const ChangedFolder folder("gpt2", {{"added_tokens.json", {{"/[PAD]", size}}}});
  CHECK(cli({"attend", "--model", folder.path.string(), "--text", "a city"}).status == 0);
  CHECK_HAS(cli({"attend", "--model", folder.path.string(), "--text", "a[PAD]"}).err, "outside");
}

TEST_CASE("a GPT-2 that sees ahead gives no probability, and its document says so") {
  const ChangedFolder folder("gpt2", {{"config.json", {{"/is_causal", false}}}});
  CHECK_HAS(cli({"attend", "--model", folder.path.string(), "--text", "a city"}).out,
            "not a probability");
  REQUIRE(cli({"export", "--model", folder.path.string(), "-o", folder / "a.permlens"}).status ==
          0);
  CHECK(cli_json({"masks", folder / "a.permlens"})["content_visible"][0][1] == 1);
}

TEST_CASE("tokenizer files give the same ids after an editor on Windows has saved them") {
  for (const auto& [model, file] : {std::pair{"bert", "vocab.txt"}, {"gpt2", "merges.txt"}}) {
    const ChangedFolder folder(model, Json::object());
    remove(folder.path / "tokenizer.json");
    write_file(folder / file,
               "\xEF\xBB\xBF" + replaced(contents(folder / file), "\n", " \r\n") + " \r\n");
    write_file(folder / "tokenizer_config.json", R"({"model_max_length": Infinity})");
    CHECK(cli_json({"tokenize", "--model", folder.path.string()})["ids"] ==
          cli_json({"tokenize", "--model", fixture(model).string()})["ids"]);
    write_file(folder / file, "");
    CHECK(cli({"tokenize", "--model", folder.path.string()}).status == 2);
  }
}

TEST_CASE("a configuration that names other weights is refused") {
  const ChangedFolder folder("gpt2",
                             {{"config.json", {{"/transformers_weights", "b.safetensors"}}}});
  CHECK_REFUSED(load_language_model(folder.path.string()), "transformers_weights");
}

TEST_CASE("tied weights may be stored under the name of the output alone") {
  for (const auto& [model, from, to] :
       {std::array<std::string, 3>{"gpt2", "transformer.wte.weight", "lm_head.weight"},
        {"xlnet", "transformer.word_embedding.weight", "lm_loss.weight"}}) {
    const ChangedFolder folder(model, Json::object());
    write_file(folder / "model.safetensors",
               replaced(contents(folder / "model.safetensors"), from + '"',
                        to + '"' + std::string(from.size() - to.size(), ' ')));
    CHECK(
        cli_json({"attend", "--model", folder.path.string(), "--ids", "5,6,7"})["predictions"] ==
        cli_json({"attend", "--model", fixture(model).string(), "--ids", "5,6,7"})["predictions"]);
  }
}

TEST_CASE("a GPT-2 that answers questions has attention and no predictions") {
  const Json result =
      cli_json({"attend", "--model", fixture("gpt2-answers").string(), "--ids", "1,2,3"});
  CHECK(result["content_attention"][0][0][0] == Json{1, 0, 0});
  CHECK(result["predictions"].empty());
}
