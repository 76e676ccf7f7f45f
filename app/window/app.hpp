#pragma once

#include "app/lecture/presenter.hpp"
#include "app/lecture/slide_editor.hpp"
#include "app/shell/export_dialog.hpp"
#include "app/shell/file_chooser.hpp"
#include "app/shell/lessons.hpp"
#include "app/shell/menus.hpp"
#include "app/shell/order_card.hpp"
#include "app/shell/practice.hpp"
#include "app/shell/status_area.hpp"
#include "app/shell/top_bar.hpp"
#include "app/shell/view_area.hpp"
#include "app/toolkit/scene_painter.hpp"

namespace permlens {

struct Screen {
  Point pixels{1600, 900};
  float density = 1;  // This is the desktop's scale: 1.25 at 125%.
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
  /// In the mode `slices`, the caller gives `session().jobs` its time between frames.
  App(OpenDocument document, LanguageModel model, const Preferences& preferences,
      const Display& display, Platform& platform, JobQueue::Mode mode = JobQueue::Mode::background);

  InputQueue events;

  /// Leaves the picture in ImGui's draw data. Returns the seconds until another frame is due.
  double frame(const Screen& screen, double time);
  /// After `event::Close` or `event::Terminate`, once every question is answered and every file is
  /// written.
  [[nodiscard]] bool has_closed() const;

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] DocumentFiles& files() { return files_; }
  [[nodiscard]] LectureFiles& lecture() { return lecture_; }
  [[nodiscard]] Course& course() { return course_; }
  [[nodiscard]] WindowState& window() { return window_; }
  [[nodiscard]] const UiMemory& controls() const { return memory_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// Pixels a unit.
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] std::string title() const;
  /// What a screen reader should say now.
  [[nodiscard]] std::string explanation() const;
  /// Makes the next frame note its `description`, which takes longer than a frame should.
  void describe_next_frame() { describes_ = true; }
  /// What is on screen, or in the popup above it.
  [[nodiscard]] Element description() const;

  /// Starts to write the recovery copies that are due. In the mode `slices` it finishes that too.
  void keep_work_now();

  /// After the graphics context was lost.
  void forget_textures() { painter_.emplace(display_); }
  /// Answers `window().wants_screenshot`.
  void save_screenshot(const Scene& screen);

 private:
  void draw_layers(Frame& frame);
  void draw_main(Frame& frame);
  void draw_banners(Frame& frame, Box& room);
  void draw_figure(Frame& frame, Box& room);
  void draw_popup(Frame& frame);
  void open_dropped(const Path& path);
  void ask_to_close();
  void ask_to_type_name(const Message& prompt);
  [[nodiscard]] bool has_strip() const { return lecture_->size() > 0; }
  [[nodiscard]] float choose_scale(const Screen& screen);
  void keep_preferences();

  const Display& display_;
  JobQueue jobs_;
  Session session_;
  LectureFiles lecture_{session_};
  DocumentFiles files_{session_, lecture_};
  Course course_{session_, files_, lecture_};
  WindowState window_;
  Preferences saved_preferences_;
  bool is_closing_ = false;
  bool describes_ = false;

  UiMemory memory_;
  ImageCache images_;
  std::optional<ScenePainter> painter_;
  Scene scene_;
  float scale_ = 1;
  double time_ = 0;
  std::weak_ptr<OpenDocument> drawn_document_;
  Popup drawn_popup_ = Popup::none;
  std::string focus_before_popup_;

  Scroller scroller_{"window scroll"};
  PopupCard popup_card_{"popup"};
  PopupCard question_card_{"question"};
  TopBar top_bar_;
  OrderCard order_card_;
  ViewArea view_area_;
  StatusArea status_area_;
  LessonBar lesson_bar_;
  Guidance guidance_;
  PracticeArea practice_area_;
  Presenter presenter_;
  SlideStrip slide_strip_;
  SlideEditor slide_editor_;
  FileMenu file_menu_;
  FileChooser file_chooser_;
  OptionsMenu options_menu_;
  ModelMenu model_menu_;
  ExportDialog export_dialog_{jobs_};
};

}  // namespace permlens
