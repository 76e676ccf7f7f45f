#include "core/document/blanks.hpp"
#include "core/export/json_output.hpp"
#include "core/setup/document_file.hpp"
#include "core/views/grids/tie_cost.hpp"
#include "core/views/orders/parts.hpp"
#include "tests/support/driver.hpp"

namespace {

Json tie_cases() { return read_json_object(fixture("ties.json"))["cases"]; }

double sum_of_two(const Json& numbers) {
  return numbers[0].get<double>() + numbers[1].get<double>();
}

/// Lifts a chip out of the row, and lets it go over another, or that many widths beside it.
void carry_chip(Driver& user, int position, int onto, float aside = 0, bool is_finger = false) {
  const auto go = [&](Point point) { user.send(event::Move{point * user.app.scale(), is_finger}); };
  const Box start = user.box("chip " + std::to_string(position));
  const Box end = user.box("chip " + std::to_string(onto));
  go(start.centre());
  user.send(event::Button{true});
  go(start.centre() + Point{-15, -2});
  go(start.centre() + Point{-15, -1.3F * start.height});
  go(end.centre() + Point{aside * end.width, 0});
  user.release();
}

std::string steps_of(Driver& user) { return user.document().plan.order.text(); }

}  // namespace

TEST_CASE(
    "a chip that is lifted and dropped onto another shares its step, until it is dragged out") {
  const bool is_finger = GENERATE(false, true);
  Driver user(opening_document(bundled()), bundled(), is_finger ? Screen{{390, 844}, 1} : Screen{});
  carry_chip(user, 2, 1, 0, is_finger);
  CHECK(steps_of(user) == "3,4,5,1+2");
  CHECK_FALSE(user.snapshot().masks().sees(Stream::query, 1, 0));
  user.drag_chip(2, 3);
  CHECK(steps_of(user) == "2,3,4,5,1");
  user.send(Key{GLFW_KEY_Z, true});
  CHECK(steps_of(user) == "3,4,5,1+2");
}

TEST_CASE("a drag along the row, or a drop between two chips, ties nothing") {
  Driver user;
  for (const float drift : {-0.9F, -0.4F, 0.0F, 0.9F}) {
    const Box chip = user.box("chip 4");
    user.press(user.box("chip 2").centre());
    user.move(chip.centre() + Point{0, drift * chip.height});
    user.move(chip.centre());
    user.release();
    CHECK_FALSE(user.document().plan.order.has_ties());
  }
  carry_chip(user, 3, 1, 0.52F);
  CHECK_FALSE(user.document().plan.order.has_ties());
}

TEST_CASE("the keyboard ties and parts") {
  Driver user;
  user.send(Key{GLFW_KEY_G});
  CHECK(steps_of(user) == "3,4,5,1+2");
  user.send(Key{GLFW_KEY_G});
  CHECK(steps_of(user) == "3,4,5,1,2");
  for (const char* id : {"order tools", "rounds back", "rounds back"}) user.click(id);
  CHECK(steps_of(user) == "3+4,5+1,2");
}

TEST_CASE("the cost of a tie and the likeliest pairs agree with transformers") {
  const Json expected = tie_cases()[3];
  Driver user;
  user.send(Key{GLFW_KEY_G});
  const TieCost cost = *user.data<std::shared_ptr<const TieCost>>();
  CHECK(std::abs(std::log(cost.at_once.truth) - sum_of_two(expected["at_once"])) < 1e-4);
  CHECK(std::abs(std::log(cost.in_turn.truth) - sum_of_two(expected["in_turn"])) < 1e-4);
  CHECK(Json(cost.at_once.likeliest) == expected["best_at_once"]);
  CHECK(cost.is_exact);
  CHECK(Json(cost.in_turn.likeliest) == expected["best_in_turn"]["ids"]);
  CHECK(std::abs(std::log(cost.in_turn.chance) -
                 expected["best_in_turn"]["log_prob"].get<double>()) < 1e-4);
  CHECK_HAS(user.text(), "Likeliest at once");
}

TEST_CASE("log p against rounds agrees with transformers") {
  const Document document =
      with_options(document_for("She drank a cup of tea.", "1,7,4,2,6,3,5"),
                   {{"--predict", "5"}, {"--figure", "orders"}, {"--mode", "rounds"}});
  const RoundsCurve curve = *data_of<OrdersData>(result_of(run_pass(document))).rounds;
  const Json expected = tie_cases()[3]["curve"];
  REQUIRE(curve.size() == expected.size());
  for (const auto& [rounds, log_prob] : curve)
    CHECK(std::abs(log_prob - expected[rounds - 1].get<double>()) < 1e-4);
}

