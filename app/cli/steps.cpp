#include "core/views/steps/steps.hpp"

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/charts/wording.hpp"

namespace permlens {
namespace {

void write_steps(std::ostream& out, const Snapshot& snapshot, const RowSteps& steps) {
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

void print_steps(const Console& console, const Snapshot& snapshot, const RowSteps& steps) {
  const Message token = token_name(snapshot.tokens()[steps.row]);
  const Message head = head_name(steps.layer, steps.head);
  console.print(steps.stream == Stream::content
                    ? tr("Row {row} ({token}) of the content stream in {head}",
                         {{"row", steps.row + 1}, {"token", token}, {"head", head}})
                    : tr("Row {row} ({token}) of the query stream in {head}",
                         {{"row", steps.row + 1}, {"token", token}, {"head", head}}));
  console.print({});
  const std::array term_names{tr_context("term", "content"), tr_context("term", "position"),
                              tr_context("term", "segment")};
  Table table;
  const auto add_line = [&](const Message& title, const auto& cell) {
    auto& cells = table.emplace_back(1, title);
    for (int column = 0; column < count_of(steps.score); ++column)
      cells.push_back(verbatim(cell(column)));
  };
  add_line({}, [&](int column) { return token_name(column_token(snapshot, column)); });
  if (steps.is_relative())
    add_line(tr("distance i − j"), [&](int column) { return decimal(steps.distance(column), 0); });
  for (const Term term : steps.used_terms)
    add_line(term_names[static_cast<int>(term)],
             [&](int column) { return decimal(steps.term(term)[column], 4); });
  add_line(tr("sum / √{width}", {{"width", steps.head_width()}}),
           [&](int column) { return decimal(steps.score[column], 4); });
  add_line(tr("mask"), [&](int column) { return steps.visible[column] != 0 ? "0" : "−∞"; });
  add_line(tr("attention"), [&](int column) { return decimal(steps.attention[column], 4); });
  print_table(console, table);
  console.print({});
  console.print(tr("The weighted sum of the values:"));
  std::string numbers = " ";
  for (const float value : steps.output) numbers += " " + decimal(value, 4);
  console.print(numbers);
}

int show_steps(const Arguments& arguments, const Console& console) {
  const Snapshot snapshot = run_model(read_snapshot(arguments, console), console);
  const HeadAddress head = followed_head(snapshot);
  if (arguments.has("--head") && snapshot.head() == mean_of_heads)
    fail("A score belongs to one head. Give --head a number.");
  if (arguments.has("--stream") && head.stream != snapshot[setting::stream]) {
    if (!snapshot.has_order()) fail_with(snapshot.why_no_order());
    fail(
        "Position {position} is not a target, so it has no query row. Use --stream content, or "
        "another --row.",
        {{"position", snapshot.focus() + 1}});
  }
  const RowSteps steps = explain_row(snapshot.trace(), head, snapshot.focus());
  arguments.has("--json") ? write_steps(console.out, snapshot, steps)
                          : print_steps(console, snapshot, steps);
  return 0;
}

}  // namespace

Command steps_command() {
  return with_state_options({"steps",
                             tr("Print one row’s score terms, mask and weights"),
                             {json_option},
                             {},
                             show_steps});
}

}  // namespace permlens
