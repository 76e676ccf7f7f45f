#include "app/toolkit/atlas.hpp"

#include <cmath>
#include <utility>

namespace permlens {
namespace {

constexpr Color white{255, 255, 255, 255};

int quarters(float value) { return static_cast<int>(std::lround(value * 4)); }

/// Negative inside the rectangle.
float distance_to_edge(Point point, Point size, float radius) {
  const float across = std::abs(point.x - size.x / 2) - size.x / 2 + radius;
  const float down = std::abs(point.y - size.y / 2) - size.y / 2 + radius;
  return (across > 0 && down > 0 ? std::hypot(across, down) : std::max(across, down)) - radius;
}

float coverage(float distance) { return std::clamp(0.5F - distance, 0.0F, 1.0F); }

}  // namespace

std::size_t Atlas::Hash::operator()(const Key& key) const {
  std::size_t hash = std::hash<const void*>{}(key.font);
  for (const int number : key.numbers) hash = hash * 1000003 + number;
  return hash;
}

Atlas::Atlas(const Display& display)
    : display_(display), texture_(display.create_texture(side, side)) {}

Atlas::~Atlas() { display_.destroy_texture(texture_); }

void Atlas::clear() {
  sprites_.clear();
  fonts_.clear();
  x_ = y_ = shelf_height_ = 0;
  has_overflowed_ = false;
}

Box Atlas::place(const CellImage& image) {
  if (x_ + image.columns > side) {
    x_ = 0;
    y_ += std::exchange(shelf_height_, 0);
  }
  if (image.columns > side || y_ + image.rows > side) {
    has_overflowed_ = true;
    return {};
  }
  display_.fill_texture(texture_, x_, y_, image);
  shelf_height_ = std::max(shelf_height_, image.rows);
  return {as_float(std::exchange(x_, x_ + image.columns)), as_float(y_), as_float(image.columns),
          as_float(image.rows)};
}

const Sprite& Atlas::glyph(const std::shared_ptr<const ShapedText>& text, const Glyph& glyph,
                           float size, int phase) {
  const auto [entry, is_new] =
      sprites_.try_emplace({glyph.font, {static_cast<int>(glyph.index), quarters(size), phase}});
  Sprite& sprite = entry->second;
  if (!is_new) return sprite;
  fonts_.try_emplace(glyph.font, text);
  const GlyphImage picture =
      text->rasterize(glyph, as_float(quarters(size)) / 4, as_float(phase) / glyph_phases);
  if (!picture.image.colors.empty())
    sprite = {place(picture.image), picture.offset, picture.is_coloured()};
  return sprite;
}

const Sprite& Atlas::rounded(int width, int height, float radius, float stroke, int hatch_period) {
  const auto [entry, is_new] = sprites_.try_emplace(
      {nullptr, {width, height, quarters(radius), quarters(stroke), hatch_period}});
  if (!is_new) return entry->second;
  CellImage image{width, height, {}};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const float distance = distance_to_edge(Point(x, y) + 0.5F, Point(width, height), radius);
      float share = coverage(distance) - (stroke > 0 ? coverage(distance + stroke) : 0);
      if (hatch_period > 0) {
        const int along = (x + y) % hatch_period;
        share *= coverage(as_float(std::min(along, hatch_period - along)) * 0.7071F -
                          as_float(hatch_period) / mark::Hatch::period / 2);
      }
      image.colors.push_back(white.faded(share));
    }
  }
  entry->second.box = place(image);
  return entry->second;
}

}  // namespace permlens
