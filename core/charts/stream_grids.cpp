#include "core/charts/stream_grids.hpp"

#include "core/base/limits.hpp"
#include "core/charts/last_move.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/document/step_settings.hpp"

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

/// The note beside an empty row gets a margin if that costs the cells little, or if it tells of a
/// leak. Both streams get the same, so that their grids line up.
GridLayout lay_out_stream_grid(const Canvas& canvas, const Box& room, const Snapshot& snapshot,
                               const GridAxes& axes, const Viewport& viewport) {
  float margin = 0;
  for (const std::string note = canvas.language.text(empty_row_note(snapshot));
       const auto line : split(note, '\n'))
    margin = std::max(margin, canvas.width_of(verbatim(line), canvas.small()) + space::usual);
  const GridLayout noted = lay_out_grid(canvas, room, axes, {viewport, true, margin});
  if (snapshot.document().empty_row == EmptyRow::uniform) return noted;
  const GridLayout bare = lay_out_grid(canvas, room, axes, {viewport, true, space::tight});
  return !canvas.is_bare && noted.pitch >= 0.9F * bare.pitch ? noted : bare;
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

bool has_column_groups(const GridAxes& axes) {
  return !axes.memory.empty() || !axes.segments.empty();
}

/// Names the memory and each segment, above their columns.
void draw_column_groups(Canvas& canvas, const GridLayout& layout, const GridAxes& axes) {
  const Style style = canvas.small().centred();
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
      canvas.text({(left + right) / 2, y - 8}, in_short, style);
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

/// Beside each query row that has nothing to read.
void note_empty_rows(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                     const Snapshot& snapshot) {
  if (!axes.memory.empty() || canvas.concealed == Concealed::mask || canvas.is_bare) return;
  const Masks& masks = snapshot.masks();
  const bool leaks = snapshot.document().empty_row == EmptyRow::uniform;
  const Style style = canvas.small().with(leaks ? canvas.theme.warning : canvas.theme.muted);
  const float width = layout.room.right() - layout.cells.right() - space::tight;
  if (width < 2 * style.size ||
      canvas.height_of(empty_row_note(snapshot), style, width) > 2.5F * style.line_height())
    return;
  std::vector<float> taken;
  for (const int target : masks.targets()) {
    const Point at{layout.cells.right() + 6, layout.cell(axes.slots[target], 0).centre().y};
    if (at.y < layout.cells.y || at.y > layout.cells.bottom() ||
        !masks.visibility().is_empty(target))
      continue;
    if (std::ranges::any_of(taken, [&](float y) { return std::abs(y - at.y) < 34; })) continue;
    taken.push_back(at.y);
    Box lines{at.x, at.y - style.line_height(), 200, 2 * style.line_height()};
    canvas.paragraph(lines, empty_row_note(snapshot), style);
  }
}

void draw_axis_names(Canvas& canvas, const GridLayout& layout, bool is_sorted, float raised,
                     bool names_rows) {
  Message across = tr("reads from");
  Message down = tr("this token");
  if (layout.label_size == 0) {
    across = is_sorted ? tr("reads from (step)") : tr("reads from (position)");
    down = is_sorted ? tr("this token (step)") : tr("this token (position)");
  }
  const Box& cells = layout.cells;
  const Canvas::Silence silence(canvas);
  const Style style = canvas.small().centred();
  canvas.text({cells.centre().x, cells.y - layout.column_label_height - 7 - raised}, across, style,
              layout.room.width);
  if (names_rows)
    canvas.vertical_text({cells.x - layout.row_label_width - 9, cells.centre().y}, down, style);
}

void draw_stream_grid(Canvas& canvas, Box room, const Snapshot& snapshot, Stream stream,
                      const Trace* trace, const ColorScale& scale,
                      const std::vector<std::array<int, 2>>& flipped) {
  GridAxes axes = axes_of(snapshot);
  axes.slots = canvas.glide(name_of(stream), axes.slots);
  const float line = canvas.small().line_height();
  const float groups_height = has_column_groups(axes) ? line : 0;
  room.take_top(groups_height + line - 2);
  // A narrow grid needs its width for cells, and "reads from" says enough.
  const bool names_rows = room.width > 300;
  room.take_left(names_rows ? line - 2 : 0);
  const Viewport viewport = viewport_of(snapshot.document().settings);
  const GridLayout layout = lay_out_stream_grid(canvas, room, snapshot, axes, viewport);

  const int memory = count_of(axes.memory);
  Grid grid;
  grid.read_row = [&](int row, std::span<float> cells) {
    return read_stream_row(snapshot.masks(), trace, stream, snapshot.layer(), snapshot.head(), row,
                           cells);
  };
  grid.scale = trace != nullptr ? &scale : nullptr;
  grid.hue = stream_color(canvas.theme, stream);
  grid.selected_row = snapshot.row();
  if (snapshot.column() && snapshot.stream() == stream)
    grid.pinned_column = std::max(0, memory + *snapshot.column());
  for (const auto [row, column] : flipped) grid.changed_cells.push_back({row, memory + column});
  grid.name = name_of(stream);
  grid.revision = snapshot.revision();
  grid.hit = [&snapshot, trace, stream, memory](int row, int column) {
    return Hit{cell_text(snapshot, trace, stream, row, column - memory),
               toggle_pin(stream, row, column - memory)};
  };
  draw_grid(canvas, layout, axes, grid);
  canvas.draggable({name_of(stream) + " grid", layout.cells,
                    [&canvas, &snapshot, layout, axes](const Gesture& gesture) {
                      return zoom_or_pan(canvas, snapshot, layout, axes, gesture);
                    },
                    viewport.zoom > 1});
  draw_column_groups(canvas, layout, axes);
  if (stream == Stream::query) note_empty_rows(canvas, layout, axes, snapshot);
  draw_axis_names(canvas, layout, snapshot[setting::sorted], groups_height, names_rows);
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
    const int summed = trace->memory_size() - memory;  // These collapse into the first column.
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

Card stream_grid_card(const Canvas& canvas, const Snapshot& snapshot, Stream stream,
                      CellValues values, const Message& note) {
  const Trace* trace = shown_trace(snapshot, values);
  const Color hue = stream_color(canvas.theme, stream);
  const ColorScale scale =
      ColorScale::for_attention(canvas.theme, hue, memory_columns(snapshot) + snapshot.size());
  const Snapshot* before = before_move(canvas, snapshot);
  const auto flipped = before != nullptr ? flipped_cells(*before, snapshot, stream)
                                         : std::vector<std::array<int, 2>>();
  return {.title = stream_title(snapshot, stream),
          .hue = hue,
          .note = canvas.concealed == Concealed::mask ? Message() : note,
          .legend = {trace != nullptr ? attention_item(scale)
                                      : LegendItem{LegendItem::Kind::visible, tr("visible"), hue},
                     hidden_item(),
                     {LegendItem::Kind::frame, flipped.empty() ? Message() : tr("just changed"),
                      canvas.theme.changed}},
          .draw = [&snapshot, stream, trace, scale, flipped](Canvas& on, Box& room) {
            draw_stream_grid(on, room, snapshot, stream, trace, scale, flipped);
          }};
}

Point natural_grid_size(const Snapshot& snapshot) {
  const int count = memory_columns(snapshot) + snapshot.size();
  const float columns = as_float(std::max(count, 1)) / snapshot[setting::zoom];
  const float width =
      std::min(columns * std::clamp(480 / columns, columns <= 16 ? 38.0F : 14.0F, 76.0F), 1100.0F);
  const float height = std::min(width, width * as_float(snapshot.size()) / columns);
  return {std::max(width + 150, 460.0F), std::max(height + (count > 6 ? 190.0F : 130.0F), 400.0F)};
}

Message pinned_cell_text(const Snapshot& snapshot, CellValues values) {
  if (!snapshot.row() || !snapshot.column()) return {};
  return cell_text(snapshot, shown_trace(snapshot, values), snapshot.stream(), *snapshot.row(),
                   *snapshot.column());
}

PinnedCell pinned_cell(const Snapshot& snapshot, CellValues values) {
  PinnedCell cell{pinned_cell_text(snapshot, values)};
  if (cell.words.empty() || !snapshot.trace() ||
      !snapshot.masks().has_row(snapshot.stream(), *snapshot.row()))
    return cell;
  std::vector<float> row(memory_columns(snapshot) + snapshot.size());
  std::vector<float> weights(snapshot.head_count());
  for (int head = 0; head < count_of(weights); ++head) {
    read_stream_row(snapshot.masks(), snapshot.trace().get(), snapshot.stream(), snapshot.layer(),
                    head, *snapshot.row(), row);
    weights[head] = row[std::max(0, memory_columns(snapshot) + *snapshot.column())];
  }
  const bool has_number = values == CellValues::attention && !std::isnan(weights[0]);
  // A mean has no score of its own, so Steps follows the head that adds most to it.
  const int head = snapshot.head() != mean_of_heads
                       ? snapshot.head()
                       : static_cast<int>(std::ranges::max_element(weights) - weights.begin());
  if (has_number && snapshot.head() == mean_of_heads)
    cell.words =
        sentences({cell.words, tr("Head {head} gives it most: {share}.",
                                  {{"head", head + 1}, {"share", percent(weights[head])}})});
  cell.open_steps = edit::in_turn(
      {edit::set(setting::figure, "steps"), edit::set(setting::steps_mode, StepsMode::row),
       edit::set(setting::head, head), edit::set(setting::term, std::nullopt),
       edit::set(setting::stage, has_number ? Stage::softmax : Stage::mask)});
  return cell;
}

Edit zoom_grids(float factor) {
  return
      [factor](Document& document) { set_viewport(document.settings, zoomed(document, factor)); };
}

}  // namespace permlens
