#include <set>

#include "core/charts/grid.hpp"
#include "core/homework/exercises.hpp"
#include "tests/support/support.hpp"

// Every expected value here was worked out by hand.

TEST_CASE("partial prediction: under 3,2,4,1 the last two steps are 4 and 1") {
  const PartialPrediction exercise{order_from("3,2,4,1"), 2};
  CHECK(exercise.masks().targets() == std::vector{3, 0});
  CHECK(exercise.objective(bare_positions(4)) == "log p(4 | 3, 2) + log p(1 | 3, 2, 4)");
}

TEST_CASE("relative distance: under 5,1,3,4,2 position 3 sees 1 and 5") {
  CHECK(QueryRow{order_from("5,1,3,4,2"), 2}.distances() ==
        std::vector<std::optional<int>>{2, std::nullopt, std::nullopt, std::nullopt, -2});
}

TEST_CASE("a softmax by hand") {
  // Position 5 sees 3, 4 and 2. Their scores are 4/2, 6/2 and 3/2, and e^2 + e^3 + e^1.5 = 31.956.
  const SoftmaxByHand exercise{{order_from("3,4,2,5,1"), 4}, {2, 3, 4, 6, -2}};
  const std::vector<double> weights = exercise.weights();
  const std::array expected{0.0, 4.4817 / 31.956, 7.3891 / 31.956, 20.0855 / 31.956, 0.0};
  for (int column = 0; column < 5; ++column)
    CHECK(std::abs(weights[column] - expected[column]) < 1e-4);
}

TEST_CASE("finding a leak: 1 reads 3, 3 reads 2 and 2 reads 1, and 4 is on no cycle") {
  const Masks masks(mask_from("1101/0111/1011/0001"), {0, 1, 2, 3});
  CHECK(in_english(leak_answer(*LeakHunt{masks, 0}.leak())) ==
        "Position 1 leaks from 3 layers on: 1 reads 3 reads 2 reads 1.");
  CHECK_FALSE(LeakHunt{masks, 3}.leak());
}

TEST_CASE("which stream may see what, under 2,3,1") {
  const WhoSeesWhat exercise{order_from("2,3,1")};
  CHECK(exercise.reason({Stream::content, 2, 2}) == Reason::own_content);
  CHECK(exercise.reason({Stream::query, 2, 2}) == Reason::own_answer);
  CHECK(exercise.reason({Stream::query, 2, 1}) == Reason::earlier_step);
  CHECK(exercise.reason({Stream::content, 2, 0}) == Reason::later_step);
}

TEST_CASE("every seed gives exercises that are worth asking") {
  std::set<int> depths;
  for (int seed = 0; seed < 300; ++seed) {
    const FurtherExercises all = further_exercises(bare_positions(4 + seed % 3), seed);
    depths.insert(all.hunt.leak() ? all.hunt.leak()->layers() : 0);
    for (const QueryRow& row : {all.distances, all.softmax.row}) {
      const auto hidden = std::ranges::count(row.distances(), std::optional<int>());
      REQUIRE(hidden >= 2);
      REQUIRE(row.order.size() - hidden >= 2);
    }
  }
  CHECK(depths == std::set{0, 3});
}

TEST_CASE("questions and answers come as separate files, whose variants' marks match") {
  const TemporaryFolder folder;
  const auto pages = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "--figure", "worksheet", "-o", folder / "a.pdf"});
    REQUIRE(cli(words).status == 0);
    const std::string text = run_program({"pdftotext", folder / "a.pdf", "-"}).out;
    const auto parts = split(text, '\f');
    return std::vector<std::string>(parts.begin(), parts.end() - 1);
  };
  const auto mark = [](const std::string& page) { return page.substr(page.find("Sheet "), 24); };
  const auto questions = pages({"--part", "questions", "--variants", "3", "--seed", "7"});
  const auto answers = pages({"--part", "answers", "--variants", "3", "--seed", "7"});
  REQUIRE(questions.size() == 6);
  REQUIRE(answers.size() == 6);
  std::set<std::string> marks;
  for (int page = 0; page < 6; ++page) {
    CHECK(mark(questions[page]) == mark(answers[page]));
    marks.insert(mark(questions[page]));
    for (const char* secret : {"Answer key", "leaks from", "log p(", "−∞", "Yes:"})
      CHECK(questions[page].find(secret) == std::string::npos);
  }
  CHECK(marks.size() == 6);
  CHECK(pages({"--seed", "9"}) == std::vector{questions[4], questions[5], answers[4], answers[5]});
  CHECK(mark(pages({"--seed", "7", "--text", "the cat is very old"})[0]) != mark(questions[0]));
}
