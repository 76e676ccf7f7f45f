#include "core/views/compare/compare.hpp"
#include "tests/support/driver.hpp"

namespace {

std::string order_of_slide(const Lecture& lesson, int index) {
  return joined_from_one(lesson.slides.at(index).document({}).plan.order.positions());
}

/// Three slides of the opening sentence, saved, with the second on screen.
Path open_second_slide(Driver& user) {
  const Path file = user.platform->home.path / "talk.json";
  write_file(file, lecture_text({.slides = std::vector(3, slide_of(user.document(), {}))}));
  user.send(event::Drop{file});
  user.click("slide 2");
  return file;
}

}  // namespace

TEST_CASE("an edit changes the slide on screen, however that is left, and can be undone") {
  Driver user;
  const Path file = open_second_slide(user);
  user.send(Key{'R'});
  const std::string way = GENERATE("stay", "lesson next", "lesson back", "lesson close", "slide 3",
                                   "present lecture", "editor", "drag", "language");
  CAPTURE(way);
  if (way == "editor") {
    for (const int code : {GLFW_KEY_E, GLFW_KEY_PAGE_DOWN, GLFW_KEY_ESCAPE}) user.send(Key{code});
  } else if (way == "drag") {
    user.press(user.box("slide 3").centre());
    user.move(user.box("slide 3").centre() + Point{0, 20});
    user.release();
  } else if (way == "language") {
    for (const char* id : {"language", "language zh-CN"}) user.click(id);
  } else if (way != "stay") {
    user.click(way);
  }
  if (user.app.course().is_presenting()) user.send(Key{GLFW_KEY_ESCAPE});
  user.send(Key{'S', true});
  CHECK_FALSE(user.session().question);
  const Lecture saved = read_lecture(file, {}).lecture;
  CHECK(order_of_slide(saved, 0) == "3,4,5,1,2");
  CHECK(order_of_slide(saved, 1) == "2,1,5,4,3");
  CHECK(order_of_slide(saved, 2) == "3,4,5,1,2");

  user.send(Key{'Z', true});
  CHECK(order_of_slide(user.app.lecture()->contents(), 1) == "3,4,5,1,2");
  CHECK(user.order() == "3,4,5,1,2");
}

TEST_CASE("words that are still in the field go into the slide, on saving and on a signal") {
  const auto computer = std::make_shared<TestPlatform>();
  const bool saves = GENERATE(true, false);
  {
    Driver user(computer);
    const Path file = open_second_slide(user);
    user.send(Key{GLFW_KEY_L, true});
    user.type("my own words");
    user.send(saves ? Event(Key{'S', true}) : Event(event::Terminate{}));
    CHECK(user.app.has_closed() != saves);
    CHECK((contents(file).find("my own words") != std::string::npos) == saves);
    user.wait(saves ? 1 : 0);
  }
  Driver user(computer);
  REQUIRE(user.app.lecture().restore_abandoned());
  CHECK(user.app.lecture()->contents().slides[1].document({}).sentence->input.text ==
        "my own words");
  CHECK(user.app.lecture()->has_unsaved_work() != saves);
}

TEST_CASE("paging in the editor changes no slide") {
  Driver user;
  open_second_slide(user);
  if (GENERATE(false, true)) user.click("lesson close");
  user.send(Key{'R'});
  const Lecture before = user.app.lecture()->contents();
  for (const int code : {GLFW_KEY_E, GLFW_KEY_PAGE_DOWN, GLFW_KEY_ESCAPE, GLFW_KEY_U})
    user.send(Key{code});
  CHECK(user.app.lecture()->selected() == 2);
  CHECK(user.app.lecture()->contents() == before);
}

TEST_CASE("what is done in front of the class leaves the slide as it is") {
  Driver user;
  open_second_slide(user);
  for (const int code : {GLFW_KEY_F5, GLFW_KEY_R}) user.send(Key{code});
  CHECK(user.order() == "2,1,5,4,3");
  user.send(Key{GLFW_KEY_ESCAPE});
  CHECK(user.order() == "3,4,5,1,2");
  CHECK_FALSE(user.app.lecture()->has_unsaved_work());

  user.send(Key{GLFW_KEY_F5});
  user.session().change_input([](Input& input) { input.memory = "typed in class"; });
  user.send(Key{GLFW_KEY_ESCAPE});
  user.click("answer cancel");
  CHECK(user.app.course().is_presenting());
  CHECK(user.document().sentence->input.memory == "typed in class");
  user.send(Key{GLFW_KEY_ESCAPE});
  user.click("answer discard");
  user.send(Key{'R'});
  CHECK(order_of_slide(user.app.lecture()->contents(), 1) == "2,1,5,4,3");
}

TEST_CASE("typed text needs no question only while a slide holds it") {
  Driver user;
  user.type_sentence("my own words");
  user.send(Key{'I'});
  const bool is_deleted = GENERATE(false, true);
  if (is_deleted) user.click("delete slide");
  user.send(event::Drop{fixture("version-1.permlens")});
  CHECK(user.session().question.has_value() == is_deleted);
}

