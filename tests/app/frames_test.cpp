#include "core/base/platform.hpp"
#include "tests/support/driver.hpp"

TEST_CASE("grids and predictions follow during a drag, which is one undo step") {
  Driver user;
  user.click("order tools");
  const float before = user.snapshot().trace()->prediction(1)->log_prob;
  const Point target = user.box("chip 1").centre();
  user.press(user.box("chip 2").centre());
  user.app.events.push(event::Move{target});
  user.frame();
  CHECK_FALSE(user.snapshot().masks().sees(Stream::query, 1, 0));  // in the same frame
  user.settle();
  CHECK(user.snapshot().trace()->prediction(1)->log_prob < before);
  CHECK_HAS(user.text(), "p(York | is, a, city)");

  SECTION("released") {
    user.move(user.box("chip 4").centre());
    user.release();
    CHECK(user.order() == "3,2,4,5,1");
    user.click("undo");
  }
  SECTION("cancelled") {
    user.send(Key{GLFW_KEY_ESCAPE});
    user.release();
  }
  CHECK(user.order() == "3,4,5,1,2");
  CHECK_FALSE(user.session().history().can_undo());
}

TEST_CASE("dragging the second of two equal words moves only it") {
  Driver user(document_for("the cat saw the snowboarders 100%s ###", "", {}), {});
  const Point start = user.box("chip 1").centre();
  user.press(user.box("chip 4").centre());
  user.move(start);
  user.release();
  CHECK(user.order().starts_with("4,1,2,3,5"));
}

TEST_CASE("the order changes by button, by key and by typing") {
  Driver user;
  user.send(Key{GLFW_KEY_LEFT, false, true});
  CHECK(user.order() == "3,4,5,2,1");
  user.click("permutation back");
  user.click("reverse");
  CHECK(user.order() == "2,1,5,4,3");
  user.click("targets back");
  CHECK(user.snapshot().masks().targets().size() == 4);
  for (const char* typed : {"5→4→3→2→1", "1,1,2,3,4"}) {
    user.send(Key{GLFW_KEY_T, true});
    user.type(typed);
    user.send(Key{GLFW_KEY_ENTER});
    CHECK(user.order() == "5,4,3,2,1");
  }
  CHECK_HAS(user.message(), "repeats 1");
}

TEST_CASE("Tab reaches the controls") {
  Driver user;
  user.click("order tools");
  for (int count = 0; count < 50 && user.app.controls().focus != "left to right"; ++count)
    user.send(Key{GLFW_KEY_TAB});
  user.send(Key{GLFW_KEY_SPACE});
  CHECK(user.order() == "1,2,3,4,5");
}

TEST_CASE("any script survives pasting and editing") {
  Driver user;
  user.clipboard = "饕餮 𠮷 🦊 שלום مرحبا 👨‍👩‍👧";
  for (const Key key : {Key{GLFW_KEY_L, true}, Key{GLFW_KEY_V, true}, Key{GLFW_KEY_BACKSPACE},
                        Key{GLFW_KEY_HOME}, Key{GLFW_KEY_RIGHT}})
    user.send(key);
  user.type("😀");
  user.send(Key{GLFW_KEY_ENTER});
  CHECK(user.document().sentence->input.text == "饕😀餮 𠮷 🦊 שלום مرحبا ");
  user.click("undo");
  CHECK(user.order() == "3,4,5,1,2");
}

TEST_CASE("empty text, too much text and a broken model leave the window usable") {
  Driver user;
  for (int index = 0; index < 1025; ++index) user.clipboard += "the ";
  user.send(Key{GLFW_KEY_L, true});
  user.send(Key{GLFW_KEY_V, true});
  CHECK_HAS(user.message(), "up to 1024");
  user.send(Key{GLFW_KEY_ENTER});
  user.send(event::Drop{fixture("masks")});
  CHECK_HAS(user.message(), "config.json");
  CHECK(user.document() == opening_document(bundled()));
  user.send(Key{GLFW_KEY_L, true});
  user.send(Key{GLFW_KEY_DELETE});
  CHECK_HAS(user.text(), "Type a sentence above");
}

TEST_CASE("switching model is one undo step") {
  Driver user(document_for("the snowboarders", "reverse"));
  const Document before = user.document();
  user.click("model");
  user.click("use none");
  CHECK(user.order() == "1,2");
  user.click("undo");
  CHECK(user.document() == before);
  CHECK(user.snapshot().trace());
}

