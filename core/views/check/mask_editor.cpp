#include "core/charts/grid.hpp"
#include "core/charts/wording.hpp"
#include "core/check/phrases.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

Hit editor_cell(const Report& report, const Cell& cell, const Message& reader,
                const Message& source) {
  const bool is_visible = report.reading.masks.sees(cell);
  const auto flip = [=](const StreamMasks& masks) {
    // The click may be on a figure that is a moment old.
    const Visibility& mask = masks.table(cell.is_in_content);
    return cell.row < mask.rows() && cell.column < mask.columns() ? masks.with(cell, !is_visible)
                                                                  : masks;
  };
  const int row = cell.row + 1;
  const int column = cell.column + 1;
  return {is_visible
              ? tr("Row {row}, column {column}: {reader} reads {source}. Click to hide it.",
                   {{"row", row}, {"column", column}, {"reader", reader}, {"source", source}})
              : tr("Row {row}, column {column}: {reader} cannot read {source}. Click to show it.",
                   {{"row", row}, {"column", column}, {"reader", reader}, {"source", source}}),
          edit::change_masks(report.sequence, flip)};
}

/// The findings cite rows and columns by number. `first` is the position of the first label.
Tokens numbered(const std::vector<std::string>& labels, int first) {
  Tokens tokens(labels.size());
  for (int index = 0; index < count_of(labels); ++index) {
    const std::string number = std::to_string(first + index + 1);
    const bool is_bare = labels[index].empty() || labels[index] == number;
    tokens[index].label = is_bare ? number : number + "\u2009" + labels[index];
  }
  return tokens;
}

/// Those on show that differ from the mask that was meant.
std::vector<Cell> marked_differences(const Canvas& canvas, const CheckData& data, bool is_content) {
  if (!data.report.differences || canvas.concealed != Concealed::none) return {};
  const auto [rows, columns] = neighbourhood_in(data, is_content);
  return differing_cells(data.report.reading, is_content, rows, columns);
}

void draw_difference(Canvas& canvas, const Box& cell, bool is_visible) {
  if (cell.width < 12) return canvas.outline(cell, canvas.theme.ink);
  const float radius = std::min(cell.width * 0.34F, 11.0F);
  canvas.dot(cell.centre(), radius, canvas.theme.ink);
  canvas.fill(Box::around(cell.centre(), radius * 1.1F, radius * 0.24F), canvas.theme.card);
  if (is_visible)
    canvas.fill(Box::around(cell.centre(), radius * 0.24F, radius * 1.1F), canvas.theme.card);
}

/// Whether each row of the query mask, or of the only one, carries a loss.
std::vector<bool> predicting_rows(const Reading& reading) {
  std::vector<bool> rows(reading.masks.mask.rows());
  for (const Loss& loss : reading.layout.losses) rows[reading.layout.row_of(loss)] = true;
  return rows;
}