TEST_CASE("a document and a lecture that both changed elsewhere are both asked about") {
  Driver user;
  const Path document = user.platform->home.path / "a.permlens";
  write_file(document, document_text(user.document()));
  user.send(event::Drop{document});
  const Path lecture = open_second_slide(user);
  for (const char* id : {"reverse", "lesson close", "reverse"}) user.click(id);
  for (const Path& file : {document, lecture}) write_file(file, contents(file) + "\n");
  user.send(Key{'S', true});
  for (int answer = 0; answer < 2; ++answer) {
    CHECK_HAS(user.question(), "changed by another window");
    user.click("answer replace");
  }
  CHECK(read_document(document).document.plan.order == order_from("2,1,5,4,3"));
  CHECK(order_of_slide(read_lecture(lecture, {}).lecture, 1) == "2,1,5,4,3");
}

TEST_CASE("looking around on a slide keeps Redo, and the choices of an export stay out of it") {
  Driver user;
  open_second_slide(user);
  for (const char* id : {"export", "subject homework", "close dialog"}) user.click(id);
  CHECK_FALSE(user.app.lecture()->has_unsaved_work());
  for (const Key key : {Key{'R'}, Key{'Z', true}, Key{GLFW_KEY_LEFT}, Key{'Y', true}})
    user.send(key);
  CHECK(user.order() == "2,1,5,4,3");
}

TEST_CASE("a slide whose order no longer fits its text is not saved over its file") {
  Driver user;
  const Path file = user.platform->home.path / "talk.json";
  const std::string text = replaced(lecture_text({.slides = {slide_of(user.document(), {})}}),
                                    "is a city", "is a big city");
  write_file(file, text);
  user.send(event::Drop{file});
  for (const Key key : {Key{GLFW_KEY_LEFT}, Key{'S', true}}) user.send(key);
  CHECK(user.platform->dialogs_opened == 1);
  CHECK(contents(file) == text);
}

TEST_CASE("a kill while a slide's words are typed leaves them in the lecture, and nowhere else") {
  const auto computer = std::make_shared<TestPlatform>();
  {
    Driver killed(computer);
    open_second_slide(killed);
    killed.send(Key{GLFW_KEY_L, true});
    killed.type("my own words");
    killed.wait(1);
  }
  CHECK(kept_work(*computer).size() == 1);
  {
    Driver later(computer);  // A newer copy of a saved lecture must not hide the unsaved one.
    open_second_slide(later);
    later.wait(1);
  }
  Driver user(computer);
  REQUIRE(user.app.lecture().restore_abandoned());
  CHECK(user.app.lecture()->contents().slides[1].document({}).sentence->input.text ==
        "my own words");
}

TEST_CASE("an export during a presentation is of what the class sees, and the talk then goes on") {
  Driver user;
  open_second_slide(user);
  for (const Key key : {Key{GLFW_KEY_F5}, Key{'R'}, Key{'E', true}}) user.send(key);
  user.click("export path");
  user.send(Key{'A', true});
  user.type(user.platform->home / "class.pdf");
  user.send(Key{GLFW_KEY_ENTER});
  CHECK_HAS(run_program({"pdftotext", user.platform->home / "class.pdf", "-"}).out,
            "p(New | York)");
  CHECK(user.has("presenter next"));
  CHECK(user.order() == "2,1,5,4,3");
  CHECK_FALSE(user.app.lecture()->has_unsaved_work());
}

TEST_CASE("a compared model that arrives late changes no other slide") {
  struct WithoutDisk : TestPlatform {
    bool has_disk() const override { return false; }  // So Compare asks for a folder.
  };
  Driver user(std::make_shared<WithoutDisk>());
  open_second_slide(user);
  user.click("tab compare");
  user.session().set(setting::compares_attention, true);
  user.settle();
  user.platform->dialog_answer = fixture("bert");
  user.holds_jobs = true;
  user.click("offer bert");
  user.session().jobs.run_slice("dialog", Progress::Clock::time_point::max());
  user.frame();
  REQUIRE(user.session().jobs.is_busy(Models::lane));
  const bool goes_on = GENERATE(false, true);
  if (goes_on) user.click("slide 3");
  user.holds_jobs = false;
  user.settle();
  CHECK(user.document().settings[setting::compared_bert].empty() == goes_on);
}

TEST_CASE("blanks that are written again for a new order are on the slide, and undone with it") {
  Driver user(document_for("<mask> <mask> <mask> old"));
  user.send(Key{GLFW_KEY_I});
  user.click("slide 1");
  user.send(Key{GLFW_KEY_F, false, true});
  const Document before = user.document();
  user.send(Key{GLFW_KEY_R});
  REQUIRE(user.document().sentence->input.filled != before.sentence->input.filled);
  CHECK(user.app.course().slide()->document({}) == user.document());
  user.send(Key{GLFW_KEY_Z, true});
  CHECK(user.document().same_but_for_settings(before));
}
