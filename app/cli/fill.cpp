#include <cmath>

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/wording.hpp"
#include "core/document/blanks.hpp"

namespace permlens {
namespace {

void write_filling(std::ostream& out, const Written& written, const LanguageModel& model) {
  const Sentence& sentence = *written.document.sentence;
  JsonObject object(out);
  object["ids"] << json_integers(ids_of(sentence.tokens));
  object["text"] << (model.tokenizer ? json_string(written_text(sentence)) : "null");
  write_json_list(object["steps"], count_of(written.steps), [&](int index) {
    const auto& [filling, log_prob, top, round] = written.steps[index];
    out << "\n    "
        << fmt::format(R"({{"position":{},"round":{},"id":{},"token":{},"log_prob":{},"top":)",
                       filling.position + 1, round + 1, filling.id,
                       json_string(model.token(filling.id).piece), json_number(log_prob));
    write_json_guesses(out, model, top);
    out << '}';
  });
}

void print_filling(const Console& console, const Written& written, const LanguageModel& model) {
  Table table{{tr("round"), tr("position"), tr("token"), tr("probability"), tr("top guesses")}};
  for (const auto& [filling, log_prob, top, round] : written.steps) {
    table.push_back({round + 1, filling.position + 1, token_name(model.token(filling.id)),
                     percent(std::exp(log_prob))});
    for (const Bar& bar : guess_bars(model, {0, top}, {}, 3))
      table.back().emplace_back(bar.label + " " + percent(bar.probability));
  }
  print_table(console, table);
  console.print({});
  const Sentence& sentence = *written.document.sentence;
  console.print(model.tokenizer ? written_text(sentence) : json_integers(ids_of(sentence.tokens)));
}

int fill_from_options(const Arguments& arguments, const Console& console) {
  const Snapshot given = read_snapshot(arguments, console);
  if (const Message cause = why_no_filling(given); !cause.empty()) fail_with(cause);
  if (given.sentence().unknown_count() > 0) console.note(given.why_no_probability());
  Document empty = edited(given.document(), fill_in({}, given.model()));
  const int blanks = given.sentence().blank_count();
  const int count = arguments.has("--blanks") ? count_of(given.sentence().input.blanks) : blanks;
  if (arguments.has("--rounds")) {
    const int first = given.size() - blanks;
    const int rounds =
        parse_bounded_integer(arguments.text("--rounds"), 1, max_tokens, verbatim("--rounds"));
    empty.plan.order = given.masks().order().in_rounds(rounds, first, first + count);
  }
  const Snapshot emptied(empty, given.model());
  const auto written = console.result_of<Written>(
      tr("Filling the blanks"),
      [&](Progress& progress) { return fill_blanks(emptied, count, progress, count); });
  arguments.has("--json") ? write_filling(console.out, written, given.model())
                          : print_filling(console, written, given.model());
  return 0;
}

}  // namespace

Command fill_command() {
  return with_state_options(
      {"fill",
       tr("Fill the blanks, one or several at a time"),
       {json_option,
        {"--rounds", "N",
         tr("Fill the blanks in this many rounds (default: as the order has them)")}},
       {&setting::temperature, &setting::pick},
       fill_from_options});
}

}  // namespace permlens
