#include "core/base/strings.hpp"
#include "core/homework/exercises.hpp"
#include "tests/support/driver.hpp"

namespace {

using Deed = std::function<void(Driver&)>;

Deed presses(std::vector<std::string> ids) {
  return [ids = std::move(ids)](Driver& user) {
    for (const std::string& id : ids) user.click(id);
  };
}

Deed drags(int position, int onto) {
  return [=](Driver& user) { user.drag_chip(position, onto); };
}

const Element* table_in(const Element& element, const std::string& panel, bool is_inside = false) {
  if (is_inside && element.role == "grid") return &element;
  for (const Element& child : element.children) {
    if (const Element* found = table_in(child, panel, is_inside || element.id == panel + " panel"))
      return found;
  }
  return nullptr;
}

void click_cell(Driver& user, const std::string& panel, int row, int column, int rows,
                int columns) {
  const Element screen = user.description();
  const Element* table = table_in(screen, panel);
  REQUIRE(table != nullptr);
  user.click(table->box.row(row, rows).column(column, columns).centre());
}

/// What a student does at each step but the exercise, by lesson.
std::vector<Deed> tasks_of(int lesson, const Language& language) {
  const auto remember = [language](Driver& user) {
    presses({"lesson options", "memory"})(user);
    user.type(!language.is_chinese() ? "he lives in New"
                                     : (language.is_traditional() ? "他們住在紐" : "他们住在纽"));
    user.send(Key{GLFW_KEY_ENTER});
  };
  const auto swap_blanks = [](Driver& user) {
    user.click("fill all");
    const std::vector<int> blanks = user.snapshot().masks().targets();
    user.drag_chip(blanks[1] + 1, blanks[0] + 1);
  };
  const auto lower_depth = [](Driver& user) {
    for (int press = 0; press < 4; ++press) user.click("depth back");
  };
  const std::vector<std::vector<Deed>> all{
      {drags(2, 1),
       [](Driver& user) { user.click(user.cell("query", 2, 2, user.snapshot().size())); },
       presses({"sorted"}), drags(2, 1)},
      {presses({"position term"}), presses({"position term"}), drags(2, 1), presses({"row next"}),
       presses({"switch head"})},
      {presses({"target 5"}), drags(2, 1), presses(std::vector<std::string>(7, "accumulated next")),
       presses({"shuffle"})},
      {presses({"back to order"}), [](Driver& user) { click_cell(user, "mask", 2, 1, 5, 5); },
       presses({"shuffle"}), presses({"run race"}), presses({"racer_layers back", "run race"})},
      {presses({"shuffle"}), presses({"depth next"}), lower_depth},
      {drags(5, 3), drags(5, 3), presses({"lesson options", "empty row zero"}),
       presses({"targets back"})},
      {remember, presses({"shuffle"}), presses({"row back"}),
       presses({"lesson options", "without term segment"})},
      {presses({"fill one", "fill one"}), swap_blanks, presses({"fill all", "fill seed next"})}};
  if (lesson < 10) return all[lesson - 1];
  const Deed one_round = [](Driver& user) {
    for (int press = user.document().predicted_count(); press > 1; --press)
      user.click("chart rounds back");
  };
  const Deed plays = [](Driver& user) {
    user.click("fill play");
    for (int round = 0; round < 5; ++round) user.wait(1.2);
  };
  return {presses({"tie"}), one_round, plays, presses(std::vector<std::string>(4, "fill one")),
          one_round};
}

/// By the rule alone: a target's query reads the memory and the earlier steps.
void fill_in(Driver& user, const Order& order, int targets, int memory) {
  for (int step = order.size() - targets; step < order.size(); ++step) {
    const int row = order.positions()[step];
    for (int column = -memory; column < order.size(); ++column) {
      if (column < 0 || order.step_of(Position{column}).index < order.step_of(Position{row}).index)
        click_cell(user, "answer", row, memory + column, order.size(), memory + order.size());
    }
  }
}

void solve(Driver& user, int lesson) {
  const std::vector<MaskExercise> on_masks = mask_exercises(lesson - 1);
  const FurtherExercises further = further_exercises(user.snapshot().tokens(), lesson - 1);
  const auto choose = [&](int index, const std::string& option) {
    user.click("question " + std::to_string(index + 1) + " " + option);
  };
  switch (*user.app.course().guide()->practice) {
    case Practice::fill_in:
      return fill_in(user, on_masks[0].order, 4, count_of(user.snapshot().sentence().memory));
    case Practice::ties:
      return fill_in(user, on_masks[0].order.in_rounds(2, 1, 4), 4, 0);
    case Practice::partial:
      return fill_in(user, further.partial.order, 2, 0);
    case Practice::find_leak:
      return click_cell(user, "answer", on_masks[2].fault[0], on_masks[2].fault[1], 4, 4);
    case Practice::recover:
      for (const int position : on_masks[1].order.positions())
        user.drag_chip(position + 1, user.document().plan.order.positions().back() + 1);
      return;
    case Practice::distances:
      for (int column = 0; column < 4; ++column)
        choose(column, further.distances.sees(column)
                           ? std::to_string(further.distances.position - column)
                           : "hidden");
      return;
    case Practice::streams:
      for (int index = 0; const auto& [stream, row, column] : further.streams.cases) {
        const std::vector<int>& ranks = further.streams.order.ranks();
        choose(index++, ranks[column] < ranks[row] || (row == column && stream == Stream::content)
                            ? "yes"
                            : "no");
      }
  }
}

bool is_ticked(Driver& user) { return user.text().find("✓") != std::string::npos; }

void work_exercise(Driver& user, int lesson) {
  const std::string unchecked = user.text();
  user.click("check answer");
  CHECK(user.text() != unchecked);
  CHECK_FALSE(is_ticked(user));
  CHECK(user.app.window().preferences.finished_lessons.empty());
  solve(user, lesson);
  CHECK(is_ticked(user));
  user.click("another exercise");
  CHECK_FALSE(is_ticked(user));
}

}  // namespace

