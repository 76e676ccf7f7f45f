#include "core/charts/formula.hpp"

#include <cmath>

namespace permlens {

void draw_formula(Canvas& canvas, const Box& box, const Message& message, Style style) {
  const std::string whole = canvas.language.text(message);
  std::string_view formula = whole;
  constexpr float subscript_share = 0.72F;
  std::vector<std::string_view> runs;  // on the line and below it, by turns
  for (auto start = formula.find("_{"); start != std::string_view::npos;
       start = formula.find("_{")) {
    const auto end = formula.find('}', start);
    if (end == std::string_view::npos) break;
    runs.insert(runs.end(), {formula.substr(0, start), formula.substr(start + 2, end - start - 2)});
    formula.remove_prefix(end + 1);
  }
  runs.push_back(formula);

  float ems = 0;
  for (int index = 0; index < count_of(runs); ++index)
    ems +=
        canvas.width_of(verbatim(runs[index]), style.sized(index % 2 == 0 ? 1 : subscript_share));
  if (ems * style.size > box.width) style.size = std::floor(2 * box.width / ems) / 2;
  Point pen = style.align == Align::right ? box.right_middle() - Point{ems * style.size, 0}
                                          : box.left_middle();
  style.align = Align::left;
  for (int index = 0; index < count_of(runs); ++index) {
    const bool is_low = index % 2 == 1;
    pen.x += canvas.text(pen + Point{0, is_low ? style.size * 0.3F : 0}, verbatim(runs[index]),
                         is_low ? style.sized(style.size * subscript_share) : style);
  }
}

}  // namespace permlens
