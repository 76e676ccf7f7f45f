#pragma once

#include "app/session/recovery.hpp"

namespace permlens {

/// Opening, saving and leaving the lecture. It asks before anything unsaved is lost.
class LectureFiles {
 public:
  using Then = std::function<void()>;

  explicit LectureFiles(Session& session)
      : session_(session), copy_(session, "lecture autosave", lecture_copies) {}

  /// Called in place of a file dialog where there is none.
  std::function<void()> ask_to_type_path;

  /// Never null. Another file means another `OpenLecture`.
  [[nodiscard]] const std::shared_ptr<OpenLecture>& open() const { return open_; }
  OpenLecture* operator->() const { return open_.get(); }
  /// As `OpenLecture::change`. An error becomes a toast.
  void change(const OpenLecture::Change& make, const std::string& gesture = "");

  /// Call every frame. Returns the seconds until it wants to be called again.
  double update(double time);
  /// In the queue's mode `slices`: writes the recovery copy before it returns.
  void keep_now();
  [[nodiscard]] bool is_writing() const;

  /// With no file. An empty lesson closes the lecture.
  void start_from(const Lesson& lesson, const Then& then = nullptr);
  void open_file(const Path& file, const Then& then = nullptr);
  /// To its own file, or to one that the user chooses. `then` follows only if that worked.
  void save(const Then& then = nullptr);
  void choose_and_save(const Then& then = nullptr);
  /// The user has agreed to replace what is there, unless it is the lecture's own file.
  void save_to(const Path& file, const Then& then = nullptr);
  /// Calls `then` once nothing is unsaved, or the user has let it go.
  void settle_unsaved(const Then& then);

  /// For a clean exit, after `settle_unsaved`. Wait while `is_writing`.
  void close();

  /// Brings back the unsaved lecture of a window that did not close properly, if there is one.
  bool restore_abandoned();

 private:
  void write(const Path& file, std::optional<Fingerprint> expected, const Then& then);

  Session& session_;
  std::shared_ptr<OpenLecture> open_ = std::make_shared<OpenLecture>();
  RecoveryCopy copy_;
  Then next_save_;  // it has to know what the one before it wrote
};

LessonModels known_lesson_models(const Session& session);

}  // namespace permlens
