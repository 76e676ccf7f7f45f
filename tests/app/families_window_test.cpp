#include "core/views/check/check.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

namespace {

void choose_family(Driver& user, const std::string& name) {
  user.click("family");
  user.click("family " + name);
}

void fill_field(Driver& user, const std::string& key, const std::string& text) {
  user.click("mask " + key);
  user.send(Key{GLFW_KEY_A, true});
  user.type(text);
  user.send(Key{GLFW_KEY_ENTER});
}

void paste_text(Driver& user, const std::string& text) {
  user.clipboard = text;
  user.send(Key{GLFW_KEY_V, true});
}

const Report& report_of(Driver& user) { return user.data<CheckData>().report; }

void press_remedy(Driver& user, const std::string& label) {
  const std::vector<Finding>& findings = report_of(user).findings;
  const auto found = std::ranges::find(findings, label,
                                       [](const Finding& each) { return in_english(each.remedy); });
  REQUIRE(found != findings.end());
  user.click("mend " + std::to_string(found - findings.begin() + 1));
}

}  // namespace

TEST_CASE("every family has a sound example and a mistake, which fit the window and a page",
          "[sweep]") {
  const auto [language, width, height] = GENERATE(table<const char*, float, float>(
      {{"en", 1020, 650}, {"zh-CN", 1280, 720}, {"zh-TW", 1920, 1080}}));
  Driver user(document_for("New York is a city", "3,2,4,1,5"), bundled(), {{width, height}});
  user.app.window().preferences.language = Language::named(language);
  user.click("tab flow");
  for (const Family& family : all_families()) {
    choose_family(user, family.name);
    for (const bool is_mistake : {true, false}) {
      CAPTURE(language, family.name, is_mistake);
      user.click(is_mistake ? "example mistake" : "example sound");
      CHECK(report_of(user).reading.family == &family);
      CHECK(is_fault(report_of(user).verdict) == is_mistake);
      CHECK(layout_faults(user.app.scene(), {0, 0, width, height}) == "");
      CHECK(parse_document(document_text(user.document()), {}).document == user.document());
      if (!is_mistake) continue;
      const Scene page = exported_page(user.document(), 0, Language::named(language));
      CHECK(layout_faults(page, {0, 0, page.size.x, page.size.y}) == "");
    }
  }
}

TEST_CASE("a new order moves the masks and slots of the families that have one") {
  Driver user(document_for("New York is"));
  user.click("tab flow");
  choose_family(user, "parseq");
  CHECK(perm_mask_text(report_of(user).reading.masks.mask) == "0111/0011/0001/0000");
  user.press(user.box("chip 1").centre());
  user.move(user.box("chip 3").centre());
  CHECK(perm_mask_text(report_of(user).reading.masks.mask) == "0100/0111/0101/0000");
  user.release();
  for (const char* name : {"mpnet", "sigma-gpt", "randar"}) {
    choose_family(user, name);
    CHECK(joined_from_one(report_of(user).targets()) == (name[0] == 's' ? "3,1" : "2,3,1"));
  }
  CHECK_HAS(user.text(), "P₂→York");
}

TEST_CASE("a pasted causal mask is offered as one, mended and copied") {
  Driver user;
  paste_text(user, "110000/111000/111100/111110/111111/111111");
  CHECK_HAS(user.text(), "Unclear so far");
  CHECK(checked_family(user.document()).is_xlnet());
  press_remedy(user, "Check it as Causal (GPT)");
  CHECK_HAS(user.text(), "This mask leaks");
  CHECK(user.session().open()->has_unsaved_work());
  CHECK(parse_document(document_text(user.document()), {}).document == user.document());
  user.click("mend 2");
  CHECK_HAS(user.prose(), "form a chain");
  user.click("copy mask");
  CHECK_HAS(user.clipboard, "--family causal");
  CHECK_HAS(user.clipboard, "[0., 0., -inf, -inf, -inf, -inf],\n    [0., 0., 0., -inf,");

  choose_family(user, "packed");
  fill_field(user, "documents", "4,4");
  CHECK_HAS(user.text(), "add up to 8");
  fill_field(user, "documents", "3,3");
  CHECK_HAS(user.text(), "It reads a forbidden token");
  user.click("family example");
  CHECK_HAS(user.prose(), "without seeing each other");
  user.click("undo");
  CHECK_HAS(user.text(), "It reads a forbidden token");
}

