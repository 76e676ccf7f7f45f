#include "core/views/compare/compare.hpp"
#include "core/views/heads/heads.hpp"
#include "core/views/steps/steps.hpp"
#include "tests/support/driver.hpp"

TEST_CASE("a clicked cell is the row that Steps follows, by key, scrubber and play") {
  Driver user;
  user.click(user.cell("content", 3, 2, 5));
  user.click("tab steps");
  const RowSteps steps = *user.data<StepsData>().row;
  CHECK(steps.row == 3);
  CHECK(steps.stream == Stream::content);
  user.click("all_stages");
  for (int stage = 0; stage < 4; ++stage) user.send(Key{GLFW_KEY_PAGE_DOWN});
  CHECK_HAS(user.text(), "Weights mix the values");
  user.click(user.box("timeline").column(0, stage_count).centre());
  CHECK(user.document().settings[setting::stage] == Stage::inputs);
  user.click("play");
  for (int frame = 0; frame < 400; ++frame) user.frame();
  CHECK(user.document().settings[setting::stage] == Stage::prediction);
  CHECK_FALSE(user.app.window().is_playing);
}

TEST_CASE("whole grids start at the first stage that has them") {
  Document document = opening_document(bundled());
  document = with_options(document, {{"--figure", "steps"}, {"--stage", "inputs"}});
  Driver user(document);
  user.click("steps_mode grids");
  CHECK(user.document().settings[setting::stage] == Stage::terms);
}

TEST_CASE("every token of a ten-word sentence can be made a compared target") {
  Document document = document_for("the cat sat on the mat in the old house");
  document = with_options(document, {{"--figure", "compare"}, {"--row", "5"}});
  Driver user(document, bundled(), {{1280, 720}});
  user.click("target 10");
  user.click("target 1");
  CHECK(user.data<CompareData>().targets == std::vector{0, 8});
}

TEST_CASE("Steps and the comparison with A stay live during a drag") {
  Driver user;
  user.send(Key{GLFW_KEY_A, false, true});
  const Point target = user.box("chip 1").centre();
  user.press(user.box("chip 2").centre());
  user.move(target);
  CHECK(user.data<HeadsData>().pinned->masks().order() == order_from("3,4,5,1,2"));
  CHECK_HAS(user.text(), "B: 3 → 4 → 5 → 2 → 1");
  user.release();
  user.click("tab steps");
  for (int stage = 0; stage < 3; ++stage) user.click("timeline next");
  const Point start = user.box("chip 3").centre();
  user.press(user.box("chip 2").centre());
  user.move(start);
  CHECK_HAS(user.text(), "Nothing is visible");
}

TEST_CASE("a presenter has no controls, and a clicker steps through the factorization") {
  Driver user;
  user.send(Key{GLFW_KEY_F5});
  CHECK_FALSE(user.has("shuffle"));
  CHECK(user.app.scale() > 1.4F);
  user.send(Key{GLFW_KEY_PAGE_UP});
  CHECK(user.document().settings[setting::row] == 0);
  user.send(Key{GLFW_KEY_ESCAPE});
  CHECK_FALSE(user.app.course().is_presenting());
}

TEST_CASE("the strip and XLNet's card in Compare agree, or the card says that they do not") {
  const Document start = with_options(opening_document(bundled()), {{"--figure", "compare"}});
  const auto agree = [](Driver& user) {
    const std::string text = user.text();
    return text.find("p(is | city, New, York)") != text.rfind("p(is | city, New, York)") &&
           text.find("p(is)") == std::string::npos &&
           user.snapshot().masks() == user.data<CompareData>().scheme(Scheme::Kind::xlnet).masks;
  };
  SECTION("clicked") {
    Driver user(start);
    for (const char* id : {"target 3", "target 4", "target 1", "target 2"}) user.click(id);
    CHECK(user.data<CompareData>().targets == std::vector{3, 2});  // each joins at its own step
    CHECK(user.snapshot().masks() == user.data<CompareData>().scheme(Scheme::Kind::xlnet).masks);
  }
  SECTION("from a file") {
    Driver user(with_options(start, {{"--figure", "compare"}, {"--targets", "3,4"}}));
    CHECK_HAS(user.text(), "Not the chosen order");
    user.click("targets last");
    user.click("order tools");
    CHECK(agree(user));
  }
}

TEST_CASE("a typed separator brings a hint with a button") {
  Driver user;
  user.type_sentence("he bought a car <sep> it was red");
  CHECK(user.document().sentence->segments.empty());
  user.click("add special tokens");
  CHECK(user.document().sentence->segments == std::vector{0, 0, 0, 0, 0, 1, 1, 1, 1, 2});
  CHECK_FALSE(user.has("add special tokens"));
}

TEST_CASE("a long pass shows its progress, and can be stopped and run again") {
  Driver user;
  user.holds_jobs = true;
  user.click("reverse");
  user.wait(1);
  CHECK_HAS(user.text(), "Running the model: 0%");
  user.click("cancel pass");
  user.holds_jobs = false;
  user.settle();
  CHECK_FALSE(user.snapshot().trace());
  user.click("run again");
  CHECK(user.snapshot().trace());
}

TEST_CASE("every broken lesson is named, and the others can be taken") {
  const auto computer = std::make_shared<TestPlatform>();
  const Path folder = computer->data_folder() / "lessons";
  create_directories(folder);
  write_file(folder / "first.json", "{");
  write_file(folder / "second.json", R"({"steps": [{"setup": {"order": "1,1"}}]})");
  write_file(folder / "third.JSON",
             R"({"steps": [{"text": "Nothing yet", "setup": {"text": ""}}]})");
  Driver user(computer);
  user.click("learn");
  CHECK_HAS(user.message(), "first.json");
  CHECK_HAS(user.message(), "second.json");
  user.click("lesson 11");
  CHECK_HAS(user.text(), "Nothing yet");
}
