#include "core/charts/formula.hpp"

#include <cmath>

namespace permlens {
namespace {

constexpr float subscript_share = 0.74F;

/// On the line and below it, by turns.
std::vector<std::string> runs_of(std::string_view formula) {
  std::vector<std::string> runs;
  for (auto start = formula.find("_{"); start != std::string_view::npos;
       start = formula.find("_{")) {
    const auto end = formula.find('}', start);
    if (end == std::string_view::npos) break;
    runs.emplace_back(formula.substr(0, start));
    runs.emplace_back(formula.substr(start + 2, end - start - 2));
    formula.remove_prefix(end + 1);
  }
  runs.emplace_back(formula);
  return runs;
}

Style run_style(const Style& style, int index) {
  return index % 2 == 0 ? style : style.sized(style.size * subscript_share);
}

}  // namespace

float formula_width(const Canvas& canvas, const Message& message, const Style& style) {
  const std::vector<std::string> runs = runs_of(canvas.language.text(message));
  float width = 0;
  for (int index = 0; index < count_of(runs); ++index)
    width += canvas.width_of(runs[index], run_style(style, index));
  return width;
}

void draw_formula(Canvas& canvas, const Box& box, const Message& message, Style style) {
  while (style.size > 10 && formula_width(canvas, message, style) > box.width) style.size -= 0.5F;
  const float width = formula_width(canvas, message, style);
  if (width > box.width + 1) return;
  Point pen =
      style.align == Align::right ? box.right_middle() - Point{width, 0} : box.left_middle();
  style.align = Align::left;
  const std::vector<std::string> runs = runs_of(canvas.language.text(message));
  for (int index = 0; index < count_of(runs); ++index)
    pen.x += canvas.text(pen + Point{0, index % 2 == 1 ? style.size * 0.3F : 0}, runs[index],
                         run_style(style, index));
}

}  // namespace permlens
