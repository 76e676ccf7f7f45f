#include "tests/support/driver.hpp"

namespace {

Path file_with(const TemporaryFolder& folder, const std::string& name, const std::string& text) {
  write_file(folder / name, document_text(document_for(text)));
  return folder / name;
}

std::string text_in(const Path& file) { return read_document(file).document.sentence->input.text; }
std::string order_in(const Path& file) {
  return joined_from_one(read_document(file).document.plan.order.positions());
}

const Key save_key{GLFW_KEY_S, true};

void start_long_export(Driver& user, const std::string& file) {
  for (const char* id : {"export", "frames stages", "export path"}) user.click(id);
  user.send(Key{GLFW_KEY_A, true});
  user.type(file);
  user.holds_jobs = true;
  user.click("save figure");
  for (int slice = 0; slice < 3; ++slice) user.session().jobs.run_slice("export", {});
  user.wait(1);
}

}  // namespace

TEST_CASE("a lesson never writes to the user's file, and leaving it brings the document back") {
  const TemporaryFolder folder;
  const Path file = file_with(folder, "mine.permlens", "a small town");
  const std::string before = contents(file);
  Driver user;
  user.send(event::Drop{file});
  for (const char* id : {"reverse", "learn", "lesson 1"}) user.click(id);
  user.send(save_key);
  CHECK(user.platform->dialogs_opened == 1);
  user.platform->dialog_answer = file;
  user.send(save_key);
  CHECK_HAS(user.message(), "your own document");
  CHECK(contents(file) == before);

  // Nor does one step write to the file in which another was saved.
  user.platform->dialog_answer = folder / "step.permlens";
  user.send(save_key);
  user.click("lesson next");
  CHECK_FALSE(user.session().open()->file());

  user.click("lesson close");
  CHECK(user.order() == "3,2,1");
  CHECK_HAS(user.app.title(), "mine.permlens (edited)");
  user.click("undo");
  CHECK(user.order() == "1,2,3");
}

TEST_CASE("a file only receives its own document") {
  const TemporaryFolder folder;
  const Path first = file_with(folder, "a.permlens", "a small town"),
             second = file_with(folder, "b.permlens", "the sea");
  Driver user;
  user.send(event::Drop{first});
  user.send(event::Drop{second});
  user.send(Key{GLFW_KEY_Z, true});
  user.send(save_key);
  CHECK(text_in(second) == "the sea");
  CHECK(text_in(first) == "a small town");
}

TEST_CASE("closing or opening asks about unsaved changes") {
  const TemporaryFolder folder;
  const Path file = file_with(folder, "a.permlens", "a small town"),
             other = file_with(folder, "b.permlens", "the sea");
  const bool closes = GENERATE(true, false);
  const std::string answer = GENERATE("save", "discard", "cancel");
  Driver user;
  user.send(event::Drop{file});
  user.click("reverse");
  user.click("tab steps");
  user.send(closes ? Event(event::Close{}) : Event(event::Drop{other}));
  CHECK_HAS(user.question(), "a.permlens has changes");
  CHECK_FALSE(user.app.has_closed());
  user.click("answer " + answer);
  CHECK(order_in(file) == (answer == "save" ? "3,2,1" : "1,2,3"));
  CHECK((closes ? user.app.has_closed() : user.document().size() == 2) == (answer != "cancel"));
}

TEST_CASE("typed words are asked about, and an order that was only tried out is not") {
  Driver user;
  user.click("reverse");
  SECTION("tried out") {
    user.send(event::Close{});
    CHECK(user.app.has_closed());
    CHECK(order_in(kept_work(*user.platform).at(0).file) == "2,1,5,4,3");
    CHECK(abandoned_copies(*user.platform).empty());
  }
  SECTION("typed, and still in the field") {
    user.send(Key{GLFW_KEY_L, true});
    user.type("my own words");
    user.send(event::Close{});
    user.send(Key{GLFW_KEY_ENTER});  // "Save…", whose dialog is then cancelled
    CHECK(user.platform->dialogs_opened == 1);
    CHECK_FALSE(user.app.has_closed());
    user.platform->dialog_answer = user.platform->home / "words";
    user.send(event::Close{});
    user.click("answer save");
    CHECK(user.app.has_closed());
    CHECK(text_in(user.platform->home / "words.permlens") == "my own words");
  }
}

TEST_CASE("a save that fails does not let the window close") {
  const TemporaryFolder folder;
  const Path file = file_with(folder, "a.permlens", "a small town");
  Driver user;
  user.send(event::Drop{file});
  user.click("reverse");
  permissions(file, std::filesystem::perms::owner_read);
  user.send(event::Close{});
  user.click("answer save");
  CHECK_HAS(user.message(), "read-only");
  CHECK_FALSE(user.app.has_closed());
}

