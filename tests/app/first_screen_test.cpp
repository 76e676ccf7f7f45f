#include "core/base/strings.hpp"
#include "core/charts/last_move.hpp"
#include "tests/support/driver.hpp"

namespace {

int count_controls(const Element& element) {
  static const std::set<std::string> roles{"button", "radio", "tab", "textbox", "switch"};
  // A part of a picture that takes a click, such as a token, has a spot in its id.
  std::string id = element.id;
  const bool is_token = id.starts_with("chip ") || Spot::take_from(id);
  int count = roles.contains(element.role) && !is_token ? 1 : 0;
  for (const Element& child : element.children) count += count_controls(child);
  return count;
}

int count_frames(const Scene& scene, Color color) {
  return static_cast<int>(std::ranges::count_if(scene.marks, [&](const Mark& each) {
    const auto* shape = std::get_if<mark::Rectangle>(&each);
    return shape != nullptr && shape->stroke == color;
  }));
}

double chance_under(const Document& document, const Order& order, int position) {
  const Document ordered = edited(document, edit::order(order));
  return std::exp(run_pass(ordered, model_of(ordered)).trace()->prediction(position)->log_prob);
}

}  // namespace

TEST_CASE("the first screen is calm, and says what it is") {
  Driver user(opening_document(bundled()), bundled(),
              {GENERATE(Point{1366, 768}, Point{1920, 1080})});
  CHECK_HAS(user.prose(), "XLNet predicts");
  CHECK_HAS(user.text(), york_percent());
  CHECK(user.document().settings[setting::figure] == "masks");
  const int count = count_controls(user.description());
  CHECK(count > 20);
  CHECK(count <= 25);
  CHECK(user.text().find("log p") == std::string::npos);

  user.click("order tools");
  for (const char* id : {"recipe paper", "targets next", "order", "permutation next"})
    CHECK(user.has(id));
  CHECK_HAS(user.text(), "log p = ");
  CHECK_HAS(user.text(), "Order 65 of 120");
  CHECK(load_preferences(*user.platform).shows_order_tools);
}

TEST_CASE("a move shows what it changed") {
  Driver user;
  const Color changed = Theme::of(ThemeKind::light).changed;
  CHECK(count_frames(user.app.scene(), changed) == 0);
  user.drag_chip(2, 1);
  CHECK_HAS(user.text(), "was " + york_percent());
  CHECK_HAS(user.prose(), "It no longer sees “New”.");
  CHECK_HAS(user.prose(), "In return, “New” goes from");
  // Each grid has two cells that flipped, and a sample in its legend.
  CHECK(count_frames(user.app.scene(), changed) == 6);
  const Snapshot& before = *user.session().before_move();
  CHECK(flipped_cells(before, user.snapshot(), Stream::query) ==
        std::vector<std::array<int, 2>>{{0, 1}, {1, 0}});

  user.click("undo");
  CHECK_HAS(user.prose(), "It now sees “New”.");
  user.type_sentence("He is my best friend");
  CHECK(count_frames(user.app.scene(), changed) == 0);
  CHECK(user.text().find("was ") == std::string::npos);
}

TEST_CASE("a probability that reads the same after a move is not compared with itself") {
  Driver user(document_for("My neighbour painted her fence green", "6,5,2,4,1,3"));
  user.drag_chip(2, 5);
  CHECK_HAS(user.prose(), "It no longer sees “fence”.");
  CHECK_HAS(user.text(), "<0.01%");
  CHECK(user.text().find("was ") == std::string::npos);
}

TEST_CASE("a typed sentence lands on a word that needs both sides") {
  Driver user;
  user.type_sentence(
      GENERATE("She drank a cup of tea.", "He is my best friend", "北京是中国的首都。"));
  const Document typed = user.document();
  const Order forwards = Order::left_to_right(typed.size());
  const int word = typed.settings[setting::row].value();
  CHECK(typed.plan.order.positions().back() == word);
  CHECK(typed.plan.order != forwards);
  const double both = chance_under(typed, typed.plan.order, word);
  CHECK(both > chance_under(typed, forwards, word) + 0.1);
  CHECK(both > chance_under(typed, forwards.reversed(), word) + 0.1);
  user.click("undo");
  CHECK(user.order() == "3,4,5,1,2");
}

