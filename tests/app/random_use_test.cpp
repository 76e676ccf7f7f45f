#include <GLFW/glfw3.h>

#include <cstdlib>
#include <random>

#include "app/gui/commands.hpp"
#include "core/document/saved.hpp"
#include "tests/support/driver.hpp"

namespace {

/// Controls that would leave the program: dialogs, downloads, files and the clipboard's helper.
bool reaches_outside(const std::string& id) {
  for (const char* part : {"Browse", "Open", "Save", "save", "Copy as", "/", "compare ", "recent",
                           "model name", "background"}) {
    if (id.find(part) != std::string::npos) return true;
  }
  return false;
}

void act_at_random(Driver& user, std::mt19937& random) {
  const auto pick = [&](const auto& list) {
    return *std::next(list.begin(), random() % list.size());
  };
  const auto within = [&](const Box& box) {
    return box.origin() + box.size() * Point(random() % 100, random() % 100) / 100.0F;
  };
  const auto [id, box] = pick(user.app.controls().boxes);
  const bool has_overlay = user.app.shell().overlay != Overlay::none;
  const auto kind = random() % 10;
  if (has_overlay &&
      (kind < 3 || user.app.shell().overlay == Overlay::export_figure ||
       user.app.shell().overlay == Overlay::file || user.app.shell().overlay == Overlay::model)) {
    user.send(Key{GLFW_KEY_ESCAPE});
  } else if (kind < 4 && !reaches_outside(id)) {
    user.click(within(box));
  } else if (kind == 4 && !has_overlay) {
    user.press(within({0, 130, user.app.scene().size.x * 0.6F, 100}));
    user.move(within({0, 0, user.app.scene().size.x, 300}));
    user.release();
  } else if (kind == 5 && !has_overlay) {
    user.move(within({0, 380, user.app.scene().size.x, user.app.scene().size.y - 380}));
    user.send(event::Wheel{{0, 2}});
    user.send(event::Button{true});
    user.release();
  } else if (kind == 6 && !has_overlay) {
    user.send(Key{GLFW_KEY_L, true});
    user.type(pick(std::array{"a", "猫 🦊 <sep> שלום", "New <mask> is a [MASK]", " ",
                              "the cat saw the dog in the big old house by the sea today"}));
    user.send(Key{random() % 4 == 0 ? GLFW_KEY_ESCAPE : GLFW_KEY_ENTER});
  } else if (const Shortcut shortcut = pick(shortcuts());
             !shortcut.presses.empty() && shortcut.keys != "Ctrl O" && shortcut.keys != "Ctrl S") {
    user.send(pick(shortcut.presses));
  }
}

}  // namespace

TEST_CASE("after random use, undo and save-then-open restore the state") {
  const int seed = GENERATE(1, 2, 3, 4);
  const char* steps = std::getenv("PERMLENS_RANDOM_STEPS");
  std::mt19937 random(seed);
  const LanguageModel model =
      seed <= 2 ? bundled() : load_language_model(fixture(seed == 3 ? "bert" : "gpt2").string());
  Driver user(opening_document(model), model,
              {seed % 2 == 0 ? Point{1020, 570} : Point{1600, 900}});
  History& history = user.app.session().history;
  user.clipboard = "10000/01000/00100/00010/00001";
  int changes = 0;
  for (int step = 0; step < (steps != nullptr ? std::stoi(steps) : 250); ++step) {
    CAPTURE(seed, step);
    const Document before = history.settled();
    act_at_random(user, random);
    const Document after = history.settled();
    REQUIRE(parse_document(document_text(after), "it") == after);
    const auto same_but_view = [](Document first, const Document& second) {
      first.view = second.view;
      return first == second;
    };
    if (same_but_view(before, after) || history.can_redo() || history.current() != after) continue;
    // An action may end an edit and make a change of its own, which are two steps.
    History copy = history;
    copy.undo();
    if (!same_but_view(copy.current(), before)) copy.undo();
    REQUIRE(same_but_view(copy.current(), before));
    while (copy.can_redo()) copy.redo();
    REQUIRE(same_but_view(copy.current(), after));
    ++changes;
  }
  CHECK(changes > 3);
}
