#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/native/writers.hpp"
#include "tests/support/support.hpp"

TEST_CASE("the last cells of a large grid are right") {
  const int size = GENERATE(1, 127, 128, 129, 512);
  const Document document = document_of({Input::Kind::length, "", {}, size}, {});
  const Snapshot snapshot(document, {});
  for (const Stream stream : both_streams) {
    Canvas canvas(native_graphics().shaper({}), {}, Theme::of(ThemeKind::light), medium::page,
                  {1300, 1300});
    Box room{0, 0, 1300, 1300};
    stream_grid_card(canvas, snapshot, stream, CellValues::mask, {}).draw(canvas, room);
    const auto pixels = native_graphics().rasterize(canvas.scene, 2).colors;
    const auto is_coloured = [&](int row, int column) {
      const Point at = canvas.regions.at(0).cell(row, column).centre() * 2.0F;
      const Color color = pixels[static_cast<int>(at.y) * 2600 + static_cast<int>(at.x)];
      return std::abs(color.red - color.blue) > 50;
    };
    CHECK(is_coloured(size - 1, size - 1) == (stream == Stream::content));
    if (size > 1) {
      CHECK(is_coloured(size - 1, size - 2));
      CHECK_FALSE(is_coloured(size - 2, size - 1));
    }
  }
}

TEST_CASE("a figure writes out the factorization, the model's numbers and the pinned cell") {
  Document document = document_for("New York is a city", "3,4,5,1,2");
  document = with_options(document, {{"--figure", "attention"}, {"--row", "2"}, {"--column", "1"}});
  const Snapshot snapshot = run_pass(document);
  const std::string text = text_of(exported_page(document));
  CHECK_HAS(text, "p(is)\n · \np(a | is)");
  CHECK_HAS(text, "p(York | is, a, city, New)");
  CHECK_HAS(text, "The query for “York” sees “New”");
  CHECK_HAS(text,
            fmt::format("{:.1f}%", 100 * std::exp(snapshot.trace()->prediction(1)->log_prob)));
}

TEST_CASE("a repeated word is named with its position") {
  const Document document = document_for("the cat saw the dog");
  const Snapshot snapshot(document, {});
  CHECK_HAS(in_english(explain_prediction(snapshot, 3)), "cannot see “the” (4)");
}

TEST_CASE("a row that turns uniform is not also said to be blind to its answer") {
  const Snapshot snapshot(
      with_options(document_for("New York is a city", "3,4,5,1,2"), {{"--empty-row", "uniform"}}),
      bundled());
  const std::string text = in_english(explain_prediction(snapshot, 2));
  CHECK_HAS(text, "the answer “is” included");
  CHECK(text.find("cannot see") == std::string::npos);
  CHECK_FALSE(snapshot.gives_probability());
}

TEST_CASE("the values stage shows each value times its weight") {
  Document document = document_for("New York is a city", "3,4,5,1,2");
  document = with_options(document, {{"--figure", "steps"}, {"--row", "2"}, {"--stage", "values"}});
  const Snapshot snapshot = run_pass(document);
  const float value = snapshot.trace()->column(0)->vector(0, RowRecord::Part::value)[0];
  const float weight = snapshot.trace()->attention(Stream::query, 0, 0, 1)[0];
  REQUIRE(signed_decimal(weight * value) != signed_decimal(value));
  CHECK_HAS(text_of(exported_page(document)), signed_decimal(weight * value));
}

TEST_CASE("awkward text survives export under a German locale") {
  need_program("/usr/sbin/locale-gen");  // It comes with the data that localedef reads.
  const TemporaryFolder folder;
  require_success({"localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"});
  const std::string awkward = "R&D (猫) \\ <sep> 50% $x_1$ {a}";
  for (const char* name : {"figure.svg", "figure.pdf"}) {
    const Outcome outcome =
        run_program({"env", "-u", "DISPLAY", "LOCPATH=" + folder.path.string(),
                     "LC_ALL=de_DE.UTF-8", own_program(), "export", "--figure", "attention",
                     "--text", awkward, "--title", awkward, "-o", folder / name});
    CHECK(outcome.status == 0);
  }
  require_success({"xmllint", "--noout", folder / "figure.svg"});
  CHECK(contents(folder / "figure.svg").find("<image") == std::string::npos);
  const std::string text = run_program({"pdftotext", folder / "figure.pdf", "-"}).out;
  CHECK_HAS(text, awkward);
  CHECK(text.find("0,0") == std::string::npos);
}

TEST_CASE("a Chinese character in a PDF has ink, and is still text") {
  const TemporaryFolder folder;
  const auto picture = [&](const char* caption) {
    REQUIRE(cli({"export", "--length", "2", "--caption", caption, "-o", folder / "a.pdf"}).status ==
            0);
    require_success({"pdftoppm", "-r", "40", "-singlefile", folder / "a.pdf", folder / "a"});
    return contents(folder / "a.ppm");
  };
  const std::string without = picture("下\u3000");
  const bool has_ink = picture("下如") != without;
  CHECK(has_ink);
  CHECK_HAS(run_program({"pdftotext", folder / "a.pdf", "-"}).out, "下如");
}

TEST_CASE("text on every shade of a cell is readable") {
  for (const ThemeKind kind : {ThemeKind::light, ThemeKind::dark, ThemeKind::paper}) {
    const Theme& theme = Theme::of(kind);
    float worst = contrast(theme.muted, theme.well);
    for (const Color hue : {theme.content, theme.query}) {
      for (const Color shade : ColorScale::for_attention(theme, hue, 5).colors)
        worst = std::min(worst, contrast(theme.ink_on(shade), shade));
    }
    CHECK(worst > 3.5);
  }
}
