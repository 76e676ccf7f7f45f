#include "core/draw/layout.hpp"

namespace permlens {

Box take_side(const Canvas& canvas, Box& box, float width) {
  return is_upright(box) ? box.take_bottom(std::min(box.height * 0.38F, 420.0F), canvas.card_gap())
                         : box.take_right(std::min(width, box.width * 0.45F), canvas.card_gap());
}

std::vector<Box> tiles(const Box& box, int count, Point margins, Point gap) {
  const auto rows_for = [count](int across) { return (count + across - 1) / across; };
  const auto square = [&](int across) {
    return std::min(box.width / as_float(across) - margins.x,
                    box.height / as_float(rows_for(across)) - margins.y);
  };
  int best = 1;
  for (int across = 2; across <= count; ++across) {
    if (square(across) > square(best)) best = across;
  }
  std::vector<Box> boxes(count);
  for (int index = 0; index < count; ++index)
    boxes[index] = box.row(index / best, rows_for(best), gap.y).column(index % best, best, gap.x);
  return boxes;
}

}  // namespace permlens
