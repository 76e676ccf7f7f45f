#include <utility>

#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {
namespace {

struct StageGrid {
  Stage stage;
  const std::vector<Floats>* values;  // If it is null, they are read from the trace.
  std::optional<ColorScale> scale;    // It is unset for the mask.
};

StageGrid stage_grid(const Theme& theme, const RowSteps& steps, const ScoreGrids& grids,
                     const std::string& id) {
  if (id == "sum")
    return {Stage::sum, &grids.score, ColorScale::signed_up_to(theme, grids.largest_score)};
  if (id == "mask") return {Stage::mask, nullptr, std::nullopt};
  if (id == "softmax")
    return {
        Stage::softmax, nullptr,
        ColorScale::for_attention(theme, stream_color(theme, steps.stream), count_of(steps.score))};
  return {Stage::terms, &grids.terms[static_cast<int>(parse_name<Term>(id, {}))],
          ColorScale::signed_up_to(theme, grids.largest_term)};
}

void draw_score_grid(Canvas& canvas, const Box& box, const Snapshot& snapshot,
                     const RowSteps& steps, const StageGrid& part, const std::string& id) {
  GridAxes axes = axes_of(snapshot);
  axes.memory = snapshot.sentence().memory;  // Scores cannot be summed into one column.
  const Color hue = stream_color(canvas.theme, steps.stream);

  const bool is_mask = !part.scale;
  const auto read_row = [&steps, values = part.values, is_mask](int row, std::span<float> out) {
    if (values == nullptr)
      return read_stream_row(steps.trace->masks(), is_mask ? nullptr : steps.trace.get(),
                             steps.stream, steps.layer, steps.head, row, out);
    std::ranges::copy((*values)[row], out.begin());
    return !(*values)[row].empty();
  };
  Grid grid{read_row,      is_mask ? nullptr : &*part.scale,
            hue,           steps.row,
            std::nullopt,  nullptr,
            "stage " + id, snapshot.revision()};
  grid.hit = [&snapshot, &steps, read_row, is_mask, stage = part.stage,
              tells_why = canvas.concealed != Concealed::mask](int row, int column) {
    Floats values(steps.score.size());
    const bool has_number = read_row(row, values) && !is_mask && !std::isnan(values[column]);
    const Message reason =
        tells_why ? explain_cell(snapshot, steps.stream, row, column - steps.trace->memory_size())
                  : Message();
    return Hit{
        sentences({has_number ? tr("Value: {value}.", {{"value", decimal(values[column], 4)}})
                              : Message(),
                   reason}),
        edit::in_turn(
            {edit::select_row(row), edit::set(setting::column, column - steps.trace->memory_size()),
             edit::set(setting::stage, stage), edit::set(setting::steps_mode, StepsMode::row)})};
  };
  // A term is no secret, though the mask is.
  const Concealed concealed = std::exchange(canvas.concealed, Concealed::none);
  draw_grid(canvas, lay_out_grid(canvas, box, axes, {.right_margin = space::tight}), axes, grid);
  canvas.concealed = concealed;
}

}  // namespace

std::vector<std::pair<std::string, Message>> score_grid_names(const Snapshot& snapshot) {
  std::vector<std::pair<std::string, Message>> names;
  for (const Term term :
       terms_in_use(*snapshot.model().network, !snapshot.sentence().segments.empty()))
    names.emplace_back(name_of(term), added_term_title(term));
  names.insert(names.end(),
               {{"sum", tr("Scaled sum")}, {"mask", tr("+ Mask")}, {"softmax", tr("Softmax")}});
  return names;
}

Card score_grid_card(const Canvas& canvas, const ResultOf<StepsData>& result, const std::string& id,
                     const Message& title) {
  const RowSteps& steps = *result.data.row;
  const StageGrid part = stage_grid(canvas.theme, steps, *result.data.grids, id);
  const Color hue = stream_color(canvas.theme, steps.stream);
  Legend legend{{LegendItem::Kind::visible, tr("visible"), hue}, hidden_item()};
  if (part.stage == Stage::softmax) legend[0] = attention_item(*part.scale);
  if (part.values != nullptr)
    legend = {ramp_item(part.stage == Stage::sum ? tr("sum") : tr("terms"), *part.scale)};
  return {.title = title,
          .hue = part.stage == result[setting::stage] ? hue : canvas.theme.muted,
          .legend = legend,
          .draw = [&result, &steps, part, id](Canvas& on, Box& room) {
            draw_score_grid(on, room, result, steps, part, id);
          }};
}

}  // namespace permlens
