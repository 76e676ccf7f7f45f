#include "core/views/compare/compare.hpp"

#include "core/views/check/check.hpp"
#include "tests/support/support.hpp"

TEST_CASE("the comparison shows the dependency that BERT drops, and only the diagonal leaks") {
  const Document document = with_options(document_for("New York is a city"),
                                         {{"--figure", "compare"}, {"--targets", "1,2"}});
  const std::string text = text_of(exported_page(document));
  CHECK_HAS(text, "p(New | is, a, city)\n· p(York | is, a, city)\n");
  CHECK_HAS(text, "p(New | is, a, city)\n· p(York | is, a, city, New)\n");
  const auto result = result_of({document, bundled()});
  const auto& schemes = data_of<CompareData>(result).schemes;
  CHECK(perm_mask_text(schemes[0].visibility) == "01111/00111/00011/00001/00000");
  CHECK(schemes[0].predicts[2] == 3);
  for (const Scheme& scheme : schemes)
    CHECK(scheme.leaks.empty() == (scheme.kind != Scheme::Kind::diagonal));
}

TEST_CASE("with memory no row is empty, in Compare and in Check") {
  const bool has_memory = GENERATE(false, true);
  const Document document =
      with_options(document_for("New York is a city"),
                   {{"--memory", has_memory ? "he said" : ""}, {"--empty-row", "uniform"}});
  const auto compared = result_of(
      {with_options(document, {{"--figure", "compare"}, {"--targets", "1,2,3,4,5"}}), bundled()});
  CHECK(data_of<CompareData>(compared).scheme(Scheme::Kind::xlnet).leaks.empty() == has_memory);
  const auto checked =
      result_of(run_pass(with_options(document, {{"--figure", "flow"}, {"--row", "1"}})));
  const CheckData& data = data_of<CheckData>(checked);
  CHECK(data.report.empty_rows.empty() == has_memory);
  CHECK((data.probe->movement.back() == 0) == has_memory);  // the model agrees
}

TEST_CASE("only the cards of BERT and diffusion show a typed [MASK]") {
  const LanguageModel model = load_language_model(fixture("bert").string());
  const auto result = result_of(
      {with_options(document_for("[MASK] [MASK] is a city", "", model), {{"--figure", "compare"}}),
       model});
  const CompareData& data = data_of<CompareData>(result);
  CHECK(data.targets == std::vector{1, 2});
  for (const Scheme& scheme : data.schemes) {
    const bool reads_masks =
        scheme.kind == Scheme::Kind::bert || scheme.kind >= Scheme::Kind::masked_diffusion;
    CHECK(scheme.inputs[1].label == (reads_masks ? "[MASK]" : "x₂"));
  }
}

TEST_CASE("the comparison does not choose separators as targets") {
  const LanguageModel model = load_language_model(fixture("bert").string());
  const Document document = document_of({Input::Kind::text, "a a a"}, model);
  REQUIRE(document.size() == 5);
  CHECK(compared_targets(document) == std::vector{2, 3});
}

TEST_CASE("the controls reach the largest model's last layer, and each model shows its nearest") {
  Document document = document_for("a a");
  document.settings.set(setting::layer, 9);
  const Snapshot snapshot(document, tiny_xlnet(), {bundled()});
  CHECK(snapshot.largest(&ModelInfo::layers) == 5);
  CHECK(snapshot.layer() == 2);
}

TEST_CASE("the comparison runs each scheme's own model") {
  const TemporaryFolder folder;
  REQUIRE(
      cli({"export", "--figure", "compare", "--targets", "1,2", "--gpt2", fixture("gpt2").string(),
           "--bert", fixture("bert").string(), "-o", folder / "a.pdf"})
          .status == 0);
  const std::string text = run_program({"pdftotext", folder / "a.pdf", "-"}).out;
  for (const char* part : {"gpt2, layer 1 of 2", "bert, layer 1 of 2",
                           "English XLNet, layer 1 of 5", "for “York”: “York”"})
    CHECK_HAS(text, part);
}
