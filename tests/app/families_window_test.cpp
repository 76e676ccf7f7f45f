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
      CHECK(report_of(user).subject.family == &family);
      CHECK(is_fault(report_of(user).analysis.verdict) == is_mistake);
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
  CHECK(perm_mask_text(report_of(user).subject.reads.mask) == "0111/0011/0001/0000");
  user.press(user.box("chip 1").centre());
  user.move(user.box("chip 3").centre());
  CHECK(perm_mask_text(report_of(user).subject.reads.mask) == "0100/0111/0101/0000");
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
  CHECK_HAS(user.text(), "Which family is it?");
  CHECK(checked_family(user.document()).is_xlnet());
  user.click("mend 1");
  CHECK_HAS(user.text(), "This mask leaks");
  CHECK(user.session().open()->has_unsaved_work());
  CHECK(parse_document(document_text(user.document()), {}).document == user.document());
  user.click("mend 2");
  CHECK_HAS(user.text(), "No leak: a chain");
  user.click("copy mask");
  CHECK_HAS(user.clipboard, "--family causal");
  CHECK_HAS(user.clipboard, "[1, 1, 0, 0, 0, 0],\n    [1, 1, 1, 0, 0, 0]");

  choose_family(user, "packed");
  fill_field(user, "documents", "4,4");
  CHECK_HAS(user.text(), "add up to 8");
  fill_field(user, "documents", "3,3");
  CHECK_HAS(user.text(), "A forbidden token is known");
  user.click("family example");
  CHECK_HAS(user.text(), "No leak: a partial chain");
  user.click("undo");
  CHECK_HAS(user.text(), "A forbidden token is known");
}

TEST_CASE("a click on a content mask that was only assumed changes that mask") {
  Driver user;
  user.click("tab flow");
  choose_family(user, "mpnet");
  paste_text(user, "001100/000110");
  CHECK_HAS(user.text(), "No leak");
  user.session().apply(edit::flip_cell({5, 3, true}));
  user.settle();
  CHECK(perm_mask_text(report_of(user).subject.reads.mask) == "001100/000110");
  CHECK_HAS(user.text(), "In the content mask: Hide (6,4).");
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
  CHECK(report_of(user).subject.reads.mask == pasted.visibility());
  choose_family(user, "xlnet");
  CHECK(user.snapshot().masks() == pasted);
  user.click("back to order");
  CHECK_FALSE(user.document().checked);

  fill_field(user, "reuse-len", "2");
  CHECK_FALSE(report_of(user).subject.reads.mask.sees(1, 2));
  fill_field(user, "reuse-len", " ");
  paste_text(user, "[[[1,0],[1,1]],[[0,0],[1,1]]]");
  user.click("stand-in");
  CHECK_HAS(user.message(), "Mask 2 has a fault");
}
