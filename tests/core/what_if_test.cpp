#include "core/document/blanks.hpp"
#include "core/native/writers.hpp"
#include "core/views/heads/heads.hpp"
#include "tests/support/figures.hpp"

namespace {

std::vector<Json> what_if_cases(const char* key) {
  std::vector<Json> cases = read_json_object(fixture("what-if.json"))["cases"];
  std::erase_if(cases, [key](const Json& each) { return !each.contains(key); });
  REQUIRE_FALSE(cases.empty());
  return cases;
}

Json values_at(const Json& objects, const char* key) {
  Json values = Json::array();
  for (const Json& each : objects) values.push_back(each[key]);
  return values;
}

Written with_filled(const Document& document, int count) {
  Progress unwatched;
  return fill_blanks({document, bundled()}, count, unwatched).get();
}

Document york_with(const OptionValues& options) {
  return with_options(document_for("New York is a city"), options);
}

}  // namespace

TEST_CASE("with heads or a term off, the numbers are those of transformers with zeroed weights") {
  for (const Json& each : what_if_cases("attend")) {
    CAPTURE(each["model"].dump(), each["options"].dump());
    std::vector<std::string> words{
        "attend", "--model",
        each["model"] == "bundled-en" ? "bundled-en" : fixture(each["model"]).string()};
    for (const auto& option : each["options"].items())
      words.insert(words.end(), {option.key(), option.value()});
    const Json ours = cli_json(words);
    const Json& expected = each["attend"];
    for (const char* key : {"content_attention", "query_attention"})
      CHECK(largest_difference(ours[key], expected.value(key, Json())) < 1e-4);
    CHECK(largest_difference(values_at(ours["predictions"], "log_prob"), expected["log_probs"]) <
          1e-4);
    CHECK(largest_difference(ours["predictions"][0]["top"][0]["logit"],
                             expected["best_logits"][0]) < 1e-4);
    CHECK_HAS(cli(words).err, "Switched off");
  }
}

TEST_CASE("each head's rank is what transformers loses without it, whether or not it is off") {
  const Json expected = what_if_cases("ranking")[0]["ranking"];
  const Document document =
      york_with({{"--order", "3,4,5,1,2"}, {"--figure", "heads"}, {"--mode", "ranking"}});
  const auto entries = data_of<HeadsData>(result_of(run_pass(document))).ranking->entries;
  REQUIRE(entries.size() == 20);
  for (const auto& [head, change] : entries)
    CHECK(largest_difference(Json(change), expected[head.layer][head.head]) < 1e-4);
  CHECK(std::ranges::is_sorted(entries, {}, &Ranking::Entry::change));

  const Document lame = edited(document, edit::switch_heads({entries[0].head}, true));
  const auto again = data_of<HeadsData>(result_of(run_pass(lame))).ranking->entries;
  CHECK(std::ranges::find(again, entries[0].head, &Ranking::Entry::head)->change ==
        entries[0].change);
}

TEST_CASE("no pass takes over rows or memory from before a head was switched") {
  const Document whole = york_with({{"--memory", "a big town"}});
  const Request lame =
      Snapshot(edited(whole, edit::switch_heads({{0, 0}}, true)), bundled()).request();
  const Model& model = *bundled().network;
  CHECK(model.run(lame, run_pass(whole).trace().get())->log_prob() == model.run(lame)->log_prob());
  CHECK(model.run(lame)->log_prob() != run_pass(whole).trace()->log_prob());
}

TEST_CASE("steps and orders obey what is switched off") {
  const Json steps = cli_json({"steps", "--without-term", "position", "--without-heads", "1:1"});
  CHECK(steps["position"] == Json(std::vector(5, 0)));
  CHECK(steps["output"] == Json(std::vector(32, 0)));
  CHECK(cli_json({"steps", "--without-term", "position", "--stream", "content"})["position"] ==
        cli_json({"steps", "--stream", "content"})["position"]);
  CHECK(largest_difference(cli_json({"orders", "--without-heads", "1:1"})["orders"][0]["log_prob"],
                           cli_json({"attend", "--without-heads", "1:1"})["log_prob"]) < 1e-6);
  const Document lame =
      york_with({{"--without-heads", " 3：2， 1:1,3:2"}, {"--figure", "compare"}});
  CHECK_HAS(text_of(exported_page(lame)), "Switched off: head 1 of layer 1 and head 2 of layer 3.");
}