TEST_CASE("after a kill, unsaved changes are offered with their file's name") {
  const auto computer = std::make_shared<TestPlatform>();
  const Path file = file_with(computer->home, "lecture.permlens", "a small town");
  {
    Driver killed(computer);
    killed.send(event::Drop{file});
    killed.click("reverse");
    if (GENERATE(false, true)) killed.start_lesson(1);
    killed.wait(1);
    CHECK(abandoned_copies(*computer).empty());  // its window is still open
  }
  Driver user(computer);
  SECTION("on opening the file") {
    user.send(event::Drop{file});
    CHECK_HAS(user.question(), "lecture.permlens");
    user.send(Key{GLFW_KEY_ESCAPE});
    user.send(event::Drop{file});
    user.click("answer recover");
  }
  SECTION("at a plain start") {
    user.app.files().restore_abandoned();
    CHECK_HAS(user.message(), "lecture.permlens");
  }
  CHECK(user.order() == "3,2,1");
  CHECK(user.session().open()->has_unsaved_work());
  user.send(save_key);
  CHECK(order_in(file) == "3,2,1");
  CHECK(abandoned_copies(*computer).empty());
}

TEST_CASE("the settings and the recovery copy of 0.1.0 are taken up") {
  const auto computer = std::make_shared<TestPlatform>();
  const Path recovery = computer->state_folder() / "recovery";
  create_directories(recovery);
  copy(fixture("version-1.permlens"), recovery / "1790000000000000-0a1b2c3d.permlens");
  write_file(recovery / "1790000000000000-0a1b2c3d.lock", "");
  write_file(computer->state_folder() / "settings.json",
             R"({"has_seen_lessons": true, "language": "zh", "text_size": 120, "theme": "dark"})");
  Driver user(computer);
  CHECK(user.app.window().preferences ==
        Preferences{ThemeKind::dark, 120, Language::nearest("zh-CN")});
  user.app.files().restore_abandoned();
  user.settle();
  CHECK(user.document() == read_document(fixture("version-1.permlens")).document);
}

TEST_CASE("an autosave that cannot write says so") {
  const auto computer = std::make_shared<TestPlatform>();
  write_file(computer->state_folder(), "a file in the folder's place");
  Driver user(computer);
  user.click("reverse");
  user.wait(1);
  CHECK_HAS(user.message(), "cannot keep a recovery copy");
}

TEST_CASE("a file that changed elsewhere is not replaced without a question") {
  const TemporaryFolder folder;
  const Path file = file_with(folder, "a.permlens", "a small town");
  Driver user;
  user.send(event::Drop{file});
  user.click("reverse");
  user.holds_jobs = true;  // two saves in a row are no conflict
  user.send(save_key);
  user.send(save_key);
  user.holds_jobs = false;
  user.settle();
  CHECK(user.question() == "");

  file_with(folder, "a.permlens", "from another window");
  user.send(save_key);
  CHECK_HAS(user.question(), "changed by another window");
  CHECK(text_in(file) == "from another window");
  user.click("answer replace");
  CHECK(text_in(file) == "a small town");
}

TEST_CASE("preferences are merged, and a bad value costs only itself") {
  const auto computer = std::make_shared<TestPlatform>();
  Driver user(computer);
  create_directories(computer->state_folder());
  write_file(computer->state_folder() / "settings.json",
             R"({"text_size": 130, "theme": 7, "language": "zh", "has_seen_lessons": "?"})");
  CHECK(load_preferences(*computer) ==
        Preferences{ThemeKind::light, 130, Language::nearest("zh-CN"), false});
  user.send(Key{GLFW_KEY_D});
  CHECK(load_preferences(*computer) ==
        Preferences{ThemeKind::dark, 130, Language::nearest("zh-CN"), false});
}

TEST_CASE("an export shows its progress, can be cancelled, and is asked about on closing") {
  const TemporaryFolder folder;
  Driver user;
  start_long_export(user, folder / "a.pdf");
  CHECK_HAS(user.text(), "Exporting a.pdf: ");
  user.send(Key{GLFW_KEY_O, true});
  user.session().jobs.run_slice("dialog", {});
  CHECK(user.platform->dialogs_opened == 1);

  const std::string choice = GENERATE("cancel export", "answer stop export", "answer cancel");
  if (choice != "cancel export") {
    user.send(event::Close{});
    CHECK_HAS(user.question(), "export is still running");
  }
  user.click(choice);
  user.holds_jobs = false;
  user.settle();
  CHECK(exists(Path(folder / "a.pdf")) == (choice == "answer cancel"));
  CHECK(user.app.has_closed() == (choice == "answer stop export"));
}

TEST_CASE("a document is saved by path, and opens by drop and from the recent files") {
  const TemporaryFolder folder;
  Driver user;
  for (const char* id : {"reverse", "file", "document path"}) user.click(id);
  user.type(folder / "讲义");
  user.click("save typed");
  const Document saved = user.document();
  CHECK(read_document(folder / "讲义.permlens").document == saved);
  user.send(event::Drop{fixture("version-1.permlens")});
  for (const char* id : {"file", "recent 2"}) user.click(id);
  CHECK(user.document() == saved);
}

