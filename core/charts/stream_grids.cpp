#include "core/charts/stream_grids.hpp"

#include "core/base/limits.hpp"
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
  if (canvas.is_slide) return lay_out_grid(canvas, room, axes, {viewport, true, 3});
  float widest = 0;
  const std::string note = canvas.language.text(empty_row_note(snapshot));
  for (const auto line : split(note, '\n'))
    widest = std::max(widest,
                      canvas.width_of(verbatim(line), canvas.caption().sized(canvas.readable(12))));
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

void note_within_row(Canvas& canvas, Point centre, const GridLayout& layout, const Style& style) {
  const Message words = tr("no context");
  const float width = canvas.width_of(words, style) + 12;
  if (layout.pitch < 18 || width > layout.cells.width) return;
  canvas.fill(Box::around(centre, width, 16), canvas.theme.card, 8);
  canvas.text(centre, words, style.centred());
}

bool has_column_groups(const GridAxes& axes) {
  return !axes.memory.empty() || !axes.segments.empty();
}

/// Names the memory and each segment, above their columns.
void draw_column_groups(Canvas& canvas, const GridLayout& layout, const GridAxes& axes) {
  const Style style = canvas.caption().sized(canvas.readable(12)).centred();
  const float y = layout.cells.y - layout.column_label_height;
  const auto name = [&](int first, int end, const Message& words, const Message& in_short) {
    const float left = std::max(layout.cell(0, as_float(first)).x, layout.cells.x) + 2;
    const float right = std::min(layout.cell(0, as_float(end)).x, layout.cells.right()) - 2;
    if (right - left < 6) return;
    canvas.fill({left, y, right - left, 1}, canvas.theme.line);
    // The first has the row labels' room too.
    const float width = canvas.width_of(words, style);
    const float spare = first == 0 ? layout.row_label_width : 0;
    if (width <= right - left + spare) {
      canvas.text({std::min((left + right) / 2, right - width / 2), y - 8}, words, style);
    } else {
      canvas.text({(left + right) / 2, y - 8}, in_short, style, right - left + 3);
    }
  };
  const int memory = count_of(axes.memory);
  if (memory > 0) name(0, memory, tr("Memory"), verbatim("m"));
  for (int first = 0, end = 0; first < count_of(axes.segments); first = end) {
    const int id = axes.segments[first];
    while (end < count_of(axes.segments) && axes.segments[end] == id) ++end;
    name(memory + first, memory + end, tr("Segment {number}", {{"number", id}}), id);
  }
}

/// Takes them off the top of `room`.
void draw_stream_title(Canvas& canvas, Box& room, const Message& title, Color hue,
                       const Message& subtitle) {
  Box line = room.take_top(canvas.is_slide ? 20 : 28, canvas.is_slide ? 0 : 2);
  line.take_left(canvas.title(line, title, canvas.heading().with(hue)), 16);
  // The streams' grids stay level only if both captions go to the same place.
  if (room.width >= 430 && canvas.width_of(subtitle, canvas.caption()) <= line.width &&
      !canvas.is_slide) {
    canvas.text(line, subtitle, canvas.caption().right());
  } else if (canvas.concealed != Concealed::mask) {
    canvas.text(room.take_top(17), subtitle,
                canvas.fitted(subtitle, canvas.caption(), room.width, 10));
  } else {
    room.take_top(17);
  }
}

/// Beside each query row that has nothing to read.
void note_empty_rows(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                     const Snapshot& snapshot) {
  if (!axes.memory.empty() || canvas.concealed == Concealed::mask) return;
  const Masks& masks = snapshot.masks();
  const bool leaks = snapshot.document().empty_row == EmptyRow::uniform;
  const Style style = canvas.caption()
                          .sized(canvas.readable(12))
                          .with(leaks ? canvas.theme.warning : canvas.theme.muted);
  std::vector<float> taken;
  for (const int target : masks.targets()) {
    const Point at{layout.cells.right() + 7, layout.cell(axes.slots[target], 0).centre().y};
    if (at.y < layout.cells.y || at.y > layout.cells.bottom() ||
        !masks.visibility().is_empty(target))
      continue;
    if (std::ranges::any_of(taken, [&](float y) { return std::abs(y - at.y) < 34; })) continue;
    taken.push_back(at.y);
    if (canvas.is_slide) {
      if (!leaks) note_within_row(canvas, {layout.cells.centre().x, at.y}, layout, style);
      continue;
    }
    Box lines{at.x, at.y - style.line_height(), 200, 2 * style.line_height()};
    canvas.paragraph(lines, empty_row_note(snapshot), style);
  }
}

