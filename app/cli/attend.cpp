#include <cmath>

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"

namespace permlens {
namespace {

void print_pass(const Console& console, const Snapshot& snapshot) {
  const Trace& trace = *snapshot.trace();
  print_order(console, snapshot);
  std::vector<float> values(trace.layout.columns);
  for (const Stream stream : snapshot.streams()) {
    const Message head = head_name(snapshot.layer(), snapshot.head());
    console.print({});
    console.print(
        stream == Stream::content
            ? tr("Attention of the content stream in {head} (·: hidden)", {{"head", head}})
            : tr("Attention of the query stream in {head} (·: hidden)", {{"head", head}}));
    print_grid(console, snapshot, [&](int row, int column) -> std::string {
      if (!trace.masks().has_row(stream, row)) return "-";
      if (column == -trace.memory_size())
        read_stream_row(trace.masks(), &trace, stream, snapshot.layer(), snapshot.head(), row,
                        values);
      const float weight = values[trace.memory_size() + column];
      return std::isnan(weight) ? "·" : decimal(weight);
    });
  }
  if (!missing_prediction_text(snapshot).empty()) return;
  Table table{{tr("position"), tr("token"), tr("probability"), tr("top guesses")}};
  for (const int target : trace.masks().targets()) {
    const Prediction& prediction = *trace.prediction(target);
    table.push_back(
        {std::to_string(target + 1), token_name(snapshot.tokens()[target]),
         std::isnan(prediction.log_prob) ? "-" : percent(std::exp(prediction.log_prob))});
    for (const Bar& bar : guess_bars(snapshot.model(), prediction, {}, 3))
      table.back().emplace_back(bar.label + " " + percent(bar.probability));
  }
  console.print({});
  print_table(console, table);
  if (const auto total = trace.log_prob()) {
    console.print({});
    console.print(total_text(snapshot, *total, 4));
  }
}

int attend(const Arguments& arguments, const Console& console) {
  const Snapshot snapshot = run_model(read_snapshot(arguments, console), console);
  console.note(missing_prediction_text(snapshot));
  if (snapshot.has_order() && snapshot.masks().targets().empty())
    console.note(explain_prediction(snapshot, 0));
  if (arguments.has("--json")) {
    if (!snapshot.gives_probability() && snapshot.trace()->log_prob())
      console.note(sentences(
          {snapshot.why_no_probability(), tr("The key log_prob is only a sum of logs.")}));
    write_pass_json(console.out, snapshot);
    return 0;
  }
  if (const Message caveat = short_text_caveat(snapshot); !caveat.empty())
    console.note(sentences({caveat, tr("Give it earlier text with --memory.")}));
  if (const Message caveat = separator_caveat(snapshot); !caveat.empty())
    console.note(sentences({caveat, tr("Give --special-tokens on for that.")}));
  print_pass(console, snapshot);
  return 0;
}

}  // namespace

Command attend_command() {
  return with_state_options(
      {"attend", tr("Run the model; print attention and predictions"), {json_option}, {}, attend});
}

}  // namespace permlens
