#include "core/base/platform.hpp"
#include "core/base/unicode.hpp"
#include "core/native/writers.hpp"
#include "core/setup/lecture_file.hpp"
#include "core/slides/deck.hpp"
#include "core/views/figure.hpp"
#include "tests/support/figures.hpp"

namespace {

Deck bundled_deck() { return {native_graphics(), all_bundled(), start_loading_model}; }

std::vector<DeckPage> pages_for(Deck& deck, const Slide& slide, const DeckLook& look = {}) {
  Progress unwatched;
  return deck.pages_of(slide, look, unwatched).get();
}

std::vector<std::string> slide_texts(const Slide& slide, const DeckLook& look = {}) {
  Deck deck = bundled_deck();
  std::vector<std::string> texts;
  for (const DeckPage& shown : pages_for(deck, slide, look))
    texts.push_back(text_of(deck.scene_of(shown, look)));
  return texts;
}

Slide york_slide(const OptionValues& options) {
  return slide_of(with_options(document_for("New York is a city", "3,4,5,1,2"), options), {});
}

/// What a room could not read, a line for each fault.
std::string room_faults(const Scene& page) {
  std::string faults = layout_faults(page, {0, 0, page.size.x, page.size.y});
  int all = 0;
  int large = 0;
  for (const Mark& item : page.marks) {
    const auto* text = std::get_if<mark::Text>(&item);
    if (text == nullptr) continue;
    const float points = text->size * 0.75F;
    const int characters = count_of(decode_utf8(text->shaped->text()));
    if (points < 11.99F) faults += fmt::format("{} is {} pt\n", text->shaped->text(), points);
    all += characters;
    large += points >= 16 ? characters : 0;
  }
  return faults +
         (2 * large > all ? "" : fmt::format("only {} of {} characters have 16 pt\n", large, all));
}

void check_slides(Deck& deck, const Slide& slide, const std::vector<Language>& languages) {
  for (const Language& language : languages) {
    for (const PageShape shape : {PageShape::wide, PageShape::classic}) {
      const DeckLook look{shape, language};
      for (const DeckPage& shown : pages_for(deck, slide, look)) {
        CAPTURE(language.name(), name_of(shape), shown.layout.panels);
        const Scene page = deck.scene_of(shown, look, 10);
        CHECK(page.size * 0.75F == Point{shape == PageShape::wide ? 960 : 720, 540});
        CHECK(room_faults(page) == "");
      }
    }
  }
}

}  // namespace

TEST_CASE("on a slide of any figure, in any language, type is large and nothing collides",
          "[sweep]") {
  const std::string text =
      GENERATE(as<std::string>{}, "New York is a city",
               "The extraordinarily patient librarian recommended three unforgettable novels",
               repeated("the large American government ", 3), repeated("New York is big ", 16),
               "她喝了一杯熱茶。");
  Document document = edited(
      document_for(text, "", text.starts_with("她") ? bundled_chinese() : bundled()), edit::pin());
  document.plan.order = Order::random(document.size(), 1);
  Deck deck = bundled_deck();
  for (const Settings& settings : every_figure()) {
    CAPTURE(document.size(), described(settings));
    document.settings = settings;
    Slide slide = slide_of(document, {});
    slide.title.texts = {{"en", "A title for this figure"}, {"zh", "这张图的标题"}};
    slide.text.texts = {{"en", "One sentence tells the class what to look for here."},
                        {"zh", "用一句话告诉学生要看什么。"}};
    slide.panels = ids_of_panels(
        offered_panels(pages_for(deck, slide).back().result->with_settings(settings, {})));
    std::erase(slide.panels, "sentence");
    check_slides(deck, slide, every_export_language());
  }
}

TEST_CASE("the same holds for every bundled lesson", "[sweep]") {
  Deck deck = bundled_deck();
  for (const Path& file : lesson_files(assets_folder() / "lessons")) {
    StoredLecture stored = read_lecture(file, all_bundled());
    CHECK(stored.warnings.empty());
    for (int index = 0; Slide & slide : stored.lecture.slides) {
      slide.guide.reset();  // A saved copy is a lecture, which has none.
      CAPTURE(file.stem().string(), ++index);
      check_slides(deck, slide, every_export_language());
    }
    CHECK(parse_lecture(lecture_text(stored.lecture), {}, "", {}).lecture == stored.lecture);
  }
}

TEST_CASE("what does not fit goes on another page, and no word is lost") {
  Slide slide = york_slide({{"--figure", "attention"}});
  CHECK(slide_texts(slide).size() == 1);
  const auto narrow = slide_texts(slide, {PageShape::classic});
  REQUIRE(narrow.size() == 2);
  CHECK_HAS(narrow[0], "Content stream");
  CHECK_HAS(narrow[1], "Query stream");
  CHECK_HAS(narrow[1], york_percent());

  slide.text.texts["en"] = repeated("word ", 700) + "end";
  slide.task.texts["en"] = "Try this.";
  const auto pages = slide_texts(slide);
  const std::string all = joined(pages, "");
  CHECK(all.size() - replaced(all, "word", "").size() == 4 * 700);
  CHECK_HAS(pages.back(), "Try this.");
  CHECK_HAS(pages.back(), york_percent());
}

