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
  corpus,
  lessons,
  lecture,
  slide,
  help
};

enum class ScreenKind { large, upright_phone, sideways_phone };

enum class Exported { view, panel, lecture };

class PopupCard;

/// The window's state that belongs to no document and to no one part of it.
struct WindowState {
  Preferences preferences;
  Popup popup = Popup::none;
  bool is_popup_new = false;  // It is so in the first frame that draws it.
  Box anchor;                 // This is the box of the control that opened it.
  ScreenKind screen = ScreenKind::large;
  int fitting_text_size = Preferences::largest_text;  // The window has room for no more.
  bool wants_screenshot = false;
  std::map<const View*, std::string> last_figures;  // Each tab goes back to its own.
  std::optional<bool> shows_tools;                  // The presenter has chosen, if it is set.
  int presenting_zoom = 0;                          // It counts presses of Ctrl + and Ctrl −.
  int clicks = 0;  // A clicker's press waits here: 1 goes on, and −1 back.
  Exported exported = Exported::view;
  std::optional<Panel> panel_to_export;  // It is set if a card has opened the dialog.
  bool names_lecture = false;            // File is open to take the name of its download
  bool is_blank = false;                 // The presenter has blacked the screen out.
  bool is_playing = false;
  double next_stop_time = 0;
};

/// While presenting, the controls show by themselves where a slide has a task and they have room.
inline bool shows_tools(const WindowState& window, const Course& course) {
  return window.shows_tools.value_or(window.screen == ScreenKind::large &&
                                     course.slide() != nullptr &&
                                     !course.slide()->task.texts.empty());
}

/// An upright phone would shrink a slide past reading, and a sideways one has no room for controls
/// beside it.
inline bool is_presented_in_column(const WindowState& window, const Course& course) {
  return course.is_presenting() &&
         (window.screen == ScreenKind::upright_phone ||
          (window.screen == ScreenKind::sideways_phone && shows_tools(window, course)));
}

/// A slide's few units have no room for the larger dialogs. While one is open, the window has its
/// usual layout, around the very state that is being presented.
inline bool is_laid_out_as_slide(const WindowState& window, const Course& course) {
  return course.is_presenting() && !is_presented_in_column(window, course) &&
         (window.popup == Popup::none || window.popup == Popup::options);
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
  const Snapshot& snapshot;  // It has the document as it was when the frame began.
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
    if (popup != Popup::none) session.toast.words = {};
    if (const auto found = ui.memory.boxes.find(below); found != ui.memory.boxes.end())
      window.anchor = found->second;
  }
  void open_export(Exported what, std::optional<Panel> panel = std::nullopt) const {
    window.exported = what;
    window.panel_to_export = std::move(panel);
    open(Popup::export_figure, "");
  }
  /// Whether a control is on show. A lesson's step hides those that it does not need.
  [[nodiscard]] bool needs(std::string_view id) const {
    return course.guide() == nullptr || course.guide()->needs(id);
  }
  [[nodiscard]] Tools needed(Tools tools) const {
    std::erase_if(tools, [this](const Tool& each) { return !needs(each.id); });
    return tools;
  }
  [[nodiscard]] const View& view() const { return view_of(snapshot.document().settings); }
};

}  // namespace permlens
