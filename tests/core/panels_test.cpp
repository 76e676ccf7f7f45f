#include "core/charts/wording.hpp"
#include "core/document/export_settings.hpp"
#include "core/native/writers.hpp"
#include "core/views/check/checking.hpp"
#include "core/views/figure.hpp"
#include "core/views/figure_page.hpp"
#include "tests/support/figures.hpp"

TEST_CASE("no number, formula or quoted token breaks across lines, at any width that holds it") {
  const auto [text, whole] = GENERATE(table<std::string, std::string>(
      {{"It knows its position from the distances i − j.", "i − j"},
       {"The query stream sees “-ran” and “big”.", "“-ran”"},
       {"It trains p(we | big, …) and no more than that.", "p(we | big, …)"},
       {"The answer returns by 6 → 4 → 2, each reading the next.", "6 → 4 → 2"},
       {"With that head off, log p changes by −0.25.", "log p"},
       {"It sees “the” (12) but not rows 3–17 of GPT-2.", "“the” (12)"},
       {"It sees “the” (12) but not rows 3–17 of GPT-2.", "3–17"},
       {"查询流能看到“北京大学”，但看不到别的词元。", "“北京大学”"},
       {"第 7 步。查询流能看到“纽”、“是”、“一”、“座”、“城”、“市”。它看不到“约”。", "“市”。"},
       {"查詢流能看到「北京」，機率是 48.5%，見 p(京 | 北, 是)。", "p(京 | 北, 是)"}}));
  TextShaper& shaper = native_graphics().shaper({});
  for (int tenths = 100; tenths < 300; tenths += 3) {
    const auto lines = shaper.wrap(text, Weight::regular, as_float(tenths) / 10);
    CHECK_HAS(joined(lines, "\n"), whole);
    CHECK(replaced(joined(lines, ""), " ", "") == replaced(text, " ", ""));
  }
}

TEST_CASE("a shortened factor keeps the tokens that stand nearest to its target") {
  const Snapshot snapshot(
      document_for("北京是中国的首都。", "1,3,4,5,6,7,8,9,2", bundled_chinese()),
      bundled_chinese());
  CHECK(factor_text(snapshot, 1, 3) == "p(京 | 北, 是, 中, …)");
}

TEST_CASE("any one panel can be exported alone, as a page or for a journal's column", "[sweep]") {
  const Snapshot passed =
      run_pass(edited(document_for("we saw a big red house", "3,4,1,6,5,2"), edit::pin()));
  for (Settings settings : every_figure()) {
    const Panels panels = result_of(passed.with_settings(settings, {}))->panels;
    for (const Panel& panel : panels) {
      for (const std::string width : {"", "8.5cm"}) {
        CAPTURE(described(settings), panel.id, width);
        settings.set(setting::panels, panel.id);
        settings.set(setting::width, width);
        const Scene page = figure_page(*result_of(passed.with_settings(settings, {})),
                                       native_graphics().shaper({}), {});
        CHECK(layout_faults(page, {0, 0, page.size.x, page.size.y}) == "");
        if (width.empty()) continue;
        // A scene's unit is 0.75 pt, and 8.5 cm are 241 pt.
        CHECK(std::abs(page.size.x * 0.75F - 241) < 0.5F);
        float smallest = 100;
        for (const Mark& item : page.marks) {
          if (const auto* text = std::get_if<mark::Text>(&item))
            smallest = std::min(smallest, text->size * 0.75F);
        }
        CHECK(smallest > 6.99F);
      }
    }
  }
}

TEST_CASE(
    "--panels gives those panels and no others, and --width refuses what would be too small") {
  const std::string text = text_of(
      exported_page(with_options(document_for("New York is a city"), {{"--panels", "query"}})));
  CHECK_HAS(text, "Query stream");
  for (const char* other : {"Content stream", "Sentence", "log p"})
    CHECK(text.find(other) == std::string::npos);
  const TemporaryFolder folder;
  const auto refusal = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "-o", folder / "a.pdf"});
    return cli(words).err;
  };
  CHECK_HAS(refusal({"--width", "4cm"}), "least width is 6.0cm");
  CHECK(refusal({"--width", "6.0cm"}).empty());
  CHECK(refusal({"--width", " 3.3 IN"}).empty());
  CHECK_HAS(refusal({"--width", "8.5"}), "is no width");
  CHECK_HAS(refusal({"--width", "8cm", "--page", "4:3"}), "its own width");
  CHECK_HAS(refusal({"--panels", "qery"}), "query");
}

TEST_CASE("seven words leave room for five guesses on a laptop") {
  const auto result = result_of(run_pass(
      with_options(document_for("we saw a big red house today"), {{"--figure", "attention"}})));
  const ArrangedFigure figure(*result, {1366, 720});
  const auto& words = figure.canvas.areas.back().words;
  const auto end = std::ranges::find(words, "Each step’s true token");
  CHECK(std::count_if(words.begin(), end,
                      [](const std::string& line) { return line.ends_with('%'); }) >= 5);
}

TEST_CASE("a scheme alone on a slide is one column, and every output is whole") {
  const Document document = with_options(document_for("we saw a big red house"),
                                         {{"--figure", "compare"}, {"--page", "16:9"}});
  CHECK_HAS(text_of(exported_page(document)), "→house\n");
  const Scene alone = exported_page(with_options(document, {{"--panels", "decoder"}}));
  for (const Mark& item : alone.marks) {
    const auto* text = std::get_if<mark::Text>(&item);
    if (text != nullptr &&
        (text->shaped->text().starts_with("p(") || text->shaped->text() == "Decoder (GPT)"))
      CHECK(text->baseline.x > alone.size.x / 5);
  }
}

TEST_CASE("a long mask looks the same with or without a fault while its verdict is concealed") {
  const auto words = [](bool is_mistaken) {
    const Document document =
        edited(with_options(document_for(repeated("New York is big ", 20)), {{"--figure", "flow"}}),
               edit::in_turn(
                   {edit::check_family(family_named("causal")), edit::check_example(is_mistaken)}));
    const auto result = result_of(run_pass(document));
    Canvas canvas(native_graphics().shaper({}), {}, Theme::of(ThemeKind::light), medium::slide,
                  {768, 432});
    canvas.concealed = Concealed::verdict;
    Box room{0, 0, 768, 432};
    draw_panels(canvas, room, chosen_panels(result->panels, {"mask"}), *result);
    return text_of(canvas.scene);
  };
  CHECK_HAS(words(true), "All 80 × 80");
  CHECK(words(true) == words(false));
}
