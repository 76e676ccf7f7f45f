#pragma once

#include "app/gui/files.hpp"
#include "app/gui/preferences.hpp"
#include "app/gui/session.hpp"
#include "app/gui/widgets.hpp"

namespace permlens {

enum class Overlay { none, file, examples, model, options, display, export_figure, lessons, help };

/// The window's state that belongs to no document and to no one panel.
struct Shell {
  Preferences preferences;
  Overlay overlay = Overlay::none;
  Box anchor;                                         // of the control that opened it
  Box sheet;                                          // where it was drawn
  int fitting_text_size = Preferences::largest_text;  // the most that this window has room for
  bool wants_screenshot = false;
  FigureKind grids_figure = FigureKind::attention;  // what the Grids tab last showed
  bool is_presenting = false;
  bool is_blank = false;  // a presenter's black screen
  bool is_playing = false;
  double next_stop_time = 0;
};

/// What every panel gets. Panels draw the snapshot, and send changes to the session.
struct Frame {
  Ui& ui;
  Canvas& canvas;
  Session& session;
  const Snapshot& snapshot;
  Shell& shell;
  DocumentFiles& files;
};

}  // namespace permlens
