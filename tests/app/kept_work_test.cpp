#include "tests/support/driver.hpp"

namespace {

void type_and_discard(const std::shared_ptr<TestPlatform>& computer, const std::string& words) {
  Driver user(computer);
  user.type_sentence(words);
  user.send(event::Close{});
  user.click("answer discard");
  REQUIRE(user.app.has_closed());
}

}  // namespace

TEST_CASE("the last few texts are kept, and neither they nor idle play push a lecture out") {
  const auto computer = std::make_shared<TestPlatform>();
  {
    Driver user(computer);
    for (const int code : {'I', 'I'}) user.send(Key{code});
    user.send(event::Close{});
    user.click("answer discard");
  }
  for (const char* animal : {"cat", "dog", "cow", "fox", "owl"})
    type_and_discard(computer, std::string("my old ") + animal);
  for (int window = 0; window < 6; ++window) {
    Driver user(computer);
    for (int press = 0; press <= window; ++press) user.send(Key{'N'});
    user.send(event::Close{});
  }

  Driver user(opening_document(bundled()), bundled(), {{1020, 570}}, computer);
  user.click("file");
  CHECK_HAS(user.text(), "A lecture of 2 slides");
  CHECK_HAS(user.text(), "my old dog");
  CHECK(user.text().find("my old cat") == std::string::npos);
  CHECK_FALSE(user.has("recent 9"));
  user.click("recent 4");
  CHECK(user.document().sentence->input.text == "my old owl");
  CHECK_FALSE(user.session().open()->file());
  user.wait(1);
  for (const char* id : {"file", "recent 7"}) user.click(id);
  CHECK(user.app.lecture()->size() == 2);
  CHECK_FALSE(user.app.lecture()->file());
  user.wait(1);
  CHECK(kept_work(*computer).size() == 8);
}

TEST_CASE("an arranged order stays kept through later looks, and beside the next order") {
  const auto computer = std::make_shared<TestPlatform>();
  for (const char* id : {"reverse", "tab steps", "tab heads", "tab wiring", "left to right"}) {
    Driver user(computer);
    user.click(id);
    user.send(event::Close{});
    REQUIRE(user.app.has_closed());
  }
  Driver user(computer);
  user.click("file");
  CHECK_HAS(user.text(), "1→2→3→4→5");
  CHECK_HAS(user.text(), "2→1→5→4→3");
  CHECK_FALSE(user.has("recent 3"));
}

TEST_CASE("a title over many given weights comes back after a crash, and a look costs no copy") {
  const auto computer = std::make_shared<TestPlatform>();
  const Document given = document_of_attention(30, 9, 40);
  {
    Driver user(given, bundled(), {{1366, 768}}, computer);
    user.session().set(setting::layer, 3);
    user.wait(1);
    CHECK_FALSE(exists(computer->state_folder() / "recovery"));
    user.session().set(setting::title, "My figure");
    user.wait(1);
  }
  Driver user(computer);
  REQUIRE(user.app.files().restore_abandoned());
  CHECK(user.document().settings[setting::title] == "My figure");
  CHECK(user.document().sentence->input.attention->bytes() ==
        given.sentence->input.attention->bytes());
}

TEST_CASE("work that was let go for another file is kept, however quickly that came") {
  Driver user;
  user.holds_jobs = true;
  user.type_sentence("my own words");
  user.send(event::Drop{fixture("version-1.permlens")});
  user.click("answer discard");
  user.session().jobs.run_slice("open", Progress::Clock::time_point::max());
  user.wait(1);
  user.holds_jobs = false;
  user.settle();
  REQUIRE(user.app.files().earlier_work().size() == 1);
  CHECK_HAS(contents(user.app.files().earlier_work()[0].file), "my own words");
}

TEST_CASE("the last session of 0.2.0 is among the kept work, and opens with its own model") {
  const auto computer = std::make_shared<TestPlatform>();
  create_directories(computer->state_folder());
  copy(fixture("version-2.permlens"), computer->state_folder() / "last session.permlens");
  type_and_discard(computer, "newer words");
  Driver user(computer);
  for (const char* id : {"file", "recent 2"}) user.click(id);
  CHECK(user.document() == read_document(fixture("version-2.permlens")).document);
  CHECK(user.snapshot().model().name == "bundled");
  CHECK(user.snapshot().trace());
}

TEST_CASE("a signal keeps what was typed a moment before") {
  const auto computer = std::make_shared<TestPlatform>();
  {
    Driver user(computer);
    user.app.events.push(Key{GLFW_KEY_L, true});
    user.app.events.push(event::Text{"my own words"});
    user.send(event::Terminate{});
    CHECK(user.app.has_closed());
  }
  Driver user(computer);
  REQUIRE(user.app.files().restore_abandoned());
  CHECK(user.document().sentence->input.text == "my own words");
}

TEST_CASE("typed words stay kept when an example takes their place, and go once they are saved") {
  Driver user;
  user.type_sentence("my own words");
  const bool saves = GENERATE(false, true);
  if (GENERATE(false, true)) user.wait(1);
  saves ? user.app.files().save_to(user.platform->home / "a.permlens")
        : user.session().show(examples()[0]);
  user.settle();
  user.wait(1);
  CHECK(std::ranges::count_if(kept_work(*user.platform), &KeptWork::is_precious) ==
        (saves ? 0 : 1));
}