TEST_CASE("filling in rounds agrees with transformers") {
  const Json each = tie_cases()[GENERATE(4, 5, 6, 7)];
  CAPTURE(each.dump());
  const Json steps =
      cli_json({"fill", "--text", "She drank a cup of tea.", "--blanks", each["blanks"].dump(),
                "--rounds", each["rounds"].dump(), "--pick", each["pick"]})["steps"];
  REQUIRE(steps.size() == each["steps"].size());
  for (const Json& expected : each["steps"]) {
    const auto step = std::find_if(steps.begin(), steps.end(), [&](const Json& ours) {
      return ours["position"] == expected["position"];
    });
    CHECK((*step)["round"] == expected["round"]);
    CHECK((*step)["id"] == expected["id"]);
    CHECK(largest_difference((*step)["log_prob"], expected["log_prob"]) < 1e-4);
  }
}

TEST_CASE("a random pick follows the seed") {
  const auto positions = [](const char* seed) {
    std::vector<int> all;
    const Json written = cli_json({"fill", "--text", "She drank a cup of tea.", "--blanks",
                                   "2,3,4,5,6", "--pick", "random", "--seed", seed});
    for (const Json& step : written["steps"]) all.push_back(step["position"]);
    return all;
  };
  CHECK(positions("1") == positions("1"));
  CHECK(positions("1") != positions("2"));
  CHECK(std::ranges::is_permutation(positions("2"), std::vector{2, 3, 4, 5, 6}));
}

TEST_CASE("Play writes a round at a time, and the result is saved with its ties") {
  Driver user(document_for("We <mask> <mask> <mask> the <mask>."));
  for (const char* id : {"rounds back", "rounds back", "pick confident", "fill play"})
    user.click(id);
  for (const int open : {2, 0}) {
    user.wait(1.2);
    CHECK(count_of(user.snapshot().sentence().open_blanks()) == open);
  }
  user.wait(1.2);
  CHECK_FALSE(user.app.window().is_playing);
  CHECK(rounds_filled(user.snapshot().sentence()) == 2);

  const std::string file = user.platform->home / "rounds.permlens";
  write_file(file, document_text(user.document()));
  const Json opened = cli_json({"attend", file});
  CHECK(opened["groups"] == Json::parse(json_groups(user.snapshot().masks().order())));
  CHECK(largest_difference(opened["log_prob"], *user.snapshot().trace()->log_prob()) < 1e-5);
}

TEST_CASE("JSON has the order flat, and its groups") {
  const Json masks = cli_json({"masks", "--order", "3,1+5,2,4"});
  CHECK(masks["order"] == Json::parse("[3,1,5,2,4]"));
  CHECK(masks["groups"] == Json::parse("[[3],[1,5],[2],[4]]"));
}

TEST_CASE("a tied order is checked as it was meant") {
  const auto status = [](const std::string& order) {
    return cli({"check", "-", "--order", order}, "11011/01010/11111/00010/11011").status;
  };
  CHECK(status("3,1+5,2,4") == 0);
  CHECK(cli({"check", "-", "--order", "3,1+5,2,4"}, "11011/01010/11111/00010/01011").out !=
        cli({"check", "-", "--order", "3,1,5,2,4"}, "11011/01010/11111/00010/01011").out);
}

TEST_CASE("rounds export as a sequence, with a page before the first") {
  const TemporaryFolder folder;
  for (const char* name : {"rounds.pdf", "rounds.gif"}) {
    REQUIRE(cli({"export", "--text", "We <mask> <mask> <mask> the <mask>.", "--order",
                 "1,5,7,2+3,4+6", "--pick", "confident", "--frames", "rounds", "-o", folder / name})
                .status == 0);
  }
  CHECK_HAS(replaced(run_program({"pdfinfo", folder / "rounds.pdf"}).out, " ", ""), "Pages:3");
  CHECK(contents(folder / "rounds.gif").starts_with("GIF89a"));
  CHECK_HAS(cli({"export", "--frames", "rounds", "-o", folder / "none.pdf"}).err, "no blank");
}
