#include "core/figures/stream_grids.hpp"

#include <cstring>

#include "core/figures/wording.hpp"

namespace permlens {
namespace {

constexpr float note_width = 40;  // with the card's padding, room for "no context"

const Trace* shown_trace(const Snapshot& snapshot) {
  return snapshot.view().figure != FigureKind::masks ? snapshot.trace.get() : nullptr;
}

int memory_columns(const Snapshot& snapshot) {
  const int size = count_of(snapshot.document.sentence->memory);
  return snapshot.view().memory_collapsed ? std::min(size, 1) : size;
}

/// `column` is a position, or negative for memory.
std::string cell_text(const Snapshot& snapshot, Stream stream, int row, int column) {
  const int memory = memory_columns(snapshot);
  std::vector<float> values(memory + snapshot.size());
  const bool has_row = read_stream_row(shown_masks(snapshot), shown_trace(snapshot), stream,
                                       snapshot.layer(), snapshot.head(), row, values);
  const bool has_weight = has_row && shown_trace(snapshot) != nullptr;
  return explain_cell(
      snapshot, shown_masks(snapshot), stream, row, column,
      has_weight ? std::optional(values[std::max(0, memory + column)]) : std::nullopt);
}

std::string subtitle(const Snapshot& snapshot, Stream stream) {
  if (snapshot.view().figure == FigureKind::heads)
    return head_name(snapshot.layer(), snapshot.head());
  if (!snapshot.has_order())
    return snapshot.masks->is_custom() ? "sees every token" : "sees itself and all to its left";
  if (snapshot.masks->is_custom())
    return stream == Stream::content ? "your mask, and itself" : "your mask, for the targets";
  if (snapshot.document.plan.recipe == Recipe::released &&
      count_of(snapshot.masks->targets()) < snapshot.size()) {
    return stream == Stream::content ? "sees non-targets and itself"
                                     : "sees non-targets and earlier targets";
  }
  return stream == Stream::content ? "sees earlier steps and itself"
                                   : "sees earlier steps, never its own token";
}

/// Beside each query row that has nothing to read.
void note_empty_rows(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                     const Snapshot& snapshot) {
  if (!axes.memory.empty()) return;
  const Masks& masks = shown_masks(snapshot);
  const bool leaks = snapshot.document.empty_row == EmptyRow::uniform;
  const Style style =
      canvas.caption().sized(12).with(leaks ? canvas.theme.warning : canvas.theme.muted);
  std::vector<float> taken;
  for (const int target : masks.targets()) {
    const auto row = masks.visibility().row(target);
    const Point at{layout.cells.right() + 7, layout.cell(axes.slots[target], 0).centre().y};
    if (at.y < layout.cells.y || at.y > layout.cells.bottom() ||
        std::memchr(row.data(), 1, row.size()) != nullptr)
      continue;
    if (std::ranges::any_of(taken, [&](float y) { return std::abs(y - at.y) < 28; })) continue;
    taken.push_back(at.y);
    canvas.text(at - Point{0, 7}, leaks ? "uniform:" : "no", style);
    canvas.text(at + Point{0, 7}, leaks ? "a leak" : "context", style);
  }
}

void draw_axis_names(Canvas& canvas, const GridLayout& layout, bool is_sorted) {
  const std::string unit = layout.label_size > 0 ? "" : (is_sorted ? " (step)" : " (position)");
  const Box& cells = layout.cells;
  canvas.text({cells.centre().x, cells.y - layout.column_label_height - 9}, "reads from" + unit,
              canvas.caption().centred());
  canvas.vertical_text({cells.x - layout.row_label_width - 13, cells.centre().y},
                       "this token" + unit, canvas.caption().centred());
}

}  // namespace

GridAxes axes_of(const Snapshot& snapshot, const Masks& masks, std::vector<float> slots) {
  if (slots.empty())
    slots = slots_for(snapshot.size(), snapshot.view().sorted ? &masks.order() : nullptr);
  Tokens memory = snapshot.document.sentence->memory;
  if (memory_columns(snapshot) < count_of(memory)) memory.assign(1, {-1, "mem", "mem"});
  return {&snapshot.tokens(), std::move(memory), std::move(slots)};
}

const Masks& shown_masks(const Snapshot& snapshot) {
  return shown_trace(snapshot) != nullptr ? snapshot.trace->masks() : *snapshot.masks;
}

bool read_stream_row(const Masks& masks, const Trace* trace, Stream stream, int layer, int head,
                     int row, std::span<float> values) {
  if (!masks.has_row(stream, row)) return false;
  const int size = masks.size();
  const int memory = count_of(values) - size;
  float* sentence = values.data() + memory;
  std::ranges::fill(values, trace == nullptr ? 1.0F : 0.0F);
  if (trace != nullptr) {
    const int heads = head == mean_of_heads ? trace->layout.heads : 1;
    const RowRecord& record = *trace->row(stream, row);
    std::vector<float> means(record.read().size());
    for (int index = 0; index < heads; ++index) {
      const float* weights = record.weights(layer, std::max(head, 0) + index);
      for (int slot = 0; slot < count_of(means); ++slot) means[slot] += weights[slot];
    }
    const float share = 1 / real(heads);
    const int summed = trace->memory_size() - memory;  // columns that collapse into the first
    for (int slot = 0; slot < count_of(means); ++slot)
      values[std::max(record.read()[slot] - summed, 0)] += means[slot] * share;
  }
  const float own = sentence[row];
  const std::uint8_t* visible = masks.visibility().row(row).data();
  // A hidden cell with a weight is a uniform empty row, whose leak must show.
  const bool shows_all =
      trace != nullptr && stream == Stream::query && visible[row] == 0 && own > 0;
  for (int column = 0; column < size && !shows_all; ++column) {
    const float value = sentence[column];
    sentence[column] = visible[column] != 0 ? value : hidden_value;
  }
  if (stream == Stream::content) sentence[row] = own;
  return true;
}

GridLayout lay_out_stream_grid(const Canvas& canvas, const Box& room, const GridAxes& axes,
                               const Viewport& viewport) {
  return lay_out_grid(canvas, room, axes, {viewport, true, note_width});
}

GridLayout draw_stream_grid(Canvas& canvas, const Box& box, const Snapshot& snapshot, Stream stream,
                            const GridAxes& axes) {
  const View& view = snapshot.view();
  const Trace* trace = shown_trace(snapshot);
  const Color hue = canvas.hue(stream);
  Box room = canvas.card(box);
  Box title = room.take_top(28, 2);
  title.take_left(canvas.text(title, stream_title(snapshot, stream), canvas.heading().with(hue)),
                  16);
  if (const std::string words = subtitle(snapshot, stream);
      text_width(words, canvas.caption()) <= title.width) {
    canvas.text(title, words, canvas.caption().right());
  }
  const Box legend = room.take_bottom(26, 8);
  const Box whole = room;
  room.take_top(20);
  room.take_left(22);
  const GridLayout layout = lay_out_stream_grid(canvas, room, axes, view.viewport);

  const ColorScale scale = ColorScale::for_attention(canvas.theme, hue, axes.columns());
  const int memory = count_of(axes.memory);
  Grid grid;
  grid.read_row = [&](int row, std::span<float> values) {
    return read_stream_row(shown_masks(snapshot), trace, stream, snapshot.layer(), snapshot.head(),
                           row, values);
  };
  grid.scale = trace != nullptr ? &scale : nullptr;
  grid.hue = hue;
  grid.selected_row = view.row;
  if (view.column && snapshot.stream() == stream)
    grid.pinned_column = std::max(0, memory + *view.column);
  grid.name = name_of(stream);
  grid.revision = snapshot.revision;
  grid.hit = [&snapshot, stream, memory](int row, int column) {
    return Hit{cell_text(snapshot, stream, row, column - memory),
               view_with(snapshot.view(), [&](View& next) {
                 const bool was_pinned =
                     next.stream == stream && next.row == row && next.column == column - memory;
                 next.stream = stream;
                 next.term.reset();
                 next.row = row;
                 next.column = was_pinned ? std::nullopt : std::optional(column - memory);
               })};
  };
  draw_grid(canvas, layout, axes, grid);
  draw_axis_names(canvas, layout, view.sorted);
  if (stream == Stream::query) note_empty_rows(canvas, layout, axes, snapshot);
  if (trace != nullptr && snapshot.is_behind) canvas.veil(whole);

  using Kind = LegendItem::Kind;
  const LegendItem shown = trace != nullptr
                               ? LegendItem{Kind::ramp, "attention", &scale}
                               : LegendItem{Kind::visible, "visible (adds 0)", nullptr, hue};
  draw_legend(canvas, legend, {shown, {Kind::hidden, "hidden (−∞)"}});
  return layout;
}

std::string pinned_cell_text(const Snapshot& snapshot) {
  const View& view = snapshot.view();
  return view.row && view.column ? cell_text(snapshot, snapshot.stream(), *view.row, *view.column)
                                 : "";
}

}  // namespace permlens
