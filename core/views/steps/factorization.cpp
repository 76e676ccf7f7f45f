#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/draw/layout.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {

void draw_factorization_step(Canvas& canvas, Box room, const Snapshot& snapshot) {
  const Masks& masks = snapshot.masks();
  const GridAxes axes = axes_of(snapshot);
  const int memory = count_of(axes.memory);
  // In GPT-2 the row before predicts.
  const int shift = snapshot.sentence().objective == Objective::next_token ? 1 : 0;
  const int step = masks.order().ranks()[snapshot.focus()] - shift;
  const auto draw_key = [&canvas](const Box& box, Color hue) {
    draw_legend(canvas, box,
                {{LegendItem::Kind::visible, tr("visible"), nullptr, hue},
                 hidden_item(),
                 {LegendItem::Kind::words, tr("faint: later steps")}});
  };
  if (canvas.is_slide) draw_key(room.take_bottom(18, 4), canvas.theme.query);
  const auto parts = tiles(room, count_of(snapshot.streams()), {60, 90}, {24, 8});
  for (const Stream stream : snapshot.streams()) {
    Box part = parts[static_cast<int>(stream)];
    const Color hue = stream_color(canvas.theme, stream);
    canvas.title(part.take_top(26, 2), stream_title(snapshot, stream),
                 canvas.strong().with(hue).centred());
    const Box legend = canvas.is_slide ? Box{} : part.take_bottom(22, 6);
    Grid grid;
    grid.read_row = [&](int row, std::span<float> values) {
      return read_stream_row(masks, nullptr, stream, 0, 0, row, values);
    };
    grid.hue = hue;
    if (step >= 0) grid.selected_row = snapshot.focus() - shift;
    grid.name = "factorization " + name_of(stream);
    grid.revision = snapshot.revision();
    grid.hit = [&snapshot, stream, memory, shift](int row, int column) {
      return Hit{explain_cell(snapshot, stream, row, column - memory),
                 edit::select_row(std::min(row + shift, snapshot.size() - 1))};
    };
    const GridLayout layout = lay_out_grid(canvas, part, axes);
    draw_grid(canvas, layout, axes, grid);
    for (const int later : std::span(masks.order().positions()).subspan(step + 1)) {
      const Box band{layout.cells.x, layout.cell(axes.slots[later], 0).y, layout.cells.width,
                     layout.pitch};
      canvas.fill(band.inset(0, layout.pitch >= 20 ? 1 : 0), canvas.theme.card.faded(0.8F));
    }
    if (!canvas.is_slide) draw_key(legend, hue);
  }
}

}  // namespace permlens
