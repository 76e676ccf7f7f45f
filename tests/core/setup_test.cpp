#include <set>

#include "core/base/platform.hpp"
#include "core/setup/lecture_file.hpp"
#include "tests/support/support.hpp"

namespace {

/// A document of the bundled model as a file, after `change` to its JSON.
std::string changed_document(const TemporaryFolder& folder,
                             const std::function<void(Json&)>& change) {
  Json json = Json::parse(document_text(
      with_options(document_for("New York is a city", "3,4,5,1,2"), {{"--memory", "he said"}})));
  change(json);
  write_file(folder / "a.permlens", json.dump());
  return folder / "a.permlens";
}

}  // namespace

TEST_CASE("every setting has a key of its own, and survives saving") {
  std::set<std::string> keys;
  for (const AnySetting* setting : all_settings()) {
    CAPTURE(setting->key);
    CHECK(keys.insert(setting->key).second);
    const std::array<SettingValue, 6> samples{
        true, count_of(setting->words) - 1, 3, 1.25F, std::string("flow"), std::vector{2, 0}};
    Document document = with_options(document_for("New York is a city"), {{"--row", "1"}});
    document.settings.set_value(*setting, samples[static_cast<int>(setting->kind)]);
    CHECK(parse_document(document_text(document), {}).document == document);
  }
}

TEST_CASE("options, a document and a lesson describe the same state alike") {
  const TemporaryFolder folder;
  REQUIRE(cli({"export",
               "--text",
               "a small town",
               "--memory",
               "he said",
               "--order",
               "3,1,2",
               "--predict",
               "2",
               "--recipe",
               "released",
               "--pin",
               "reverse",
               "--figure",
               "steps",
               "--mode",
               "grids",
               "--row",
               "2",
               "--depth",
               "3",
               "--model",
               "bundled",  // A lesson that names no model has this one.
               "-o",
               folder / "a.permlens"})
              .status == 0);
  write_file(
      folder / "lesson.json",
      R"({"title": "Mine", "steps": [{"text": {"de": "Hallo"}, "setup": {"text": "a small town",
      "memory": "he said", "order": [3, 1, 2], "predict": 2, "recipe": "released", "pin": "reverse",
      "view": {"figure": "steps", "steps_mode": "grids", "row": 2, "depth": 3}}}]})");
  const Lecture lesson = read_lecture(folder / "lesson.json", all_bundled()).lecture;
  CHECK(lesson.slides.at(0).document({}) == read_document(folder / "a.permlens").document);
  CHECK(lesson.title.in({}) == "Mine");
  CHECK(lesson.slides[0].text.in({}) == "Hallo");
}

TEST_CASE("a text that was edited by hand is read again, and --text always wins") {
  const TemporaryFolder folder;
  const std::string file =
      changed_document(folder, [](Json& json) { json["input"]["text"] = "The dog is a pet"; });
  const Json expected = cli_json({"tokenize", "--text", "The dog is a pet"});
  CHECK(cli_json({"tokenize", file, "--text", "The dog is a pet"}) == expected);
  CHECK(cli_json({"tokenize", file}) == expected);
  CHECK_HAS(cli({"tokenize", file}).err, "read again");
}

TEST_CASE("any key of a document but its format and version may be absent") {
  const TemporaryFolder folder;
  const Json whole = cli_json({"attend", changed_document(folder, [](Json&) {})});
  for (const char* key :
       {"view", "memory_tokens", "tokens", "segments", "objective", "pinned_plan", "empty_row"}) {
    CAPTURE(key);
    CHECK(cli_json({"attend", changed_document(folder, [&](Json& json) { json.erase(key); })}) ==
          whole);
  }
  for (const char* key : {"plan", "input", "model"})
    CHECK(cli({"masks", changed_document(folder, [&](Json& json) { json.erase(key); })}).status ==
          0);
}

TEST_CASE("a document whose folder holds another kind of model is read by that model, or refused") {
  const TemporaryFolder folder;
  const std::string name = GENERATE("bert", "gpt2");
  const bool has_memory = GENERATE(false, true);
  const std::string file = changed_document(folder, [&](Json& json) {
    json["model"] = fixture(name).string();
    if (!has_memory) json["input"]["memory"] = "";
  });
  const Outcome outcome = cli({"attend", file, "--json"});
  if (has_memory) {
    CHECK(outcome.status == 2);
    CHECK_HAS(outcome.err, "has no memory");
  } else {
    CHECK(Json::parse(outcome.out) == cli_json({"attend", "--model", fixture(name).string()}));
  }
  for (const char* figure : {"attention", "heads", "compare", "flow"})
    CHECK(cli({"export", file, "--figure", figure, "-o", folder / "a.svg"}).status != 1);
}

TEST_CASE("an id that the model cannot have is named") {
  const TemporaryFolder folder;
  const std::string file =
      changed_document(folder, [](Json& json) { json["tokens"][0]["id"] = 999999; });
  CHECK_HAS(cli({"export", file, "--figure", "attention", "-o", folder / "a.svg"}).err, "999999");
}

TEST_CASE("what is saved can be opened") {
  const TemporaryFolder folder;
  REQUIRE(cli({"export", "--title", std::string(69000, 'a'), "-o", folder / "a.permlens"}).status ==
          0);
  CHECK(cli({"masks", folder / "a.permlens"}).status == 0);
  CHECK(cli({"export", "--title", std::string(300000, 'a'), "-o", folder / "b.permlens"}).status ==
        2);
  CHECK_FALSE(exists(Path(folder / "b.permlens")));
  Document document = document_for("a city");
  document.settings.set(setting::zoom, 0.0F);
  CHECK_REFUSED(document_text(document), "could not be opened again");
}

TEST_CASE("a figure that cannot be drawn as asked is refused with the reason") {
  const TemporaryFolder folder;
  const auto refusal = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "-o", folder / "a.svg"});
    const Outcome outcome = cli(words, "100/010/001");
    CHECK(outcome.status == 2);
    return outcome.err;
  };
  CHECK_HAS(refusal({"--text", "a city", "--figure", "orders", "--mode", "word-order"}),
            "third step");
  CHECK_HAS(refusal({"--model", "none", "--figure", "steps", "--stage", "sum"}), "no model");
  CHECK_HAS(refusal({"--figure", "heads", "--mode", "difference"}), "--pin");
  CHECK_HAS(refusal({"--mask", "-", "--figure", "steps", "--mode", "factorization"}), "cycle");
  CHECK_HAS(refusal({"--figure", "heads", "--mode", "row"}), "thumbnails, lines, difference");
}
