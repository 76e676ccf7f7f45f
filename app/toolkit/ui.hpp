#pragma once

#include "app/toolkit/display.hpp"
#include "app/toolkit/input.hpp"
#include "core/base/limits.hpp"
#include "core/draw/canvas.hpp"

namespace permlens {

/// What the pointer and the keyboard are doing to one control.
struct Interaction {
  bool hovered = false;
  bool pressed = false;  // the button went down on it in this frame
  bool held = false;
  bool dragged = false;  // held, and moved too far for a click
  bool clicked = false;  // or activated by the keyboard
  bool focused = false;
};

enum class Cursor { arrow, hand, text };

/// The field that is being edited, for a platform that puts a text input of its own over it.
struct Editor {
  std::string id;
  Box box;
  float size = 0;
  std::string text;
  int caret = 0;
  int anchor = 0;
  std::string placeholder;
};

/// What controls remember between frames.
struct UiMemory {
  /// Changes when the controls come to show something else, which ends every edit without a result.
  int generation = 0;
  std::string focus;
  bool shows_focus = false;  // only once the keyboard has moved it
  std::vector<std::string> tab_order;
  std::map<std::string, Box> boxes;       // where each control was last drawn
  std::vector<std::string> repeated_ids;  // in the last frame; such controls would be dead
  Point last_pointer{0, 0};
  bool has_dragged = false;
  Cursor cursor = Cursor::arrow;
  std::optional<Editor> editor;
  Message focus_label;  // of the control that the keyboard is on
  std::string hint;
  double hint_since = 0;
  /// In pixels, while it rests after a key: its hint would cover what the keys change.
  std::optional<Point> resting_pointer;
};

/// One frame's controls. Dear ImGui decides what is hovered and held; the canvas does the drawing.
/// Ids are the program's own words, never the user's text.
class Ui {
 public:
  /// `now` is in seconds. The input's pointer is in pixels.
  Ui(Canvas& surface, FrameInput frame_input, UiMemory& kept, const Display& services, double now);

  Canvas& canvas;
  FrameInput input;  // with the pointer in units
  UiMemory& memory;
  const Display& display;
  const double time;
  /// Tab reaches the controls that are drawn while this is set after all others.
  bool is_aside = false;

  /// Starts a layer that takes the pointer and the keyboard from all beneath it.
  void begin_layer(const char* name);
  /// Answers the canvas's regions, and returns what is done to the layer's background.
  Interaction end_layer();
  /// Draws the hint and moves the focus. Returns what clicks and drags on figures ask for.
  std::vector<Edit> finish();

  /// Without a label, the keyboard passes it by.
  Interaction interact(const std::string& id, const Box& box, const Message& label = {});

  [[nodiscard]] bool is_over(const Box& box) const;

  /// True once, for whoever asks first.
  bool take_key(Key key);
  /// Makes the up and down arrows move the focus, as Shift Tab and Tab do.
  void move_focus_by_arrows();
  /// Shown beside the pointer after a short rest.
  void hint(const Message& words);
  /// Asks for another frame within `seconds`.
  void redraw_within(double seconds) { next_frame_ = std::min(next_frame_, seconds); }
  [[nodiscard]] double next_frame() const { return next_frame_; }

 private:
  /// Its regions still get hovers and clicks.
  Interaction interact_with_figure(const std::string& id, const Box& box);
  void answer_figures();
  void draw_hint();
  void move_focus(bool backwards);

  std::vector<std::string> tab_order_;
  std::map<std::string, std::tuple<bool, int, float>> reading_places_;  // aside, line, x
  Interaction on_figure_;
  std::vector<Edit> edits_;
  std::string hint_;
  bool is_first_layer_ = true;
  bool is_in_layer_ = false;
  bool is_hint_immediate_ = false;
  double next_frame_ = never_due;
};

}  // namespace permlens
