#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/draw/layout.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {
namespace {

struct StageGrid {
  Stage stage;
  const std::vector<Floats>* values;  // null: read from the trace
  std::optional<ColorScale> scale;    // unset: the mask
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

void draw_score_grids_legend(Canvas& canvas, Box& room, const RowSteps& steps,
                             const ScoreGrids& grids) {
  const auto scale = [&](const char* id) {
    return *stage_grid(canvas.theme, steps, grids, id).scale;
  };
  const std::array scales{scale("content"), scale("sum"), scale("softmax")};
  using Kind = LegendItem::Kind;
  draw_legend(canvas, room.take_bottom(22, 4),
              {{Kind::ramp, tr("terms"), scales.data()},
               {Kind::ramp, tr("sum"), &scales[1]},
               attention_item(scales[2]),
               hidden_item()});
}

void draw_score_grid(Canvas& canvas, Box box, const Snapshot& snapshot, const RowSteps& steps,
                     const ScoreGrids& grids, const std::string& id) {
  GridAxes axes = axes_of(snapshot);
  axes.memory = snapshot.sentence().memory;  // scores cannot be summed into one column
  const Color hue = stream_color(canvas.theme, steps.stream);
  const StageGrid part = stage_grid(canvas.theme, steps, grids, id);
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
  grid.hit = [&snapshot, &steps, read_row, is_mask](int row, int column) {
    Floats values(steps.score.size());
    const bool has_number = read_row(row, values) && !is_mask && !std::isnan(values[column]);
    const Message reason =
        explain_cell(snapshot, steps.stream, row, column - steps.trace->memory_size());
    return Hit{
        sentences({has_number ? tr("Value: {value}.", {{"value", decimal(values[column], 4)}})
                              : Message(),
                   reason}),
        edit::select_row(row)};
  };
  box = Box::around(box.centre(), box.width, std::min(box.height, box.width + 50));
  const Box title = box.take_top(22);
  const GridLayout layout = lay_out_grid(canvas, box, axes, {{}, true, 4});
  const Point anchor{layout.cells.centre().x,
                     std::max(title.centre().y, layout.cells.y - layout.column_label_height - 12)};
  for (const auto& [each, name] : score_grid_names(snapshot)) {
    if (each != id) continue;
    canvas.text(anchor, name,
                canvas.strong()
                    .with(part.stage == snapshot[setting::stage] ? hue : canvas.theme.muted)
                    .centred(),
                2 * std::min(anchor.x - box.x, box.right() - anchor.x) + 8);
  }
  draw_grid(canvas, layout, axes, grid);
}

void draw_score_grids(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps,
                      const ScoreGrids& grids) {
  draw_score_grids_legend(canvas, room, steps, grids);
  const auto names = score_grid_names(snapshot);
  const auto boxes = tiles(room, count_of(names), {45, 50}, {10, 4});
  for (int index = 0; index < count_of(names); ++index)
    draw_score_grid(canvas, boxes[index], snapshot, steps, grids, names[index].first);
}

}  // namespace permlens
