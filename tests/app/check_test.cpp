#include "core/views/check/check.hpp"

#include <set>

#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

namespace {

Json check(const std::string& mask, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"check", "-"});
  const Json result = cli_json(options, mask);
  CHECK(cli(options, mask).status ==
        (result["verdict"] == "unclear" ? 3 : (result["leaks"].empty() ? 0 : 1)));
  return result;
}

std::string depths(const Json& result) {
  std::string text;
  for (const Json& leak : result["leaks"])
    text += leak["target"].dump() + ":" + leak["layers"].dump() + " ";
  return text;
}

}  // namespace

TEST_CASE("an order's mask gives back the order, and one empty row") {
  const Json result = check("1000/1111/1011/1001");
  CHECK(result["order"].dump() == "[2,3,4,1]");
  CHECK(result["groups"].dump() == "[[2],[3],[4],[1]]");
  CHECK(result["empty_rows"].dump() == "[2]");
  CHECK(depths(result) == "");
  CHECK(depths(check("1000/1111/1011/1001", {"--empty-row", "uniform"})) == "2:1 ");
  CHECK_HAS(check("1110/0110/0010/1111", {"--order", "2,3,4,1"})["findings"].dump(),
            "taken for ranks");
}

TEST_CASE("the diagonal mask is clean at one layer and leaks from two") {
  CHECK(depths(check("100/010/001", {"--layers", "1"})) == "");
  const Json result = check("100/010/001");
  CHECK(depths(result) == "1:2 2:2 3:2 ");
  CHECK(result["leaks"][0]["path"].dump() == "[1,2,1]");
  CHECK(result["order"].is_null());
  CHECK(result["groups"].is_null());
}

TEST_CASE("a hidden column is clean, and a hidden row is a mistake") {
  CHECK(depths(check("0010/0010/0010/0010", {"--targets", "3"})) == "");
  const Json result =
      check("0000/0000/1111/0000", {"--family", "xlnet", "--targets", "3", "--empty-row", "zero"});
  CHECK(check("0000/0000/1111/0000", {"--targets", "3"})["verdict"] == "unclear");
  CHECK(result["empty_rows"].dump() == "[3]");
  CHECK_HAS(result["findings"].dump(), "row was hidden instead of its column");
}

TEST_CASE("a decoder's triangle needs its diagonal hidden") {
  const Json result = check("0111/0011/0001/0000", {"--family", "xlnet", "--ones", "hidden"});
  CHECK(depths(result) == "1:1 2:1 3:1 4:1 ");
  CHECK_HAS(result["findings"][1], "Hide the diagonal too");
}

TEST_CASE("an inverted or transposed mask is named, never flipped") {
  const Json inverted = check("0111/0000/0100/0110", {"--ones", "hidden"});
  CHECK(check("0111/0000/0100/0110")["verdict"] == "unclear");
  CHECK(depths(inverted) == "1:1 2:1 3:1 4:1 ");
  CHECK_HAS(inverted["findings"][1], "it is order 2,3,4,1");
  CHECK(check("0111/0000/0100/0110", {"--ones", "visible"})["order"].dump() == "[2,3,4,1]");
  const Json transposed = check("1111/0100/0110/0111", {"--order", "2,3,4,1", "--ones", "hidden"});
  CHECK(transposed["order"].dump() == "[1,4,3,2]");
  CHECK_HAS(transposed["findings"].dump(), "looks transposed");
}

TEST_CASE("the released recipe's mask has groups but no order") {
  const Json result = check("01010/01000/01010/01010/01010", {"--targets", "4,2"});
  CHECK(result["order"].is_null());
  CHECK(result["groups"].dump() == "[[1,3,5],[4],[2]]");
}

TEST_CASE("the collator's path through <sep> is harmless only with a replaced input") {
  const std::string mask = "010000/010000/010000/010000/000000/000000";
  CHECK(check(mask, {"--targets", "2"})["leaks"][0]["path"].dump() == "[2,5,2]");
  CHECK(depths(check(mask, {"--targets", "2", "--replaced", "2"})) == "");
  CHECK_HAS(cli({"check", "-", "--length", "4"}, mask).err, "<sep> <cls>");
  CHECK_HAS(check("-inf,-inf\n0,-1e9")["findings"].dump(), "additive");
}