TEST_CASE("at any scale the cell under the pointer is the one explained") {
  const float density = GENERATE(1.0F, 1.25F, 2.0F);
  Driver user(opening_document(bundled()), bundled(), {Point{1280, 720} * density, density});
  CHECK(user.app.scale() == density);
  user.move(user.cell("query", 0, 1, 5));
  CHECK_HAS(user.text(), "The query for “New” cannot see “York”");
  user.click("sorted");
  user.click(user.cell("content", 4, 0, 5));
  CHECK(user.document().settings[setting::row] == 1);
  CHECK(user.document().settings[setting::column] == 2);
}

TEST_CASE("zoom keeps the cell under the pointer") {
  Driver user(document_of({Input::Kind::length, "", {}, 200}, {}), {});
  const Point at = user.cell("content", 150, 90, 200);
  user.move(at);
  for (int turn = 0; turn < 2; ++turn) user.send(event::Wheel{{0, 4}});
  user.click(at);
  CHECK(user.document().settings[setting::zoom] > 5);
  CHECK(std::abs(*user.document().settings[setting::row] - 150) <= 1);
  CHECK(std::abs(*user.document().settings[setting::column] - 90) <= 1);
}

TEST_CASE("a published XLNet warns of a short text and offers memory, and another XLNet does not") {
  const TemporaryFolder folder;
  for (const char* name : {"xlnet-base-cased", "mine"})
    copy(assets_folder() / "model", folder.path / name);
  const LanguageModel model = load_language_model(folder / "xlnet-base-cased");
  Driver user(document_for("Bees make <mask>", "", model), model);
  user.click("show attention");
  CHECK_HAS(replaced(user.text(), "\n", " "), "guesses badly");
  user.click("add memory");
  CHECK_FALSE(user.document().sentence->memory.empty());
  CHECK_HAS(user.text(), "\nmem\n");
  CHECK_HAS(cli({"attend", "--model", folder / "xlnet-base-cased"}).err, "--memory");
  CHECK(cli({"attend", "--model", folder / "mine"}).err == "");
}

TEST_CASE("words can be typed over ids") {
  Driver user(document_of({Input::Kind::ids, "", {5, 9}}, bundled()));
  user.send(Key{GLFW_KEY_L, true});
  user.type("New York is");
  user.send(Key{GLFW_KEY_ENTER});
  CHECK(user.document().size() == 3);
  CHECK(user.message() == "");
}

TEST_CASE("a chip that is held still between two places asks for no frame") {
  Driver user;
  const Point grip = user.box("chip 2").centre();
  user.press(grip);
  user.move(grip - Point{40, 0});
  CHECK(user.settle() > 0);
}

TEST_CASE("a key hides the hint until the pointer moves") {
  Driver user;
  const Point cell = user.cell("query", 1, 0, 5);
  user.move(cell);
  CHECK_HAS(user.text(), "The query for “York” sees");
  user.send(Key{GLFW_KEY_F5});
  CHECK(user.app.controls().hint.empty());
  user.move(user.cell("query", 1, 0, 5));
  CHECK_HAS(user.app.controls().hint, "The query for “York” sees");
}

TEST_CASE("no hint covers what a drag has changed, until the pointer moves") {
  Driver user;
  user.drag_chip(2, 1);
  user.wait(1);
  CHECK(user.app.controls().hint.empty());
  user.move(user.app.controls().boxes.at("chip 3").centre());
  CHECK_HAS(user.app.controls().hint, "Drag it");
}

TEST_CASE("an idle window asks for no frame") {
  Driver user;
  user.click("reverse");
  user.move({-9, -9});
  user.wait(1);  // past the automatic save
  CHECK(user.settle() > 3600);
}

TEST_CASE("the export dialog saves, and asks before it replaces") {
  const TemporaryFolder folder;
  write_file(folder / "slide.pdf", "earlier");
  Driver user;
  user.click("export");
  user.click("export path");
  user.send(Key{GLFW_KEY_A, true});
  user.type(folder / "slide.pdf");
  user.click("save figure");
  CHECK(contents(folder / "slide.pdf") == "earlier");
  user.click("save figure");
  CHECK_HAS(run_program({"pdftotext", folder / "slide.pdf", "-"}).out, "Query stream");
}
