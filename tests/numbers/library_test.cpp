#include <permlens/permlens.hpp>

#include "tests/support/support.hpp"

TEST_CASE("the installed interface gives masks, leaks and transformers' numbers") {
  CHECK(v1::perm_mask({3, 2, 4, 1}) ==
        v1::PermMask{{1, 0, 0, 0}, {1, 1, 0, 1}, {1, 1, 1, 1}, {1, 0, 0, 1}});
  CHECK(v1::find_leaks({{1, 0}, {0, 1}}, {2}) == std::vector<std::vector<int>>{{2, 1, 2}});
  const Json expected = read_json_object(fixture("xlnet.json"))["cases"][6]["expected"];
  const v1::Model model("bundled");
  const v1::Result result = model.run(model.encode("New York is a city"), {3, 4, 5, 1, 2});
  CHECK(largest_difference(result.log_prob(2), expected["log_probs"][4]) < 1e-4);
  CHECK(largest_difference(Json(result.query_attention(4, 1, 2)),
                           expected["query_attention"][3][0][1]) < 1e-4);
  CHECK_REFUSED(result.content_attention(5, 1, 1), "no layer 5");
  CHECK_REFUSED(v1::perm_mask({0, 1}), "no position 0");
}
