#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/draw/geometry.hpp"
#include "core/draw/image.hpp"

// Text is shaped once for every size: nothing is hinted, so the screen and every export agree.
// Lengths here are in ems.

namespace permlens {

enum class Weight { regular, medium, bold };

struct Glyph {
  const void* font = nullptr;  // the shaper's own; it lives as long as the text that has it
  std::uint32_t index = 0;
  Point offset{0, 0};  // from the start of the baseline
};

/// White, unless it is a coloured emoji. Empty if the glyph has no ink.
struct GlyphImage {
  CellImage image;
  Point offset{0, 0};  // of its corner from the glyph's origin, in pixels

  [[nodiscard]] bool is_coloured() const {
    return std::ranges::any_of(image.colors, [](Color color) {
      return color.alpha > 128 && std::min({color.red, color.green, color.blue}) < 230;
    });
  }
};

/// One line of text. It must stay on the thread that made it.
class ShapedText {
 public:
  virtual ~ShapedText() = default;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] Weight weight() const { return weight_; }
  [[nodiscard]] float width() const { return width_; }
  [[nodiscard]] const std::vector<Glyph>& glyphs() const { return glyphs_; }
  /// One of `glyphs` at `size` pixels an em, moved right by part of a pixel.
  [[nodiscard]] virtual GlyphImage rasterize(const Glyph& glyph, float size, float shift) const = 0;

  // For editing. Indices are bytes.
  [[nodiscard]] virtual float caret_at(int index) const = 0;
  [[nodiscard]] virtual int index_at(float x) const = 0;
  /// The left and right ends of each stretch that a range covers. Mixed directions give several.
  [[nodiscard]] virtual std::vector<Point> stretches(int start, int end) const = 0;

 protected:
  ShapedText(std::string text, Weight weight) : text_(std::move(text)), weight_(weight) {}

  std::string text_;
  Weight weight_;
  float width_ = 0;
  std::vector<Glyph> glyphs_;
};

/// Shapes and wraps text in any script, and remembers the answers. Each thread has its own.
class TextShaper {
 public:
  virtual ~TextShaper() = default;

  /// One line. Text is never read as markup.
  std::shared_ptr<const ShapedText> shape(std::string_view text, Weight weight);
  /// The same, cut short with "…" where it is wider than `width`.
  std::shared_ptr<const ShapedText> shape_within(std::string_view text, Weight weight, float width);
  /// No number, formula or quoted token is broken, unless it is wider than a line.
  std::vector<std::string> wrap(std::string_view text, Weight weight, float width);

 private:
  // What a platform implements. `text` is valid UTF-8, and a line has no control characters.
  virtual std::shared_ptr<const ShapedText> shape_line(std::string text, Weight weight) = 0;
  virtual std::vector<std::string> break_lines(const std::string& text, Weight weight,
                                               float width) = 0;

  template <typename Value>
  struct Cache {
    std::unordered_map<std::string, Value> values;
    std::size_t bytes = 0;

    template <typename Make>
    Value find_or_make(std::string key, const Make& make);
  };
  Cache<std::shared_ptr<const ShapedText>> shaped_;
  Cache<std::vector<std::string>> wrapped_;
};

}  // namespace permlens
