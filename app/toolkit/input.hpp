#pragma once

#include <deque>
#include <optional>
#include <string>
#include <variant>

#include "core/base/files.hpp"
#include "core/base/message.hpp"
#include "core/base/strings.hpp"
#include "core/draw/geometry.hpp"

namespace permlens {

#if defined(__APPLE__)
inline constexpr bool is_mac = true;
#else
inline constexpr bool is_mac = false;
#endif

/// Whether Command stands in for Ctrl. A page learns that from its browser, before its first frame.
inline bool has_command_key = is_mac;

/// Keys such as "Ctrl S", as the user's keyboard has them.
inline Message key_names(const char* keys) {
  return verbatim(has_command_key ? replaced(keys, "Ctrl", "⌘") : keys);
}

/// A key press. `code` is GLFW's, with letters as the user's keyboard layout names them.
struct Key {
  int code = 0;
  bool control = false;  // or Command
  bool shift = false;

  bool operator==(const Key&) const = default;
};

namespace event {
struct Move {
  Point position;  // in pixels
  bool is_touch = false;
};
struct Button {
  bool is_down;
  bool shift = false;
};
struct Wheel {
  Point turn;
};
struct Text {
  std::string text;
};
/// From a platform's own text input: all that the field now holds.
struct Edited {
  std::string text;
};
/// The press that is under way must do nothing.
struct Abandon {};
/// A screen reader has gone to a control, or to a spot in a figure.
struct Focus {
  std::string id;
};
struct Drop {
  Path path;
};
struct Close {};
/// The system ends the program, so there is time to keep the work but none for a question.
struct Terminate {};
}  // namespace event

using Event =
    std::variant<event::Move, event::Button, event::Wheel, Key, event::Text, event::Edited,
                 event::Abandon, event::Focus, event::Drop, event::Close, event::Terminate>;

struct FrameInput {
  Point pointer{-1e4F, -1e4F};
  bool is_touch = false;  // so the pointer does not hover
  bool is_down = false;
  bool is_abandoned = false;
  bool shift = false;
  Point wheel{0, 0};
  std::optional<Key> key;
  std::string text;
  std::optional<std::string> edited;
  std::optional<std::string> focus;
  std::optional<Path> dropped;
  bool wants_to_close = false;
  bool is_terminated = false;
};

/// Hands out events so that a frame sees one click or key at most, however fast they came.
class InputQueue {
 public:
  void push(Event event) { events_.push_back(std::move(event)); }
  [[nodiscard]] bool is_empty() const { return events_.empty(); }
  FrameInput next_frame();

 private:
  std::deque<Event> events_;
  FrameInput held_;  // what lasts from frame to frame
};

}  // namespace permlens
