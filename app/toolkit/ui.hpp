#pragma once

#include "app/toolkit/description.hpp"
#include "app/toolkit/display.hpp"
#include "app/toolkit/input.hpp"
#include "core/base/limits.hpp"

namespace permlens {

/// What the pointer and the keyboard are doing to one control.
struct Interaction {
  bool hovered = false;
  bool pressed = false;  // The button went down on it in this frame.
  bool held = false;
  bool dragged = false;  // It is held, and has moved too far for a click.
  bool clicked = false;  // The button came up on it in this frame.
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
  std::string name;
  bool keeps_lines = false;
};

/// What controls remember between frames.
struct UiMemory {
  /// Changes when the controls come to show something else, which ends every edit without a result.
  int generation = 0;
  std::string focus;
  bool shows_focus = false;               // A ring shows once the keyboard has moved the focus.
  std::optional<std::string> next_focus;  // The next frame goes there, once the control is drawn.
  Spot spot;                              // It counts while the focus is on an area.
  /// The keyboard has gone to the first box, which lies in a scroller with the second as its clip.
  std::optional<std::pair<Box, Box>> to_reveal;
  std::string focused_element;  // This is the focus, with any spot, as `description` has it.
  std::vector<std::string> tab_order;
  std::vector<Element> description;       // It is of the last frame that was described.
  std::map<std::string, Box> boxes;       // Each control was last drawn here.
  std::vector<std::string> repeated_ids;  // Two controls with one id would be dead.
  Point last_pointer{0, 0};
  bool has_dragged = false;
  // These three last from one press to the next.
  bool is_figure_tapped =
      false;  // A finger explains only what it has tapped, not what comes to lie there.
  bool is_drag_taken = false;  // A control follows the finger, so nothing scrolls.
  bool is_scrolling = false;   // The finger scrolls, so it presses nothing.
  Cursor cursor = Cursor::arrow;
  std::optional<Editor> editor;

  std::string hint;
  double hint_since = 0;
  /// In pixels, while it rests after a key or a drag: its hint would cover what they change.
  std::optional<Point> resting_pointer;
};

/// One frame's controls. Dear ImGui decides what is hovered and held; the canvas does the drawing.
/// Ids are the program's own words, never the user's text.
class Ui {
 public:
  /// `now` is in seconds. The input's pointer is in pixels.
  Ui(Canvas& surface, FrameInput frame_input, UiMemory& kept, const Display& services, double now);

  Canvas& canvas;
  FrameInput input;  // Its pointer is in units.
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

  /// For the pointer alone.
  Interaction interact(const std::string& id, const Box& box);
  /// For the keyboard and a screen reader too.
  Interaction interact(const Control& control, const Box& box);
  /// It is applied when the frame is finished.
  void request(const Edit& edit) {
    if (edit) edits_.push_back(edit);
  }

  /// Whether the pointer holds or has clicked a picture, and not a control.
  [[nodiscard]] bool has_worked_figure() const {
    return !edits_.empty() && (on_figure_.held || on_figure_.clicked);
  }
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
  /// Makes it a stop for the Tab key. Returns whether it has the focus.
  bool take_part(const std::string& id, const Box& box, const Box& clip);
  void answer_draggables();
  void answer_keys_in(const Area& area);
  void answer_pointer_in_regions();
  void point_at(const Hit& hit, bool is_clicked);
  void draw_hint();
  void move_focus(bool backwards);

  std::vector<std::string> tab_order_;
  std::map<std::string, std::pair<bool, std::pair<int, float>>> reading_places_;
  std::vector<PlacedControl> described_;
  std::optional<Box> spot_box_;  // A hint stands here, and not by the pointer.
  bool has_focus_moved_ = false;
  Interaction on_figure_;
  std::vector<Edit> edits_;
  std::string hint_;
  bool is_first_layer_ = true;
  bool is_in_layer_ = false;
  bool is_hint_immediate_ = false;
  double next_frame_ = never_due;
};

}  // namespace permlens
