#pragma once

#include "app/session/course.hpp"
#include "app/session/preferences.hpp"
#include "app/toolkit/widgets.hpp"
#include "core/views/list.hpp"

namespace permlens {

enum class Popup {
  none,
  menu,
  views,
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

class PopupCard;

/// The window's state that belongs to no document and to no one part of it.
struct WindowState {
  Preferences preferences;
  Popup popup = Popup::none;
  bool is_popup_new = false;  // in the first frame in which it is drawn
  Box anchor;                 // of the control that opened it
  bool is_phone = false;      // The screen is too small for a slide, whichever way it is held.
  int fitting_text_size = Preferences::largest_text;  // the most that this window has room for
  bool wants_screenshot = false;
  std::map<const View*, std::string> last_figures;  // what each tab last showed
  std::optional<bool> shows_tools;  // while presenting. Unset: where a step has a task
  int presenting_zoom = 0;          // steps of Ctrl + and Ctrl −
  int clicks = 0;                   // of a clicker, to be answered: 1 on, −1 back
  bool exports_lecture = false;
  bool names_lecture = false;        // File is open to take the name of its download
  bool unfolds_order_tools = false;  // A compact window has them folded away.
  bool is_blank = false;             // a presenter's black screen
  bool is_playing = false;
  double next_stop_time = 0;
};

/// A slide's few units have no room for the larger dialogs. While one is open, the window has its
/// usual layout, around the very state that is being presented.
inline bool is_laid_out_as_slide(const WindowState& window, const Course& course) {
  return course.is_presenting() && !window.is_phone &&
         (window.popup == Popup::none || window.popup == Popup::options);
}

/// While presenting, the controls show by themselves where a slide has a task.
inline bool shows_tools(const WindowState& window, const Course& course) {
  return window.shows_tools.value_or(course.slide() != nullptr &&
                                     !course.slide()->task.texts.empty());
}

/// It lies between the window's sides and what it shows.
inline float window_margin(const Canvas& canvas) {
  return std::max(canvas.medium.padding.x, canvas.medium.gap) - 2;
}

/// One frame of the window, which every part of it gets. Parts draw the snapshot, and send edits to
/// the session.
struct Frame {
  Ui& ui;
  Canvas& canvas;
  Session& session;
  const Snapshot& snapshot;  // of the document as it was when the frame began
  WindowState& window;
  DocumentFiles& files;
  LectureFiles& lecture;
  Course& course;

  PopupCard* card = nullptr;  // The layer that is being drawn opens this one.

  /// As on a phone, the whole window is one column that scrolls.
  [[nodiscard]] bool is_compact() const { return canvas.medium.overflow == Overflow::grow; }
  [[nodiscard]] float line_height() const { return canvas.medium.control_height; }
  /// A tool that opens a popup below itself.
  [[nodiscard]] Tool opener(Control control, Popup popup) const {
    const std::string id = control.id;
    return tool(ui, std::move(control), [this, id, popup](int) { open(popup, id); });
  }
  void open(Popup popup, const std::string& below) const {
    window.popup = popup;
    if (const auto found = ui.memory.boxes.find(below); found != ui.memory.boxes.end())
      window.anchor = found->second;
  }
  [[nodiscard]] const View& view() const { return view_of(snapshot.document().settings); }
};

}  // namespace permlens
