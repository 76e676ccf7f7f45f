#pragma once

#include "app/shell/frame.hpp"
#include "core/check/writer.hpp"

// What a control and its key both do.

namespace permlens {

void shuffle_order(Frame& frame);
void reverse_order(Frame& frame);
void order_left_to_right(Frame& frame);
void step_permutation(Frame& frame, int direction);
void step_target_count(Frame& frame, int direction);

/// Moves the selected token by that many steps.
void move_selection(Frame& frame, int steps);

/// The selected token shares the step before it, or leaves its group.
void toggle_tie(Frame& frame);
void step_text_size(Frame& frame, int direction);

/// Along the score's stages in the Steps view, and along the factorization elsewhere.
void step_timeline(Frame& frame, int direction);
void toggle_playing(Frame& frame);
/// Call every frame.
void keep_playing(Frame& frame);
/// Stopping may ask a question first.
void set_presenting(Frame& frame, bool is_on);
/// The lesson that is on screen; or else the lecture, if there is one; or else the document.
void start_presenting(Frame& frame, bool from_selected);
/// A clicker's button: through the slides while presenting, and otherwise along the timeline.
void click_on(Frame& frame, int direction);

void copy_masks(Frame& frame, MaskFormat format);

struct Shortcut {
  Message keys;  // as the help shows them
  Message meaning;
  std::vector<Key> presses;
  /// Gets the index of the press. Null for keys that are answered elsewhere.
  std::function<void(Frame&, int)> run;
};

struct ShortcutGroup {
  Message title;
  std::vector<Shortcut> shortcuts;
};

const std::vector<ShortcutGroup>& shortcut_groups();
bool is_shortcut(Key key);
void run_shortcut(Frame& frame);

}  // namespace permlens