void draw_cells(Canvas& canvas, const Box& room, const ResultOf<CheckData>& result,
                bool is_content) {
  const CheckData& data = result.data;
  const Reading& reading = data.report.reading;
  const Neighbourhood part = neighbourhood_in(data, is_content);
  const Visibility mask = reading.masks.table(is_content).part(part.rows, part.columns);
  const auto name = [&result](int token) { return checked_token_name(result, token); };
  std::vector<std::string> sources;
  for (int column = part.columns.first; column <= part.columns.last; ++column)
    sources.push_back(data.is_run ? name(column) : slot_label(reading.layout.slots[column], name));
  std::vector<std::string> readers = row_labels(reading.layout, part.rows, is_content, name);
  for (int row = 0; row < mask.rows() && data.is_run; ++row)
    readers[row] = name(part.rows.first + row);

  // The numbers of a long mask leave no room for its slots.
  const bool is_whole = data.overviews.empty();
  const Tokens rows = numbered(
      is_whole || data.is_run ? readers : std::vector<std::string>(mask.rows()), part.rows.first);
  const Tokens columns =
      numbered(is_whole && !data.is_run ? sources : std::vector<std::string>(mask.columns()),
               part.columns.first);
  const bool has_diagonal = data.is_run && is_whole;
  const bool is_sorted = result[setting::sorted] && has_diagonal;
  const GridAxes axes{
      &rows, {},       slots_for(mask.rows(), is_sorted ? &result.masks().order() : nullptr),
      {},    &columns, !has_diagonal};

  Grid grid;
  grid.read_row = rows_of(mask);
  grid.hue = is_content ? canvas.theme.content : canvas.theme.query;
  const std::vector<bool> predicts = predicting_rows(reading);
  for (int row = part.rows.first; row <= part.rows.last && !is_content; ++row)
    grid.row_hues.push_back(predicts[row] ? canvas.theme.query : canvas.theme.content);
  grid.name = is_content ? "content editor" : "editor";
  grid.revision = result.revision();
  grid.hit = [&result, part, is_content, readers, sources](int row, int column) {
    const Cell cell{part.rows.first + row, part.columns.first + column, is_content};
    const bool is_run = result.data.is_run;
    return editor_cell(
        result.data.report, cell,
        is_run ? quoted_token(result.tokens(), cell.row) : Message(readers[row]),
        is_run ? quoted_token(result.tokens(), cell.column) : Message(sources[column]));
  };
  GridLayout layout = lay_out_grid(canvas, room, axes, {.right_margin = space::tight});
  // Where there is no room for labels, the grid would number its rows from 1.
  if (!is_whole && layout.label_size == 0) layout.has_labels = false;
  draw_grid(canvas, layout, axes, grid);
  if (canvas.concealed != Concealed::none) return;
  const auto box_of = [&](const Cell& cell) {
    return layout.cell(axes.slots[cell.row - part.rows.first],
                       axes.column_slot(cell.column - part.columns.first));
  };
  for (const Cell& cell : marked_differences(canvas, data, is_content))
    draw_difference(canvas, box_of(cell), reading.masks.sees(cell));
  for (const Cell& cell : data.way_cells) {
    if (cell.is_in_content != is_content || !part.rows.holds(cell.row) ||
        !part.columns.holds(cell.column))
      continue;
    const Box box = box_of(cell);
    canvas.outline(box.inset(layout.pitch < 12 ? -3 : 0), canvas.theme.warning,
                   cell_radius(box) + 2, layout.pitch < 20 ? 2 : 3);
  }
}

Legend mask_legend(const Canvas& canvas, const ResultOf<CheckData>& result) {
  using Kind = LegendItem::Kind;
  const Report& report = result.data.report;
  const std::vector<bool> predicts = predicting_rows(report.reading);
  const bool has_context =
      std::ranges::count(predicts, false) > 0 || shows_content_mask(report.reading);
  Legend legend{
      {Kind::visible, has_context ? tr("target reads") : tr("visible"), canvas.theme.query},
      {Kind::visible, has_context ? tr("context reads") : Message(), canvas.theme.content},
      hidden_item()};
  std::ranges::move(overview_legend(canvas, result.data), std::back_inserter(legend));
  std::vector<Cell> marked = marked_differences(canvas, result.data, false);
  if (shows_content_mask(report.reading))
    std::ranges::copy(marked_differences(canvas, result.data, true), std::back_inserter(marked));
  for (const bool is_visible : {true, false}) {
    if (std::ranges::any_of(marked, [&](const Cell& cell) {
          return report.reading.masks.sees(cell) == is_visible;
        }))
      legend.push_back(
          {Kind::words, is_visible ? tr("+ meant to be hidden") : tr("− meant to be visible")});
  }
  return legend;
}

void draw_mask(Canvas& canvas, Box room, const ResultOf<CheckData>& result, bool is_content) {
  // The part of a long mask that is shown cell by cell would tell where its fault is.
  if (!result.data.overviews.empty() && canvas.concealed != Concealed::none)
    return draw_overview(canvas, room, result, is_content);
  if (!result.data.overviews.empty())
    draw_overview(canvas,
                  room.width > room.height ? room.take_left(room.width * 0.46F, 12)
                                           : room.take_top(room.height * 0.42F, 8),
                  result, is_content);
  draw_cells(canvas, room, result, is_content);
}

}  // namespace

Card mask_card(const Canvas& canvas, const ResultOf<CheckData>& result, Stream stream) {
  const Reading& reading = result.data.report.reading;
  const bool is_content = stream == Stream::content && reading.masks.content;
  const bool has_two = reading.layout.streams == Streams::two;
  return {.title = has_two ? (is_content ? tr("Content mask") : tr("Query mask")) : tr("Mask"),
          .hue = has_two ? stream_color(canvas.theme, stream) : canvas.theme.ink,
          .note = result.data.is_run ? tr("A row reads the columns") : reading.family->title,
          .legend = mask_legend(canvas, result),
          .draw = [&result, is_content](Canvas& on,
                                        Box& room) { draw_mask(on, room, result, is_content); },
          .is_current = is_content && marked_differences(canvas, result.data, false).empty() &&
                        !marked_differences(canvas, result.data, true).empty()};
}

}  // namespace permlens
