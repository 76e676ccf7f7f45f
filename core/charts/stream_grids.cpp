#include "core/charts/stream_grids.hpp"

#include <cstring>

#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"

namespace permlens {
namespace {

const Trace* shown_trace(const Snapshot& snapshot, CellValues values) {
  return values == CellValues::attention ? snapshot.trace().get() : nullptr;
}

int memory_columns(const Snapshot& snapshot) {
  const int size = count_of(snapshot.document().sentence->memory);
  return snapshot[setting::memory_collapsed] ? std::min(size, 1) : size;
}

/// `column` is a position, or negative for memory.
Message cell_text(const Snapshot& snapshot, const Trace* trace, Stream stream, int row,
                  int column) {
  const int memory = memory_columns(snapshot);
  std::vector<float> values(memory + snapshot.size());
  const bool has_row = read_stream_row(snapshot.masks(), trace, stream, snapshot.layer(),
                                       snapshot.head(), row, values);
  const bool has_weight = has_row && trace != nullptr;
  return explain_cell(
      snapshot, stream, row, column,
      has_weight ? std::optional(values[std::max(0, memory + column)]) : std::nullopt);
}

Viewport viewport_of(const Settings& settings) {
  return {settings[setting::zoom], {settings[setting::pan_x], settings[setting::pan_y]}};
}

void set_viewport(Settings& settings, const Viewport& viewport) {
  const bool is_zoomed = viewport.zoom > 1.001F;
  settings.set(setting::zoom, is_zoomed ? viewport.zoom : 1);
  settings.set(setting::pan_x, is_zoomed ? std::max(viewport.corner.x, 0.0F) : 0);
  settings.set(setting::pan_y, is_zoomed ? std::max(viewport.corner.y, 0.0F) : 0);
}

Viewport zoomed(const Document& document, float factor) {
  constexpr float fewest_cells = 4;
  const float cells = as_float(document.size() + count_of(document.sentence->memory));
  const Viewport port = viewport_of(document.settings);
  const float zoom = std::clamp(port.zoom * factor, 1.0F,
                                std::clamp(cells / fewest_cells, 1.0F, as_float(max_tokens)));
  return {zoom, port.corner + (cells / port.zoom - cells / zoom) / 2};
}

Message empty_row_note(const Snapshot& snapshot) {
  // Translators: two short lines beside a row of a grid.
  return snapshot.document().empty_row == EmptyRow::uniform ? tr("uniform:\na leak")
                                                            : tr("no\ncontext");
}

GridLayout lay_out_stream_grid(const Canvas& canvas, const Box& room, const Snapshot& snapshot,
                               const GridAxes& axes, const Viewport& viewport) {
  float widest = 0;
  const std::string note = canvas.language.text(empty_row_note(snapshot));
  for (const auto line : split(note, '\n'))
    widest = std::max(widest, canvas.width_of(verbatim(line), canvas.caption().sized(12)));
  // The note may reach into the card's padding.
  return lay_out_grid(canvas, room, axes, {viewport, true, std::max(40.0F, widest - 10)});
}

Edit zoom_or_pan(const Canvas& canvas, const Snapshot& snapshot, const GridLayout& layout,
                 const GridAxes& axes, const Gesture& gesture) {
  Viewport port = viewport_of(snapshot.document().settings);
  if (gesture.wheel != 0) {
    port = zoomed(snapshot.document(), std::pow(1.25F, gesture.wheel));
    // The cell under the pointer stays there, though the labels may change the margins.
    const GridLayout next = lay_out_stream_grid(canvas, layout.room, snapshot, axes, port);
    port.corner =
        layout.slot_at(gesture.pointer) - (gesture.pointer - next.cells.origin()) / next.pitch;
  } else if (gesture.drag != Point{0, 0} && port.zoom > 1) {
    port.corner = layout.corner - gesture.drag / layout.pitch;
  } else {
    return nullptr;
  }
  return [port](Document& document) { set_viewport(document.settings, port); };
}

Edit toggle_pin(Stream stream, int row, int column) {
  return [=](Document& document) {
    Settings& settings = document.settings;
    const bool was_pinned = settings[setting::stream] == stream && settings[setting::row] == row &&
                            settings[setting::column] == column;
    settings.set(setting::stream, stream);
    settings.set(setting::row, row);
    settings.set(setting::column, was_pinned ? std::nullopt : std::optional(column));
  };
}

/// Beside each query row that has nothing to read.
void note_empty_rows(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                     const Snapshot& snapshot) {
  if (!axes.memory.empty()) return;
  const Masks& masks = snapshot.masks();
  const bool leaks = snapshot.document().empty_row == EmptyRow::uniform;
  const Style style =
      canvas.caption().sized(12).with(leaks ? canvas.theme.warning : canvas.theme.muted);
  std::vector<float> taken;
  for (const int target : masks.targets()) {
    const auto row = masks.visibility().row(target);
    const Point at{layout.cells.right() + 7, layout.cell(axes.slots[target], 0).centre().y};
    if (at.y < layout.cells.y || at.y > layout.cells.bottom() ||
        std::memchr(row.data(), 1, row.size()) != nullptr)
      continue;
    if (std::ranges::any_of(taken, [&](float y) { return std::abs(y - at.y) < 34; })) continue;
    taken.push_back(at.y);
    Box lines{at.x, at.y - style.line_height(), 200, 2 * style.line_height()};
    canvas.paragraph(lines, empty_row_note(snapshot), style);
  }
}

void draw_axis_names(Canvas& canvas, const GridLayout& layout, bool is_sorted) {
  Message across = tr("reads from");
  Message down = tr("this token");
  if (layout.label_size == 0) {
    across = is_sorted ? tr("reads from (step)") : tr("reads from (position)");
    down = is_sorted ? tr("this token (step)") : tr("this token (position)");
  }
  const Box& cells = layout.cells;
  canvas.text({cells.centre().x, cells.y - layout.column_label_height - 9}, across,
              canvas.caption().centred(), layout.room.width);
  canvas.vertical_text({cells.x - layout.row_label_width - 13, cells.centre().y}, down,
                       canvas.caption().centred(), cells.height + 20);
}

}  // namespace

GridAxes axes_of(const Snapshot& snapshot) {
  GridAxes axes{
      &snapshot.tokens(), snapshot.sentence().memory,
      slots_for(snapshot.size(), snapshot[setting::sorted] ? &snapshot.masks().order() : nullptr)};
  if (memory_columns(snapshot) < count_of(axes.memory)) axes.memory.assign(1, {-1, "mem", "mem"});
  return axes;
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
    const float share = 1 / as_float(heads);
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

GridLayout draw_stream_grid(Canvas& canvas, const Box& box, const Snapshot& snapshot, Stream stream,
                            const GridAxes& axes, CellValues values, const Message& subtitle) {
  const Trace* trace = shown_trace(snapshot, values);
  const Color hue = stream_color(canvas.theme, stream);
  Box room = canvas.card(box);
  Box title = room.take_top(28, 2);
  title.take_left(canvas.title(title, stream_title(snapshot, stream), canvas.heading().with(hue)),
                  16);
  if (canvas.width_of(subtitle, canvas.caption()) <= title.width)
    canvas.text(title, subtitle, canvas.caption().right());
  const Box legend = room.take_bottom(26, 8);

  room.take_top(20);
  room.take_left(22);
  const GridLayout layout =
      lay_out_stream_grid(canvas, room, snapshot, axes, viewport_of(snapshot.document().settings));

  const ColorScale scale = ColorScale::for_attention(canvas.theme, hue, axes.columns());
  const int memory = count_of(axes.memory);
  Grid grid;
  grid.read_row = [&](int row, std::span<float> cells) {
    return read_stream_row(snapshot.masks(), trace, stream, snapshot.layer(), snapshot.head(), row,
                           cells);
  };
  grid.scale = trace != nullptr ? &scale : nullptr;
  grid.hue = hue;
  grid.selected_row = snapshot.row();
  if (snapshot.column() && snapshot.stream() == stream)
    grid.pinned_column = std::max(0, memory + *snapshot.column());
  grid.name = name_of(stream);
  grid.revision = snapshot.revision();
  grid.hit = [&snapshot, trace, stream, memory](int row, int column) {
    return Hit{cell_text(snapshot, trace, stream, row, column - memory),
               toggle_pin(stream, row, column - memory)};
  };
  draw_grid(canvas, layout, axes, grid);
  canvas.draggables.push_back({name_of(stream) + " grid", layout.cells,
                               [&canvas, &snapshot, layout, axes](const Gesture& gesture) {
                                 return zoom_or_pan(canvas, snapshot, layout, axes, gesture);
                               }});
  draw_axis_names(canvas, layout, snapshot[setting::sorted]);
  if (stream == Stream::query) note_empty_rows(canvas, layout, axes, snapshot);

  using Kind = LegendItem::Kind;
  const LegendItem shown = trace != nullptr
                               ? attention_item(scale)
                               : LegendItem{Kind::visible, tr("visible (adds 0)"), nullptr, hue};
  draw_legend(canvas, legend, {shown, {Kind::hidden, tr("hidden (−∞)")}});
  return layout;
}

Message pinned_cell_text(const Snapshot& snapshot, CellValues values) {
  if (!snapshot.row() || !snapshot.column()) return {};
  return cell_text(snapshot, shown_trace(snapshot, values), snapshot.stream(), *snapshot.row(),
                   *snapshot.column());
}

Edit zoom_grids(float factor) {
  return
      [factor](Document& document) { set_viewport(document.settings, zoomed(document, factor)); };
}

}  // namespace permlens
