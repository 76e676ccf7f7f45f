

#include "app/desktop/composition.hpp"
#include "core/base/platform.hpp"
#include "core/native/writers.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

TEST_CASE("a system's language finds its script") {
  for (const char* name : {"zh", "zh_CN.UTF-8", "zh-SG", "zh-Hans-HK"})
    CHECK(Language::nearest(name).tag() == "zh-CN");
  for (const char* name : {"zh_TW.Big5", "zh-HK", "zh_MO", "zh-Hant", "zh-Hant-TW"})
    CHECK(Language::nearest(name).tag() == "zh-TW");
}

TEST_CASE("a Chinese argument has no space around it, and a user's own spaces stay") {
  const auto said = [](const Message& source) {
    return Language::named("zh-CN").text(
        tr("{source} is damaged: {cause}", {{"source", source}, {"cause", verbatim("纽约 是")}}));
  };
  CHECK(said(tr("The document")) == "文档已损坏：纽约 是");
  CHECK(said(verbatim("a.permlens")) == "a.permlens 已损坏：纽约 是");
}

TEST_CASE("a missing translation and a wrong argument are found") {
  need_program("xgettext");
  const TemporaryFolder folder;
  const std::string po = contents(fixture("../../assets/translations/zh-CN.po"));
  const auto complaint = [&](const std::string& from, const std::string& to) {
    write_file(folder / "changed.po", replaced(po, from, to));
    const Outcome outcome = run_program({"python3", fixture("../../scripts/messages.py").string(),
                                         folder / "all.pot", folder / "changed.po"});
    CHECK(outcome.status == 1);
    return outcome.out;
  };
  CHECK_HAS(complaint("已保存 {file}", ""), "is missing");
  CHECK_HAS(complaint("已保存 {file}", "已保存"), "arguments differ");
}

TEST_CASE("the switch changes the whole window at once, and is remembered") {
  const auto computer = std::make_shared<TestPlatform>();
  Driver user(computer);
  user.click("language");
  user.click("language zh-TW");
  for (const char* words : {"查詢流", "打亂", "學習", "模型的猜測"}) CHECK_HAS(user.text(), words);
  CHECK(load_preferences(*computer).language.tag() == "zh-TW");
  CHECK(user.document() == opening_document(bundled()));
}

TEST_CASE("in every language, no text of the window overlaps or leaves it") {
  const Language language = GENERATE(from_range(Language::all()));
  const Point size = GENERATE(Point{1020, 650}, Point{1600, 900});
  const LanguageModel& model = language.is_chinese() ? bundled_chinese() : bundled();
  Driver user(
      with_options(opening_document(model, language),
                   {{"--text", language.is_chinese() ? "我在北京" : "in New York City"}}, model),
      model, {size});
  user.app.window().preferences.language = language;
  for (const Settings& settings : every_figure()) {
    CAPTURE(language.tag(), size.x, described(settings));
    user.session().apply(edit::settings(settings));
    user.settle();
    CHECK(layout_faults(user.app.scene(), {0, 0, size.x, size.y}) == "");
  }
  user.click("export");
  CHECK(user.box("export path").bottom() <= user.box("save figure").y);
  CHECK(user.box("export path").height >= 22);
}

TEST_CASE("typing what only the other bundled model reads switches to it, in one undo step") {
  Driver user;
  user.click("order tools");
  user.type_sentence("纽约是一座城市");
  CHECK(user.snapshot().model().name == "bundled-zh");
  CHECK(user.snapshot().sentence().unknown_count() == 0);
  CHECK_HAS(user.text(), "Switched to the Chinese model");
  CHECK_HAS(user.text(), "log p =");
  user.type_sentence("a small town");
  CHECK(user.snapshot().model().name == "bundled-en");
  CHECK(user.document().size() == 3);
  user.click("undo");
  CHECK(user.snapshot().model().name == "bundled-zh");
  user.click("undo");
  CHECK(user.document().same_but_for_settings(opening_document(bundled())));
  CHECK_FALSE(user.session().history().can_undo());
}

TEST_CASE("every example is read whole, by the model of its language") {
  const Language language = GENERATE(from_range(Language::all()));
  Driver user;
  user.app.window().preferences.language = language;
  user.settle();
  for (int number = 1; number <= count_of(examples_for(language)); ++number) {
    const Example example = examples_for(language)[number - 1];
    user.click("examples");
    user.click("example " + std::to_string(number));
    CAPTURE(example.input.text);
    CHECK(user.snapshot().sentence().unknown_count() == 0);
    if (!example.order.empty()) CHECK(count_of(example.order) == user.document().size());
  }
}

