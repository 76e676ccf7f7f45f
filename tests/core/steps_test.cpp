#include <numeric>

#include "core/model/row_steps.hpp"
#include "core/views/heads/thumbnails.hpp"
#include "tests/support/support.hpp"

TEST_CASE("every stage of a score agrees with transformers") {
  int rows = 0;
  const Json cases = read_json_object(fixture("xlnet.json"))["cases"];
  for (const Json& each : cases) {
    const auto trace = snapshot_of_case(each).trace();
    for (const Json& step : each["expected"]["steps"]) {
      const Json& where = step["selection"];
      CAPTURE(each["state"].dump(), where.dump());
      const HeadAddress head{parse_name<Stream>(where["stream"].get<std::string>(), {}),
                             where["layer"].get<int>() - 1, where["head"].get<int>() - 1};
      const RowSteps steps = explain_row(trace, head, where["row"].get<int>() - 1);
      const ScoreGrids grids = score_grids(*trace, head);
      const std::map<std::string, Floats> actual{
          {"content", steps.terms[0]},         {"position", steps.terms[1]},
          {"segment", steps.terms[2]},         {"score", grids.score[steps.row]},
          {"attention", steps.attention},      {"output", steps.output},
          {"layer_output", steps.layer_output}};
      for (const auto& [name, values] : actual)
        CHECK(largest_difference(values, step["expected"][name].get<std::vector<double>>()) < 1e-4);

      for (const Term term : steps.used_terms) {
        for (int column = 0; column < count_of(steps.score); ++column) {
          const auto [left, right] = steps.factors(term, column);
          CHECK(std::abs(std::inner_product(left.begin(), left.end(), right.begin(), 0.0) -
                         step["expected"][name_of(term)][column].get<double>()) < 1e-4);
        }
      }
      ++rows;
    }
  }
  CHECK(rows == 15);
}

TEST_CASE("the steps command prints those numbers") {
  const Json expected =
      read_json_object(fixture("xlnet.json"))["cases"][6]["expected"]["steps"][0]["expected"];
  const Json result = cli_json({"steps", "--model", "bundled", "--order", "3,4,5,1,2", "--stream",
                                "query", "--layer", "2", "--head", "2", "--row", "1"});
  for (const char* key : {"content", "position", "segment", "score", "attention", "output"})
    CHECK(largest_difference(result[key], expected[key]) < 1e-4);
  CHECK(result["visible"].dump() == "[0,0,1,1,1]");
  CHECK_HAS(cli({"steps", "--predict", "1", "--row", "1", "--stream", "query"}).err,
            "not a target");
}

TEST_CASE("a thumbnail keeps each block's largest weight") {
  const auto trace = tiny_xlnet().network->run(
      request_of(std::vector(128, 3), Masks(Order::left_to_right(128), 128, Recipe::paper)));
  const auto cells = make_thumbnails(*trace, Stream::content, false).cells[3];
  const auto weight = [&](int row, int column) {
    return trace->attention(Stream::content, 1, 1, row)[column];
  };
  CHECK(cells[64 * 5 + 2] ==
        std::max({weight(10, 4), weight(10, 5), weight(11, 4), weight(11, 5)}));
  CHECK(cells[64 * 2 + 5] == Thumbnails::hidden);
}
