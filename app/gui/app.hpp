#pragma once

#include "app/gui/check_panel.hpp"
#include "app/gui/export_dialog.hpp"
#include "app/gui/grids_panel.hpp"
#include "app/gui/lessons.hpp"
#include "app/gui/menus.hpp"
#include "app/gui/order_panel.hpp"
#include "app/gui/scene_painter.hpp"
#include "app/gui/top_bar.hpp"

namespace permlens {

struct Screen {
  Point pixels{1600, 900};
  float density = 1;  // the desktop's scale: 1.25 at 125%
};

/// Dear ImGui's context, set up for this program.
class ImGuiSession {
 public:
  ImGuiSession();
  ~ImGuiSession();
  ImGuiSession(const ImGuiSession&) = delete;
  ImGuiSession& operator=(const ImGuiSession&) = delete;
};

/// The whole window but for the window itself: events in, draw lists out. Needs an `ImGuiSession`.
class App {
 public:
  App(Document document, LanguageModel model, const Preferences& preferences,
      const Desktop& desktop);

  InputQueue events;

  /// Leaves the picture in ImGui's draw data. Returns the seconds until another frame is due.
  double frame(const Screen& screen, double time);

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] DocumentFiles& files() { return files_; }
  [[nodiscard]] Shell& shell() { return shell_; }
  [[nodiscard]] const UiMemory& controls() const { return memory_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// Pixels a unit.
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] bool is_busy() const {
    return session_.is_busy() || session_.errands.is_busy() || export_dialog_.is_busy();
  }
  [[nodiscard]] std::string title() const;

 private:
  void draw_main(Frame& frame);
  void open_dropped(const Path& path);
  void draw_overlay(Frame& frame);
  void draw_status(Frame& frame);

  const Desktop& desktop_;
  Shell shell_;
  Preferences saved_preferences_;
  UiMemory memory_;
  ImageCache images_;
  ScenePainter painter_;
  Scene scene_;
  float scale_ = 1;
  double time_ = 0;
  double busy_since_ = 0;
  int told_serial_ = 0;
  double told_at_ = 0;

  TopBar top_bar_;
  OrderPanel order_panel_;
  GridsPanel grids_;
  CheckPanel check_;
  Lessons lessons_;
  FileMenu file_menu_;
  OptionsMenu options_menu_;
  ModelMenu model_menu_;
  ExportDialog export_dialog_;
  Recovery recovery_;
  DocumentFiles files_{session_};
  Session session_;  // last, so that its workers stop before the panels that they report to
};

}  // namespace permlens