TEST_CASE("a page that asks gives nothing of its answer away, and the next one gives it") {
  const auto ask = [](Slide slide, Concealed answer, const std::vector<std::string>& secrets) {
    slide.conceal = answer;
    const auto pages = slide_texts(slide);
    REQUIRE(pages.size() == 2);
    for (const std::string& secret : secrets) {
      CAPTURE(secret, pages[0]);
      CHECK(pages[0].find(secret) == std::string::npos);
      CHECK_HAS(pages[1], secret);
    }
  };
  ask(york_slide({{"--figure", "attention"}}), Concealed::prediction,
      {york_percent(), "Zealand", "log p"});
  ask(york_slide({{"--figure", "attention"}}), Concealed::mask,
      {"sees earlier", "1.00", "The query stream sees"});
  ask(york_slide({{"--figure", "compare"}}), Concealed::verdict, {"No leak"});
  ask(york_slide({{"--figure", "wiring"}, {"--mode", "why"}, {"--row", "2"}}),
      Concealed::prediction, {"%", "differ"});
  Slide puzzle = york_slide({{"--figure", "flow"}});
  puzzle.documents["en"] =
      edited(puzzle.documents["en"],
             edit::mask(CustomMask{mask_from("10000/01000/00100/00010/00001"), {0, 1}}));
  ask(puzzle, Concealed::verdict, {"returns at layer 2"});
}

TEST_CASE(
    "through stages or steps, nothing tells before the page that asks, and a mask is asked once") {
  const auto asking = [](const std::string& page) {
    return page.find("\n?\n") != std::string::npos;
  };
  Slide slide = york_slide({{"--figure", "steps"}, {"--predict", "1"}, {"--frames", "stages"}});
  slide.conceal = Concealed::prediction;
  const auto stages = slide_texts(slide);
  REQUIRE(stages.size() == 10);
  CHECK(asking(stages[8]));
  CHECK(joined({stages.begin(), stages.end() - 1}, "").find("log p") == std::string::npos);
  CHECK_HAS(stages[9], fmt::format("log p = −{:.2f}", -york_log_prob()));

  slide = york_slide({{"--figure", "attention"}, {"--frames", "steps"}});
  slide.conceal = Concealed::mask;
  CHECK(slide_texts(slide).size() == 6);
  slide.conceal = Concealed::prediction;
  CHECK(std::ranges::count_if(slide_texts(slide), asking) == 5);
}

TEST_CASE("a slide whose text was edited by hand is read again") {
  const std::string text = replaced(lecture_text({.slides = {york_slide({})}}),
                                    "New York is a city", "The dog is a pet");
  CHECK_HAS(slide_texts(parse_lecture(text, {}, "", {}).lecture.slides[0])[0], "dog");
}

TEST_CASE("a slide's own steps and stages are pages") {
  Slide slide = york_slide({{"--figure", "attention"}, {"--frames", "steps"}});
  const auto steps = slide_texts(slide);
  REQUIRE(steps.size() == 5);
  CHECK_HAS(steps[3], "Predicting “New”");
  slide.through = Stops::stages;
  CHECK_HAS(slide_texts(slide).at(5), "Scores become weights");
}

TEST_CASE("a lesson with a sentence for each language gets a slide for each") {
  const Lecture lesson = read_lecture(lesson_named("1"), all_bundled()).lecture;
  const auto pages = slide_texts(lesson.slides[3], {PageShape::wide, Language::named("en+zh-CN")});
  CHECK_HAS(pages.front(), "Drag “York”");
  CHECK(pages.back().find("York") == std::string::npos);
  CHECK_HAS(pages.back(), "把“约”");
}

TEST_CASE("a lesson of the first release still reads, whatever it had under keys that came later") {
  const StoredLecture stored = parse_lecture(
      R"({"title": "Old", "version": 7, "page": 12, "language": "de", "steps": [
           {"text": "Hi", "title": 3, "notes": ["a"], "document": {}, "panels": 2, "setup": {"order": [2,1,3,4,5], "oder": "1"}}]})",
      verbatim("old.json"), "old", all_bundled());
  CHECK(stored.lecture.slides.at(0).document({}).plan.order == order_from("2,1,3,4,5"));
  CHECK(stored.lecture.slides[0].title.in({}) == "Old");
  CHECK_HAS(in_english(lines_of(stored.warnings)), "no key \"oder\"");
  CHECK_REFUSED(parse_lecture(R"({"lesson_format": 2, "steps": []})", {}, "", {}),
                "newer permlens");
}

