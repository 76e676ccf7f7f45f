#include <algorithm>
#include <numeric>

#include "core/base/unicode.hpp"
#include "core/charts/grid.hpp"

namespace permlens {
namespace {

constexpr float label_gap = 9;
constexpr float smallest_labelled_pitch = 9;
constexpr float longest_column_label = 6.5F;  // ems

float label_size_for(const Canvas& canvas, float pitch) {
  return std::clamp(std::floor(pitch * 0.82F), 8.0F, canvas.is_slide ? 14.0F : 16.0F);
}

/// In ems, and bold, because any row may be selected.
float widest_label(const Canvas& canvas, int count, float longest_label,
                   const std::function<const Token&(int)>& token) {
  float widest = 0;
  for (int index = 0; index < count && widest < longest_label; ++index)
    widest = std::max(widest, canvas.shaper.shape(token(index).label, Weight::bold)->width());
  return std::min(widest, longest_label);
}

void draw_numbered_ticks(Canvas& canvas, const GridLayout& layout, const GridAxes& axes) {
  const Style style = canvas.caption().sized(canvas.readable(11));
  int interval = 500;
  for (const int candidate : {200, 100, 50, 20, 10, 5}) {
    if (as_float(candidate) * layout.pitch >= 36) interval = candidate;
  }
  for (int number = 0; number <= std::max(axes.rows(), axes.columns()); number += interval) {
    const int slot = std::max(number, 1) - 1;
    const Point at = layout.cell(as_float(slot), as_float(slot + count_of(axes.memory))).centre();
    const std::string label = std::to_string(slot + 1);
    if (at.y >= layout.cells.y && at.y <= layout.cells.bottom())
      canvas.text({layout.cells.x - label_gap, at.y}, label, style.right());
    if (at.x >= layout.cells.x && at.x <= layout.cells.right())
      canvas.text({at.x, layout.cells.y - 12}, label, style.centred());
  }
}

}  // namespace

std::vector<int> GridAxes::arrangement() const {
  std::vector<int> positions(rows());
  std::iota(positions.begin(), positions.end(), 0);
  std::ranges::sort(positions, {}, [this](int position) { return slots[position]; });
  return positions;
}

std::vector<int> GridAxes::column_arrangement() const {
  std::vector<int> indices(columns());
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::sort(indices, {}, [this](int column) { return column_slot(column); });
  return indices;
}

Tokens with_positions(Tokens tokens) {
  for (int position = 0; position < count_of(tokens); ++position) {
    if (const std::string number = std::to_string(position + 1); tokens[position].label != number)
      tokens[position].label.insert(0, number + "\u2009");
  }
  return tokens;
}

Tokens bare_positions(int size) {
  Tokens tokens(size);
  for (int position = 0; position < size; ++position)
    tokens[position] = numbered_token(position + 1, -1);
  return tokens;
}

std::vector<float> slots_for(int size, const Order* sorted_by) {
  std::vector<float> slots(size);
  for (int position = 0; position < size; ++position)
    slots[position] = as_float(sorted_by != nullptr ? sorted_by->ranks()[position] : position);
  return slots;
}

GridLayout lay_out_grid(const Canvas& canvas, const Box& room, const GridAxes& axes,
                        const GridLayoutOptions& options) {
  const Point count(axes.columns(), axes.rows());
  const float zoom = options.viewport.zoom;
  GridLayout layout;
  layout.room = room;
  layout.has_labels = options.has_labels;
  Point space{0, 0};
  const auto fit = [&] {
    space = Point{std::max(8.0F, room.width - layout.row_label_width - options.right_margin),
                  std::max(8.0F, room.height - layout.column_label_height)};
    layout.pitch = std::min({space.x / count.x, space.y / count.y, options.largest_pitch}) * zoom;
    // Whole pixels keep the cells equal; finer grids would lose too much room to that.
    if (!canvas.is_export() && layout.pitch >= 6 * canvas.pixel)
      layout.pitch = std::floor(layout.pitch / canvas.pixel) * canvas.pixel;
  };
  if (options.has_labels) {
    layout.row_label_width = 36;
    layout.column_label_height = canvas.is_slide ? 22 : 26;
  }
  fit();
  const float least_pitch = canvas.is_slide ? 15 : smallest_labelled_pitch;
  if (options.has_labels && layout.pitch >= least_pitch) {
    const float widest =
        widest_label(canvas, axes.columns(), longest_column_label,
                     [&](int column) -> const Token& { return axes.column_token(column); });
    const float widest_row =
        widest_label(canvas, axes.rows(), options.longest_row_label,
                     [&](int row) -> const Token& { return (*axes.tokens)[row]; });
    const GridLayout numbered = layout;
    layout.label_size = label_size_for(canvas, layout.pitch);
    layout.row_label_width =
        std::min(widest_row * layout.label_size + label_gap + 1, room.width / 3);
    fit();
    const float upright_size =
        std::min(layout.label_size, std::floor((layout.pitch - 2) / std::max(widest, 0.1F)));
    layout.has_upright_columns = upright_size >= std::min(11.0F, layout.label_size - 1);
    if (layout.has_upright_columns) {
      layout.label_size = upright_size;
    } else {
      layout.column_label_height = std::min(
          widest * std::min(layout.label_size, 13.0F) + label_gap + 1, room.height * 0.36F);
      fit();
      layout.label_size = std::min(label_size_for(canvas, layout.pitch), 13.0F);
    }
    if (layout.pitch < least_pitch - 1) {
      layout = numbered;
      fit();
    }
  }

  const Point shown{std::min(space.x, count.x * layout.pitch),
                    std::min(space.y, count.y * layout.pitch)};
  const Point hidden = count - shown / layout.pitch;
  layout.corner = {std::clamp(options.viewport.corner.x, 0.0F, std::max(0.0F, hidden.x)),
                   std::clamp(options.viewport.corner.y, 0.0F, std::max(0.0F, hidden.y))};
  Point origin = room.origin() + Point{layout.row_label_width, layout.column_label_height} +
                 (space - shown) / 2.0F;
  if (!canvas.is_export())
    origin = Point{std::round(origin.x / canvas.pixel), std::round(origin.y / canvas.pixel)} *
             canvas.pixel;
  layout.cells = {origin.x, origin.y, shown.x, shown.y};
  return layout;
}

void draw_grid_labels(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                      std::optional<int> selected_row) {
  if (layout.label_size == 0) return draw_numbered_ticks(canvas, layout, axes);
  const auto style_for = [&](const Token& token, bool is_memory) {
    const Style style = canvas.label().sized(layout.label_size);
    return is_memory || token.kind == Token::Kind::unknown ? style.with(canvas.theme.muted) : style;
  };
  for (int row = 0; row < axes.rows(); ++row) {
    const float y = layout.cell(axes.slots[row], 0).centre().y;
    if (y < layout.cells.y || y > layout.cells.bottom()) continue;
    const Token& token = (*axes.tokens)[row];
    const Style style =
        style_for(token, false).with(row == selected_row ? Weight::bold : Weight::medium);
    canvas.text({layout.cells.x - label_gap, y}, token.label, style.right(),
                layout.row_label_width - label_gap);
  }
  for (int column = 0; column < axes.columns(); ++column) {
    const float x = layout.cell(0, axes.column_slot(column)).centre().x;
    if (x < layout.cells.x || x > layout.cells.right()) continue;
    const Token& token = axes.column_token(column);
    const Style style = style_for(token, column < count_of(axes.memory));
    const bool is_one_character =
        canvas.width_of(token.label, style) <= std::min(layout.pitch, style.size * 1.3F) &&
        decode_utf8(token.label).size() == 1;
    if (layout.has_upright_columns || is_one_character) {
      canvas.text({x, layout.cells.y - 7 - layout.label_size / 2}, token.label, style.centred(),
                  layout.pitch);
    } else {
      canvas.vertical_text({x, layout.cells.y - 7}, token.label, style,
                           layout.column_label_height - label_gap);
    }
  }
}

}  // namespace permlens
