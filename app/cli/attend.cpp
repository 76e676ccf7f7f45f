#include <cmath>

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/engine/engine.hpp"
#include "core/figures/predictions.hpp"
#include "core/figures/stream_grids.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

void write_attention(std::ostream& out, const Trace& trace, Stream stream) {
  if (stream == Stream::query && trace.objective != Objective::permutation) {
    out << "null";
    return;
  }
  write_json_list(out, trace.layout.layers, [&](int layer) {
    write_json_list(out, trace.layout.heads, [&](int head) {
      write_json_list(out, trace.size(), [&](int row) {
        const auto weights = trace.attention(stream, layer, head, row);
        out << (weights.empty() ? "null" : json_floats(weights));
      });
    });
  });
}

void write_prediction(std::ostream& out, const Snapshot& snapshot, int position) {
  const Prediction& prediction = *snapshot.trace->prediction(position);
  out << fmt::format(R"({{"position":{},"log_prob":{},"top":)", position + 1,
                     json_number(prediction.log_prob));
  write_json_list(out, count_of(prediction.top), [&](int rank) {
    const Guess& guess = prediction.top[rank];
    out << fmt::format(R"({{"id":{},"token":{},"logit":{},"log_prob":{}}})", guess.id,
                       json_string(snapshot.model.token(guess.id).piece), json_number(guess.logit),
                       json_number(guess.log_prob));
  });
  out << '}';
}

void write_json(std::ostream& out, const Snapshot& snapshot) {
  const Trace& trace = *snapshot.trace;
  JsonObject object(out);
  write_json_tokens(object, snapshot.tokens());
  object["ids"] << json_integers(trace.request.ids);
  if (trace.memory_size() > 0) object["memory_ids"] << json_integers(trace.request.memory);
  write_json_order(object, snapshot);
  for (const Stream stream : both_streams)
    write_attention(object[name_of(stream) + "_attention"], trace, stream);
  const std::vector<int>& targets = trace.masks().targets();
  if (missing_prediction_text(snapshot).empty()) {
    write_json_list(object["predictions"], count_of(targets),
                    [&](int index) { write_prediction(out, snapshot, targets[index]); });
  } else {
    object["predictions"] << "null";
  }
  object["log_prob"] << json_number(trace.log_prob().value_or(NAN));
}

void print(std::ostream& out, const Snapshot& snapshot) {
  const Trace& trace = *snapshot.trace;
  print_order(out, snapshot);
  std::vector<float> values(trace.layout.columns);
  for (const Stream stream : snapshot.streams()) {
    out << fmt::format("\nAttention of the {} stream in {} (·: hidden)\n", name_of(stream),
                       head_name(snapshot.layer(), snapshot.head()));
    print_grid(out, snapshot, [&](int row, int column) -> std::string {
      if (!trace.masks().has_row(stream, row)) return "-";
      if (column == -trace.memory_size())
        read_stream_row(trace.masks(), &trace, stream, snapshot.layer(), snapshot.head(), row,
                        values);
      const float weight = values[trace.memory_size() + column];
      return std::isnan(weight) ? "·" : decimal(weight);
    });
  }
  if (!missing_prediction_text(snapshot).empty()) return;
  Table table{{"position", "token", "probability", "top guesses"}};
  for (const int target : trace.masks().targets()) {
    const Prediction& prediction = *trace.prediction(target);
    table.push_back(
        {std::to_string(target + 1), token_name(snapshot.tokens(), target),
         std::isnan(prediction.log_prob) ? "-" : percent(std::exp(prediction.log_prob))});
    for (const Bar& bar : guess_bars(snapshot.model, prediction, {}, 3))
      table.back().push_back(bar.label + " " + percent(bar.probability));
  }
  out << '\n';
  print_table(out, table);
  if (const auto total = trace.log_prob()) out << "\nlog p = " << decimal(*total, 4) << '\n';
}

int attend(const Arguments& arguments, const Console& console) {
  const State state = read_nonempty_state(arguments, console);
  const Snapshot snapshot = compute_trace(state.document, state.model);
  if (const std::string missing = missing_prediction_text(snapshot); !missing.empty())
    console.err << "permlens: " << missing << '\n';
  if (snapshot.has_order() && snapshot.masks->targets().empty())
    console.err << "permlens: " << explain_prediction(snapshot, *snapshot.masks, 0) << '\n';
  if (const std::string caveat = short_text_caveat(snapshot);
      !caveat.empty() && !arguments.has("--json"))
    console.err << "permlens: " << caveat << " Give it earlier text with --memory.\n";
  (arguments.has("--json") ? write_json : print)(console.out, snapshot);
  return 0;
}

}  // namespace

Command attend_command() {
  return {"attend", "Run the model; print attention and predictions",
          with_state_options({json_option}), attend};
}

}  // namespace permlens