TEST_CASE("every lesson notices each task, and has an exercise that is checked", "[sweep]") {
  const Language language = GENERATE(from_range(Language::all()));
  const int lesson = GENERATE(range(1, 9), 10);
  Driver user;
  user.app.window().preferences.language = language;
  user.start_lesson(lesson);
  const std::vector<Deed> tasks = tasks_of(lesson, language);
  REQUIRE(user.app.course().lesson()->slides.size() == tasks.size() + 1);
  for (auto task = tasks.begin();
       user.session().lesson() != nullptr && user.app.course().lesson_index() == lesson - 1;) {
    CAPTURE(language.tag(), lesson, user.app.course().slide_index(), user.text());
    CHECK(user.app.window().preferences.finished_lessons.empty());
    if (user.app.course().guide()->practice) {
      work_exercise(user, lesson);
      user.click("lesson next");
      continue;
    }
    const Guide& guide = *user.app.course().guide();
    CHECK(guide.answer.texts.size() == Language::all().size());
    CHECK(std::ranges::any_of(user.app.scene().marks, [](const Mark& each) {
      const auto* ring = std::get_if<mark::Rectangle>(&each);
      return ring != nullptr && ring->stroke == Theme::of(ThemeKind::light).positive;
    }));
    for (const char* id : {"tab flow", "family", "paste mask", "order tools"})
      CHECK_FALSE(user.has(id));
    CHECK_FALSE(is_ticked(user));
    (*task++)(user);
    if (user.app.window().popup != Popup::none) user.send(Key{GLFW_KEY_ESCAPE});
    CHECK(is_ticked(user));
    CHECK(user.text().find('{') == std::string::npos);
    user.click("lesson next");
    if (user.session().question) user.click("answer discard");
  }
  user.click("learn");
  CHECK(is_ticked(user));
  CHECK(load_preferences(*user.platform).finished_lessons.size() == 1);
}

TEST_CASE("a lesson's answer has the numbers on screen") {
  Driver user;
  user.start_lesson(1);
  for (int step = 0; step < 3; ++step) user.click("lesson next");
  for (const int onto : {1, 4}) {
    user.drag_chip(2, onto);
    const double chance = std::exp(run_pass(user.document()).trace()->prediction(1)->log_prob);
    CHECK_HAS(user.prose(), "“York” had " + york_percent() + ". Now it has " + percent(chance));
  }
}

TEST_CASE("a lesson may take the selection away") {
  const std::string text =
      R"({"steps": [{"setup": {"view": {"row": 2}}}, {"setup": {"view": {"row": null}}}]})";
  CHECK_FALSE(parse_lecture(text, {}, "", all_bundled())
                  .lecture.slides[1]
                  .document({})
                  .settings[setting::row]);
}