TEST_CASE("a faulty mask is pasted, mended and copied back out") {
  Driver user(document_for("in New York City", "2,3,4,1"));
  user.clipboard =
      "tensor([[1., 0., 0., 0.], [1., 1., 1., 0.], [1., 0., 1., 1.], [1., 0., 0., 1.]])";
  user.send(Key{GLFW_KEY_V, true});
  CHECK_HAS(user.text(), "This mask leaks");
  user.click("mend 2");
  CHECK_HAS(user.text(), "No leak");
  user.click("copy mask");
  CHECK(perm_mask_text(mask_from(user.clipboard)) == "1000/1111/1011/1001");

  user.clipboard = "100/010/001";
  user.click("paste mask");
  CHECK_HAS(user.text(), "3×3");
  user.click("stand-in");
  CHECK_HAS(user.text(), "returns at layer 2");
  CHECK(user.document().sentence->input.text == "the city is");
}

TEST_CASE("the buttons under a finding work, and Tab goes on past them") {
  Driver user(document_for("in New York City", "2,3,4,1"));
  user.clipboard =
      GENERATE("perm_mask\n0111/0000/0100/0110", "1111/0100/0110/0111");  // inverted, transposed
  user.send(Key{GLFW_KEY_V, true});
  const std::vector<Finding> findings = user.data<CheckData>().report.findings;
  const auto remedy = std::ranges::find_if(findings, [](const Finding& finding) {
    return in_english(finding.remedy) == "Invert" || in_english(finding.remedy) == "Transpose";
  });
  std::set<std::string> reached;
  const std::size_t controls = user.app.controls().tab_order.size();
  for (std::size_t press = 0; press < controls; ++press) {
    user.send(Key{GLFW_KEY_TAB});
    reached.insert(user.app.controls().focus);
  }
  CHECK(reached.size() == controls);
  user.click("mend " + std::to_string(remedy - findings.begin() + 1));
  CHECK(perm_mask_text(user.snapshot().masks().visibility()) == "1000/1111/1011/1001");
}

TEST_CASE("a mask with a cycle is given no order and no probability") {
  Driver user;
  user.click("order tools");
  user.click("tab flow");
  user.click("diagonal only");
  const std::string text = user.text();
  CHECK_HAS(text, "not a probability");
  for (const char* claim : {"which is read off it", "of 120", "log p ="})
    CHECK(text.find(claim) == std::string::npos);
  CHECK_HAS(cli({"attend", "--mask", "-"}, "10000/01000/00100/00010/00001").out,
            "not a probability");

  user.clipboard = "11111/01111/00111/00011/00001";  // left to right
  user.click("paste mask");
  for (const char* claim : {"which is read off it", "Order 1 of 120", "log p ="})
    CHECK_HAS(user.text(), claim);
}

TEST_CASE("every lesson can be taken in every language") {
  Driver user(opening_document(bundled()), bundled(), {{1020, 650}});
  user.app.window().preferences.language = Language::nearest(GENERATE("en", "zh", "zh-TW"));
  user.settle();
  user.start_lesson(1);
  int steps = 0;
  for (; user.app.controls().boxes.contains("lesson next"); ++steps) {
    REQUIRE(user.message() == "");
    REQUIRE(user.snapshot().trace());
    REQUIRE(user.snapshot().sentence().unknown_count() == 0);
    // The example lecture has one sentence for a mixed class.
    if (!user.app.course().lesson()->language)
      REQUIRE(user.snapshot().model().name ==
              bundled_model_for(user.app.window().preferences.language));
    CAPTURE(steps);
    CHECK(layout_faults(user.app.scene(), {0, 0, 1020, 650}) == "");
    if (user.app.course().concealed() != Concealed::none) user.click("lesson next");
    user.click("lesson next");
  }
  CHECK(steps == 56);
  CHECK(user.session().lesson() == nullptr);
}
