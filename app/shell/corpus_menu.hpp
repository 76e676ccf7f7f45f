#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

// Choosing what the racers of Train learn from.

/// It opens the menu.
Tool corpus_tool(Frame& frame);
void draw_corpus_menu(Frame& frame);

/// Both read in the background. A text that does not suit training changes nothing.
void paste_corpus(Session& session, const Display& display);
void open_corpus(Session& session, const Path& file);

}  // namespace permlens
