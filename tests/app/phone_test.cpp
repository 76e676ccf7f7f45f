#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

TEST_CASE("on an upright phone every step of every lesson is large enough, and nothing collides",
          "[sweep]") {
  Driver user(opening_document(bundled()), bundled(), {Point{390, 750} * 2.0F, 2});
  user.app.window().preferences.language = Language::named(GENERATE("en", "zh-CN"));
  user.click("start lesson");
  for (int count = 0; user.has("lesson next") && user.app.course().lesson_index() < 8; ++count) {
    CAPTURE(user.app.course().lesson_index(), user.app.course().slide_index());
    REQUIRE(count < 60);
    const Box page{0, 0, user.app.scene().size.x, user.app.scene().size.y};
    user.move({0, 0});
    CHECK(layout_faults(user.app.scene(), page) == "");
    CHECK(user.box("lesson next").height * user.app.scale() / 2 > 28);
    for (const auto& [id, box] : user.app.controls().boxes) {
      CAPTURE(id);
      CHECK((box.x > -1 && box.right() < page.right() + 1 && box.width > 8));
    }
    user.click("lesson next");
  }
}

TEST_CASE("on an upright phone the large dialogs keep the size of the rest") {
  Driver user(opening_document(bundled()), bundled(), {Point{390, 750} * 2.0F, 2});
  user.app.window().preferences.language = Language::named(GENERATE("en", "zh-CN"));
  user.settle();
  const float usual = user.app.scale();
  user.app.window().popup = GENERATE(Popup::export_figure, Popup::help);
  user.move({0, 0});
  user.settle();
  CHECK(user.app.scale() == usual);
  REQUIRE(user.has("close dialog"));
  for (const auto& [id, box] : user.app.controls().boxes) {
    CAPTURE(id);
    CHECK((box.x > -1 && box.right() < user.app.scene().size.x + 1 && box.width > 8));
  }
}

TEST_CASE("a lesson goes on without a question from what its task asked for") {
  Driver user;
  user.click("tab lessons");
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
  user.click("tab lessons");
  user.click("lesson 4");
  user.click("lesson next");
  const auto chips = [&] { return std::ranges::count(split(user.text(), '\n'), "York"); };
  const auto before = chips();
  user.session().apply(
      edit::mask(CustomMask{mask_from("11000/01000/11111/11011/11001"), {0, 1, 2, 3, 4}}));
  user.settle();
  REQUIRE(user.snapshot().shows_order());
  CHECK(chips() == before);
}

TEST_CASE("a toast stands above the offer of a lesson") {
  Driver user(opening_document(bundled()), bundled(),
              {GENERATE(Point{1280, 720}, Point{390, 750}), 1});
  user.app.window().preferences.has_seen_lessons = false;
  user.move({0, 0});
  user.settle();
  REQUIRE(user.has("start lesson"));
  CHECK(user.app.window().toast_floor < user.app.controls().boxes.at("start lesson").y);
}
