#include "core/charts/legend.hpp"

#include <fmt/format.h>

#include "core/base/strings.hpp"
#include "core/charts/layer_graph.hpp"
#include "core/draw/layout.hpp"

namespace permlens {
namespace {

using Key = LegendItem::Kind;

constexpr float swatch_size = 17;
constexpr float legend_line = 20;
constexpr float shortest_ramp = 30;

std::string end_label(const ColorScale& scale, float value) {
  std::string number =
      replaced(fmt::format("{:.{}g}", value, std::abs(value) < 99 ? 2 : 4), "-", "−");
  if (!scale.is_capped || value == 0) return number;
  return (value > 0 ? "≥ " : "≤ ") + number;
}

/// A legend's entries, with the type and the ramps that keep them on one line if any do.
class LegendLayout {
 public:
  LegendLayout(const Canvas& canvas, const Legend& legend, float width)
      : canvas_(canvas), style_(canvas.caption()) {
    for (const LegendItem& item : legend) {
      if (!canvas.is_bare && !item.words.empty() &&
          (item.kind != Key::tip || canvas.medium.is_live()))
        items_.push_back(&item);
    }
    while (total_width() > width && ramp_ > shortest_ramp) ramp_ -= 15;
    while (total_width() > width && style_.size > 11) --style_.size;
    std::vector<float> widths;
    for (const LegendItem* item : items_) widths.push_back(item_width(*item));
    Box room{0, 0, width, 0};
    boxes_ = flow(room, widths, legend_line, Spread::centre, {space::loose, 0});
    height_ = items_.empty() ? 0 : room.y + space::tight;
  }

  [[nodiscard]] float height() const { return height_; }

  void draw(Canvas& canvas, Point corner) const {
    const bool is_mask = std::ranges::count(items_, Key::visible, &LegendItem::kind) > 0;
    for (int index = 0; index < count_of(items_); ++index) {
      const LegendItem& item = *items_[index];
      Box box = boxes_[index];
      box.x += corner.x;
      box.y += corner.y + space::tight;
      draw_sample(canvas, box.take_left(sample_width(item), sample_gap(item)), item, is_mask);
      canvas.text(box, item.words, style_);
    }
  }

 private:
  [[nodiscard]] float sample_width(const LegendItem& item) const {
    if (item.scale)
      return canvas_.width_of(end_label(*item.scale, item.scale->low), style_) + ramp_ +
             canvas_.width_of(end_label(*item.scale, item.scale->high), style_) + 2 * space::tight;
    if (item.kind >= Key::words) return 0;
    return item.kind >= Key::thin_line ? 26 : swatch_size;
  }
  [[nodiscard]] static float sample_gap(const LegendItem& item) {
    return item.kind >= Key::words ? 0 : 6;
  }
  [[nodiscard]] float item_width(const LegendItem& item) const {
    return sample_width(item) + sample_gap(item) + canvas_.width_of(item.words, style_);
  }
  [[nodiscard]] float total_width() const {
    float total = -space::loose;
    for (const LegendItem* item : items_) total += item_width(*item) + space::loose;
    return total;
  }

  void draw_ramp(Canvas& canvas, Box box, const ColorScale& scale) const {
    box.take_left(canvas.text(box, end_label(scale, scale.low), style_), space::tight);
    box.take_right(canvas.text(box, end_label(scale, scale.high), style_.right()), space::tight);
    const Box ramp = box.inset(0, space::tight);
    constexpr int bands = 32;
    for (int band = 0; band < bands; ++band) {
      // Each band lies over half of the next, which leaves no seams.
      Box strip = ramp.column(band, bands);
      strip.width = std::min(2 * strip.width, ramp.right() - strip.x);
      canvas.fill(strip, scale.colors[band * (ColorScale::levels - 1) / (bands - 1)]);
    }
  }

  void draw_sample(Canvas& canvas, const Box& box, const LegendItem& item, bool is_mask) const {
    const Box swatch = Box::around(box.centre(), swatch_size, swatch_size);
    if (item.scale) draw_ramp(canvas, box, *item.scale);
    if (item.kind == Key::visible) draw_visible_cell(canvas, swatch, item.color);
    if (item.kind == Key::hidden) draw_hidden_cell(canvas, swatch, is_mask);
    if (item.kind == Key::swatch) canvas.fill(swatch, item.color, 3);
    if (item.kind == Key::frame) canvas.outline(swatch, item.color, 4, 2.5F);
    if (item.kind == Key::dot) canvas.dot(box.centre(), 6, item.color);
    if (item.kind == Key::dashes)
      draw_dashed_line(canvas, box.left_middle(), box.right_middle(), item.color, 2);
    if (item.kind == Key::thin_line || item.kind == Key::line)
      canvas.line({box.left_middle(), box.right_middle()}, item.color,
                  item.kind == Key::line ? 4 : 2);
  }

  const Canvas& canvas_;
  Style style_;
  float ramp_ = 4 * shortest_ramp;
  std::vector<const LegendItem*> items_;
  std::vector<Box> boxes_;
  float height_ = 0;
};

}  // namespace

bool is_same_legend(const Canvas& canvas, const Legend& first, const Legend& second) {
  return std::ranges::equal(first, second, [&](const LegendItem& one, const LegendItem& other) {
    return one.kind == other.kind && one.color == other.color && one.scale == other.scale &&
           canvas.language.text(one.words) == canvas.language.text(other.words);
  });
}

float legend_height(const Canvas& canvas, const Legend& legend, float width) {
  return LegendLayout(canvas, legend, width).height();
}

void draw_legend(Canvas& canvas, Box& room, const Legend& legend) {
  const Canvas::Silence silence(canvas);
  const LegendLayout layout(canvas, legend, room.width);
  layout.draw(canvas, room.take_bottom(layout.height()).origin());
}

}  // namespace permlens
