#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/draw/layout.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {
namespace {

struct StageGrid {
  Message title;
  Stage stage;
  const std::vector<Floats>* values;  // null: read from the trace
  const ColorScale* scale;            // null: the mask
};

}  // namespace

void draw_score_grids(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps,
                      const ScoreGrids& grids) {
  GridAxes axes = axes_of(snapshot);
  axes.memory = snapshot.document().sentence->memory;  // scores cannot be summed into one column
  const Color hue = stream_color(canvas.theme, steps.stream);
  const ColorScale term_scale = ColorScale::signed_up_to(canvas.theme, grids.largest_term);
  const ColorScale score_scale = ColorScale::signed_up_to(canvas.theme, grids.largest_score);
  const ColorScale attention_scale = ColorScale::for_attention(canvas.theme, hue, axes.columns());
  std::vector<StageGrid> parts;
  for (const Term term : steps.used_terms)
    parts.push_back(
        {added_term_title(term), Stage::terms, &grids.terms[static_cast<int>(term)], &term_scale});
  parts.insert(parts.end(), {{tr("Scaled sum"), Stage::sum, &grids.score, &score_scale},
                             {tr("+ Mask"), Stage::mask, nullptr, nullptr},
                             {tr("Softmax"), Stage::softmax, nullptr, &attention_scale}});

  using Kind = LegendItem::Kind;
  draw_legend(canvas, room.take_bottom(22, 4),
              {{Kind::ramp, tr("terms"), &term_scale},
               {Kind::ramp, tr("sum"), &score_scale},
               attention_item(attention_scale),
               hidden_item()});
  const auto boxes = tiles(room, count_of(parts), {0, 50}, {10, 4});
  for (int index = 0; index < count_of(parts); ++index) {
    const StageGrid& part = parts[index];
    const auto read_row = [&steps, values = part.values, is_mask = part.scale == nullptr](
                              int row, std::span<float> out) {
      if (values == nullptr)
        return read_stream_row(steps.trace->masks(), is_mask ? nullptr : steps.trace.get(),
                               steps.stream, steps.layer, steps.head, row, out);
      std::ranges::copy((*values)[row], out.begin());
      return !(*values)[row].empty();
    };
    Grid grid{read_row,
              part.scale,
              hue,
              steps.row,
              std::nullopt,
              nullptr,
              "stage " + std::to_string(index),
              snapshot.revision()};
    grid.hit = [&snapshot, &steps, read_row, part](int row, int column) {
      Floats values(steps.score.size());
      const bool has_number =
          read_row(row, values) && part.scale != nullptr && !std::isnan(values[column]);
      const Message reason =
          explain_cell(snapshot, steps.stream, row, column - steps.trace->memory_size());
      return Hit{
          sentences({has_number ? tr("Value: {value}.", {{"value", decimal(values[column], 4)}})
                                : Message(),
                     reason}),
          edit::select_row(row)};
    };
    Box box = boxes[index];
    box = Box::around(box.centre(), box.width, std::min(box.height, box.width + 50));
    const Box title = box.take_top(22);
    const GridLayout layout = lay_out_grid(canvas, box, axes, {{}, true, 4});
    const Point anchor{
        layout.cells.centre().x,
        std::max(title.centre().y, layout.cells.y - layout.column_label_height - 12)};
    canvas.text(anchor, part.title,
                canvas.strong()
                    .with(part.stage == snapshot[setting::stage] ? hue : canvas.theme.muted)
                    .centred(),
                2 * std::min(anchor.x - box.x, box.right() - anchor.x) + 8);
    draw_grid(canvas, layout, axes, grid);
  }
}

}  // namespace permlens
