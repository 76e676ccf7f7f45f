#pragma once

#include "app/session/recovery.hpp"
#include "app/session/saver.hpp"

namespace permlens {

/// Opening, saving and leaving the lecture. It asks before anything unsaved is lost.
class LectureFiles final : public Saver {
 public:
  explicit LectureFiles(Session& session);

  /// Called after anything but `store_slide` has changed the lecture or its selection.
  Then on_change;
  /// The window's. A slide may have a sentence for each.
  Language language;

  const OpenLecture* operator->() const { return open_.get(); }
  /// As those of `OpenLecture`. An error becomes a toast.
  void change(const OpenLecture::Change& make, const std::string& gesture = "");
  void select(int index);
  void undo();
  void redo();
  /// For the selected slide, when it has been edited on screen.
  void store_slide(bool amends);

  /// Call every frame. Returns the seconds until it wants to be called again.
  double update(double time);
  /// In the queue's mode `slices`: writes the recovery copy before it returns.
  void keep_now();
  [[nodiscard]] bool is_writing() const;
  [[nodiscard]] const std::string& copy_id() const { return copy_.id(); }

  /// With no file. An empty lesson closes the lecture.
  void start_from(const Lecture& contents, const Then& then = nullptr);
  void open_file(const Path& file, const Then& then = nullptr);

  /// For a clean exit, after `settle_unsaved`. Wait while `is_writing`.
  void close();

  /// Brings back the lecture of a window that did not close properly, if there is one.
  bool restore_abandoned();

 private:
  [[nodiscard]] std::shared_ptr<const void> owner() const override { return open_; }
  [[nodiscard]] const std::optional<SavedFile>& own_file() const override { return open_->file(); }
  [[nodiscard]] Path first_name() const override { return "lecture.json"; }
  Draft draft() override;
  std::optional<Message> unsaved_work() override;

  void act(const Then& on_lecture);

  std::shared_ptr<OpenLecture> open_ = std::make_shared<OpenLecture>();
  RecoveryCopy copy_;
};

Path with_lecture_extension(Path file);
LectureModels known_lesson_models(const Session& session);

}  // namespace permlens
