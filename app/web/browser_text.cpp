#include "app/web/browser_text.hpp"

#include "core/base/unicode.hpp"

namespace permlens {
namespace {

class BrowserText final : public ShapedText {
 public:
  BrowserText(const Js& type, std::string text, Weight weight)
      : ShapedText(std::move(text), weight), type_(type) {
    // The width, and then each glyph's number and place.
    const auto numbers = emscripten::convertJSArrayToNumberVector<float>(
        type.call<Js>("shape", text_, css_weight(weight)));
    width_ = numbers[0];
    for (std::size_t index = 1; index < numbers.size(); index += 2)
      glyphs_.push_back(
          {&type, static_cast<std::uint32_t>(numbers[index]), {numbers[index + 1], 0}});
  }

  [[nodiscard]] GlyphImage rasterize(const Glyph& glyph, float size, float shift) const override {
    const Js picture = type_.call<Js>("rasterize", glyph.index, size, shift);
    if (picture.isNull()) return {};
    return {image_from_js(picture["image"]), {picture["x"].as<float>(), picture["y"].as<float>()}};
  }

  // A real text input does the editing. These only tell it where the first click fell.
  [[nodiscard]] float caret_at(int index) const override {
    return type_.call<float>("width", text_.substr(0, index), css_weight(weight_));
  }

  [[nodiscard]] int index_at(float x) const override {
    int index = 0;
    for (const std::string& character : graphemes(text_)) {
      const int next = index + count_of(character);
      if (caret_at(index) + caret_at(next) > 2 * x) break;
      index = next;
    }
    return index;
  }

  [[nodiscard]] std::vector<Point> stretches(int start, int end) const override {
    return {{caret_at(start), caret_at(end)}};
  }

  [[nodiscard]] const Js& typesetter() const { return type_; }

 private:
  const Js& type_;
};

}  // namespace

std::shared_ptr<const ShapedText> BrowserShaper::shape_line(std::string text, Weight weight) {
  return std::make_shared<BrowserText>(type_, std::move(text), weight);
}

std::vector<std::string> BrowserShaper::break_lines(const std::string& text, Weight weight,
                                                    float width) {
  return emscripten::vecFromJSArray<std::string>(
      type_.call<Js>("wrap", text, css_weight(weight), width));
}

const Js& typesetter_of(const ShapedText& text) {
  return dynamic_cast<const BrowserText&>(text).typesetter();
}

int css_weight(Weight weight) { return 400 + 100 * static_cast<int>(weight); }

CellImage image_from_js(const Js& picture) {
  CellImage image{picture["width"].as<int>(), picture["height"].as<int>()};
  image.colors.resize(static_cast<std::size_t>(image.columns) * image.rows);
  copy_from_js(picture["data"], std::span(image.colors));
  return image;
}

}  // namespace permlens