TEST_CASE("wrong heads and blanks are refused with the cause") {
  const auto refusal = [](const std::vector<std::string>& words) {
    const Outcome outcome = cli(words, "1000/1100/1110/1111");
    CHECK(outcome.status == 2);
    return outcome.err;
  };
  for (const char* heads : {"1", "0:1", "1:2:3", "a:b", "1:1 2:2"})
    CHECK_HAS(refusal({"attend", "--without-heads", heads}), "layer:head pairs");
  CHECK_HAS(refusal({"masks", "--without-heads", "6:1"}), "last is 5:4");
  const std::string gpt2 = fixture("gpt2").string();
  CHECK_HAS(refusal({"attend", "--model", gpt2, "--without-term", "position"}), "no query stream");
  CHECK_HAS(refusal({"fill", "--model", gpt2, "--blanks", "1"}), "left to right");
  CHECK_HAS(refusal({"fill"}), "There is no blank");
  CHECK_HAS(refusal({"fill", "--ids", "20,6,30"}), "There is no blank");
  CHECK_HAS(refusal({"fill", "--blanks", "2,2"}), "repeat 2");
  CHECK_HAS(refusal({"fill", "--blanks", "6"}), "The last is 5");
  CHECK_HAS(refusal({"fill", "--blanks", "1", "--temperature", "-1"}), "--temperature");
  CHECK_HAS(refusal({"fill", "--blanks", "1", "--model", "none"}), "no model");
  CHECK_HAS(refusal({"fill", "--text", "a <mask> in it", "--mask", "-"}), "custom mask");
  CHECK_HAS(refusal({"orders", "--text", "a <mask>"}), "without blanks");
}

TEST_CASE("blanks have the masks for filling, and end with those of the released recipe") {
  const Document document = york_with({{"--blanks", "4,2,3"}});
  const Masks second = Snapshot(with_filled(document, 1).document, bundled()).masks();
  CHECK(perm_mask_text(second.visibility()) == "01110/01100/01100/01110/01110");
  CHECK(second.targets() == std::vector{3, 1});

  const Written all = with_filled(document, 3);
  const Snapshot finished = run_pass(all.document);
  CHECK(finished.masks().visibility() ==
        Masks(order_from("1,5,4,2,3"), 3, Recipe::released).visibility());
  for (const FillStep& step : all.steps)
    CHECK(std::abs(finished.trace()->prediction(step.filling.position)->log_prob - step.log_prob) <
          1e-4);
}

TEST_CASE("fill writes what transformers does") {
  for (const Json& each : what_if_cases("fill")) {
    const Json ours = cli_json({"fill", "--blanks", each["blanks"].dump()});
    CHECK(ours["ids"] == each["fill"]["ids"]);
    CHECK(values_at(ours["steps"], "position") == each["blanks"]);
    CHECK(largest_difference(values_at(ours["steps"], "log_prob"), each["fill"]["log_probs"]) <
          1e-4);
    CHECK(cli_json({"tokenize", "--text", ours["text"]})["ids"] == ours["ids"]);
  }
  const Json typed =
      cli_json({"fill", "--text", "<mask> York is a <mask>", "--special-tokens", "on"});
  CHECK(values_at(typed["steps"], "position") == Json{1, 5});
  CHECK(typed["text"].get<std::string>().find('<') == std::string::npos);
}

TEST_CASE("what stands in an open blank changes no prediction, and has no probability") {
  const auto attend = [](const char* ids) {
    return cli_json(
        {"attend", "--model", fixture("xlnet").string(), "--ids", ids, "--blanks", "4,2"});
  };
  const Json first = attend("5,9,7,30,11");
  CHECK(first["predictions"] == attend("5,1,7,2,11")["predictions"]);
  CHECK(first["predictions"] != attend("5,9,8,30,11")["predictions"]);
  CHECK(first["predictions"][0]["log_prob"].is_null());
  CHECK(first["log_prob"].is_null());
  CHECK(cli_json({"attend", "--ids", "20,6,30"})["log_prob"].is_number());
}

TEST_CASE("a seed draws the same tokens one at a time as at once, and by their probability") {
  const Document warm =
      edited(york_with({{"--blanks", "5,1"}}), edit::set(setting::temperature, 1));
  CHECK(with_filled(with_filled(warm, 1).document, 1).document == with_filled(warm, 2).document);

  // 200 draws of a token of probability p: within four standard deviations of 200 p.
  const Document one = edited(york_with({{"--blanks", "2"}}), edit::set(setting::temperature, 1));
  const Guess best = with_filled(one, 1).steps[0].top[0];
  int times = 0;
  for (int seed = 0; seed < 200; ++seed)
    times +=
        with_filled(edited(one, edit::set(setting::seed, seed)), 1).steps[0].filling.id == best.id
            ? 1
            : 0;
  const double chance = std::exp(best.log_prob);
  CHECK(std::abs(times - 200 * chance) < 4 * std::sqrt(200 * chance * (1 - chance)));
}