TEST_CASE("no option and no content mask is ever assumed") {
  Driver user;
  user.click("tab flow");
  choose_family(user, "mpnet");
  paste_text(user, "001100/000110");
  CHECK(report_of(user).verdict == Verdict::unclear);
  user.click("mend 1");
  CHECK_HAS(user.text(), "No leak within one layer");

  paste_text(user, "# permlens check --family prefix\n11100/11100/11100/11110/11111");
  CHECK_HAS(user.text(), "Perhaps it is 3");
  CHECK(report_of(user).verdict == Verdict::unclear);
  fill_field(user, "prefix", "2");
  CHECK_HAS(user.text(), "The prefix is one slot too long");
}

TEST_CASE("a batch stays whole in the window, whatever its family becomes") {
  Driver user;
  paste_text(
      user,
      "[[[1,0,0,0],[1,1,0,0],[1,1,1,0],[1,1,1,1]], [[1,1,1,1],[0,1,1,1],[0,0,1,1],[0,0,0,1]]]");
  CHECK_HAS(user.text(), "Mask 2 is unclear");
  user.click("copy mask");
  CHECK_HAS(user.message(), "choose a reading first");
  press_remedy(user, "Check it as Causal (GPT)");
  CHECK_HAS(user.text(), "Mask 2 has a fault");
  CHECK(parse_document(document_text(user.document()), {}).document == user.document());
  press_remedy(user, "Transpose");
  CHECK_HAS(user.text(), "None has a fault");
}

TEST_CASE("every rule has a sound example and a mistake, alone and with the next", "[sweep]") {
  const auto [language, width, height] =
      GENERATE(table<const char*, float, float>({{"en", 1020, 650}, {"zh-CN", 1366, 768}}));
  Driver user(document_for("the cat sat on the mat"), bundled(), {{width, height}});
  user.app.window().preferences.language = Language::named(language);
  user.click("tab flow");
  std::string before;
  for (const std::string rule :
       {"window", "documents", "blocks", "parents", "cache", "targets", "expected"}) {
    for (const std::string& toggled : {rule, before}) {
      if (toggled.empty()) continue;
      user.click("rules");
      user.click("rule " + toggled);
      for (const bool is_mistake : {true, false}) {
        CAPTURE(rule, toggled, is_mistake);
        user.click(is_mistake ? "example mistake" : "example sound");
        CHECK(is_fault(report_of(user).verdict) == is_mistake);
        CHECK(layout_faults(user.app.scene(), {0, 0, width, height}) == "");
        CHECK(parse_document(document_text(user.document()), {}).document == user.document());
      }
    }
    before = rule;
  }
}

TEST_CASE("a long mask shows its first fault, which a click mends, and is saved whole") {
  std::string rows;
  for (int row = 0; row < 1500; ++row) {
    for (int column = 0; column < 1500; ++column)
      rows += column <= row || (row == 700 && column == 1200) ? '1' : '0';
    rows += '\n';
  }
  Driver user;
  paste_text(user, "# permlens check --family causal\n" + rows);
  CHECK(report_of(user).verdict == Verdict::leak);
  CHECK(user.data<CheckData>().centre == Cell{700, 1200});
  CHECK_HAS(user.text(), "\n1201\n");
  CHECK(layout_faults(user.app.scene(), {0, 0, user.app.scene().size.x, user.app.scene().size.y}) ==
        "");
  const std::string saved = document_text(user.document());
  CHECK(saved.size() < 100'000);
  CHECK(parse_document(saved, {}).document == user.document());
  CHECK(cli({"check", "-"}, saved).status == 1);
  press_remedy(user, "Mend it");
  CHECK(report_of(user).verdict == Verdict::chain);
}

TEST_CASE("a paste brings its targets, and its family can be changed there and back") {
  Driver user;
  paste_text(user, cli({"masks", "--order", "1,3,5,4,2", "--predict", "2", "--recipe", "released",
                        "--as", "pytorch"})
                       .out);
  CHECK(joined_from_one(user.snapshot().masks().targets()) == "4,2");
  CHECK_HAS(user.text(), "No leak");
  const Masks pasted = user.snapshot().masks();
  choose_family(user, "masked");
  CHECK(report_of(user).reading.masks.mask == pasted.visibility());
  choose_family(user, "xlnet");
  CHECK(user.snapshot().masks() == pasted);
  user.click("back to order");
  CHECK_FALSE(user.document().checked);

  fill_field(user, "reuse-len", "2");
  CHECK_FALSE(report_of(user).reading.masks.mask.sees(1, 2));
  fill_field(user, "reuse-len", " ");
  paste_text(user, "[[[1,0],[1,1]],[[0,0],[1,1]]]");
  CHECK_HAS(user.text(), "Mask 2 has a fault");
}
