#include "core/native/writers.hpp"
#include "core/views/figure_page.hpp"
#include "tests/support/figures.hpp"

namespace {

/// Phones upright, with larger text and sideways; tablets; laptops; and a monitor that is very
/// wide.
constexpr std::array<Point, 10> window_sizes{{{360, 740},
                                              {390, 844},
                                              {300, 650},
                                              {844, 390},
                                              {768, 1024},
                                              {1024, 768},
                                              {1366, 768},
                                              {1600, 900},
                                              {1920, 1080},
                                              {2560, 1080}}};

void check_every_figure(Document document, const LanguageModel& model,
                        const std::vector<Language>& languages) {
  document = edited(document, edit::pin());
  document.plan.order = Order::random(document.size(), 1);
  const Snapshot passed = run_pass(document, model);
  for (const Settings& settings : every_figure()) {
    const auto result = result_of(passed.with_settings(settings, {}));
    for (const Language& language : languages) {
      CAPTURE(document.size(), described(settings), language.tag(), language.second());
      TextShaper& shaper = native_graphics().shaper(language);
      const Scene page = figure_page(*result, shaper, language);
      CHECK(std::ranges::count(text_of(page), '\n') > 20);
      CHECK(layout_faults(page, {0, 0, page.size.x, page.size.y}) == "");
      if (language.second() != nullptr) continue;
      for (const Point window : window_sizes) {
        for (int turn = 0, turns = 1; turn < turns; ++turn) {
          CAPTURE(window.x, window.y, turn);
          const ArrangedFigure figure(*result, window, language, ThemeKind::light, turn);
          turns = figure.turns;
          CHECK(figure.faults() == "");
        }
      }
    }
  }
}

}  // namespace

TEST_CASE(
    "no figure has text that is cut or collides, or a picture lost in its card, in any window or "
    "language",
    "[sweep]") {
  const std::string text =
      GENERATE(as<std::string>{}, "York is a city", "we saw a big red house",
               "The extraordinarily patient librarian recommended three unforgettable novels",
               repeated("the large American government ", 3), repeated("New York is big ", 16),
               "猫在睡觉吗");
  check_every_figure(document_for(text), bundled(), every_export_language());
}

TEST_CASE("nor does it with the Chinese model", "[sweep]") {
  const std::string text = GENERATE("纽约是城市", "她喝了一杯熱茶，坐在火爐旁看書。");
  check_every_figure(document_for(text, "", bundled_chinese()), bundled_chinese(),
                     every_export_language());
}

TEST_CASE("a worksheet's text neither overlaps nor leaves the page, nor is it cut short",
          "[sweep]") {
  const Document document =
      with_options(document_for(GENERATE("the large American government", "猫在睡觉吗呢")),
                   {{"--frames", "worksheet"}, {"--seed", GENERATE("0", "1", "2", "3")}});
  for (const Language& language : every_export_language()) {
    for (int index = 0; index < 4; ++index) {
      CAPTURE(language.tag(), language.second(), index);
      const Scene page = exported_page(document, index, language);
      CHECK(layout_faults(page, {0, 0, page.size.x, page.size.y}) == "");
      for (const std::string text = text_of(page); const auto line : split(text, '\n'))
        CHECK((line.size() < 24 || !line.ends_with("…") ? "" : line) == "");
    }
  }
}
