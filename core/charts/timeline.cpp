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
  const int interval = static_cast<int>(std::ceil(44 / pitch));
  // A long label may borrow the room that its neighbours leave.
  const auto room_for = [&](int index, const Style& own) {
    const float share = pitch * as_float(interval);
    float spare = 14;
    for (const int next : {index - interval, index + interval}) {
      if (next >= 0 && next < count)
        spare = std::min(spare, share - canvas.width_of(labels[next], own.with(Weight::bold)));
    }
    return std::min(share + std::max(spare, 0.0F) - 4,
                    2 * std::min(stop(index).x - box.x, box.right() - stop(index).x) + 36);
  };
  const Style style = canvas.caption().sized(pitch < 90 ? 12 : 13.5F).centred();
  for (int index = 0; index < count; ++index) {
    if (index == current) {
      canvas.dot(stop(index), 9, hue);
    } else if (pitch >= 12) {
      canvas.dot(stop(index), std::min(6.0F, pitch / 3), index < current ? hue : theme.card,
                 index < current ? Color{} : theme.line);
    }
    if (index != current && (index % interval != 0 || std::abs(index - current) < interval))
      continue;
    const Style own = index == current ? style.with(theme.ink).with(Weight::bold) : style;
    canvas.text(stop(index) + Point{0, 25}, labels[index], own, room_for(index, own));
  }
}

int timeline_stop_at(const Box& box, int count, float x) {
  return std::clamp(static_cast<int>((x - box.x) / box.width * as_float(count)), 0, count - 1);
}

}  // namespace permlens
