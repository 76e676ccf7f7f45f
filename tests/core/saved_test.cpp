#include "core/model/given_attention.hpp"
#include "tests/support/support.hpp"

namespace {
Document open_file(const Path& file) { return read_document(file).document; }
}  // namespace

TEST_CASE("a version 1 document opens whole") {
  const Document document = open_file(fixture("version-1.permlens"));
  CHECK(document.sentence->input.text == "New York is a 城");
  CHECK(document.sentence->tokens[4].kind == Token::Kind::unknown);
  CHECK(document.sentence->memory.size() == 2);
  CHECK(document.sentence->segments == std::vector{0, 0, 1, 1, 1});
  CHECK(document.plan == Plan{order_from("3,4,5,1,2"), 3, Recipe::released});
  CHECK(document.pinned->order == order_from("5,4,3,2,1"));
  CHECK(document.empty_row == EmptyRow::uniform);
  const OptionValues options{{"--figure", "steps"}, {"--sorted", ""},       {"--layer", "3"},
                             {"--head", "2"},       {"--row", "2"},         {"--column", "1"},
                             {"--stage", "terms"},  {"--term", "position"}, {"--theme", "dark"},
                             {"--title", "第一课"}, {"--scale", "1.5"}};
  CHECK(document.settings == with_options(document_for("a b c d e"), options).settings);
  CHECK(document.settings[setting::layer] == 2);
  CHECK(with_current_tokens(document, bundled_dictionary()).note.empty());
}

TEST_CASE("a version 2 document with another family's mask opens whole") {
  const Document document = open_file(fixture("version-2-check.permlens"));
  REQUIRE(document.checked);
  CHECK(document.checked->options == CheckOptions{{"family", "parseq"}, {"layers", "2"}});
  CHECK(document.checked->batch.at(0).heads.at(0).mask == mask_from("0100/0111/0101/0000"));
  CHECK(document.checked->batch.at(0).heads.at(0).content == mask_from("0111/0000/0101/0100"));
}

TEST_CASE("version 3 documents with ties, given attention and a trained model open whole") {
  const Document tied = open_file(fixture("version-3.permlens"));
  CHECK(tied.sentence->model == "bundled-en");
  CHECK(tied.plan == Plan{order_from("3,4,5,1+2"), 3, Recipe::paper});
  CHECK(tied.settings[setting::width] == settings_from({{"--width", "8.5cm"}})[setting::width]);

  const auto given = open_file(fixture("version-3-attention.permlens")).sentence->input.attention;
  REQUIRE(given);
  const auto trace = given->run(request_of({0, 1}, Masks(mask_from("01/00"), {})));
  CHECK(trace->attention(Stream::content, 0, 0, 1) == std::vector{0.125F, 0.875F});

  const std::string recipe = open_file(fixture("version-3-trained.permlens")).sentence->model;
  CHECK(recipe == "trained;scheme=diagonal;layers=2;steps=20;seed=0;mask=;corpus=en");
  CHECK(load_language_model(recipe).network->info().layers == 2);
}

TEST_CASE("saving and opening restores every part") {
  Document document =
      edited(open_file(fixture("version-1.permlens")),
             edit::mask(CustomMask{mask_from("01010/01000/01010/01010/01010"), {3, 1}}));
  document.settings.set(setting::head, mean_of_heads);
  document.settings.set(setting::column, -2);
  document.settings.set(setting::pan_x, 0.3F);
  CHECK(parse_document(document_text(document), {}).document == document);
  CHECK(parse_document(document_text({}), {}).document == Document{});
}

TEST_CASE("a document repeats a figure exactly") {
  const TemporaryFolder folder;
  const std::vector<std::string> state{"export", "--order", "3,4,5,1,2", "--figure",
                                       "heads",  "--mode",  "lines",     "--row",
                                       "2",      "--title", "猫",        "-o"};
  for (const char* name : {"lecture.permlens", "first.pdf"}) {
    auto words = state;
    words.push_back(folder / name);
    REQUIRE(cli(words).status == 0);
  }
  REQUIRE(cli({"export", folder / "lecture.permlens", "-o", folder / "second.pdf"}).status == 0);
  CHECK((contents(folder / "first.pdf") == contents(folder / "second.pdf")));
  CHECK(cli_json({"masks", folder / "lecture.permlens", "--predict", "2"})["targets"].dump() ==
        "[1,2]");
}

TEST_CASE("a damaged or newer document is explained and never overwritten") {
  const TemporaryFolder folder;
  const std::string good = document_text(document_for("a city", "2,1"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {good.substr(0, good.size() / 2), "damaged or incomplete"},
      {replaced(good, "\"version\": 3", "\"version\": 99"), "newer permlens"},
      {replaced(good, "[2,1]", "[2,2]"), "repeats 2"},
      {replaced(good, "\"sorted\": false", "\"sorted\": 7"), "\"sorted\" should be true or false"},
      {"{}", "not a permlens document"},
      {replaced(good, "\"version\": 3", "\"version\": \"1\""), "should be a whole number"},
      {replaced(good, "[2,1]", "[2,1,]"), "[2,1,]"},
      {replaced(good, "\"text\": \"a city\"", "\"text\": null"), "lacks the \"text\""},
      {R"({"steps": []})", "--lesson"},
      {std::string(100000, '['), "nested"}};
  for (const auto& each : cases) {
    write_file(folder / "a.permlens", each.first);
    CHECK_REFUSED(open_file(folder / "a.permlens"), each.second);
    CHECK_HAS(cli({"export", "--force", "-o", folder / "a.permlens"}).err, "another name");
    CHECK(contents(folder / "a.permlens") == each.first);
  }
}

TEST_CASE("a document whose model is missing still has its masks") {
  const TemporaryFolder folder;
  write_file(folder / "a.permlens", replaced(document_text(document_for("New York", "2,1")),
                                             "\"bundled-en\"", "\"/gone\""));
  CHECK(cli_json({"masks", folder / "a.permlens"})["perm_mask"].dump() == "[[1,0],[1,1]]");
  const Outcome outcome = cli({"export", folder / "a.permlens", "-o", folder / "a.svg"});
  CHECK(outcome.status == 0);
  CHECK_HAS(outcome.err, "/gone");
  CHECK(cli({"attend", folder / "a.permlens"}).status == 2);
}
