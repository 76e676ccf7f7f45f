#include "core/charts/timeline.hpp"

#include <cmath>

namespace permlens {

void draw_timeline(Canvas& canvas, const Box& box, const std::vector<Message>& labels, int current,
                   Color hue) {
  const int count = count_of(labels);
  if (count == 0) return;
  const Theme& theme = canvas.theme;
  const float pitch = box.width / as_float(count);
  const auto stop = [&](int index) {
    return Point{box.column(index, count).centre().x, box.y + 12};
  };
  canvas.fill({stop(0).x, stop(0).y - 1, stop(count - 1).x - stop(0).x, 2}, theme.border);
  canvas.fill({stop(0).x, stop(0).y - 1, stop(std::max(current, 0)).x - stop(0).x, 2}, hue);
  for (int index = 0; index < count; ++index) {
    if (index == current) {
      canvas.dot(stop(index), 9, hue);
    } else if (pitch >= 12) {
      canvas.dot(stop(index), std::min(6.0F, pitch / 3), index < current ? hue : theme.card,
                 index < current ? Color{} : theme.line);
    }
  }
  std::vector<Box> taken;
  const auto name = [&](int index, const Style& style) {
    const float width = std::min(canvas.width_of(labels[index], style), box.width);
    const Box place{std::clamp(stop(index).x - width / 2, box.x, box.right() - width + 0.01F),
                    box.y + 26, width, style.line_height()};
    if (std::ranges::any_of(taken, [&](const Box& other) {
          return !other.inset(-space::usual, 0).intersected(place).is_empty();
        }))
      return;
    canvas.text(place, labels[index], style);
    taken.push_back(place);
  };
  name(std::clamp(current, 0, count - 1), canvas.caption().with(theme.ink).with(Weight::bold));
  for (int index = 0; index < count; index += static_cast<int>(std::ceil(24 / pitch)))
    name(index, canvas.caption());
}

int timeline_stop_at(const Box& box, int count, float x) {
  return std::clamp(static_cast<int>((x - box.x) / box.width * as_float(count)), 0, count - 1);
}

}  // namespace permlens