TEST_CASE("a lesson that asks for what cannot be shown says so, once") {
  const auto warnings = [](const std::string& slide) {
    return parse_lecture(R"({"steps": [)" + slide + "]}", verbatim("mine.json"), "mine",
                         all_bundled())
        .warnings;
  };
  const auto [slide, cause] = GENERATE(table<std::string, std::string>(
      {{R"({"setup": {"view": {"layer": 9}}})", "9 is too large for \"layer\""},
       {R"({"setup": {"length": 3, "view": {"row": 4}}})", "from 1 to 3"},
       {R"({"setup": {"view": {"figure": "masks"}}, "panels": ["qeury"]})", "qeury"}}));
  REQUIRE(warnings(slide).size() == 1);
  CHECK_HAS(in_english(warnings(slide)[0]), cause);
  CHECK(warnings(R"({"setup": {"length": 3, "view": {"row": 3}}, "panels": ["query"]})").empty());
}

TEST_CASE("a lecture of the first format opens whole") {
  const Lecture lecture = read_lecture(fixture("version-1-lecture.json"), {}).lecture;
  REQUIRE(lecture.slides.size() == 10);
  CHECK(lecture.language == Language::named("en+zh-CN"));
  CHECK(lecture.slides[0].conceal == Concealed::prediction);
  CHECK(lecture.slides[1].notes.in({}) == "The two masks differ only on the diagonal.");
  CHECK(lecture.slides[2].document({}).settings[setting::sorted]);
  CHECK(perm_mask_text(lecture.slides[9].document({}).plan.custom->visibility) ==
        "10000/01000/00100/00010/00001");
}

TEST_CASE("the command line exports lessons and slides, and refuses what it cannot do") {
  const TemporaryFolder folder;
  const auto info = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "-o", folder / "a.pdf"});
    REQUIRE(cli(words).status == 0);
    return replaced(run_program({"pdfinfo", folder / "a.pdf"}).out, " ", "") +
           run_program({"pdftotext", folder / "a.pdf", "-"}).out;
  };
  const std::string lesson = info({"--lesson", "1"});
  CHECK_HAS(lesson, "Pages:6\n");  // The exercise takes a second page for its answer.
  CHECK_HAS(lesson, "960x540pts");
  CHECK_HAS(info({"--lesson", "1", "--page", "4:3"}), "720x540pts");
  CHECK_HAS(info({"--lesson", "1", "--page", "fit"}), "Drag “York”");
  for (const char* page : {"fit", "16:9"})
    CHECK_HAS(info({"--page", page, "--caption", "R&D <b>"}), "R&D <b>");
  CHECK(info({"--page", "16:9", "--panels", "query"}).find("Content stream") == std::string::npos);

  REQUIRE(cli({"export", "--lesson", "2", "-o", folder / "copy.json"}).status == 0);
  CHECK_HAS(info({"--lesson", folder / "copy.json"}), "Why two streams?");
  write_file(folder / "config.json", "{}");
  const std::vector<std::pair<std::vector<std::string>, const char*>> refused{
      {{"--lesson", "99", "-o", folder / "b.pdf"}, "no lesson 99"},
      {{"--lesson", "1", "-o", folder / "b.png"}, ".pdf, .pptx or .html"},
      {{"--lesson", "1", "--order", "reverse", "-o", folder / "b.pdf"}, "takes no --order"},
      {{"--lesson", "1", "--page", "fit", "-o", folder / "b.pptx"}, "one size"},
      {{"--lesson", "1", "-o", folder / "config.json"}, "left as it is"},
      {{"--page", "16:9", "--panels", "qery", "-o", folder / "b.pdf"}, "query"},
      {{"--page", "4:3", "--figure", "attention", "-o", folder / "b.png"}, "takes 2 slides"},
      {{"--part", "answers", "-o", folder / "b.pdf"}, "--figure worksheet"},
      {{"--figure", "worksheet", "--variants", "2", "-o", folder / "b.png"}, "PDF"}};
  for (auto [words, cause] : refused) {
    words.insert(words.begin(), "export");
    const Outcome outcome = cli(words);
    CHECK(outcome.status == 2);
    CHECK_HAS(outcome.err, cause);
  }
}

TEST_CASE("memory and segments are named in the grids, and the memory in the formula") {
  const Document document = with_options(document_for("he ran <sep> it rained"),
                                         {{"--special-tokens", "on"}, {"--memory", "he said so"}});
  const std::string text = text_of(exported_page(document));
  for (const char* words : {"Memory\n", "Segment 0\n", "Segment 1\n", "p(he | mem)"})
    CHECK_HAS(text, words);
}

TEST_CASE("the numbers of one grid have one precision") {
  const Document document =
      with_options(document_for("New York is a city"),
                   {{"--figure", "steps"}, {"--mode", "grids"}, {"--stream", "content"}});
  const std::string text = text_of(exported_page(document));
  const auto start = text.find("terms\n", text.find("+ Position\n")) + 6;
  const auto numbers = split(std::string_view(text).substr(start), '\n');
  const auto decimals = [](std::string_view number) {
    return number.size() - std::min(number.find('.'), number.size());
  };
  for (int cell = 0; cell < 25; ++cell) {
    REQUIRE(parse_decimal(replaced(replaced(std::string(numbers[cell]), "−", "-"), "+", "")));
    CHECK(decimals(numbers[cell]) == decimals(numbers[0]));
  }
}
