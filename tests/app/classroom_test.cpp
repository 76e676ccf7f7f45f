#include <GLFW/glfw3.h>

#include "core/analysis/details.hpp"
#include "core/document/saved.hpp"
#include "tests/support/driver.hpp"

TEST_CASE("a clicked cell is the row that Steps follows, by key, scrubber and play") {
  Driver user;
  user.click(user.cell("content", 3, 2, 5));
  user.click("tab Steps");
  const RowSteps steps = *user.snapshot().details->row_steps;
  CHECK(steps.row == 3);
  CHECK(steps.stream == Stream::content);
  user.send(Key{GLFW_KEY_PAGE_DOWN});
  CHECK_HAS(user.text(), "Weights mix the values");
  user.click(user.box("timeline").column(0, stage_count).centre());
  CHECK(user.document().view.stage == Stage::inputs);
  user.click("Play");
  for (int frame = 0; frame < 400; ++frame) user.frame();
  CHECK(user.document().view.stage == Stage::prediction);
  CHECK_FALSE(user.app.shell().is_playing);
}

TEST_CASE("whole grids start at the first stage that has them") {
  Document document = opening_document(bundled());
  document.view = {.figure = FigureKind::steps, .stage = Stage::inputs};
  Driver user(document);
  user.click("mode Whole grids");
  CHECK(user.document().view.stage == Stage::terms);
}

TEST_CASE("every token of a ten-word sentence can be made a compared target") {
  Document document = document_for("the cat sat on the mat in the old house");
  document.view = {.figure = FigureKind::compare, .row = 4};
  Driver user(document, bundled(), {{1280, 720}});
  user.click("target 10");
  user.click("target 1");
  CHECK(user.document().view.compared_targets == std::vector{8, 0});
}

TEST_CASE("Steps and the comparison with A stay live during a drag") {
  Driver user;
  user.send(Key{GLFW_KEY_A, false, true});
  const Point target = user.box("chip 1").centre();
  user.press(user.box("chip 2").centre());
  user.move(target);
  CHECK(user.snapshot().details->pinned->masks().order() == order_from("3,4,5,1,2"));
  CHECK_HAS(user.text(), "B: 3 → 4 → 5 → 2 → 1");
  user.release();
  user.click("tab Steps");
  const Point start = user.box("chip 3").centre();
  user.press(user.box("chip 2").centre());
  user.move(start);
  CHECK_HAS(user.text(), "Nothing is visible");
}

TEST_CASE("a presenter has no controls, and a clicker steps through the factorization") {
  Driver user;
  user.send(Key{GLFW_KEY_F5});
  CHECK(user.app.controls().tab_order.empty());
  CHECK(user.app.scale() > 1.4F);
  user.send(Key{GLFW_KEY_PAGE_UP});
  CHECK(user.document().view.row == 0);
  user.send(Key{GLFW_KEY_ESCAPE});
  CHECK_FALSE(user.app.shell().is_presenting);
}

TEST_CASE("a document is saved by path, and opens by drop and from the recent files") {
  const TemporaryFolder folder;
  Driver user;
  for (const char* id : {"Reverse", "File", "document path"}) user.click(id);
  user.type(folder / "讲义");
  user.click("save typed");
  const Document saved = user.document();
  CHECK(open_document(folder / "讲义.permlens") == saved);
  user.click("Left to right");
  user.send(event::Drop{folder / "讲义.permlens"});
  CHECK(user.document() == saved);
  for (const char* id : {"Left to right", "File", "recent 1"}) user.click(id);
  CHECK(user.document() == saved);
}

TEST_CASE("an open window's recovery file is left alone") {
  Driver user;
  user.click("Reverse");
  for (int frame = 0; frame < 20; ++frame) user.frame();
  CHECK_FALSE(Recovery::take_abandoned());
}