TEST_CASE("with unknown tokens, no log p is shown, and the command line keeps its model") {
  const std::vector<std::string> words{"attend", "--text", "纽约是一座城市"};
  const Outcome outcome = cli(words);
  CHECK(outcome.status == 0);
  CHECK_HAS(outcome.out, "no log p: 7 unknown tokens");
  CHECK_HAS(outcome.err, "--model bundled-zh");
  CHECK(cli_json(words)["ids"] == Json(std::vector(7, 0)));
  CHECK(cli_json(words)["log_prob"].is_number());
  CHECK_HAS(cli({"orders", "--text", "纽约"}).err, "no probability");
  CHECK_HAS(cli({"attend", "--model", "bundled-zh", "--text", "a city"}).err,
            "--model bundled-en.");

  Driver user;
  user.click("order tools");
  user.type_sentence("Привет мир");
  CHECK(user.snapshot().model().name == "bundled-en");
  CHECK_HAS(user.text(), "no log p: 2 unknown tokens");
  CHECK(user.text().find("log p =") == std::string::npos);
}

TEST_CASE("with no model, words can be taken as they were spaced") {
  const std::vector<std::string> plain{"tokenize", "--model", "none", "--text",
                                       "纽约 是\u3000一座 城市"};
  CHECK(cli_json(plain)["tokens"].size() == 7);
  std::vector<std::string> spaced = plain;
  spaced.insert(spaced.end(), {"--split", "spaces"});
  CHECK(cli_json(spaced)["tokens"] == Json{"纽约", "是", "一座", "城市"});
  CHECK_HAS(cli({"tokenize", "--split", "spaces"}).err, "--model none");

  Driver user(document_for("纽约 是 一座 城市", "", {}), {});
  user.click("split at spaces");
  CHECK(user.document().size() == 4);
  const Document saved = parse_document(document_text(user.document()), {}).document;
  CHECK(with_current_tokens(saved, {}).document == user.document());
}

TEST_CASE("--language changes sentences, errors and the help, and no JSON key") {
  CHECK_HAS(cli({"masks", "--language", "zh-CN"}).out, "内容流");
  CHECK_HAS(cli({"masks", "--language=zh-TW", "--order", "1,1"}).err, "順序");
  CHECK_HAS(cli({"export", "--language", "zh-CN", "--help"}).out, "图上方的标题");
  CHECK(cli({"attend", "--json", "--language", "zh-CN"}).out == cli({"attend", "--json"}).out);
  CHECK_HAS(cli({"masks", "--language", "fr"}).err, "en, zh-CN, zh-TW");
  CHECK_HAS(cli({"masks", "--language", "en+zh-CN"}).err, "导出");
  CHECK(cli_json({"masks", "--length", "4", "--order", "３，２、４→１"})["order"] ==
        Json{3, 2, 4, 1});
}

TEST_CASE("an export has a language of its own, or two") {
  const TemporaryFolder folder;
  Driver user;
  for (const char* id :
       {"show attention", "export", "export language zh-CN", "export in both", "export path"})
    user.click(id);
  user.send(Key{GLFW_KEY_A, true});
  user.type(folder / "both.pdf");
  user.click("save figure");
  const std::string text = run_program({"pdftotext", folder / "both.pdf", "-"}).out;
  for (const char* words :
       {"Query stream", "查询流", "Attention in layer 5", "的注意力", "查询流能看到"})
    CHECK_HAS(text, words);
  CHECK_HAS(user.text(), "Shuffle");

  const std::string sheet = text_of(exported_page(
      with_options(user.document(), {{"--frames", "worksheet"}}), 0, Language::named("en+zh-TW")));
  for (const char* words : {"The factorization order is", "分解順序是"}) CHECK_HAS(sheet, words);
}

TEST_CASE("each script is set in its own region's font") {
  const auto glyph_in = [](const char* language) {
    return native_graphics()
        .shaper(Language::named(language))
        .shape("骨", Weight::regular)
        ->glyphs()
        .at(0)
        .index;
  };
  CHECK(glyph_in("zh-CN") != glyph_in("zh-TW"));
}

TEST_CASE("keys that edit a syllable do not reach the text") {
  Composition composition;
  CHECK_FALSE(composition.takes({GLFW_KEY_BACKSPACE}));
  for (const int code :
       {GLFW_KEY_N, GLFW_KEY_I, GLFW_KEY_LEFT, GLFW_KEY_BACKSPACE, GLFW_KEY_BACKSPACE})
    CHECK(composition.takes({code}));
  CHECK_FALSE(composition.takes({GLFW_KEY_BACKSPACE}));
  for (const int code : {GLFW_KEY_N, GLFW_KEY_ESCAPE}) CHECK(composition.takes({code}));
  CHECK_FALSE(composition.takes({GLFW_KEY_ESCAPE}));
}
