#pragma once

#include "app/session/course.hpp"
#include "app/session/preferences.hpp"
#include "app/toolkit/widgets.hpp"
#include "core/views/list.hpp"

namespace permlens {

enum class Popup {
  none,
  file,
  examples,
  model,
  options,
  display,
  language,
  export_figure,
  family,
  rules,
  lessons,
  lecture,
  slide,
  help
};

struct Frame;

/// The window's state that belongs to no document and to no one panel.
struct WindowState {
  Preferences preferences;
  Popup popup = Popup::none;
  bool is_popup_new = false;                          // in the first frame in which it is drawn
  Box anchor;                                         // of the control that opened it
  Box popup_box;                                      // where it was drawn
  int fitting_text_size = Preferences::largest_text;  // the most that this window has room for
  bool wants_screenshot = false;
  std::map<const View*, std::string> last_figures;  // what each tab last showed
  std::optional<bool> shows_tools;  // while presenting. Unset: where a step has a task
  int presenting_zoom = 0;          // steps of Ctrl + and Ctrl −
  int clicks = 0;                   // of a clicker, to be answered: 1 on, −1 back
  bool exports_lecture = false;
  bool names_lecture = false;  // File is open to take the name of its download
  float toast_floor = 0;       // what lies below it in this frame must stay in view
  bool is_blank = false;       // a presenter's black screen
  bool is_playing = false;
  double next_stop_time = 0;
};

/// A slide's few units have no room for the larger dialogs. While one is open, the window has its
/// usual layout, around the very state that is being presented.
inline bool is_laid_out_as_slide(const WindowState& window, const Course& course) {
  return course.is_presenting() && (window.popup == Popup::none || window.popup == Popup::options);
}

/// While presenting, the controls show by themselves where a slide has a task.
inline bool shows_tools(const WindowState& window, const Course& course) {
  return window.shows_tools.value_or(course.slide() != nullptr &&
                                     !course.slide()->task.texts.empty());
}

/// A control that can stand in a row of others, wherever that is.
struct Tool {
  float width = 0;
  std::function<void(Box)> draw;
};

/// What every part of the window gets. Parts draw the snapshot, and send edits to the session.
struct Frame {
  Ui& ui;
  Canvas& canvas;
  Session& session;
  const Snapshot& snapshot;  // of the document as it was when the frame began
  WindowState& window;
  DocumentFiles& files;
  LectureFiles& lecture;
  Course& course;

  /// As on a phone that is held upright. Bars then take two rows.
  [[nodiscard]] bool is_narrow() const {
    return canvas.scene.size.x < 1000 && !is_laid_out_as_slide(window, course);
  }
  [[nodiscard]] const View& view() const { return view_of(snapshot.document().settings); }
};

}  // namespace permlens
