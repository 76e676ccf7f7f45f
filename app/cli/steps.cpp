#include "core/figures/steps.hpp"

#include <numeric>

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/engine/engine.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

void write_json(std::ostream& out, const Snapshot& snapshot, const RowSteps& steps) {
  JsonObject object(out);
  write_json_tokens(object, snapshot.tokens());
  object["stream"] << json_string(name_of(steps.stream));
  object["layer"] << steps.layer + 1;
  object["head"] << steps.head + 1;
  object["row"] << steps.row + 1;
  for (const Term term : {Term::content, Term::position, Term::segment})
    object[name_of(term)] << json_floats(steps.term(term));
  object["score"] << json_floats(steps.score);
  object["visible"] << json_integers(steps.visible);
  object["attention"] << json_floats(steps.attention);
  object["output"] << json_floats(steps.output);
  object["layer_output"] << json_floats(steps.layer_output);
}

void print(std::ostream& out, const Snapshot& snapshot, const RowSteps& steps) {
  out << fmt::format("Row {} ({}) of the {} stream in {}\n\n", steps.row + 1,
                     token_name(snapshot.tokens(), steps.row), name_of(steps.stream),
                     head_name(steps.layer, steps.head));
  Table table;
  const auto add_line = [&](const std::string& title, const auto& cell) {
    auto& cells = table.emplace_back(1, title);
    for (int column = 0; column < count_of(steps.score); ++column) cells.emplace_back(cell(column));
  };
  add_line("", [&](int column) { return token_name({column_token(snapshot, column)}, 0); });
  for (const Term term : steps.used_terms)
    add_line(name_of(term), [&](int column) { return decimal(steps.term(term)[column], 4); });
  add_line(fmt::format("sum / √{}", steps.head_width()),
           [&](int column) { return decimal(steps.score[column], 4); });
  add_line("mask", [&](int column) { return steps.visible[column] != 0 ? "0" : "−∞"; });
  add_line("attention", [&](int column) { return decimal(steps.attention[column], 4); });
  print_table(out, table);
  out << "\nThe weighted sum of the values:\n ";
  for (const float value : steps.output) out << ' ' << decimal(value, 4);
  out << '\n';
}

int run(const Arguments& arguments, const Console& console) {
  const State state = read_nonempty_state(arguments, console);
  const Snapshot snapshot = compute_trace(state.document, state.model);
  const HeadAddress head = followed_head(snapshot);
  if (arguments.has("--head") && snapshot.head() == mean_of_heads)
    fail("A score belongs to one head. Give --head a number.");
  if (arguments.has("--stream") && head.stream != snapshot.view().stream) {
    if (!snapshot.has_order()) throw Error(snapshot.why_no_order());
    fail(
        "Position {} is not a target, so it has no query row. Use --stream content, or another "
        "--row.",
        snapshot.focus() + 1);
  }
  (arguments.has("--json") ? write_json : print)(
      console.out, snapshot, explain_row(snapshot.trace, head, snapshot.focus()));
  return 0;
}

}  // namespace

Command steps_command() {
  return {"steps", "Print one row's score terms, mask and weights",
          with_state_options({json_option}), run};
}

}  // namespace permlens
