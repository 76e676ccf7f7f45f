#include "core/export/page.hpp"
#include "core/native/writers.hpp"
#include "tests/support/figures.hpp"

TEST_CASE("in no figure does text overlap or leave its box, whatever the box") {
  const std::string text =
      GENERATE(as<std::string>{}, "York is a city", repeated("the large American government ", 3),
               repeated("New York is big ", 16), "猫在睡觉吗");
  Document document = edited(document_for(text), edit::pin());
  document.plan.order = Order::random(document.size(), 1);
  const Snapshot passed = run_pass(document);
  TextShaper& shaper = native_graphics().shaper();
  for (const Settings& settings : every_figure()) {
    CAPTURE(document.size(), described(settings));
    const auto result = result_of(passed.with_settings(settings, {}));
    const Scene page = figure_page(*result, shaper, {});
    CHECK(std::ranges::count(text_of(page), '\n') > 20);
    CHECK(layout_faults(page, {0, 0, page.size.x, page.size.y}) == "");
    // The smallest window, a usual one, a 4:3 slide, and a tablet held upright.
    for (const Point size : {Point{992, 290}, Point{1552, 520}, Point{900, 620}, Point{720, 900}}) {
      CAPTURE(size.x, size.y);
      Canvas canvas(shaper, {}, Theme::of(ThemeKind::light), size + 200.0F, 1);
      canvas.has_controls = true;
      const Box box{100, 100, size.x, size.y};
      result->draw(canvas, box);
      CHECK(layout_faults(canvas.scene, box) == "");
    }
  }
}

TEST_CASE("a worksheet's text neither overlaps nor leaves the page") {
  const Document document =
      with_options(document_for(GENERATE("the large American government", "猫在睡觉吗")),
                   {{"--frames", "worksheet"}});
  for (int index = 0; index < 4; ++index) {
    const Scene page = exported_page(document, index);
    CHECK(layout_faults(page, {0, 0, page.size.x, page.size.y}) == "");
  }
}
