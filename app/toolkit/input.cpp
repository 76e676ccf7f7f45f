#include "app/toolkit/input.hpp"

namespace permlens {

FrameInput InputQueue::next_frame() {
  FrameInput input = held_;
  for (bool is_full = false; !is_full && !events_.empty(); events_.pop_front()) {
    const Event& next = events_.front();
    if (const auto* move = std::get_if<event::Move>(&next)) {
      input.pointer = held_.pointer = move->position;
      input.is_touch = held_.is_touch = move->is_touch;
    } else if (const auto* wheel = std::get_if<event::Wheel>(&next)) {
      input.wheel += wheel->turn;
    } else if (const auto* typed = std::get_if<event::Text>(&next)) {
      input.text += typed->text;
    } else if (!input.text.empty()) {
      break;  // typing takes effect before the click or key that follows it
    } else {
      if (const auto* button = std::get_if<event::Button>(&next)) {
        input.is_down = held_.is_down = button->is_down;
        input.shift = button->shift;
      }
      if (const auto* key = std::get_if<Key>(&next)) input.key = *key;
      if (const auto* drop = std::get_if<event::Drop>(&next)) input.dropped = drop->path;
      if (const auto* edited = std::get_if<event::Edited>(&next)) input.edited = edited->text;
      if (const auto* focus = std::get_if<event::Focus>(&next)) input.focus = focus->id;
      input.is_abandoned = std::holds_alternative<event::Abandon>(next);
      input.wants_to_close = std::holds_alternative<event::Close>(next);
      input.is_terminated = std::holds_alternative<event::Terminate>(next);
      is_full = true;
    }
  }
  return input;
}

}  // namespace permlens
