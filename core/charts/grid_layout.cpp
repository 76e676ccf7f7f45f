#include <algorithm>
#include <glm/common.hpp>
#include <numeric>

#include "core/base/unicode.hpp"
#include "core/charts/grid.hpp"

namespace permlens {
namespace {

constexpr float label_gap = 9;
constexpr float longest_label = 10;   // A label of more ems than this is cut short.
constexpr float digit_width = 0.66F;  // This is in ems.

/// In ems, and bold, because any row may be selected.
float widest_label(const Canvas& canvas, int count, const std::function<const Token&(int)>& token) {
  float widest = 0;
  for (int index = 0; index < count && widest < longest_label; ++index)
    widest = std::max(widest, canvas.shaper.shape(token(index).label, Weight::bold)->width());
  return std::min(widest, longest_label);
}

/// Finds the largest cells, and the largest labels that suit them.
class GridFitter {
 public:
  using Columns = GridLayout::Columns;

  GridFitter(const Canvas& canvas, const Box& room, const GridAxes& axes,
             const GridLayoutOptions& options)
      : canvas_(canvas), room_(room), axes_(axes), options_(options) {}

  /// Its `cells` are all the space that the labels leave.
  [[nodiscard]] GridLayout best() const {
    const GridLayout ticks = within_margins(options_.has_labels ? Point{36, 22} : Point(0), 0);
    if (!options_.has_labels || ticks.pitch < smallest_label()) return ticks;
    const Point ems{widest_label(canvas_, axes_.rows(),
                                 [&](int row) -> const Token& { return (*axes_.tokens)[row]; }),
                    widest_label(canvas_, axes_.columns(), [&](int column) -> const Token& {
                      return axes_.column_token(column);
                    })};
    const float digits = digit_width * as_float(count_of(std::to_string(axes_.rows())));
    const auto on_end = labelled(Columns::on_end, ems);
    const auto upright = labelled(Columns::upright, ems);
    if (upright &&
        (upright->label_size >= 11 || !on_end || upright->label_size >= on_end->label_size - 1))
      return *upright;
    // Words on end cost height, which a low room cannot spare.
    const auto numbered = axes_.column_labels == nullptr && axes_.memory.empty()
                              ? labelled(Columns::numbered, {ems.x + digits + 0.3F, digits})
                              : std::nullopt;
    if (numbered && (!on_end || numbered->pitch > 1.08F * on_end->pitch)) return *numbered;
    return on_end.value_or(ticks);
  }

 private:
  [[nodiscard]] float smallest_label() const {
    // A few labels in small print are better than none.
    return axes_.rows() <= 10 ? canvas_.medium.smallest_type
                              : std::max(canvas_.medium.smallest_type, canvas_.readable(0));
  }

  [[nodiscard]] GridLayout within_margins(Point margins, float label_size) const {
    GridLayout layout{.room = room_,
                      .has_labels = options_.has_labels,
                      .label_size = label_size,
                      .row_label_width = margins.x,
                      .column_label_height = margins.y};
    const float right = options_.right_margin + options_.right_labels * label_size;
    layout.cells = {room_.x + margins.x, room_.y + margins.y,
                    std::max(8.0F, room_.width - margins.x - right),
                    std::max(8.0F, room_.height - margins.y)};
    layout.pitch = options_.viewport.zoom *
                   std::min({layout.cells.width / as_float(axes_.columns()),
                             layout.cells.height / as_float(axes_.rows()), options_.largest_pitch});
    // Whole pixels keep the cells equal. Finer grids would lose too much room to that.
    if (layout.pitch >= 6 * canvas_.pixel) layout.pitch = canvas_.snapped(layout.pitch);
    return layout;
  }

  /// `full` has the widths, in ems, of the widest label of a row and of a column.
  [[nodiscard]] std::optional<GridLayout> labelled(Columns columns, Point full) const {
    // A long word is set smaller than the others, rather than take the cells' room.
    const Point ems = glm::max(glm::min(full, 4.5F), 0.76F * full);
    const bool is_on_end = columns == Columns::on_end;
    for (int whole = is_on_end ? 13 : static_cast<int>(canvas_.body().size + 1.5F);
         as_float(whole) >= smallest_label(); --whole) {
      const float size = as_float(whole);
      // Near the smallest type, a long word can shrink no further.
      const Point needed =
          glm::max(ems, glm::min(full, full * canvas_.medium.smallest_type / size));
      GridLayout layout =
          within_margins(Point{needed.x, is_on_end ? needed.y : 1} * size + label_gap + 1.0F, size);
      layout.columns = columns;
      const float beside = room_.width - layout.cells.width;
      if (0.85F * layout.pitch >= size && (is_on_end || full.y * size <= layout.pitch - 2) &&
          beside <= room_.width * (size > smallest_label() + 2 ? 0.45F : 0.62F))
        return layout;
    }
    return std::nullopt;
  }

  const Canvas& canvas_;
  Box room_;
  const GridAxes& axes_;
  const GridLayoutOptions& options_;
};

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
  GridLayout layout = GridFitter(canvas, room, axes, options).best();
  const Point count(axes.columns(), axes.rows());
  const Box shown =
      Box::around(layout.cells.centre(), std::min(layout.cells.width, count.x * layout.pitch),
                  std::min(layout.cells.height, count.y * layout.pitch));
  const Point hidden = count - shown.size() / layout.pitch;
  layout.corner = {std::clamp(options.viewport.corner.x, 0.0F, std::max(0.0F, hidden.x)),
                   std::clamp(options.viewport.corner.y, 0.0F, std::max(0.0F, hidden.y))};
  layout.cells = {canvas.snapped(shown.x), canvas.snapped(shown.y), shown.width, shown.height};
  return layout;
}

void draw_grid_labels(Canvas& canvas, const GridLayout& layout, const GridAxes& axes,
                      std::optional<int> selected_row) {
  if (layout.label_size == 0) return draw_numbered_ticks(canvas, layout, axes);
  const bool is_numbered = layout.columns == GridLayout::Columns::numbered;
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
    canvas.text({layout.cells.x - label_gap, y},
                (is_numbered ? std::to_string(row + 1) + "\u2009" : "") + token.label,
                style.right(), layout.row_label_width - label_gap);
  }
  for (int column = 0; column < axes.columns(); ++column) {
    const float x = layout.cell(0, axes.column_slot(column)).centre().x;
    if (x < layout.cells.x || x > layout.cells.right()) continue;
    const Token& token = axes.column_token(column);
    const Style style = style_for(token, column < count_of(axes.memory));
    const std::string label = is_numbered ? std::to_string(column + 1) : token.label;
    const bool is_one_character =
        canvas.width_of(label, style) <= std::min(layout.pitch, style.size * 1.3F) &&
        decode_utf8(label).size() == 1;
    if (layout.columns != GridLayout::Columns::on_end || is_one_character) {
      canvas.text({x, layout.cells.y - 7 - layout.label_size / 2}, label, style.centred());
    } else {
      const float length = layout.column_label_height - label_gap;
      const Style fitted = canvas.fitted(label, style, length);
      canvas.vertical_text(
          {x, layout.cells.y - 7},
          canvas.shaper.shape_within(label, style.weight, length / fitted.size)->text(), fitted);
    }
  }
}

}  // namespace permlens
