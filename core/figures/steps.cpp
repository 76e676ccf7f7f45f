#include "core/figures/steps.hpp"

#include <numeric>

#include "core/figures/formula.hpp"
#include "core/figures/predictions.hpp"
#include "core/figures/stream_grids.hpp"
#include "core/figures/timeline.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

const RowSteps* steps_of(const Snapshot& snapshot) {
  return snapshot.details && snapshot.details->row_steps ? &*snapshot.details->row_steps : nullptr;
}

/// Both masks, as far as the factorization has come.
void draw_factorization_step(Canvas& canvas, const Box& room, const Snapshot& snapshot) {
  const Masks& masks = *snapshot.masks;
  const GridAxes axes = axes_of(snapshot, masks);
  const int memory = count_of(axes.memory);
  const Objective objective = snapshot.document.sentence->objective;
  if (objective == Objective::masked)
    return canvas.notice(room, "BERT guesses all its masks at once, so it has no factorization.");
  const int shift = objective == Objective::next_token ? 1 : 0;  // the row before predicts
  const int step = masks.order().ranks()[snapshot.focus()] - shift;
  for (const Stream stream : snapshot.streams()) {
    Box part = room.column(static_cast<int>(stream), count_of(snapshot.streams()), 24);
    canvas.text(part.take_top(26, 2), stream_title(snapshot, stream),
                canvas.strong().with(canvas.hue(stream)).centred());
    const Box legend = part.take_bottom(22, 6);
    Grid grid;
    grid.read_row = [&](int row, std::span<float> values) {
      return read_stream_row(masks, nullptr, stream, 0, 0, row, values);
    };
    grid.hue = canvas.hue(stream);
    if (step >= 0) grid.selected_row = snapshot.focus() - shift;
    grid.name = "factorization " + name_of(stream);
    grid.revision = snapshot.revision;
    grid.hit = [&snapshot, stream, memory, shift](int row, int column) {
      return Hit{
          explain_cell(snapshot, *snapshot.masks, stream, row, column - memory, std::nullopt),
          select_row(snapshot.view(), std::min(row + shift, snapshot.size() - 1))};
    };
    const GridLayout layout = lay_out_grid(canvas, part, axes);
    draw_grid(canvas, layout, axes, grid);
    for (const int later : std::span(masks.order().positions()).subspan(step + 1)) {
      const Box band{layout.cells.x, layout.cell(axes.slots[later], 0).y, layout.cells.width,
                     layout.pitch};
      canvas.fill(band.inset(0, layout.pitch >= 20 ? 1 : 0), canvas.theme.card.faded(0.8F));
    }
    draw_legend(canvas, legend,
                {{LegendItem::Kind::visible, "visible", nullptr, grid.hue},
                 {LegendItem::Kind::hidden, "hidden"},
                 {LegendItem::Kind::words, "faint: later steps"}});
  }
}

StageText factorization_text(const Snapshot& snapshot) {
  const int position = snapshot.focus();
  const bool is_target = snapshot.masks->is_target(position);
  return {is_target ? factor_text(snapshot.tokens(), *snapshot.masks, position, 3)
                    : "Context, not a target",
          {},
          explain_prediction(snapshot, *snapshot.masks, position)};
}

}  // namespace

Timeline timeline_of(const Snapshot& snapshot) {
  const View& view = snapshot.view();
  if (view.figure == FigureKind::steps && view.steps_mode != StepsMode::factorization &&
      snapshot.can_run()) {
    return {{"Inputs", "q, k, v", "Terms", "Sum", "Mask", "Softmax", "Values", "Feed-forward",
             "Prediction"},
            static_cast<int>(view.stage),
            true};
  }
  Timeline timeline{{}, snapshot.masks->order().ranks()[snapshot.focus()]};
  for (const int position : snapshot.masks->order().positions())
    timeline.labels.push_back(snapshot.tokens()[position].label);
  return timeline;
}

View view_at_stop(const Snapshot& snapshot, int stop) {
  View view = snapshot.view();
  view.term.reset();
  if (timeline_of(snapshot).is_stages) {
    view.stage = static_cast<Stage>(stop);
  } else {
    view.row = snapshot.masks->order().at(Step{stop}).index;
    view.column.reset();
  }
  return view;
}

