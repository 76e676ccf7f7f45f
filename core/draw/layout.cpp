#include "core/draw/layout.hpp"

namespace permlens {

std::vector<Box> flow(Box& room, std::span<const float> widths, float height, Spread spread,
                      Point gap) {
  std::vector<Box> boxes;
  for (int first = 0, end = 0; first < count_of(widths); first = end) {
    float spare = room.width - widths[end++];
    while (end < count_of(widths) && widths[end] + gap.x <= spare + 0.01F)
      spare -= widths[end++] + gap.x;
    if (first > 0) room.take_top(gap.y);
    Box line = room.take_top(height);
    // A line that is left over is not stretched beyond recognition.
    const float filling = std::min(spare / as_float(end - first), first > 0 ? 110 : spare);
    const float extra = spread == Spread::fill || spare < 0 ? filling : 0;
    if (spare > 0 && (spread == Spread::centre || spread == Spread::right))
      line.take_left(spread == Spread::centre ? spare / 2 : spare);
    for (int index = first; index < end; ++index)
      boxes.push_back(line.take_left(widths[index] + extra, gap.x));
  }
  return boxes;
}

void draw_controls(Canvas& canvas, Box& room, Controls controls, Spread spread) {
  if (!canvas.medium.is_live())
    std::erase_if(controls, [](const Control& control) { return control.role != Role::chip; });
  std::vector<float> widths(controls.size());
  std::ranges::transform(controls, widths.begin(),
                         [&](const Control& control) { return control_width(canvas, control); });
  const auto boxes = flow(room, widths, canvas.chip_height(), spread, Point(space::tight + 1));
  for (int index = 0; index < count_of(controls); ++index)
    canvas.control(boxes[index], controls[index]);
}

}  // namespace permlens