TEST_CASE("the window reads an edited text again, and keeps the cause of a bad id in view") {
  const TemporaryFolder folder;
  const std::string text = document_text(opening_document(bundled()));
  Driver user;
  write_file(folder / "a.permlens", replaced(text, "New York is a city", "The dog is a pet"));
  user.send(event::Drop{folder / "a.permlens"});
  CHECK(user.snapshot().tokens()[1].label == "dog");
  CHECK_FALSE(user.session().open()->has_unsaved_work());
  write_file(
      folder / "a.permlens",
      replaced(text, fmt::format("\"id\":{}", user.snapshot().tokens()[2].id), "\"id\":999999"));
  user.send(event::Drop{folder / "a.permlens"});
  user.wait(60);
  CHECK_HAS(user.text(), "999999");
}

TEST_CASE("a field that is being edited does not carry its text into another document") {
  const TemporaryFolder folder;
  Driver user;
  user.click(GENERATE("sentence", "order"));
  user.send(event::Drop{file_with(folder, "b.permlens", "the sea is very wide")});
  user.type("1");
  user.send(Key{GLFW_KEY_ENTER});
  CHECK_FALSE(user.session().open()->has_unsaved_work());
  CHECK(user.message() == "Opened b.permlens");
}

TEST_CASE("going on in a lesson asks about what was typed or pasted, but not about clicks") {
  Driver user;
  user.start_lesson(4);
  user.click(user.box("chips").centre() + Point{-400, 300});
  REQUIRE(user.document().plan != user.app.course().slide()->document({}).plan);
  for (int step = 0; step < 2; ++step) user.click("lesson next");
  CHECK(user.question() == "");
  user.clipboard = "11111/01111/00111/00011/00001";
  GENERATE(false, true) ? user.send(Key{GLFW_KEY_V, true}) : user.type_sentence("my own words");
  const Document own = user.document();
  user.click("lesson next");
  user.click("answer cancel");
  CHECK(user.document() == own);
  CHECK_HAS(user.text(), "3 / 6");
}

TEST_CASE("a document whose mask no longer fits its text is not saved over its file") {
  const TemporaryFolder folder;
  const Document masked =
      edited(document_for("a city"), edit::mask(CustomMask{mask_from("11/01"), {1}}));
  write_file(folder / "a.permlens", replaced(document_text(masked), "a city", "a big city"));
  Driver user;
  user.send(event::Drop{folder / "a.permlens"});
  CHECK_HAS(user.message(), "only in its file");
  user.send(save_key);
  CHECK_HAS(contents(folder / "a.permlens"), "perm_mask");
}

TEST_CASE("typing while a document's model is missing keeps the model's name") {
  const TemporaryFolder folder;
  write_file(folder / "a.permlens",
             replaced(document_text(document_for("a city")), "\"bundled-en\"", "\"/gone\""));
  Driver user;
  user.send(event::Drop{folder / "a.permlens"});
  user.type_sentence("a town");
  user.send(save_key);
  CHECK(text_in(folder / "a.permlens") == "a town");
  CHECK(read_document(folder / "a.permlens").document.sentence->model == "/gone");
}

TEST_CASE("after a kill in a lesson, the user's own work comes back and the lesson's is offered") {
  const auto computer = std::make_shared<TestPlatform>();
  {
    Driver killed(computer);
    killed.type_sentence("my own words");
    killed.start_lesson(1);
    killed.type_sentence("during the lesson");
    killed.wait(1);
  }
  Driver user(computer);
  user.app.files().restore_abandoned();
  CHECK(user.document().sentence->input.text == "my own words");
  CHECK_HAS(user.question(), "during the lesson");
}

TEST_CASE("a recovery copy with nothing unsaved does not stand in for its newer file") {
  const auto computer = std::make_shared<TestPlatform>();
  {
    Driver killed(computer);
    killed.send(event::Drop{file_with(computer->home, "a.permlens", "the old text")});
    killed.wait(1);
  }
  REQUIRE(abandoned_copies(*computer).size() == 1);
  file_with(computer->home, "a.permlens", "the new text");
  CHECK_FALSE(Driver(computer).app.files().restore_abandoned());
}

TEST_CASE("closing waits for every save that was asked for") {
  const TemporaryFolder folder;
  Driver user;
  user.holds_jobs = true;
  for (const char* name : {"a.permlens", "b.permlens", "c.permlens"})
    user.app.files().save_to(folder / name);
  user.send(event::Close{});
  user.holds_jobs = false;
  for (int frame = 0; frame < 20 && !user.app.has_closed(); ++frame) user.frame();
  for (const char* name : {"a.permlens", "b.permlens", "c.permlens"})
    CHECK(exists(folder.path / name));
}
