#pragma once

#include "core/charts/legend.hpp"

namespace permlens {

/// What one panel shows. Its title, note and legend are set by whoever arranges it.
struct Card {
  Message number;  // It stands before the title.
  Message title;
  Color hue;        // The title has this colour, or else the theme's ink.
  Message note;     // It stands beside the title, or else below it.
  Message formula;  // It stands beside the title where there is room.
  Legend legend;
  /// Draws into the room that those leave. A panel of words takes what it uses off the top.
  std::function<void(Canvas&, Box&)> draw;
  bool is_current =
      false;  // It goes before the panel that is current, as only its result can tell.
  bool is_waiting = false;  // Its study still runs, so the window shows the progress here.
  bool is_idle = false;     // It has nothing to say, and gives its room to any other panel.
};

/// A short verdict on a tint of its colour.
inline void draw_verdict(Canvas& canvas, const Box& box, const Message& words, Color color) {
  canvas.fill(box, mixed(canvas.theme.card, color, 0.14F), 7);
  canvas.text(box.inset(2, 0), words,
              canvas.strong().sized(13.5F).with(mixed(color, canvas.theme.ink, 0.2F)).centred());
}

inline Card waiting_card() {
  return {.draw = [](Canvas& /*canvas*/, Box& /*room*/) {}, .is_waiting = true};
}

inline Card notice_card(Message words) {
  return {.draw = [words = std::move(words)](Canvas& canvas, Box& room) {
    canvas.notice(room, words);
  }};
}

}  // namespace permlens