std::vector<int> chosen_columns(const Snapshot& snapshot, const RowSteps& steps, int most) {
  std::vector<int> columns(steps.attention.size());
  std::iota(columns.begin(), columns.end(), 0);
  if (count_of(columns) <= most) return columns;
  const int memory = steps.trace->memory_size();
  const auto claim = [&](int column) {
    if (snapshot.view().column == column - memory) return 3.0F;
    return column - memory == steps.row
               ? 2.0F
               : steps.attention[column] + (steps.visible[column] != 0 ? 0.0F : -1.0F);
  };
  std::stable_sort(columns.begin(), columns.end(),
                   [&](int first, int second) { return claim(first) > claim(second); });
  columns.resize(std::max(most, 1));
  std::ranges::sort(columns);
  return columns;
}

const Token& column_token(const Snapshot& snapshot, int column) {
  const Tokens& memory = snapshot.document.sentence->memory;
  return column < count_of(memory) ? memory[column] : snapshot.tokens()[column - count_of(memory)];
}

std::string column_number(const RowSteps& steps, int column) {
  const int memory = steps.trace->memory_size();
  return column < memory ? fmt::format("m{}", column + 1) : std::to_string(column - memory + 1);
}

void draw_steps(Canvas& canvas, Box room, const Snapshot& snapshot) {
  const Timeline timeline = timeline_of(snapshot);
  const RowSteps* steps = steps_of(snapshot);
  const Color hue =
      canvas.hue(timeline.is_stages && steps != nullptr ? steps->stream : Stream::query);
  draw_timeline(canvas, room.take_top(timeline_height, room.height > 400 ? 10 : 2), timeline.labels,
                timeline.current, hue);
  if (!timeline.is_stages) return draw_factorization_step(canvas, room, snapshot);
  if (steps == nullptr) return;

  const Stage stage = snapshot.view().stage;
  if (!has_scores(stage)) {
    draw_vector_stage(canvas, room, snapshot, *steps);
  } else if (snapshot.details->score_grids) {
    draw_score_grids(canvas, room, snapshot, *steps, *snapshot.details->score_grids);
  } else {
    draw_score_table(canvas, room, snapshot, *steps);
  }
  if (snapshot.is_behind) canvas.veil(room);
}

void draw_steps_notes(Canvas& canvas, Box room, const Snapshot& snapshot) {
  const bool is_stages = timeline_of(snapshot).is_stages;
  const RowSteps* steps = steps_of(snapshot);
  if (is_stages && steps == nullptr) return;
  const StageText words = is_stages ? stage_text(snapshot, *steps) : factorization_text(snapshot);
  const bool is_tight = room.height < 380;
  const Style body = canvas.body().sized(is_tight ? 13 : 14.5F);
  canvas.text(room.take_top(28, 4), words.title,
              canvas.heading().sized(room.width < 290 ? 17 : 19));
  for (const std::string& formula : words.formulas)
    draw_formula(canvas, room.take_top(is_tight ? 23 : 28), formula,
                 {is_tight ? 15.0F : 17.0F, canvas.theme.ink});
  room.take_top(6);
  canvas.paragraph(room, words.sentence, body, 10);

  const std::string missing = missing_prediction_text(snapshot);
  const int position = is_stages ? steps->trace->predicted_by(snapshot.focus()) : snapshot.focus();
  const Prediction* prediction = missing.empty() ? snapshot.trace->prediction(position) : nullptr;
  if (!missing.empty()) canvas.paragraph(room, missing, body);
  const float row_height = is_tight ? 21 : 30;
  const int count = std::min(5, static_cast<int>((room.height - 38) / row_height));
  if (prediction == nullptr || count < 2) return;
  Box guesses = room.take_bottom(38 + row_height * real(count));
  canvas.fill(guesses.take_top(1, 7), canvas.theme.border);
  const bool is_own = !is_stages || steps->stream == Stream::query || !snapshot.has_order();
  canvas.text(guesses.take_top(30), is_own ? "Where this leads" : "The query stream’s guess here",
              canvas.strong());
  draw_guesses(canvas, guesses,
               guess_bars(snapshot.model, *prediction, snapshot.tokens()[position], count),
               row_height);
}

}  // namespace permlens
