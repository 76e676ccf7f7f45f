#include "core/export/json_output.hpp"

#include <cmath>

#include "core/base/json.hpp"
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
  write_json_guesses(out, snapshot.model(), prediction.top);
  out << '}';
}

}  // namespace

std::string json_string(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_number(double value) {
  return std::isfinite(value) ? fmt::format("{:.9g}", value) : "null";
}

std::string json_positions(const std::vector<int>& positions) {
  return "[" + joined_from_one(positions) + "]";
}

std::string json_groups(const Order& order) {
  return "[[" + replaced(order.text("],["), "+", ",") + "]]";
}

std::string json_floats(std::span<const float> values) {
  std::string text = "[";
  for (const float& value : values) {
    if (&value != values.data()) text += ',';
    text += std::isfinite(value) ? fmt::to_string(value) : "null";
  }
  return text + "]";
}

void write_json_list(std::ostream& out, int count, const std::function<void(int)>& write_item) {
  out << '[';
  for (int index = 0; index < count; ++index) {
    if (index > 0) out << ',';
    write_item(index);
  }
  out << ']';
}

void write_json_tokens(JsonObject& object, const Tokens& tokens) {
  const auto write = [&](std::ostream& out, std::string Token::*spelling) {
    write_json_list(out, count_of(tokens),
                    [&](int index) { out << json_string(tokens[index].*spelling); });
  };
  write(object["tokens"], &Token::piece);
  write(object["labels"], &Token::label);
}

void write_json_order(JsonObject& object, const Snapshot& snapshot) {
  const Masks& masks = snapshot.masks();
  const bool has_order = !masks.is_custom() && snapshot.has_order();
  object["order"] << (has_order ? json_positions(masks.order().positions()) : "null");
  object["groups"] << (has_order ? json_groups(masks.order()) : "null");
  object["targets"] << json_positions(masks.targets());
}

void write_json_guesses(std::ostream& out, const LanguageModel& model,
                        const std::vector<Guess>& guesses) {
  write_json_list(out, count_of(guesses), [&](int rank) {
    const Guess& guess = guesses[rank];
    out << fmt::format(R"({{"id":{},"token":{},"logit":{},"log_prob":{}}})", guess.id,
                       json_string(model.token(guess.id).piece), json_number(guess.logit),
                       json_number(guess.log_prob));
  });
}

void write_pass_json(std::ostream& out, const Snapshot& snapshot) {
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

}  // namespace permlens
