#include "core/views/orders/orders.hpp"

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/views/orders/survey.hpp"

namespace permlens {
namespace {

void write_survey(std::ostream& out, const Survey& survey) {
  JsonObject object(out);
  object["exhaustive"] << (survey.is_exhaustive ? "true" : "false");
  write_json_list(object["orders"], count_of(survey.entries), [&](int index) {
    const Survey::Entry& entry = survey.entries[index];
    out << fmt::format("\n    {{\"order\":{},\"groups\":{},\"log_prob\":{}}}",
                       json_positions(entry.order.positions()), json_groups(entry.order),
                       json_number(entry.log_prob));
  });
}

void print_survey(const Console& console, const Survey& survey, bool has_unknown) {
  constexpr int shown_at_each_end = 12;
  auto entries = survey.entries;
  std::stable_sort(entries.begin(), entries.end(), [](const auto& first, const auto& second) {
    return first.merit() > second.merit();
  });
  console.print(survey.is_exhaustive
                    ? tr_plural("All {count} order, best first", "All {count} orders, best first",
                                count_of(entries))
                    : tr_plural("A sample of {count} order, best first",
                                "A sample of {count} orders, best first", count_of(entries)));
  Table table{{tr("rank"), has_unknown ? tr("sum") : verbatim("log p"), tr("order")}};
  for (int rank = 0; rank < count_of(entries); ++rank) {
    if (rank < shown_at_each_end || rank >= count_of(entries) - shown_at_each_end) {
      table.push_back(
          {std::to_string(rank + 1),
           entries[rank].has_targets ? decimal(entries[rank].log_prob, 4) : tr("no target"),
           entries[rank].order.text()});
    } else if (rank == shown_at_each_end) {
      table.push_back({verbatim("…")});
    }
  }
  print_table(console, table);
}

int show_orders(const Arguments& arguments, const Console& console) {
  const Snapshot snapshot = read_snapshot(arguments, console);
  if (snapshot.document().plan.custom)
    fail(
        "A custom mask has no orders to go through. Leave out --mask, or give --order to set a "
        "document’s aside.");
  if (const Message obstacle = snapshot.why_no_experiment(); !obstacle.empty()) fail_with(obstacle);
  const auto survey = console.result_of<Survey>(
      tr("Running the model on each order"),
      [&](Progress& progress) { return survey_orders(snapshot, progress); });
  const bool has_unknown = snapshot.sentence().unknown_count() > 0;
  if (has_unknown) console.note(snapshot.why_no_probability());
  arguments.has("--json") ? write_survey(console.out, survey)
                          : print_survey(console, survey, has_unknown);
  return 0;
}

}  // namespace

Command orders_command() {
  return with_state_options({"orders",
                             tr("Print log p for every order, or for a sample"),
                             {json_option},
                             {&setting::samples},
                             show_orders});
}

}  // namespace permlens
