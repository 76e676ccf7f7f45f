#pragma once

#include "app/gui/frame.hpp"
#include "core/plm/mask_writer.hpp"

// What a control and its key both do.

namespace permlens {

void shuffle_order(Frame& frame);
void reverse_order(Frame& frame);
void order_left_to_right(Frame& frame);
void step_permutation(Frame& frame, int direction);
void step_target_count(Frame& frame, int direction);

/// Selects the token some steps away, or moves the selected one by that many.
void step_selection(Frame& frame, int steps);
void move_selection(Frame& frame, int steps);

void step_layer(Frame& frame, int direction);
void step_head(Frame& frame, int direction);
/// `fixed` is the point that stays put, as a share of what is on show.
void zoom_grids(Frame& frame, float factor, Point fixed = {0.5F, 0.5F});
void step_text_size(Frame& frame, int direction);

void select_stream(Frame& frame, Stream stream);
void pin_order(Frame& frame);

/// Along the score's stages in the Steps view, and along the factorization elsewhere.
void step_timeline(Frame& frame, int direction);
void toggle_playing(Frame& frame);
/// Call every frame.
void keep_playing(Frame& frame);
void set_presenting(Frame& frame, bool is_on);

void copy_masks(Frame& frame, MaskFormat format);
void choose_document(Frame& frame, bool to_save);
void save_or_choose(Frame& frame);

struct Shortcut {
  std::string group;
  std::string keys;  // as the help shows them
  std::string meaning;
  std::vector<Key> presses;
  /// Gets the index of the press. Null for a gesture that is only listed.
  std::function<void(Frame&, int)> run;
};

const std::vector<Shortcut>& shortcuts();
void run_shortcut(Frame& frame);

}  // namespace permlens
