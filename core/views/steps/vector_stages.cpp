#include <fmt/format.h>

#include "core/charts/formula.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/vector_strip.hpp"
#include "core/charts/wording.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {
namespace {

using Part = RowRecord::Part;
using Vector = std::span<const float>;

/// A named line of one or two vectors.
struct VectorLine {
  Message words;  // They may be a token.
  Message formula;
  std::vector<Vector> vectors;
  bool is_main = false;
  bool is_hidden = false;
};

void draw_lines(Canvas& canvas, Box room, const std::vector<VectorLine>& lines, Color hue,
                const Message& note) {
  std::vector<Vector> all;
  for (const VectorLine& line : lines)
    all.insert(all.end(), line.vectors.begin(), line.vectors.end());
  const ColorScale scale = scale_for_vectors(canvas.theme, all);
  Legend legend{ramp_item(tr("value of a dimension"), scale)};
  if (std::ranges::any_of(lines, &VectorLine::is_hidden))
    legend.push_back({LegendItem::Kind::hidden, tr("hidden by the mask")});
  legend.push_back({LegendItem::Kind::words, note});
  draw_legend(canvas, room, legend);

  const float pitch = std::min(room.height / as_float(count_of(lines)), 56.0F);
  const Style style =
      canvas.label().sized(canvas.readable(std::min(canvas.label().size, pitch * 0.6F)));
  float words = 0;
  float formulas = 0;
  for (const VectorLine& line : lines) {
    words = std::max(words, canvas.width_of(line.words, style.with(Weight::bold)));
    formulas = std::max(formulas, formula_width(canvas, line.formula, style));
  }
  const float share =
      std::clamp(0.55F * room.width / (words + formulas + space::loose), 0.75F, 1.0F);
  for (const VectorLine& line : lines) {
    Box box = room.take_top(pitch);
    if (line.is_main) canvas.outline(box, hue, 10, 2);
    box = box.inset(space::usual, std::max(pitch * 0.16F, line.is_main ? 4.0F : 2.0F));
    const Box name = box.take_left(words * share + 1, space::usual);
    draw_formula(canvas, box.take_left(formulas * share + 1, space::usual), line.formula,
                 style.with(canvas.theme.muted).right());
    canvas.text(name, line.words,
                line.is_main ? style.with(hue).with(Weight::bold)
                             : style.with(line.is_hidden ? canvas.theme.muted : canvas.theme.ink));
    for (int index = 0; index < count_of(line.vectors); ++index) {
      const Box place = box.column(index, count_of(line.vectors), space::usual);
      if (!line.vectors[index].empty())
        draw_vector_with_numbers(canvas, place, line.vectors[index], scale, line.words);
    }
    if (!line.is_hidden) continue;
    canvas.fill(box, canvas.theme.card.faded(0.7F));
    canvas.hatch(box, 0);
  }
}

std::vector<VectorLine> feed_forward_lines(const RowSteps& steps, const std::string& state) {
  return {{tr("All heads"), verbatim("heads"), {steps.mixed}},
          {tr("Projected"), verbatim("· W_{o}"), {steps.attended}},
          {tr("Layer’s input"), "+ " + state, {steps.input()}},
          {tr("Residual sum"), verbatim("s"), {steps.middle}},
          {tr("Inside FF"),
           tr_plural("{count} unit", "{count} units", count_of(steps.hidden)),
           {steps.hidden}},
          {tr("FF adds"), verbatim("+ FF"), {steps.fed}},
          {tr("Layer’s output"), state, {steps.layer_output}, true}};
}

void draw_prediction_stage(Canvas& canvas, Box room, const Snapshot& snapshot,
                           const RowSteps& steps) {
  const Trace& trace = *steps.trace;
  const int position = trace.predicted_by(steps.row);
  const Prediction* prediction = trace.prediction(position);
  if (prediction == nullptr) {
    const Message missing = missing_prediction_text(snapshot);
    return canvas.notice(room, missing.empty()
                                   ? tr("No token of this text is predicted from this row. Its "
                                        "state is read by the rows that see it.")
                                   : missing);
  }
  const Vector state(trace.predicting_row(position)->vector(trace.layout.layers, Part::input),
                     trace.layout.width);
  const Color hue = canvas.theme.query;
  draw_lines(canvas, room.take_top(std::min(80.0F, room.height * 0.3F), 6),
             {{tr("Final state"),
               verbatim(trace.model->info().has_query_stream() ? "g" : "h"),
               {state},
               true}},
             hue, {});
  constexpr float logit_width = 52;
  room = room.inset(space::usual, 0);
  Box heading = room.take_top(2 * canvas.caption().line_height());
  canvas.text(heading.take_left(logit_width, space::loose), tr("logit"), canvas.caption().right());
  canvas.block(heading, tr("probability, after the softmax over the whole vocabulary"),
               canvas.caption().right());
  const int count = std::clamp(static_cast<int>(room.height / 26), 2, Prediction::guess_count);
  const auto bars = guess_bars(snapshot.model(), *prediction, snapshot.tokens()[position], count);
  const float normalizer = prediction->top[0].logit - prediction->top[0].log_prob;
  for (int index = 0; index < count_of(bars); ++index) {
    Box line = room.row(index, count);
    const float logit =
        bars[index].is_marked ? prediction->log_prob + normalizer : prediction->top[index].logit;
    canvas.text(line.take_left(logit_width, space::loose), signed_decimal(logit),
                canvas.label().right());
    draw_bar(canvas, line, bars[index], bar_label_width(canvas, bars, line.width));
  }
}

}  // namespace

