#pragma once

#include "app/shell/frame.hpp"

// What the lecture's controls and keys both do. All but the first act on the selected slide.

namespace permlens {

/// The view on screen, after the selected slide.
void add_slide(Frame& frame);
void duplicate_slide(Frame& frame);
void delete_slide(Frame& frame);
void move_slide(Frame& frame, int destination);

void edit_slide(Frame& frame);
void present_lecture(Frame& frame, int first);

/// The lecture's last change if that came after the document's, and otherwise the document's.
void undo_or_redo(Frame& frame, bool undoes);
/// The lecture, if there is one and the document on screen has no file; otherwise both.
void save_work(Frame& frame, bool under_another_name);

}  // namespace permlens
