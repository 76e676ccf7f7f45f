#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

namespace {

Screen phone_screen(Point size) { return {size * 2.0F, 2}; }

/// The marks of the popup if there is one, and else all.
Scene top_layer(Driver& user) {
  Scene scene = user.app.scene();
  if (user.app.window().popup == Popup::none || user.app.window().popup == Popup::slide)
    return scene;
  const auto card = std::find_if(scene.marks.rbegin(), scene.marks.rend(), [](const Mark& item) {
    const auto* shape = std::get_if<mark::Rectangle>(&item);
    return shape != nullptr && shape->radius == 12 && shape->fill.is_visible();
  });
  scene.marks.erase(scene.marks.begin(), card.base());
  return scene;
}

void check_touch_targets(const Element& element, const Box& screen) {
  const std::array roles{"button", "radio", "switch", "textbox", "tab"};
  if (std::ranges::count(roles, element.role) > 0 && element.id.find('#') == std::string::npos) {
    CAPTURE(element.id, element.box.x, element.box.right());
    CHECK(element.box.height >= 39.9F);
    CHECK((element.box.x >= 0 && element.box.right() <= screen.right()));
  }
  for (const Element& child : element.children) check_touch_targets(child, screen);
}

/// Goes down the whole window by finger, and back.
void check_whole_window(Driver& user) {
  const Box screen{0, 0, user.app.scene().size.x, user.app.scene().size.y};
  check_touch_targets(user.description(), screen);
  std::map<std::string, Box> before;
  for (int swipes = 0;
       std::exchange(before, user.app.controls().boxes) != user.app.controls().boxes; ++swipes) {
    CAPTURE(user.prose());
    REQUIRE(swipes < 20);
    CHECK(layout_faults(top_layer(user), screen) == "");
    user.swipe(0.8F * screen.height);
  }
  // By now everything has come into view.
  for (const auto& [id, box] : before)
    CHECK((box.bottom() <= screen.bottom() || user.app.window().popup != Popup::none ? "" : id) ==
          "");
  user.swipe(-1e4F);
}

}  // namespace

TEST_CASE(
    "on a phone every view can be scrolled through, with room for a finger and for every word",
    "[sweep]") {
  const auto [size, text_size] =
      GENERATE(table<Point, int>({{{390, 844}, 100}, {{844, 390}, 100}, {{360, 740}, 130}}));
  Driver user(edited(document_for("we saw a big red house", "3,4,1,6,5,2"), edit::pin()), bundled(),
              phone_screen(size));
  user.app.window().preferences.text_size = text_size;
  for (int index = 0; const Settings& settings : every_figure()) {
    user.app.window().preferences.shows_order_tools = index % 4 == 0;
    user.app.window().preferences.language = Language::all()[index++ % Language::all().size()];
    CAPTURE(size.x, described(settings), user.app.window().preferences.language.tag());
    user.session().apply(edit::settings(settings));
    user.settle();
    REQUIRE(user.app.scale() == 2 * as_float(text_size) / 100);
    check_whole_window(user);
  }
}

TEST_CASE("so can every step of every lesson", "[sweep]") {
  const auto [size, language] = GENERATE(table<Point, std::string>(
      {{{390, 844}, "en"}, {{844, 390}, "zh-CN"}, {{390, 844}, "zh-TW"}}));
  Driver user(opening_document(bundled()), bundled(), phone_screen(size));
  user.app.window().preferences.language = Language::named(language);
  user.start_lesson(1);
  int count = 0;
  for (; user.has("lesson next"); ++count) {
    CAPTURE(size.x, language, user.app.course().lesson_index(), user.app.course().slide_index());
    REQUIRE(count < 100);
    check_whole_window(user);
    user.tap("lesson next");
  }
  CHECK(count > 40);
}

TEST_CASE("so can every menu and dialog", "[sweep]") {
  const Point size = GENERATE(Point{390, 844}, Point{844, 390}, Point{360, 740});
  Driver user(opening_document(bundled()), bundled(), phone_screen(size));
  user.send(Key{GLFW_KEY_I});
  for (const Language& language : Language::all()) {
    user.app.window().preferences.language = language;
    for (int popup = 1; popup <= static_cast<int>(Popup::help); ++popup) {
      CAPTURE(size.x, language.tag(), popup);
      user.session().toast.words = {};
      user.app.window().popup = static_cast<Popup>(popup);
      user.settle();
      check_whole_window(user);
      CHECK(user.app.window().popup == static_cast<Popup>(popup));
    }
  }
}

