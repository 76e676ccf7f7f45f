#pragma once

#include <algorithm>
#include <glm/vec2.hpp>

namespace permlens {

/// In layout units: one is a pixel at 100% scale. y runs downwards.
using Point = glm::vec2;

struct Box {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  Box() = default;
  Box(float left, float top, float across, float down)
      : x(left), y(top), width(across), height(down) {}

  static Box around(Point centre, float width, float height) {
    return {centre.x - width / 2, centre.y - height / 2, width, height};
  }

  [[nodiscard]] float right() const { return x + width; }
  [[nodiscard]] float bottom() const { return y + height; }
  [[nodiscard]] Point origin() const { return {x, y}; }
  [[nodiscard]] Point size() const { return {width, height}; }
  [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] Point left_middle() const { return {x, y + height / 2}; }
  [[nodiscard]] Point right_middle() const { return {right(), y + height / 2}; }
  [[nodiscard]] bool is_empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] bool contains(Point point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }

  [[nodiscard]] Box inset(float across, float down) const {
    return {x + across, y + down, std::max(0.0F, width - 2 * across),
            std::max(0.0F, height - 2 * down)};
  }
  [[nodiscard]] Box inset(float margin) const { return inset(margin, margin); }
  [[nodiscard]] Box intersected(const Box& other) const {
    const float left = std::max(x, other.x);
    const float top = std::max(y, other.y);
    return {left, top, std::max(0.0F, std::min(right(), other.right()) - left),
            std::max(0.0F, std::min(bottom(), other.bottom()) - top)};
  }
  /// Share `index` of `count` equal ones, side by side or stacked.
  [[nodiscard]] Box column(int index, int count, float gap = 0) const {
    const float pitch = (width + gap) / static_cast<float>(count);
    return {x + pitch * static_cast<float>(index), y, pitch - gap, height};
  }
  [[nodiscard]] Box row(int index, int count, float gap = 0) const {
    const float pitch = (height + gap) / static_cast<float>(count);
    return {x, y + pitch * static_cast<float>(index), width, pitch - gap};
  }

  // Layout by slicing: each returns a strip, and removes it and a gap from this box.
  Box take_top(float amount, float gap = 0) {
    const Box strip{x, y, width, amount};
    y += amount + gap;
    height = std::max(0.0F, height - amount - gap);
    return strip;
  }
  Box take_bottom(float amount, float gap = 0) {
    const Box strip{x, bottom() - amount, width, amount};
    height = std::max(0.0F, height - amount - gap);
    return strip;
  }
  Box take_left(float amount, float gap = 0) {
    const Box strip{x, y, amount, height};
    x += amount + gap;
    width = std::max(0.0F, width - amount - gap);
    return strip;
  }
  Box take_right(float amount, float gap = 0) {
    const Box strip{right() - amount, y, amount, height};
    width = std::max(0.0F, width - amount - gap);
    return strip;
  }

  bool operator==(const Box&) const = default;
};

/// A count or an index, for use in layout.
constexpr float as_float(int value) { return static_cast<float>(value); }

}  // namespace permlens
