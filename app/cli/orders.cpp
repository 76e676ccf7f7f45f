#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/analysis/survey.hpp"

namespace permlens {
namespace {

void write_json(std::ostream& out, const Survey& survey) {
  JsonObject object(out);
  object["exhaustive"] << (survey.is_exhaustive ? "true" : "false");
  write_json_list(object["orders"], count_of(survey.entries), [&](int index) {
    const Survey::Entry& entry = survey.entries[index];
    out << fmt::format("\n    {{\"order\":{},\"log_prob\":{}}}",
                       json_positions(entry.order.positions()), json_number(entry.log_prob));
  });
}

void print(std::ostream& out, const Survey& survey) {
  constexpr int shown_at_each_end = 12;
  auto entries = survey.entries;
  std::stable_sort(entries.begin(), entries.end(), [](const auto& first, const auto& second) {
    return first.merit() > second.merit();
  });
  out << fmt::format("{} {}, best first\n", survey.is_exhaustive ? "All" : "A sample of",
                     counted(count_of(entries), "order"));
  Table table{{"rank", "log p", "order"}};
  for (int rank = 0; rank < count_of(entries); ++rank) {
    if (rank < shown_at_each_end || rank >= count_of(entries) - shown_at_each_end) {
      table.push_back({std::to_string(rank + 1),
                       entries[rank].has_targets ? decimal(entries[rank].log_prob, 4) : "no target",
                       joined_from_one(entries[rank].order.positions())});
    } else if (rank == shown_at_each_end) {
      table.push_back({"…"});
    }
  }
  print_table(out, table);
}

int run(const Arguments& arguments, const Console& console) {
  const State state = read_nonempty_state(arguments, console);
  if (state.document.plan.custom)
    fail(
        "A custom mask has no orders to go through. Leave out --mask, or give --order to set a "
        "document's aside.");
  if (const std::string obstacle = survey_obstacle(snapshot_of(state.document, state.model));
      !obstacle.empty())
    throw Error(obstacle);
  Progress unwatched;
  (arguments.has("--json") ? write_json : print)(
      console.out, survey_orders(state.document, *state.model.network, unwatched));
  return 0;
}

}  // namespace

Command orders_command() {
  return {"orders", "Print log p for every order, or for a sample",
          with_state_options({samples_option, json_option}), run};
}

}  // namespace permlens