void draw_vector_stage(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps) {
  const Stage stage = snapshot[setting::stage];
  const Color hue = stream_color(canvas.theme, steps.stream);
  const std::string state = state_symbol(steps);
  if (stage == Stage::prediction) return draw_prediction_stage(canvas, room, snapshot, steps);
  if (stage == Stage::feed_forward)
    return draw_lines(canvas, room, feed_forward_lines(steps, state), hue, {});

  std::vector<VectorLine> lines;
  const bool is_blank = steps.stream == Stream::query && steps.layer == 0;
  if (stage == Stage::inputs)
    lines.push_back(
        {is_blank ? tr("Learned start") : tr("This row"), state, {steps.input()}, true});
  if (stage == Stage::vectors)
    lines.push_back({tr("Query"), verbatim("q"), {steps.query(), {}}, true});
  const auto columns =
      chosen_columns(snapshot, steps, static_cast<int>((room.height - 44) / 24) - 1);
  std::vector<Floats> weighted(columns.size());
  for (const int column : columns) {
    const std::string index = "_{" + column_number(steps, column) + "}";
    VectorLine line{
        column_token(snapshot, column).label, "h" + index, {steps.of_column(column, Part::input)}};
    if (stage == Stage::vectors)
      line = {line.words,
              fmt::format("k{0},  v{0}", index),
              {steps.of_column(column, Part::key), steps.of_column(column, Part::value)}};
    if (stage == Stage::values) {
      Floats& share = weighted[lines.size()];
      for (const float value : steps.of_column(column, Part::value))
        share.push_back(steps.attention[column] * value);
      line = {line.words, decimal(steps.attention[column]) + " · v" + index, {share}};
    }
    line.is_hidden =
        stage == Stage::values && steps.visible[column] == 0 && steps.attention[column] == 0;
    lines.push_back(line);
  }
  if (stage == Stage::values)
    lines.push_back({tr("Weighted sum"), verbatim("out"), {steps.output}, true});
  const bool is_partial = columns.size() < steps.score.size();
  draw_lines(canvas, room, lines, hue,
             is_partial ? tr("{shown} of {total} tokens, by attention",
                             {{"shown", columns.size()}, {"total", steps.score.size()}})
                        : Message());
}

}  // namespace permlens
