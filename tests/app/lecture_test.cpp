#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

namespace {

const Lecture& lecture_of(Driver& user) { return user.app.lecture()->contents(); }

std::string slide_figures(Driver& user) {
  std::vector<std::string> figures;
  for (const Slide& slide : lecture_of(user).slides)
    figures.push_back(slide.document({}).settings[setting::figure]);
  return joined(figures, " ");
}

void press_keys(Driver& user, std::initializer_list<int> codes) {
  for (const int code : codes) user.send(Key{code});
}

/// Attention, Wiring and Check.
void make_three_slides(Driver& user) {
  user.click("show attention");
  press_keys(user, {'I', '2', 'I', '7', 'I'});
}

bool shows(Driver& user, const std::string& words) {
  return user.text().find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("slides are added, dragged, duplicated, edited and deleted, with undo") {
  Driver user;
  make_three_slides(user);
  CHECK(slide_figures(user) == "attention wiring flow");
  user.press(user.box("slide 3").centre());
  user.move(user.box("slide 1").centre());
  user.release();
  CHECK(slide_figures(user) == "flow attention wiring");
  user.click("slide 2");
  CHECK(user.document().settings[setting::figure] == "attention");
  user.click("duplicate slide");
  press_keys(user, {'M', 'R'});
  CHECK(slide_figures(user) == "flow attention masks wiring");
  CHECK(lecture_of(user).slides[2].document({}).plan.order == order_from("2,1,5,4,3"));
  user.click("slide up");
  user.click("delete slide");
  CHECK(slide_figures(user) == "flow attention wiring");
  CHECK(user.order() == "3,4,5,1,2");
  user.send(Key{'Z', true});
  CHECK(slide_figures(user) == "flow masks attention wiring");
  for (int count = 0; count < 8; ++count) user.click("undo slide");
  CHECK(slide_figures(user) == "");
  CHECK(user.session().lesson() == nullptr);
  user.send(Key{'Y', true});
  CHECK(slide_figures(user) == "attention");
}

TEST_CASE("undo takes back the latest change, whether of the document or of the lecture") {
  Driver user;
  press_keys(user, {'R', 'I', 'L'});
  user.send(Key{'Z', true});
  CHECK(user.order() == "2,1,5,4,3");
  CHECK(slide_figures(user) == "masks");
  user.send(Key{'Z', true});
  CHECK(slide_figures(user) == "");
  user.send(Key{'Z', true});
  CHECK(user.order() == "3,4,5,1,2");
}

TEST_CASE("words are typed in two languages, by keyboard alone, and shown in both") {
  Driver user(opening_document(bundled()), bundled(), {{1020, 570}});
  press_keys(user, {'I', 'I', 'E'});
  user.click("slide languages zh-CN");
  user.send(Key{GLFW_KEY_PAGE_UP});
  for (const char* words : {"Title", "标题", "Caption", "说明", "", "", "Private"}) {
    user.type(words);
    user.send(Key{GLFW_KEY_TAB});
  }
  user.send(Key{GLFW_KEY_PAGE_DOWN});
  user.type("Second");
  const Point size = user.app.scene().size;
  CHECK(layout_faults(user.app.scene(), {0, 0, size.x, size.y}) == "");
  press_keys(user, {GLFW_KEY_ESCAPE, GLFW_KEY_F5});
  for (const char* words : {"Title · 标题", "Caption\n说明"}) CHECK_HAS(user.text(), words);
  CHECK_FALSE(shows(user, "Private"));
  CHECK(lecture_of(user).slides[0].notes.in({}) == "Private");
  CHECK(lecture_of(user).slides[1].title.in({}) == "Second");
}

TEST_CASE("a clicker goes through asking, revealing, stages and slides, and back") {
  Driver user;
  press_keys(user, {'A', 'I', 'E'});
  user.click("conceal prediction");
  press_keys(user, {GLFW_KEY_ESCAPE, '3', 'I', 'E'});
  user.click("through stages");
  press_keys(user, {GLFW_KEY_ESCAPE, GLFW_KEY_F5});
  const Lecture before = lecture_of(user);
  std::vector<std::string> seen{user.text()};
  CHECK_FALSE(shows(user, york_percent()));
  CHECK(user.app.explanation().find("York") == std::string::npos);
  for (int click = 0; click < 10; ++click) {
    user.send(Key{GLFW_KEY_PAGE_DOWN});
    seen.push_back(user.text());
  }
  CHECK_HAS(seen[1], york_percent());
  CHECK_HAS(seen[2], "1/9");
  CHECK_HAS(seen[10], "9/9");
  for (int click = 9; click >= 0; --click) {
    user.send(Key{GLFW_KEY_PAGE_UP});
    CHECK(user.text() == seen[click]);
  }

  const Point goal = user.box("chip 3").centre();
  user.press(user.box("chip 2").centre());
  user.move(goal);
  user.release();
  CHECK(user.order() == "2,3,4,5,1");
  CHECK(lecture_of(user) == before);
}

TEST_CASE("every lesson can be presented on a small projector, with its controls and large type",
          "[sweep]") {
  const Point pixels = GENERATE(Point{1024, 768}, Point{1366, 768});
  Driver user(opening_document(bundled()), bundled(), {pixels});
  const float usual = user.app.scale();
  for (int lesson = 1; lesson <= 9; ++lesson) {
    user.click("learn");
    user.click("lesson " + std::to_string(lesson));
    user.send(Key{GLFW_KEY_F5});
    for (int click = 0; user.message().empty(); ++click) {
      CAPTURE(pixels.x, lesson, click);
      REQUIRE(click < 60);
      CHECK(user.app.scale() > 1.1F * usual);
      const Point size = user.app.scene().size;
      CHECK(layout_faults(user.app.scene(), {0, 0, size.x, size.y}) == "");
      if (lesson == 1 && user.app.course().slide_index() == 2) {
        CHECK((user.has("sorted") && user.has("shuffle")));
        CHECK_HAS(user.text(), "never its own token");
      }
      user.send(Key{GLFW_KEY_PAGE_DOWN});
    }
    CHECK(user.app.course().slide_index() + 1 == count_of(user.app.course().lesson()->slides));
    const float before = user.app.scale();
    user.send(Key{GLFW_KEY_EQUAL, true});
    CHECK(user.app.scale() > before);
    user.send(Key{GLFW_KEY_MINUS, true});
    user.send(Key{GLFW_KEY_ESCAPE});
  }
}

TEST_CASE("the puzzle's answer is concealed until it is asked for, and its grid is numbered") {
  Driver user;
  for (const char* id : {"order tools", "learn", "copy lesson 4", "lesson next"}) user.click(id);
  for (const char* secret : {"returns at", "mask leaks", "cycle", "not a probability"})
    CHECK_FALSE(shows(user, secret));
  CHECK_HAS(user.text(), "3\u2009is");
  user.click("lesson next");
  CHECK_HAS(user.text(), "This mask leaks");
}

TEST_CASE("filling a blank in front of the class does not stop the clicker") {
  Driver user;
  for (const char* id : {"learn", "lesson 8"}) user.click(id);
  press_keys(user, {GLFW_KEY_F5, 'F'});
  REQUIRE(user.document().sentence->input.filled.size() == 1);
  user.send(Key{GLFW_KEY_PAGE_DOWN});
  CHECK(user.question() == "");
  CHECK(user.app.course().slide_index() == 1);
}

TEST_CASE("an answer is concealed again after a rehearsal") {
  Driver user;
  press_keys(user, {'A', 'I', 'E'});
  user.click("conceal prediction");
  press_keys(user, {GLFW_KEY_ESCAPE, GLFW_KEY_F5, GLFW_KEY_PAGE_DOWN});
  REQUIRE(shows(user, york_percent()));
  press_keys(user, {GLFW_KEY_ESCAPE, GLFW_KEY_F5});
  CHECK_FALSE(shows(user, york_percent()));
}

TEST_CASE("a lecture is asked about, saved, and opened again whole") {
  const auto computer = std::make_shared<TestPlatform>();
  const Path file = computer->home.path / "talk.json";
  Lecture saved;
  {
    Driver user(computer);
    user.type_sentence("my <mask> words");
    make_three_slides(user);
    user.send(event::Close{});
    CHECK_HAS(user.question(), "3 slides");
    user.click("answer cancel");
    saved = lecture_of(user);
    computer->dialog_answer = computer->home.path / "talk";
    user.send(event::Close{});
    user.click("answer save");
    CHECK(user.app.has_closed());
  }
  Driver user(computer);
  CHECK_FALSE(user.app.lecture().restore_abandoned());
  user.send(event::Drop{file});
  CHECK(lecture_of(user) == saved);
  CHECK(user.document().sentence->input.text == "my <mask> words");

  user.click("delete slide");
  write_file(file, contents(file) + "\n");
  user.send(Key{'S', true});
  CHECK_HAS(user.question(), "changed by another window");
  user.click("answer replace");
  CHECK(read_lecture(file, {}).lecture.slides.size() == 2);

  user.click("delete slide");
  user.send(event::Drop{file});
  user.click("answer save");
  CHECK(lecture_of(user).slides.size() == 1);
}

TEST_CASE("an unsaved lecture survives being killed, twice") {
  const auto computer = std::make_shared<TestPlatform>();
  {
    Driver user(computer);
    make_three_slides(user);
    user.wait(1);
  }
  for (int start = 0; start < 2; ++start) {
    Driver user(computer);
    user.app.files().restore_abandoned();
    CHECK(user.app.lecture().restore_abandoned());
    user.settle();
    CHECK(slide_figures(user) == "attention wiring flow");
    if (start == 0) continue;
    user.send(event::Close{});
    user.click("answer discard");
    CHECK(user.app.has_closed());
  }
  CHECK_FALSE(Driver(computer).app.lecture().restore_abandoned());
}

TEST_CASE("a lesson written by hand opens as a copy, and its file is never rewritten") {
  Driver user;
  const Path file = user.platform->home.path / "mine.json";
  const std::string text = R"({"steps": [{"text": "Hi", "setup": {"order": "reverse"}}]})";
  write_file(file, text);
  user.send(event::Drop{file});
  CHECK(user.order() == "5,4,3,2,1");
  user.platform->dialog_answer = file;
  user.click("save lecture");
  CHECK_HAS(user.message(), "left as it is");
  CHECK(contents(file) == text);
}

TEST_CASE("the bundled lecture opens as a copy, so saving cannot change it") {
  Driver user;
  user.send(event::Drop{lesson_named("9")});
  CHECK(lecture_of(user).slides.size() == 10);
  CHECK_FALSE(user.app.lecture()->file());
}

TEST_CASE("a bundled lesson is copied as a start, and exported from the window") {
  Driver user;
  for (const char* id : {"learn", "copy lesson 1", "delete slide", "export lecture", "export path"})
    user.click(id);
  const std::string file = user.platform->home / "talk.pdf";
  user.send(Key{'A', true});
  user.type(file);
  user.send(Key{GLFW_KEY_ENTER});
  CHECK_HAS(replaced(run_program({"pdfinfo", file}).out, " ", ""), "Pages:5\n");
  CHECK(user.app.course().lessons()->at(0).slides.size() == 5);
}

TEST_CASE("homework is saved as two files, unless that is changed") {
  Driver user;
  for (const char* id : {"export", "subject homework", "variants next", "export path"})
    user.click(id);
  user.send(Key{'A', true});
  user.type(user.platform->home / "week.pdf");
  user.send(Key{GLFW_KEY_ENTER});
  for (const std::string part : {"questions", "answers"}) {
    const std::string text =
        run_program({"pdftotext", user.platform->home / ("week-" + part + ".pdf"), "-"}).out;
    CHECK_HAS(text, "Sheet 1-");
    CHECK((text.find("Answer key") != std::string::npos) == (part == "answers"));
  }
}

TEST_CASE("arrow keys and Enter work in a menu") {
  Driver user;
  user.click("language");
  press_keys(user, {GLFW_KEY_DOWN, GLFW_KEY_DOWN, GLFW_KEY_DOWN, GLFW_KEY_UP, GLFW_KEY_ENTER});
  CHECK(user.app.window().preferences.language.tag() == "zh-CN");
}

TEST_CASE("the targets of a long paragraph are in view") {
  Driver user(
      with_options(document_for(repeated("the people can improve it ", 11)), {{"--predict", "9"}}));
  for (const char* id : {"chip 47", "chip 55"}) CHECK(user.has(id));
  CHECK(layout_faults(user.app.scene(), {0, 0, 1601, 901}) == "");
}

TEST_CASE("on a small screen Compare's schemes take turns") {
  Driver user(with_options(opening_document(bundled()), {{"--figure", "compare"}}), bundled(),
              {{1024, 768}});
  CHECK_HAS(user.text(), "[MASK]\n");
  CHECK_FALSE(shows(user, "Hide the diagonal"));
  user.click("turn back");
  CHECK_HAS(user.text(), "Hide the diagonal");
}

TEST_CASE("a long text in a lesson hides neither its task nor its own end") {
  const auto computer = std::make_shared<TestPlatform>();
  create_directories(computer->data_folder() / "lessons");
  write_file(computer->data_folder() / "lessons/long.json",
             R"({"title": {"de": "Deutsch"}, "steps": [{"try": "Do this.", "text": ")" +
                 repeated("A long sentence. ", 70) + R"(Finis."}]})");
  Driver user(computer);
  user.click("learn");
  user.click("lesson 11");
  for (const char* words : {"Do this.", "Deutsch"}) CHECK_HAS(user.text(), words);
  user.click("lesson more");
  CHECK_HAS(user.text(), "Finis.");
}

TEST_CASE("undoing back to a text that a waiting mask fits keeps what can be redone") {
  Driver user;
  user.type_sentence("the cat");
  user.clipboard = "10000/01000/00100/00010/00001";
  user.send(Key{'V', true});
  user.send(Key{'Z', true});
  CHECK(user.session().history().can_redo());
  user.click("check mask");
  CHECK(user.document().plan.custom);
}
