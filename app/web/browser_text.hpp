#pragma once

#include "app/web/browser.hpp"
#include "core/draw/text.hpp"

namespace permlens {

/// The browser's own text, through a `Typesetter` of page/text.js. A glyph here is what the
/// browser must draw in one piece: a character, or a whole word of a joining script.
class BrowserShaper final : public TextShaper {
 public:
  explicit BrowserShaper(Js type) : type_(std::move(type)) {}

 private:
  std::shared_ptr<const ShapedText> shape_line(std::string text, Weight weight) override;
  std::vector<std::string> break_lines(const std::string& text, Weight weight,
                                       float width) override;

  Js type_;
};

/// The `Typesetter` that shaped it.
const Js& typesetter_of(const ShapedText& text);
int css_weight(Weight weight);
/// From an `ImageData`.
CellImage image_from_js(const Js& picture);

}  // namespace permlens
