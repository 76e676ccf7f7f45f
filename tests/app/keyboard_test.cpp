#include <GLFW/glfw3.h>

#include <set>

#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

namespace {

void tab_to(Driver& user, const std::string& id) {
  for (int count = 0; user.app.controls().focus != id; ++count) {
    REQUIRE(count < 80);
    user.send(Key{GLFW_KEY_TAB});
  }
}

void flatten(const Element& element, std::vector<Element>& all) {
  all.push_back(element);
  for (const Element& child : element.children) flatten(child, all);
}

std::vector<Element> elements_of(Driver& user) {
  std::vector<Element> all;
  flatten(user.description(), all);
  return all;
}

}  // namespace

TEST_CASE("a mask is edited by keyboard alone") {
  Driver user;
  user.send(Key{GLFW_KEY_7});
  tab_to(user, "mask panel");
  for (const int key : {GLFW_KEY_DOWN, GLFW_KEY_RIGHT}) user.send(Key{key});
  CHECK_HAS(user.prose(), "Row 2, column 2");
  user.send(Key{GLFW_KEY_ENTER});
  // The order 3,4,5,1,2 hides only York from York, and now that is open too.
  CHECK(perm_mask_text(user.snapshot().masks().visibility()) == "11000/00000/11111/11011/11001");
  CHECK_HAS(user.text(), "This mask leaks");
}

TEST_CASE("the arrows reach every spot that the pointer can click", "[sweep]") {
  const Snapshot passed =
      run_pass(edited(document_for("New York is a city", "3,4,5,1,2"), edit::pin()));
  for (const Settings& settings : every_figure()) {
    const auto result = result_of(passed.with_settings(settings, {}));
    const ArrangedFigure figure(*result, {1600, 900});
    for (const Area& area : figure.canvas.areas) {
      CAPTURE(described(settings), area.id);
      const auto regions = regions_of(figure.canvas, area);
      std::set<std::string> reached;
      std::vector<Spot> open;
      if (const auto first = Spot().within(regions)) open.push_back(*first);
      while (!open.empty()) {
        const Spot spot = open.back();
        open.pop_back();
        if (!reached.insert(spot.id_in("")).second) continue;
        for (const Point direction : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
          open.push_back(spot.moved(regions, direction));
      }
      int spots = 0;
      for (const Region& region : regions) spots += region.rows * region.columns;
      CHECK(count_of(reached) == spots);
    }
  }
}

TEST_CASE("the keyboard pans a zoomed grid, and scrolls a small window, to where it is") {
  Driver user(document_for(repeated("New York is big ", 5)), bundled(), {{800, 500}});
  for (int zoom = 0; zoom < 3; ++zoom) user.send(Key{GLFW_KEY_EQUAL});
  tab_to(user, "query panel");
  for (int step = 0; step < 19; ++step) user.send(Key{GLFW_KEY_DOWN});
  CHECK(user.snapshot()[setting::pan_y] > 13);
  CHECK(user.box("query grid").bottom() <= 500);
  user.send(Key{GLFW_KEY_ENTER});
  CHECK(user.snapshot().row() == 19);
}

TEST_CASE("every control has a role and a name for a screen reader, and a grid is a table") {
  Driver user(edited(opening_document(bundled()), edit::pin()));
  for (const Settings& settings : every_figure()) {
    CAPTURE(described(settings));
    user.session().apply(edit::settings(settings));
    user.settle();
    std::set<std::string> ids;
    for (const Element& element : elements_of(user)) {
      CAPTURE(element.id, element.role);
      CHECK((element.id.empty() || ids.insert(element.id).second));
      CHECK((element.id.empty() || !element.name.empty() || !element.text.empty()));
    }
    for (const std::string& id : user.app.controls().tab_order) CHECK(ids.contains(id));
  }

  user.session().apply(edit::settings({}));
  user.settle();
  const std::vector<Element> all = elements_of(user);
  const auto with_id = [&](const std::string& id) {
    return *std::ranges::find(all, id, &Element::id);
  };
  CHECK(with_id("show masks").role == "radio");
  CHECK(with_id("show masks").states.at("checked") == "true");
  CHECK(with_id("sorted").states.at("pressed") == "false");
  CHECK(with_id("sentence").text == "New York is a city");
  const Element table = with_id("query panel").children.back();
  REQUIRE(table.children.size() == 6);
  CHECK(table.children[2].children[0].text == "York");
  CHECK(table.children[0].children[1].text == "New");
  CHECK_HAS(table.children[2].children[1].text, "The query for “York” sees “New”");
  user.send(event::Focus{table.children[2].children[1].id});
  user.send(Key{GLFW_KEY_ENTER});
  CHECK((user.snapshot().row() == 1 && user.snapshot().column() == 0));
}

TEST_CASE("in every theme, all text of the window has the contrast that WCAG asks", "[sweep]") {
  Driver user(edited(opening_document(bundled()), edit::pin()));
  const ThemeKind theme = user.app.window().preferences.theme =
      GENERATE(ThemeKind::light, ThemeKind::dark, ThemeKind::paper);
  for (const Settings& settings : every_figure()) {
    CAPTURE(name_of(theme), described(settings));
    user.session().apply(edit::settings(settings));
    user.settle();
    CHECK(contrast_faults(user.app.scene(), Theme::of(theme)) == "");
  }
  user.send(Key{GLFW_KEY_7});
  user.click("diagonal only");
  user.start_lesson(1);
  CHECK(contrast_faults(user.app.scene(), Theme::of(theme)) == "");
}

TEST_CASE("F2 reaches the order's field where it is folded away") {
  Driver user(opening_document(bundled()), bundled(), {{800, 600}});
  user.send(Key{GLFW_KEY_F2});
  user.type("2,1,3,4,5");
  user.send(Key{GLFW_KEY_ENTER});
  CHECK(user.order() == "2,1,3,4,5");
}

TEST_CASE("a screen reader is told nothing of a mask that the class is asked for") {
  const std::string figure = GENERATE("grids", "row", "factorization");
  Driver user(
      with_options(opening_document(bundled()), {{"--figure", "steps"}, {"--mode", figure}}));
  for (const int key : {GLFW_KEY_I, GLFW_KEY_E}) user.send(Key{key});
  user.app.lecture().change(
      [](Lecture& lecture, int) { lecture.slides[0].conceal = Concealed::mask; });
  user.click("close dialog");
  user.click("slide 1");
  for (const Element& element : elements_of(user))
    CHECK((element.text.find(" see") == std::string::npos ? "" : element.text) == "");
}

TEST_CASE("the focus comes back from a menu to its button") {
  Driver user;
  user.send(Key{GLFW_KEY_7});
  for (const char* id : {"family", "family parseq"}) {
    tab_to(user, id);
    user.send(Key{GLFW_KEY_ENTER});
  }
  CHECK(user.app.controls().focus == "family");
}
