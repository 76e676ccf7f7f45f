#include "core/base/files.hpp"
#include "core/base/strings.hpp"
#include "core/native/disk.hpp"
#include "tests/support/figures.hpp"
#include "tests/support/support.hpp"

namespace {

Scene query_grid(OptionValues options) {
  options.insert({{"--panels", "query"}, {"--figure", "masks"}});
  return exported_page(with_options(document_for("New York is a city", "3,4,5,1,2"), options));
}

Outcome run_pdflatex(const TemporaryFolder& folder, const std::string& file) {
  return run_program({"pdflatex", "-halt-on-error", "-interaction=nonstopmode", file}, folder.path);
}

}  // namespace

TEST_CASE("a panel alone is cropped, and bare it has no title, note or legend") {
  const Scene whole = query_grid({});
  const Scene bare = query_grid({{"--bare", ""}});
  for (const char* words : {"Query stream", "sees earlier steps", "hidden"}) {
    CHECK_HAS(text_of(whole), words);
    CHECK(text_of(bare).find(words) == std::string::npos);
  }
  CHECK_HAS(text_of(bare), "York");
  const Point margins = bare.size - bounds_of(bare).size();
  CHECK(std::max(margins.x, margins.y) <= 17);
  CHECK_HAS(cli({"export", "--bare", "--page", "16:9", "-o", "unused.pdf"}).err,
            "Leave --bare out");
}

TEST_CASE("the print theme has only greys") {
  for (Settings settings : every_figure()) {
    CAPTURE(described(settings));
    settings.set(setting::theme, ThemeKind::print);
    const Document document = edited(document_for("New York is a city", "3,4,5,1,2"),
                                     edit::in_turn({edit::pin(), edit::settings(settings)}));
    std::set<Color> colors;
    const auto note = [&](const auto& each) {
      if constexpr (requires { each.color; }) colors.insert(each.color);
      if constexpr (requires { each.fill; }) colors.insert({each.fill, each.stroke});
      if constexpr (requires { each.image; })
        colors.insert(each.image->colors.begin(), each.image->colors.end());
    };
    for (const Mark& item : exported_page(document).marks) std::visit(note, item);
    CHECK(std::ranges::all_of(
        colors, [](Color color) { return color.red == color.green && color.red == color.blue; }));
  }
}

TEST_CASE("a grid's TikZ is short, and fits the column of a paper in its font") {
  const TemporaryFolder folder;
  using Words = std::vector<std::string>;
  const auto [options, most_lines] =
      GENERATE(std::pair(Words{"--panels", "query"}, 36),
               std::pair(Words{"--panels", "query", "--bare", "--theme", "print"}, 30),
               std::pair(Words{"--panels", "query", "--figure", "attention", "--predict", "2"}, 37),
               std::pair(Words{"--panels", "content,query"}, 60),
               std::pair(Words{"--panels", "position", "--figure", "steps", "--mode", "grids"}, 40),
               std::pair(Words{"--panels", "query", "--model", "none", "--split", "spaces",
                               "--text", "\\input{x} 50%,a/b ... ^^M~é $&#_"},
                         35));
  Words words{"export", "--order", "3,4,5,1,2", "--width", "8.5cm", "-o", folder / "grid.tex"};
  words.insert(words.end(), options.begin(), options.end());
  CAPTURE(options);
  REQUIRE(cli(words).status == 0);
  const std::string code = contents(folder / "grid.tex");
  CHECK(std::ranges::count(code, '\n') <= most_lines);
  CHECK_HAS(code, "\\foreach");
  CHECK(code.find("\\input") == std::string::npos);
  const Outcome compiled = run_pdflatex(folder, "grid.tex");
  CHECK(compiled.status == 0);

  const auto start = code.find("\\begin{tikzpicture}");
  write_file(
      folder / "paper.tex",
      "\\documentclass[twocolumn]{article}\\usepackage[T1]{fontenc}\\usepackage{tikz}\\begin{"
      "document}\\newsavebox\\grid\\begin{lrbox}\\grid\n" +
          code.substr(start, code.find("\\end{document}") - start) +
          "\\end{lrbox}\\typeout{\\ifdim\\wd\\grid>8.5cm too wide\\else\\ifdim\\wd\\grid<7cm too "
          "narrow\\else it fits\\fi\\fi}\\usebox\\grid\\end{document}\n");
  CHECK_HAS(run_pdflatex(folder, "paper.tex").out, "it fits");
}

TEST_CASE("a grid's TikZ sets every Chinese character, traditional ones too") {
  const TemporaryFolder folder;
  REQUIRE(cli({"export", "--model", "none", "--language", "zh-TW", "--text", "小貓和小猫",
               "--panels", "content", "-o", folder / "grid.tex"})
              .status == 0);
  CHECK_HAS(contents(folder / "grid.tex"), "{貓}");
  require_success({"xelatex", "-interaction=batchmode", "grid.tex"}, folder.path);
  CHECK(contents(folder / "grid.log").find("Missing character") == std::string::npos);
}
