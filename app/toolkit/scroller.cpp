#include "app/toolkit/scroller.hpp"

#include <imgui.h>

#include <cmath>
#include <utility>

namespace permlens {

void Scroller::follow_finger(Ui& ui) {
  constexpr float fading = 0.3F;  // A fling's speed falls by a factor of e in this many seconds.
  const auto elapsed =
      static_cast<float>(std::clamp(ui.time - std::exchange(time_, ui.time), 0.004, 0.1));
  if (ImGui::IsMouseClicked(0)) {
    is_touched_ = ui.input.is_touch && ui.is_over(viewport_);
    speed_ = 0;
  }
  if (is_touched_ && ui.input.is_down && ui.memory.has_dragged && !ui.memory.is_drag_taken) {
    const float distance = ui.memory.last_pointer.y - ui.input.pointer.y;
    ui.memory.is_scrolling = true;
    offset_ += distance;
    speed_ += (distance / elapsed - speed_) * std::min(1.0F, elapsed / 0.05F);
  } else if (!ui.input.is_down && !ui.input.is_abandoned && std::abs(speed_) > 30) {
    offset_ += speed_ * elapsed;
    speed_ *= std::exp(-elapsed / fading);
    ui.redraw_within(0);
  } else {
    speed_ = 0;
  }
}

Box Scroller::begin(Ui& ui, const Box& viewport) {
  constexpr float wheel_notch = 80;
  viewport_ = viewport;
  const Box clip = viewport.intersected(ui.canvas.clip());
  if (ui.memory.to_reveal && ui.memory.to_reveal->second == clip)
    reveal(std::exchange(ui.memory.to_reveal, std::nullopt)->first);
  if (content_ > viewport.height + 1) {
    // Two fingers come as the wheel, and are there to zoom.
    if (ui.is_over(viewport) && !ui.input.is_touch)
      offset_ -= std::exchange(ui.input.wheel.y, 0) * wheel_notch;
    follow_finger(ui);
  }
  scrollbar(ui, id_, Box(viewport).take_right(6).inset(1, 0), content_, offset_);
  ui.canvas.begin_clip(viewport);
  return {viewport.x, viewport.y - ui.canvas.snapped(offset_), viewport.width, viewport.height};
}

void Scroller::end(Ui& ui, float bottom) {
  ui.canvas.end_clip();
  const float content = bottom - viewport_.y + ui.canvas.snapped(offset_);
  if (std::abs(std::exchange(content_, content) - content) > 0.5F &&
      std::max(content, viewport_.height + offset_) > viewport_.height + 1)
    ui.redraw_within(0);
}

void Scroller::reveal(const Box& box) {
  const float below = std::max(0.0F, box.bottom() + space::usual - viewport_.bottom());
  offset_ += std::min(below, box.y - space::usual - viewport_.y);
}

void scrollbar(Ui& ui, const std::string& id, const Box& track, float content, float& offset) {
  const int axis = track.width > track.height ? 0 : 1;
  const float shown = track.size()[axis];
  const float range = content > shown + 1 ? content - shown : 0;
  offset = std::clamp(offset, 0.0F, range);
  if (range == 0) return;
  const float length = std::min(shown / 1.1F, std::max(36.0F, shown * shown / content));
  // A finger moves the contents themselves.
  const Interaction interaction =
      ui.input.is_touch ? Interaction() : ui.interact(id, track.inset(-3));
  if (interaction.held)
    offset = range *
             std::clamp(((ui.input.pointer - track.origin())[axis] - length / 2) / (shown - length),
                        0.0F, 1.0F);
  const float start = (shown - length) * offset / range;
  ui.canvas.fill(
      axis == 0 ? Box{track.x + start, track.y, length, track.height}
                : Box{track.x, track.y + start, track.width, length},
      interaction.hovered || interaction.held ? ui.canvas.theme.muted : ui.canvas.theme.line, 3);
}

}  // namespace permlens