void draw_axis_names(Canvas& canvas, const GridLayout& layout, bool is_sorted, float raised) {
  Message across = tr("reads from");
  Message down = tr("this token");
  if (layout.label_size == 0) {
    across = is_sorted ? tr("reads from (step)") : tr("reads from (position)");
    down = is_sorted ? tr("this token (step)") : tr("this token (position)");
  }
  const Box& cells = layout.cells;
  canvas.text({cells.centre().x, cells.y - layout.column_label_height - 9 - raised}, across,
              canvas.caption().centred(), layout.room.width);
  canvas.vertical_text({cells.x - layout.row_label_width - 13, cells.centre().y}, down,
                       canvas.caption().centred(), cells.height + 20);
}

}  // namespace

GridAxes axes_of(const Snapshot& snapshot) {
  GridAxes axes{
      &snapshot.tokens(), snapshot.sentence().memory,
      slots_for(snapshot.size(), snapshot[setting::sorted] ? &snapshot.masks().order() : nullptr)};
  if (!snapshot[setting::sorted]) axes.segments = snapshot.sentence().segments;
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
  std::array<std::uint8_t, max_tokens> visible;  // NOLINT(*-member-init): the next line fills it
  unpack_bits(masks.visibility().row(row), std::span(visible).first(size));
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
                            GridAxes axes, CellValues values, const Message& subtitle) {
  const Trace* trace = shown_trace(snapshot, values);
  const Color hue = stream_color(canvas.theme, stream);
  Box room = canvas.card(box);
  draw_stream_title(canvas, room, stream_title(snapshot, stream), hue, subtitle);
  const Box legend = canvas.is_slide ? Box{} : room.take_bottom(26, 8);
  const float groups_height = has_column_groups(axes) ? 17 : 0;
  room.take_top(groups_height + (canvas.is_slide ? 0.0F : 20.0F));
  room.take_left(canvas.is_slide ? 0 : 22);
  const Viewport viewport = viewport_of(snapshot.document().settings);
  GridLayout layout = lay_out_stream_grid(canvas, room, snapshot, axes, viewport);
  // A slide has no height for words on end, so there such columns go by number.
  const bool is_numbered = canvas.is_slide && !layout.has_upright_columns && axes.memory.empty();
  const Tokens rows = is_numbered ? with_positions(snapshot.tokens()) : Tokens();
  const Tokens columns = bare_positions(count_of(rows));
  const GridAxes own_axes = axes;  // for what outlives this call
  if (is_numbered) {
    axes.tokens = &rows;
    axes.column_labels = &columns;
    layout = lay_out_stream_grid(canvas, room, snapshot, axes, viewport);
  }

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
                               [&canvas, &snapshot, layout, own_axes](const Gesture& gesture) {
                                 return zoom_or_pan(canvas, snapshot, layout, own_axes, gesture);
                               }});
  draw_column_groups(canvas, layout, axes);
  if (stream == Stream::query) note_empty_rows(canvas, layout, axes, snapshot);
  if (canvas.is_slide) return layout;
  draw_axis_names(canvas, layout, snapshot[setting::sorted], groups_height);

  using Kind = LegendItem::Kind;
  const LegendItem shown = trace != nullptr
                               ? attention_item(scale)
                               : LegendItem{Kind::visible, tr("visible (adds 0)"), nullptr, hue};
  draw_legend(canvas, legend, {shown, {Kind::hidden, tr("hidden (−∞)")}});
  return layout;
}

void draw_shared_grid_legend(Canvas& canvas, Box& room, const Snapshot& snapshot,
                             std::span<const Stream> streams, CellValues values) {
  if (!canvas.is_slide || streams.empty()) return;
  using Kind = LegendItem::Kind;
  std::array<ColorScale, 2> scales;
  std::vector<LegendItem> items{{Kind::words, tr("A row reads the columns:")}};
  const bool has_weights = shown_trace(snapshot, values) != nullptr;
  for (const Stream stream : streams) {
    const Color hue = stream_color(canvas.theme, stream);
    ColorScale& scale = scales[static_cast<int>(stream)] =
        ColorScale::for_attention(canvas.theme, hue, axes_of(snapshot).columns());
    items.push_back(has_weights ? attention_item(scale)
                                : LegendItem{Kind::visible, tr("visible"), nullptr, hue});
    if (stream != streams.back()) items.back().words = verbatim("\u200a");  // the next names both
  }
  items.push_back(hidden_item());
  draw_legend(canvas, room.take_bottom(18, 4), items);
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
