#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {

namespace {

void draw_mask_so_far(Canvas& canvas, Box room, const Snapshot& snapshot, Stream stream) {
  const Masks& masks = snapshot.masks();
  const GridAxes axes = axes_of(snapshot);
  const int memory = count_of(axes.memory);
  // In GPT-2 the row before predicts.
  const int shift = snapshot.sentence().objective == Objective::next_token ? 1 : 0;
  // The tokens of one step appear together.
  const int step =
      masks.order().ranks()[masks.order().group_of(Position{snapshot.focus()}).back()] - shift;
  const Color hue = stream_color(canvas.theme, stream);
  canvas.title(room, stream_title(snapshot, stream), canvas.strong().with(hue).centred());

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
  const GridLayout layout = lay_out_grid(canvas, room, axes, {.right_margin = space::tight});
  draw_grid(canvas, layout, axes, grid);
  for (const int later : std::span(masks.order().positions()).subspan(step + 1)) {
    const Box band{layout.cells.x, layout.cell(axes.slots[later], 0).y, layout.cells.width,
                   layout.pitch};
    canvas.fill(band.inset(0, layout.pitch >= 20 ? 1 : 0), canvas.theme.card.faded(0.8F));
  }
}

}  // namespace

Card factorization_card(const Canvas& canvas, const Snapshot& snapshot) {
  using Kind = LegendItem::Kind;
  return {.legend = {{Kind::visible, snapshot.has_order() ? tr("content reads") : tr("visible"),
                      canvas.theme.content},
                     {Kind::visible, snapshot.has_order() ? tr("query reads") : Message(),
                      canvas.theme.query},
                     hidden_item(),
                     {Kind::words, tr("faint: later steps")}},
          .draw = [&snapshot](Canvas& on, Box& room) {
            const int count = count_of(snapshot.streams());
            for (int index = 0; index < count; ++index)
              draw_mask_so_far(on,
                               room.width < 440 && room.height > room.width
                                   ? room.row(index, count, space::usual)
                                   : room.column(index, count, space::loose),
                               snapshot, snapshot.streams()[index]);
          }};
}

}  // namespace permlens