TEST_CASE("a reserved token is never written, even where it is the likeliest") {
  const Json written = cli_json(
      {"fill", "--text", "he ran <sep> it rained", "--special-tokens", "on", "--blanks", "7"});
  CHECK(written["steps"][0]["top"][0]["token"] == "<cls>");
  CHECK(written["steps"][0]["id"] > 8);
}

TEST_CASE("a blank is the target beside special tokens, and another spelling gets a hint") {
  CHECK(cli_json({"attend", "--text", "Rain falls on <mask>", "--special-tokens", "on", "--predict",
                  "1"})["targets"] == Json{4});
  CHECK_HAS(cli({"tokenize", "--text", "Rain falls on [MASK]"}).err, "spells a blank <mask>");
  CHECK_HAS(cli({"tokenize", "--model", fixture("bert").string(), "--text", "a <mask>"}).err,
            "spells a blank [MASK]");
}

TEST_CASE("pads are neither read nor predicted, so they change nothing") {
  const std::string recipe = GENERATE("paper", "released");
  const std::string predict = GENERATE("1", "4");
  const auto attend = [&](const char* text) {
    return cli_json({"attend", "--text", text, "--predict", predict, "--recipe", recipe});
  };
  const Json plain = attend("Rain falls on us");
  for (const char* text : {"<pad> <pad> Rain falls on us", "Rain falls on us <pad>"}) {
    CHECK(attend(text)["targets"].size() == plain["targets"].size());
    CHECK(largest_difference(attend(text)["log_prob"], plain["log_prob"]) < 1e-4);
  }
  CHECK(cli_json({"masks", "--ids", "5,20"})["targets"] == Json{1, 2});
}

TEST_CASE("other figures take blanks as blanks, and say what a missing term means") {
  const auto said = [](const char* text, const OptionValues& options, int page = 0) {
    return replaced(text_of(exported_page(with_options(document_for(text), options), page)), "\n",
                    " ");
  };
  const char* gapped = "a <mask> <mask> in the north";
  const std::string why = said(gapped, {{"--figure", "wiring"}, {"--mode", "why"}});
  CHECK_HAS(why, "position 2 or 3");
  const FillStep first = with_filled(document_for(gapped), 1).steps[0];
  CHECK_HAS(why, bundled().token(first.filling.id).label + " " + percent(std::exp(first.log_prob)));
  CHECK_HAS(said(gapped, {{"--figure", "compare"}}), "p(x₂ | a, in, the, north)");
  CHECK(said(gapped, {{"--frames", "worksheet"}}, 3).find("<mask>") == std::string::npos);
  CHECK_HAS(
      said("New York is a city",
           {{"--figure", "orders"}, {"--mode", "word-order"}, {"--without-term", "position"}}),
      "cannot tell where the words stand");
  CHECK_HAS(said("New York", {{"--without-term", "segment"}}), "nothing changes");
}

TEST_CASE("every figure can be drawn with pads and blanks, or says why not") {
  const Snapshot passed = run_pass(edited(
      document_for(GENERATE("a <pad> cat <pad>", "<pad>", "<mask>", "<pad> a <mask> <mask> tree")),
      edit::pin()));
  for (const Settings& settings : every_figure()) {
    CAPTURE(passed.sentence().input.text, described(settings));
    const auto result = result_of(passed.with_settings(settings, {}));
    const ArrangedFigure figure(*result, {1600, 900});
    CHECK(layout_faults(figure.canvas.scene, figure.room.inset(-1)) == "");
    CHECK(text_of(figure.canvas.scene).find("nan") == std::string::npos);
  }
}

TEST_CASE("a version 2 document opens whole, and only what needs that version has it") {
  const Document document = read_document(fixture("version-2.permlens")).document;
  CHECK(document.switched_off == SwitchedOff{{{0, 1}, {2, 3}}, Term::segment});
  CHECK(document.sentence->input.blanks == std::vector{4});
  CHECK(document.sentence->input.filled ==
        std::vector{Filling{4, document.sentence->tokens[4].id}});
  CHECK(document.sentence->open_blanks() == std::vector{1});
  CHECK(with_current_tokens(document, bundled_dictionary()).note.empty());
  CHECK(parse_document(document_text(document), {}).document == document);
  CHECK(Json::parse(document_text(york_with({})))["version"] == 3);
  CHECK_REFUSED(edited(document, fill_in({{4, 5}}, bundled_dictionary())), "<pad> cannot fill");
  CHECK_REFUSED(
      parse_document(replaced(document_text(document), "\"position\":5", "\"position\":9"), {}),
      "no position 9");
}
