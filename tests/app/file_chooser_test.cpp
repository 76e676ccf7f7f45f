#include <glib.h>

#include "tests/support/driver.hpp"

namespace {

void type_path(Driver& user, const Path& path) {
  user.send(Key{GLFW_KEY_A, true});
  user.type(path.string());
  user.send(Key{GLFW_KEY_ENTER});
}

}  // namespace

TEST_CASE("with no dialog on the desktop, the window's own saves, replaces and opens") {
  Driver user;
  user.platform->has_dialog = false;
  const TemporaryFolder folder;
  create_directory(folder.path / "课");
  user.type_sentence("the cat sat");
  user.send(Key{GLFW_KEY_S, true});
  type_path(user, folder.path / "missing" / "a");
  CHECK_HAS(user.message(), "There is no");
  type_path(user, folder.path);
  user.click("entry 1");
  type_path(user, "猫");
  const Path file = folder.path / "课" / "猫.permlens";
  CHECK_HAS(contents(file), "the cat sat");
  CHECK_FALSE(user.has("chosen name"));

  user.type_sentence("a dog");
  user.send(Key{GLFW_KEY_S, true, true});
  user.click("accept path");
  CHECK_HAS(user.message(), "exists");
  CHECK_HAS(contents(file), "the cat sat");
  user.click("accept path");
  CHECK_HAS(contents(file), "a dog");

  user.type_sentence("a bird");
  user.send(Key{GLFW_KEY_L});
  user.send(Key{GLFW_KEY_O, true});
  user.click("folder up");
  user.send(Key{GLFW_KEY_R});  // a shortcut must not reach the window behind
  CHECK(user.order() == "1,2");
  user.click("entry 1");
  user.click("entry 1");
  user.click("answer discard");
  CHECK(user.document().sentence->input.text == "a dog");
}

TEST_CASE("closing goes on after a save through the window's own dialog, but not after a cancel") {
  Driver user;
  user.platform->has_dialog = false;
  const TemporaryFolder folder;
  user.type_sentence("the cat sat");
  user.send(event::Close{});
  user.click("answer save");
  user.send(Key{GLFW_KEY_ESCAPE});
  CHECK_FALSE(user.has("chosen name"));
  CHECK_FALSE(user.app.has_closed());
  user.send(event::Close{});
  user.click("answer save");
  type_path(user, folder.path / "a.permlens");
  CHECK(exists(folder.path / "a.permlens"));
  CHECK(user.app.has_closed());
}

TEST_CASE("a lecture is saved as one without its extension being typed, and is then recent") {
  Driver user;
  user.platform->has_dialog = false;
  const TemporaryFolder folder;
  user.click("add slide");
  user.send(Key{GLFW_KEY_S, true});
  type_path(user, folder / "week5");
  CHECK_HAS(contents(folder / "week5.json"), "lesson_format");
  user.click("file");
  CHECK_HAS(user.text(), "week5.json");
}

TEST_CASE("a zenity that fails is reported and replaced, and one that is cancelled is not") {
  need_program("sh");
  const std::string ending = GENERATE("exit 1", "exit 255", "kill -KILL $$");
  const TemporaryFolder programs;
  write_file(programs / "zenity", "#!/bin/sh\n" + ending + "\n");
  permissions(programs / "zenity", std::filesystem::perms::owner_all);
  const std::string usual = g_getenv("PATH");
  Driver user;
  user.platform->uses_real_dialog = true;
  g_setenv("PATH", programs.path.string().c_str(), TRUE);
  user.send(Key{GLFW_KEY_O, true});
  g_setenv("PATH", usual.c_str(), TRUE);
  CHECK(user.has("chosen name") == (ending != "exit 1"));
  CHECK((user.message().find("zenity failed") != std::string::npos) == (ending != "exit 1"));
}
