#include "core/export/export.hpp"

#include "core/check/perm_mask.hpp"
#include "core/export/interactive_page.hpp"
#include "core/native/writers.hpp"
#include "tests/support/support.hpp"

TEST_CASE("TikZ compiles, and takes no text for a command") {
  const TemporaryFolder folder;
  const std::string awkward = "R&D (猫) \\input{x} <sep> 50% $x_1$ {a} 🦊 ^^M ~";
  REQUIRE(cli({"export", "--figure", "attention", "--text", awkward, "--title", "R&D 50% #1", "-o",
               folder / "figure.tex"})
              .status == 0);
  CHECK(contents(folder / "figure.tex").find("\\input") == std::string::npos);
  const Outcome tex = run_program(
      {"pdflatex", "-halt-on-error", "-interaction=nonstopmode", "figure.tex"}, folder.path);
  INFO(tex.out);
  REQUIRE(tex.status == 0);
  CHECK_HAS(run_program({"pdftotext", folder / "figure.pdf", "-"}).out, "R&D 50% #1");
}

TEST_CASE("a grid of 370 tokens in TikZ compiles") {
  const TemporaryFolder folder;
  REQUIRE(cli({"export", "--length", "370", "--order", "random", "-o", folder / "m.tex"}).status ==
          0);
  require_success({"pdflatex", "-halt-on-error", "-interaction=batchmode", "m.tex"}, folder.path);
  CHECK_HAS(cli({"export", "--length", "1024", "--order", "random", "-o", folder / "m.tex"}).err,
            "Export it as PDF");
}

TEST_CASE("a long GIF is smaller by default, and a short one is not") {
  const auto scale_of = [](int tokens, OptionValues options = {}) {
    options["--frames"] = "steps";
    return Export({with_options(document_of({Input::Kind::length, "", {}, tokens}), options), {}},
                  Format::gif, native_graphics())
        .usual_scale();
  };
  CHECK(scale_of(5) == 2);
  CHECK(scale_of(120) < 0.6F);
  CHECK(scale_of(120, {{"--scale", "3"}}) == 3);
}

TEST_CASE("a sequence has a page for each step or stage") {
  const TemporaryFolder folder;
  const auto pages = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "--order", "3,4,5,1,2", "-o", folder / "a.pdf"});
    REQUIRE(cli(words).status == 0);
    std::vector<std::string> texts;
    const std::string all = run_program({"pdftotext", folder / "a.pdf", "-"}).out;
    for (const auto page : split(all, '\f')) texts.emplace_back(page);
    texts.pop_back();
    return texts;
  };
  const auto steps = pages({"--figure", "attention", "--frames", "steps"});
  REQUIRE(steps.size() == 5);
  CHECK_HAS(steps[3], "Predicting “New”");
  CHECK_HAS(pages({"--frames", "stages"}).at(5), "Scores become weights");
  const auto sheet = pages({"--figure", "worksheet", "--seed", "1"});
  CHECK_HAS(sheet.at(2), "Answer key");
  CHECK(sheet == pages({"--figure", "worksheet", "--seed", "1"}));
  CHECK(sheet[0].substr(0, 300) !=
        pages({"--figure", "worksheet", "--seed", "2"})[0].substr(0, 300));

  REQUIRE(cli({"export", "--frames", "steps", "--scale", "0.5", "-o", folder / "a.gif"}).status ==
          0);
  const std::string gif = contents(folder / "a.gif");
  CHECK(gif.starts_with("GIF89a"));
  CHECK(gif.size() - replaced(gif, "\x21\xF9\x04\x05", "").size() ==
        5 * 4);  // a control block a frame
  CHECK_HAS(cli({"export", "--frames", "steps", "-o", folder / "a.png"}).err,
            "PDF, GIF or PowerPoint");
}

TEST_CASE("a worksheet is refused as an interactive page, which would hold no exercise") {
  const Document sheet = with_options(document_for("we saw it"), {{"--frames", "worksheet"}});
  CHECK_REFUSED(page_with_document("", sheet), "for paper");
}

TEST_CASE("the steps of a view that has no selected row are not all one page") {
  const Document document = with_options(document_for("New York is a city"),
                                         {{"--figure", "compare"}, {"--frames", "steps"}});
  CHECK(text_of(exported_page(document, 1)) != text_of(exported_page(document, 2)));
}

TEST_CASE("a worksheet takes the start of a long sentence, with positions") {
  const Document document =
      with_options(document_for("我爱北京天安门"), {{"--frames", "worksheet"}});
  CHECK_HAS(text_of(exported_page(document, 1)), "6\u2009安");
}

TEST_CASE("copied masks read back as the same masks") {
  for (const char* format : {"pytorch", "numpy", "csv"}) {
    CHECK(perm_mask_text(
              read_mask(
                  read_paste(
                      cli({"masks", "--length", "4", "--order", "2,3,4,1", "--as", format}).out))
                  .visibility) == "1000/1111/1011/1001");
  }
  CHECK_HAS(cli({"masks", "--length", "2", "--order", "2,1", "--as", "pytorch"}).out,
            "target_mapping = torch.tensor([[\n    [1, 0],\n]]");
  CHECK_HAS(cli({"masks", "--length", "2", "--as", "latex"}).out, "1 & 0 \\\\\n  1 & 1");
}

TEST_CASE("no text can leave the element that holds a page's document") {
  const std::string opening =
      R"(<p><script type="application/json" id="document" data-language="">)";
  const Document document = document_for("</script><!-- <b>");
  const std::string page = page_with_document(opening + "earlier</script>rest", document);
  REQUIRE(page.ends_with("</script>rest"));
  const std::string inside =
      page.substr(opening.size(), page.find('<', opening.size()) - opening.size());
  CHECK(parse_document(inside, {}).document == document);
  CHECK_REFUSED(page_with_document("<p>", document), "damaged");
}

TEST_CASE("without a built page, the export says how to build it") {
  const TemporaryFolder folder;
  create_directory(folder.path / "assets");
  const Outcome outcome = run_program({"env", "PERMLENS_ASSETS=" + folder / "assets", own_program(),
                                       "export", "--model", "none", "-o", folder / "a.html"});
  CHECK(outcome.status == 2);
  CHECK_HAS(outcome.err, "scripts/page");
}
