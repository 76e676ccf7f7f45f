#include "core/charts/grid.hpp"
#include "core/charts/wording.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

Hit editor_cell(const Snapshot& snapshot, int row, int column) {
  const bool is_visible = snapshot.masks().visibility().sees(row, column);
  const Message reader = quoted_token(snapshot.tokens(), row);
  const Message source = quoted_token(snapshot.tokens(), column);
  return {
      is_visible
          ? tr("Row {row}, column {column}: {reader} reads {source}. Click to hide it.",
               {{"row", row + 1}, {"column", column + 1}, {"reader", reader}, {"source", source}})
          : tr("Row {row}, column {column}: {reader} cannot read {source}. Click to show it.",
               {{"row", row + 1}, {"column", column + 1}, {"reader", reader}, {"source", source}}),
      edit::change_mask([row, column](Visibility mask) {
        mask.set(row, column, !mask.sees(row, column));
        return mask;
      })};
}

}  // namespace

void draw_mask_editor_legend(Canvas& canvas, Box& room, const Snapshot& snapshot) {
  using Kind = LegendItem::Kind;
  const bool has_context = count_of(snapshot.masks().targets()) < snapshot.size();
  std::vector<LegendItem> legend{{Kind::visible, has_context ? tr("target reads") : tr("visible"),
                                  nullptr, canvas.theme.query}};
  if (has_context)
    legend.push_back({Kind::visible, tr("context reads"), nullptr, canvas.theme.content});
  legend.push_back(hidden_item());
  if (canvas.is_slide) legend.insert(legend.begin(), {Kind::words, tr("A row reads the columns:")});
  draw_legend(canvas, room.take_bottom(canvas.is_slide ? 18 : 22, 4), legend);
}

void draw_mask_editor(Canvas& canvas, Box room, const ResultOf<CheckData>& result) {
  const Masks& masks = result.masks();
  // The findings cite rows and columns by number.
  const Tokens rows = with_positions(result.tokens());
  const Tokens columns = bare_positions(result.size());
  const GridAxes axes{
      &rows,
      {},
      slots_for(result.size(),
                result[setting::sorted] && canvas.is_export() ? &masks.order() : nullptr),
      {},
      &columns};
  if (!canvas.is_slide) draw_mask_editor_legend(canvas, room, result);

  Grid grid;
  grid.read_row = rows_of(masks.visibility());
  grid.hue = canvas.theme.query;
  for (int row = 0; row < masks.size(); ++row)
    grid.row_hues.push_back(
        stream_color(canvas.theme, masks.is_target(row) ? Stream::query : Stream::content));
  grid.name = "editor";
  grid.revision = result.revision();
  grid.hit = [&result](int row, int column) { return editor_cell(result, row, column); };
  const GridLayout layout = lay_out_grid(canvas, room, axes, {{}, true, 4});
  draw_grid(canvas, layout, axes, grid);
  const Leak* leak = canvas.concealed == Concealed::none ? result.data.traced_leak() : nullptr;
  for (int hop = 0; leak != nullptr && hop < leak->layers(); ++hop) {
    const Box cell = layout.cell(axes.slots[leak->path[hop]], axes.slots[leak->path[hop + 1]]);
    canvas.frame(cell.inset(layout.pitch < 12 ? -3 : 0), canvas.theme.warning,
                 cell_radius(cell) + 2, layout.pitch < 20 ? 2 : 3);
  }
}

}  // namespace permlens
