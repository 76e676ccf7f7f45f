#pragma once

#include <unordered_map>

#include "app/toolkit/display.hpp"

namespace permlens {

/// A piece of the atlas, in pixels.
struct Sprite {
  Box box;
  Point offset{0, 0};        // of a glyph, from its origin
  bool is_coloured = false;  // an emoji; all else is white, to be tinted
};

/// One texture with every glyph, rounded corner and hatch in use. Sharing it makes a frame a few
/// draw calls of plain quads, which is what a software OpenGL is quick at.
class Atlas {
 public:
  static constexpr int side = 2048;
  static constexpr int glyph_phases = 4;  // positions within a pixel

  explicit Atlas(const Display& display);
  ~Atlas();
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;

  [[nodiscard]] unsigned texture() const { return texture_; }
  /// Some sprite did not fit. Clear, and draw the frame again.
  [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }
  void clear();

  const Sprite& glyph(const std::shared_ptr<const ShapedText>& text, const Glyph& glyph, float size,
                      int phase);
  /// Filled where `stroke` and `hatch_period` are 0.
  const Sprite& rounded(int width, int height, float radius, float stroke = 0,
                        int hatch_period = 0);

 private:
  struct Key {
    const void* font;
    std::array<int, 5> numbers;
    bool operator==(const Key&) const = default;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };
  Box place(const CellImage& image);

  const Display& display_;
  unsigned texture_;
  std::unordered_map<Key, Sprite, Hash> sprites_;
  // A text for each font, which keeps it alive while its address is a key.
  std::unordered_map<const void*, std::shared_ptr<const ShapedText>> fonts_;
  int x_ = 0;
  int y_ = 0;
  int shelf_height_ = 0;
  bool has_overflowed_ = false;
};

}  // namespace permlens
