#include "core/charts/grid.hpp"
#include "core/charts/wording.hpp"
#include "core/check/phrases.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

constexpr int most_marked_cells = 2000;

Hit editor_cell(const Subject& subject, const Cell& cell, const Message& reader,
                const Message& source) {
  const int row = cell.row + 1;
  const int column = cell.column + 1;
  return {subject.reads.sees(cell)
              ? tr("Row {row}, column {column}: {reader} reads {source}. Click to hide it.",
                   {{"row", row}, {"column", column}, {"reader", reader}, {"source", source}})
              : tr("Row {row}, column {column}: {reader} cannot read {source}. Click to show it.",
                   {{"row", row}, {"column", column}, {"reader", reader}, {"source", source}}),
          edit::flip_cell(cell)};
}

Tokens tokens_labelled(const std::vector<std::string>& labels) {
  Tokens tokens(labels.size());
  for (int index = 0; index < count_of(labels); ++index) tokens[index].label = labels[index];
  return tokens;
}

std::span<const Cell> marked_differences(const Canvas& canvas, const Report& report) {
  const bool has_marks = report.differences && canvas.concealed == Concealed::none &&
                         count_of(*report.differences) <= most_marked_cells;
  return has_marks ? *report.differences : std::span<const Cell>();
}

void draw_difference(Canvas& canvas, const Box& cell, bool is_visible) {
  if (cell.width < 12) return canvas.frame(cell, canvas.theme.ink);
  const float radius = std::min(cell.width * 0.34F, 11.0F);
  canvas.dot(cell.centre(), radius, canvas.theme.ink);
  canvas.fill(Box::around(cell.centre(), radius * 1.1F, radius * 0.24F), canvas.theme.card);
  if (is_visible)
    canvas.fill(Box::around(cell.centre(), radius * 0.24F, radius * 1.1F), canvas.theme.card);
}

/// Whether each row of the query mask, or of the only one, carries a loss.
std::vector<bool> predicting_rows(const Subject& subject) {
  const Visibility& mask = subject.reads.mask;
  std::vector<bool> rows(mask.rows());
  for (const Loss& loss : subject.layout.losses)
    rows[loss.slot - (subject.layout.has_queries() ? 0 : mask.columns() - mask.rows())] = true;
  return rows;
}

}  // namespace

void draw_mask_editor_legend(Canvas& canvas, Box& room, const ResultOf<CheckData>& result) {
  using Kind = LegendItem::Kind;
  const Report& report = result.data.report;
  const std::vector<bool> predicts = predicting_rows(report.subject);
  const bool has_context =
      std::ranges::count(predicts, false) > 0 || shows_content_mask(report.subject);
  std::vector<LegendItem> legend{{Kind::visible, has_context ? tr("target reads") : tr("visible"),
                                  nullptr, canvas.theme.query}};
  if (has_context)
    legend.push_back({Kind::visible, tr("context reads"), nullptr, canvas.theme.content});
  legend.push_back(hidden_item());
  if (canvas.is_slide) legend.insert(legend.begin(), {Kind::words, tr("A row reads the columns:")});
  const float height = canvas.is_slide ? 18 : 22;
  std::vector<LegendItem> marks;
  for (const bool is_visible : {true, false}) {
    if (std::ranges::any_of(marked_differences(canvas, report), [&](const Cell& cell) {
          return report.subject.reads.sees(cell) == is_visible;
        }))
      marks.push_back(
          {Kind::words, is_visible ? tr("+ meant to be hidden") : tr("− meant to be visible")});
  }
  if (!marks.empty()) draw_legend(canvas, room.take_bottom(18), marks);
  draw_legend(canvas, room.take_bottom(height, 4), legend);
}

void draw_mask_editor(Canvas& canvas, Box room, const ResultOf<CheckData>& result, Stream stream) {
  const Subject& subject = result.data.report.subject;
  const bool has_slots = result.document().checks_slots();
  const bool is_content = stream == Stream::content && subject.reads.content;
  const Visibility& mask = is_content ? subject.reads.content.value() : subject.reads.mask;
  if (subject.layout.streams == Streams::two) {
    const Message which = is_content ? tr("Content mask") : tr("Query mask");
    canvas.title(room.take_top(20, 2),
                 canvas.is_slide ? tr("{title}: {explanation}",
                                      {{"title", subject.family->title}, {"explanation", which}})
                                 : which,
                 canvas.strong().centred().with(stream_color(canvas.theme, stream)));
  } else if (has_slots && canvas.is_slide) {
    canvas.title(room.take_top(20, 2), subject.family->title, canvas.strong().centred());
  }
  const auto name = [&result](int token) { return checked_token_name(result, token); };
  std::vector<std::string> sources;
  for (const Slot& slot : subject.layout.slots) sources.push_back(slot_label(slot, name));
  const std::vector<std::string> readers =
      row_labels(subject.layout, mask.rows(), is_content, name);

  // The findings cite rows and columns by number.
  const Tokens rows = with_positions(has_slots ? tokens_labelled(readers) : result.tokens());
  const Tokens columns =
      has_slots ? with_positions(tokens_labelled(sources)) : bare_positions(result.size());
  const bool is_sorted = result[setting::sorted] && canvas.is_export() && !has_slots;
  const GridAxes axes{
      &rows, {},       slots_for(mask.rows(), is_sorted ? &result.masks().order() : nullptr),
      {},    &columns, has_slots};

  Grid grid;
  grid.read_row = rows_of(mask);
  grid.hue = stream_color(canvas.theme, stream);
  for (const bool predicts : is_content ? std::vector<bool>() : predicting_rows(subject))
    grid.row_hues.push_back(stream_color(canvas.theme, predicts ? Stream::query : Stream::content));
  grid.name = is_content ? "content editor" : "editor";
  grid.revision = result.revision();
  grid.hit = [&result, &subject, is_content, has_slots, readers, sources](int row, int column) {
    return editor_cell(
        subject, {row, column, is_content},
        has_slots ? Message(readers[row]) : quoted_token(result.tokens(), row),
        has_slots ? Message(sources[column]) : quoted_token(result.tokens(), column));
  };
  GridLayoutOptions options{.right_margin = 4};
  if (has_slots) options.longest_row_label = 9;
  const GridLayout layout = lay_out_grid(canvas, room, axes, options);
  draw_grid(canvas, layout, axes, grid);
  if (canvas.concealed != Concealed::none) return;
  const auto box_of = [&](const Cell& cell) {
    return layout.cell(axes.slots[cell.row], axes.column_slot(cell.column));
  };
  for (const Cell& cell : marked_differences(canvas, result.data.report)) {
    if (cell.is_in_content == is_content)
      draw_difference(canvas, box_of(cell), subject.reads.sees(cell));
  }
  for (const Cell& cell : result.data.way_cells) {
    if (cell.is_in_content != is_content) continue;
    const Box box = box_of(cell);
    canvas.frame(box.inset(layout.pitch < 12 ? -3 : 0), canvas.theme.warning, cell_radius(box) + 2,
                 layout.pitch < 20 ? 2 : 3);
  }
}

}  // namespace permlens
