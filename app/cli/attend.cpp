#include <cmath>

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"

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
  const Prediction& prediction = *snapshot.trace()->prediction(position);
  out << fmt::format(R"({{"position":{},"log_prob":{},"top":)", position + 1,
                     json_number(prediction.log_prob));
  write_json_list(out, count_of(prediction.top), [&](int rank) {
    const Guess& guess = prediction.top[rank];
    out << fmt::format(R"({{"id":{},"token":{},"logit":{},"log_prob":{}}})", guess.id,
                       json_string(snapshot.model().token(guess.id).piece),
                       json_number(guess.logit), json_number(guess.log_prob));
  });
  out << '}';
}

void write_pass(std::ostream& out, const Snapshot& snapshot) {
  const Trace& trace = *snapshot.trace();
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
    if (!snapshot.gives_probability())
      console.note(
          tr("An answer reaches its own prediction here, so log_prob is a sum of logs and no "
             "probability of the text."));
    write_pass(console.out, snapshot);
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