TEST_CASE("on a phone one grid has the full width, and the other is a tap away") {
  Driver user(opening_document(bundled()), bundled(), phone_screen({390, 844}));
  CHECK(user.box("query grid").width > 260);
  CHECK(user.box("query grid").bottom() < 844);
  CHECK_FALSE(user.has("content grid"));
  user.tap("turn content");
  CHECK(user.box("content grid").width > 260);

  // A swipe that starts on a button presses nothing.
  const Box button = user.box("turn query");
  user.send(event::Move{button.centre() * 2.0F, true});
  user.send(event::Button{true});
  user.send(event::Move{(button.centre() - Point{0, 100}) * 2.0F, true});
  user.frame();
  user.release();
  CHECK(user.box("turn query").y <= button.y - 100);
  CHECK(user.has("content grid"));

  user.tap("menu");
  user.tap("display");
  for (int step = 0; step < 5; ++step) user.tap("text size next");
  CHECK(user.app.scale() == 3);
}

TEST_CASE("on a phone a lecture can be made, written on and presented", "[sweep]") {
  Driver user(opening_document(bundled()), bundled(),
              phone_screen(GENERATE(Point{390, 844}, Point{844, 390})));
  user.tap("menu");
  user.tap("add slide");
  CHECK(user.app.scale() == 2);
  user.tap("edit slide");
  user.tap("slide title en");
  user.type("Who reads whom");
  user.tap("conceal mask");
  user.tap("present lecture");
  CHECK_HAS(user.text(), "Who reads whom");
  CHECK(user.text().find("sees earlier") == std::string::npos);
  user.tap("presenter next");
  CHECK_HAS(user.text(), "sees earlier");
  user.tap("stop presenting");

  user.tap("learn");
  user.tap("copy lesson 9");
  if (user.session().question) user.tap("answer discard");
  user.tap("present lecture");
  if (user.has("presenter tools")) user.tap("presenter tools");
  for (int count = 0; user.message().find("last slide") == std::string::npos; ++count) {
    CAPTURE(user.app.course().slide_index());
    REQUIRE(count < 60);
    check_whole_window(user);
    user.tap("presenter next");
  }
  CHECK(user.app.course().slide_index() == 9);
}

TEST_CASE("on a sideways phone the order and both grids are in view together") {
  Driver user(opening_document(bundled()), bundled(), phone_screen({844, 390}));
  user.swipe(user.box("chip 1").y - 4);
  CHECK(user.box("chip 1").y > 0);
  for (const char* grid : {"content grid", "query grid"}) CHECK(user.box(grid).bottom() < 390);
}

TEST_CASE(
    "on a phone a question about a pasted mask is in view, wherever the window has scrolled") {
  Driver user(opening_document(bundled()), bundled(), phone_screen({390, 844}));
  user.send(Key{GLFW_KEY_7});
  user.clipboard = "100/010/001";
  user.tap("paste mask");
  CHECK(user.box("sentence").y < 0);
  CHECK((user.box("stand-in").y > 0 && user.box("stand-in").bottom() < 844));
}

TEST_CASE("a toast that runs out does not move the figure under a pressed pointer") {
  Driver user;
  user.session().tell(verbatim("Saved"));
  user.settle();
  const Box grid = user.box("query grid");
  user.press(grid.centre());
  user.wait(10);
  CHECK(user.box("query grid") == grid);
  user.release();
  user.wait(1);
  CHECK(user.box("query grid").height > grid.height);
}

TEST_CASE("a toast covers no figure") {
  Driver user(opening_document(bundled()), bundled(),
              {GENERATE(Point{1366, 768}, Point{1920, 1080})});
  user.session().tell(tr("That was the last slide. Esc leaves."));
  user.settle();
  CHECK(user.box("query grid").bottom() + 30 < user.box("dismiss toast").y);
  CHECK(layout_faults(user.app.scene(), {0, 0, user.app.scene().size.x, user.app.scene().size.y}) ==
        "");
  user.click("dismiss toast");
  CHECK(user.message().empty());
}

TEST_CASE("a lesson goes on without a question from what its task asked for") {
  Driver user;
  user.click("learn");
  user.click("lesson 7");
  user.session().change_input([](Input& input) { input.memory = "he lives in New"; });
  user.click("lesson next");
  CHECK(user.app.course().slide_index() == 1);
  user.session().change_input([](Input& input) { input.memory = "my own words"; });
  user.click("lesson next");
  CHECK_HAS(user.question(), "not saved");
}

TEST_CASE("the right answer to a concealed mask does not show its order") {
  Driver user;
  user.click("learn");
  user.click("copy lesson 4");
  user.click("lesson next");
  const auto chips = [&] { return std::ranges::count(split(user.text(), '\n'), "York"); };
  const auto before = chips();
  user.session().apply(
      edit::mask(CustomMask{mask_from("11000/01000/11111/11011/11001"), {0, 1, 2, 3, 4}}));
  user.settle();
  REQUIRE(user.snapshot().shows_order());
  CHECK(chips() == before);
}
