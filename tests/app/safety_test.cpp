#include "core/export/interactive_page.hpp"
#include "core/views/compare/compare.hpp"
#include "tests/support/driver.hpp"

TEST_CASE("an export never replaces one of its inputs") {
  const TemporaryFolder folder;
  const auto [option, text] = GENERATE(
      table<std::string, std::string>({{"--mask", "10000/01000/00100/00010/00001"},
                                       {"--text-file", "a small town"},
                                       {"", document_text(document_for("a small town"))}}));
  write_file(folder / "in.tex", text);
  create_hard_link(folder.path / "in.tex", folder.path / "link.tex");
  std::vector outputs{"in.tex", "./in.tex", "link.tex"};
  std::error_code has_no_links;  // Windows lets only some users make them.
  create_symlink(folder.path / "in.tex", folder.path / "pointer.tex", has_no_links);
  if (!has_no_links) outputs.push_back("pointer.tex");
  for (const char* output : outputs) {
    std::vector<std::string> words{"export",  option, folder / "in.tex",
                                   "--force", "-o",   folder / output};
    std::erase(words, "");
    const Outcome outcome = cli(words);
    CHECK(outcome.status == 2);
    CHECK_HAS(outcome.err, "is an input");
  }
  CHECK(contents(folder / "in.tex") == text);
}

TEST_CASE("a figure replaces an earlier figure, but a paper or a site only by force") {
  const TemporaryFolder folder;
  for (const std::string& file : {folder / "paper.tex", folder / "index.HTML"}) {
    write_file(file, "My own words, which mention permlens");
    CHECK_HAS(cli({"export", "-o", file}).err, "--force");
    CHECK(contents(file) == "My own words, which mention permlens");
  }
  CHECK(cli({"export", "--force", "-o", folder / "paper.tex"}).status == 0);
  CHECK(cli({"export", "--panels", "query", "-o", folder / "paper.tex"}).status == 0);
  CHECK(cli({"export", "-o", folder / "paper.tex"}).status == 0);
}

TEST_CASE("saved work is replaced only by force, or by an edit of that very file") {
  const TemporaryFolder folder;
  const bool is_lecture = GENERATE(false, true);
  const std::string file = folder / (is_lecture ? "mine.json" : "mine.permlens");
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "-o", file});
    return cli(words);
  };
  const std::string option = is_lecture ? "--lesson" : "--length";
  REQUIRE(run({option, "1"}).status == 0);
  const std::string first = contents(file);
  const Outcome refused = run({option, "2"});
  CHECK(refused.status == 2);
  CHECK_HAS(refused.err, "--force");
  CHECK(contents(file) == first);

  CHECK(run({option, "2", "--force"}).status == 0);
  const std::string second = contents(file);
  CHECK(second != first);
  CHECK((is_lecture ? run({"--lesson", file, "--page", "4:3"}) : run({file, "--order", "2,1"}))
            .status == 0);
  CHECK(contents(file) != second);
}

TEST_CASE("a page names a model's folder by its last name alone") {
  const std::string page = R"(<script type="application/json" id="document" ></script>)";
  const auto [path, name] = GENERATE(table<std::string, std::string>(
      {{"/home/private/run-7", "./run-7"},
       {"../private/run-7/", "./run-7"},
       {R"(C:\Users\private\run-7)", "./run-7"},
       {"/home/private/bundled", "./bundled"},
       {"google-bert/bert-base-cased", "google-bert/bert-base-cased"}}));
  LanguageModel model = bundled();
  model.name = path;
  Document document = document_for("a city", "", model);
  document.settings.set(setting::compared_bert, path);
  document.settings.set(setting::compared_decoder, path);
  CHECK_FALSE(page_holds_models_of(document));
  Lecture lesson{.slides = {slide_of(document, {})}};
  lesson.slides[0].documents["zh-CN"] = edited(document, edit::order(order_from("2,1")));
  for (const std::string& text :
       {page_with_document(page, document), page_with_lesson(page, lesson)}) {
    CHECK(text.find("private") == std::string::npos);
    CHECK_HAS(text, '"' + name + '"');
  }
}

TEST_CASE("a text with one of Unicode's noncharacters exports in every format") {
  const TemporaryFolder folder;
  const std::string text = "a \uFFFE \uFFFF \uFDD0 \U0001FFFE city";
  for (const char* file : {"a.pdf", "a.svg", "a.png", "a.tex", "a.pptx"}) {
    const Outcome outcome =
        cli({"export", "--text", text, "--title", text, "--caption", text, "-o", folder / file});
    CAPTURE(file, outcome.err);
    CHECK(outcome.status == 0);
  }
  CHECK_HAS(run_program({"pdftotext", folder / "a.pdf", "-"}).out, "city");
}

TEST_CASE("a layer or head of a larger compared model addresses no smaller model") {
  const TemporaryFolder folder;
  const auto run = [&](const std::string& figure, const std::string& frames) {
    return cli({"export", "--model", fixture("xlnet").string(), "--ids", "5,9,7", "--bert",
                "bundled-en", "--layer", "5", "--head", "4", "--figure", figure, "--frames", frames,
                "-o", folder / "a.pdf"});
  };
  for (const char* frames : {"single", "stages", "steps"})
    CHECK(run("compare", frames).status == 0);
  for (const char* figure : {"steps", "attention", "wiring", "heads"})
    CHECK_HAS(run(figure, "single").err, "too large for --layer");
}

TEST_CASE("JSON with steps beside its mask is a mask, and a damaged lesson is still a lesson") {
  const std::string mask = "[[1,0,0,0,0],[0,1,0,0,0],[0,0,1,0,0],[0,0,0,1,0],[0,0,0,0,1]]";
  Driver user;
  const TemporaryFolder folder;
  write_file(folder / "config.json", "{}");
  write_file(folder / "run.json", R"({"steps": 1000, "mask": )" + mask + "}");
  user.send(event::Drop{folder / "run.json"});
  CHECK(user.document().plan.custom);
  for (const char* steps : {"[100, 200]", R"([{"loss": 2.5}])", "[]"})
    CHECK_FALSE(is_lecture_text(fmt::format(R"({{"steps": {}, "mask": {}}})", steps, mask)));
  for (const char* text :
       {R"({"steps": [{}]})", R"({"steps": 3})", R"({"steps" : [ {"text": "Hi",)",
        R"({"author": "me", "note": "Mine", "steps": [{"text": "Hi"}]})"})
    CHECK(is_lecture_text(text));
}

TEST_CASE("Compare's model is loaded again after a switch of the model has interrupted it") {
  Driver user(with_options(opening_document(bundled()), {{"--figure", "compare"}}));
  const std::string bert = fixture("bert").string();
  Session& session = user.session();
  session.set(setting::compares_attention, true);
  user.holds_jobs = true;
  if (GENERATE(false, true)) {
    session.set(setting::compared_bert, bert);
  } else {
    session.models.load("bert", bert, false, [&](const LanguageModel& model) {
      session.set(setting::compared_bert, model.name);
    });
  }
  user.frame();
  REQUIRE(session.jobs.is_busy(Models::lane));
  session.switch_model("bundled");
  user.holds_jobs = false;
  user.settle();
  CHECK(user.snapshot().model().name == "bundled");
  CHECK(user.snapshot().other_models().at(0).network);
}