TEST_CASE("correcting a word keeps the order") {
  Driver user;
  user.type_sentence("New York is a town");
  CHECK(user.order() == "3,4,5,1,2");
  CHECK(user.snapshot().row() == 1);
}

TEST_CASE("a click on a word selects it") {
  Driver user;
  // The first chip of the order stands below the first word.
  user.click(Point{user.box("chip 3").centre().x, user.box("chips").y + 10});
  CHECK(user.snapshot().row() == 0);
  CHECK_FALSE(user.snapshot().sentence().has_blanks());
}

TEST_CASE("a cell leads to its score, and Steps starts at the scores") {
  Driver user;
  user.click("tab steps");
  CHECK_HAS(user.text(), "1/5");
  CHECK(user.text().find("Feed-forward") == std::string::npos);
  user.click("all_stages");
  CHECK_HAS(user.text(), "3/9");
  CHECK_HAS(user.text(), "Feed-forward");
  user.click("all_stages");

  user.click("tab attention");
  user.click("show attention");
  user.click(user.cell("query", 1, 0, 5));
  user.click("open steps");
  const Snapshot& now = user.snapshot();
  REQUIRE(now[setting::figure] == "steps");
  const float weight = now.trace()->attention(Stream::query, now.layer(), now.head(), 1)[0];
  CHECK_HAS(user.prose(), "The score of “New”, ");
  CHECK_HAS(user.prose(), "becomes a weight of " + decimal(weight));
  user.click("timeline next");
  CHECK(std::ranges::count(split(user.text(), '\n'), "Zealand") == 1);
}

TEST_CASE("two clicks save a card alone, at a column's width") {
  Driver user;
  user.click("save panel query");
  user.click("export path");
  user.send(Key{GLFW_KEY_A, true});
  user.type(user.platform->home / "query.pdf");
  user.click("save figure");
  const std::string words = run_program({"pdftotext", user.platform->home / "query.pdf", "-"}).out;
  CHECK_HAS(words, "Query stream");
  CHECK(words.find("Content stream") == std::string::npos);
  // 8.5 cm is 240.9 pt, and a page has whole units of 0.75 pt.
  CHECK_HAS(run_program({"pdfinfo", user.platform->home / "query.pdf"}).out, " 240.75 x ");
  CHECK(user.document().settings[setting::panels].empty());

  user.click("copy panel content");
  CHECK(user.message() == "Copied the figure to the clipboard");
  for (const char* id : {"save panel query", "format tex", "copy image"}) user.click(id);
  CHECK_HAS(user.clipboard, "{York}/{1,0,1,1,1}");
}

TEST_CASE("every card of every view can be saved") {
  Driver user;
  for (const char key : std::string_view("1234567")) {
    user.send(Key{key});
    std::vector<std::string> buttons;
    for (const auto& [id, box] : user.app.controls().boxes) {
      if (id.starts_with("save panel ")) buttons.push_back(id);
    }
    CHECK(buttons.size() >= 2);
    for (const std::string& id : buttons) {
      CAPTURE(id);
      user.click(id);
      CHECK(std::ranges::any_of(user.app.scene().marks, [](const Mark& each) {
        const auto* cells = std::get_if<mark::Cells>(&each);
        return cells != nullptr && cells->image->columns > 200;
      }));
      user.click("close dialog");
    }
  }
}

TEST_CASE("a caption keeps its lines, and a slide can be words alone") {
  Driver user;
  user.send(Key{GLFW_KEY_I});
  user.send(Key{GLFW_KEY_E});
  user.clipboard = "- one\r\n- two";
  user.click("slide caption en");
  user.send(Key{GLFW_KEY_V, true});
  user.send(Key{GLFW_KEY_ENTER});
  user.type("- three");
  user.click("words alone");
  const Lecture saved =
      parse_lecture(lecture_text(user.app.lecture()->contents()), {}, "", {}).lecture;
  CHECK(saved.slides[0].text.in({}) == "- one\n- two\n- three");
  CHECK(saved.slides[0].document({}).size() == 5);
  user.click("close dialog");
  user.send(Key{GLFW_KEY_F5});
  CHECK_HAS(user.text(), "- one\n- two\n- three\n");
  CHECK(user.text().find("York") == std::string::npos);
}
