#include "core/document/blanks.hpp"
#include "core/views/heads/heads.hpp"
#include "core/views/steps/steps.hpp"
#include "core/views/wiring/wiring.hpp"
#include "tests/support/driver.hpp"

namespace {

/// The middle of the first line of text that reads so, from the top of the window.
Point place_of_text(Driver& user, const std::string& words) {
  std::optional<Point> place;
  for (const Mark& item : user.app.scene().marks) {
    const auto* text = std::get_if<mark::Text>(&item);
    if (text != nullptr && text->shaped->text() == words && (!place || text->baseline.y < place->y))
      place = text->baseline + Point{text->shaped->width() / 2, -0.3F} * text->size;
  }
  REQUIRE(place);
  return *place;
}

std::string written_in(Driver& user) { return written_text(*user.document().sentence); }

}  // namespace

TEST_CASE("a state in Wiring explains itself, and a click opens its row in Steps") {
  Driver user;
  user.click("tab wiring");
  user.move(place_of_text(user, "e(x₂)"));
  CHECK_HAS(user.app.explanation(), "It cannot reach the selected prediction");
  user.click(place_of_text(user, "h₃"));
  const RowSteps steps = *user.data<StepsData>().row;
  CHECK(std::tuple(steps.row, steps.stream, steps.layer) == std::tuple(2, Stream::content, 4));
  CHECK_HAS(user.text(), "distance i − j");
}

TEST_CASE("Wiring's edges glide to a new order") {
  Driver user;
  user.click("tab wiring");
  const auto curves = [&] {
    return std::ranges::count_if(user.app.scene().marks, [](const Mark& item) {
      return std::holds_alternative<mark::Line>(item) && std::get<mark::Line>(item).is_curve;
    });
  };
  user.session().apply(edit::order(order_from("2,1,3,4,5")));
  for (int frame = 0; frame < 4; ++frame) user.frame();
  CHECK(curves() > 30);
  user.settle();
  CHECK(curves() == 6);  // the order strip's: the first step reads nothing
}

TEST_CASE("what is switched off is said on every tab, is undone, and goes with its model") {
  Driver user;
  for (const char* id : {"tab wiring", "position term"}) user.click(id);
  CHECK(user.data<WiringData>().questions->distance == 0);
  for (const char* id : {"tab heads", "heads_mode ranking", "switch 1:1"}) user.click(id);
  for (const View* view : all_views()) {
    user.click("tab " + view->declared.figures[0]);
    CHECK_HAS(user.text(), "Switched off: the query stream’s position term and head 1 of layer 1");
  }
  user.click("switch all on");
  CHECK(user.document().switched_off.is_empty());
  user.click("undo");
  CHECK(user.snapshot().trace()->request.switched_off == SwitchedOff{{{0, 0}}, Term::position});
  user.type_sentence("纽约");
  CHECK(user.document().switched_off.heads.empty());
}

TEST_CASE("a long text's heads are ranked in the background") {
  Driver user(with_options(document_for(repeated("New York is big ", 7)),
                           {{"--figure", "heads"}, {"--mode", "ranking"}}));
  CHECK(user.data<HeadsData>().ranking->entries.size() == 20);
  user.click("switch head");
  CHECK(user.document().switched_off.heads == std::vector{HeadId{0, 0}});
}

TEST_CASE("a button makes a blank, and brings the word back") {
  Driver user;
  user.click("order tools");
  user.click(place_of_text(user, "York"));
  user.click("blank");
  CHECK(user.document().sentence->open_blanks() == std::vector{1});
  CHECK(user.text().find("log p =") == std::string::npos);
  user.click("blank");
  CHECK(user.document().same_but_for_settings(opening_document(bundled())));
}

TEST_CASE("blanks are filled step by step, and a drag writes another sentence in one undo step") {
  Driver user(document_for("a <mask> <mask> in the north", "", bundled_dictionary()));
  user.click("fill one");
  CHECK(written_in(user) == "a desert <mask> in the north");
  user.click("fill all");
  CHECK(written_in(user) == "a desert city in the north");
  const Point earlier = user.box("chip 2").centre();
  user.press(user.box("chip 3").centre());
  user.move(earlier);
  user.release();
  CHECK(written_in(user) == "a port city in the north");
  user.click("undo");
  CHECK(written_in(user) == "a desert city in the north");
  user.click("redo");
  CHECK(written_in(user) == "a port city in the north");
  user.click("permutation next");
  CHECK(written_in(user) == "a desert city in the north");

  for (int step = 0; step < 4; ++step) user.click("temperature next");
  user.click("fill seed next");
  CHECK(Json(written_in(user)) ==
        cli_json({"fill", "--model", "bundled", "--text", "a <mask> <mask> in the north",
                  "--temperature", "1", "--seed", "1"})["text"]);
  user.type_sentence("a <mask>");
  CHECK(user.document().sentence->input.filled.empty());
}

TEST_CASE("what is written for a text that has changed meanwhile is dropped") {
  Driver user(document_for("a <mask> <mask> in the north"));
  user.holds_jobs = true;
  user.click("fill all");
  user.type_sentence("the <mask> is old");
  user.holds_jobs = false;
  user.settle();
  CHECK(user.document().sentence->input.filled.empty());
}

TEST_CASE("a mask token in another model's spelling brings a hint with a button") {
  Driver user;
  user.type_sentence("New [MASK] is a city");
  user.click("respell mask");
  CHECK(user.document().sentence->open_blanks() == std::vector{1});
}
