#pragma once

#include "app/session/kept_work.hpp"
#include "app/session/lecture_files.hpp"

namespace permlens {

/// Opening, saving and leaving documents. It asks before anything unsaved is lost.
class DocumentFiles final : public Saver {
 public:
  DocumentFiles(Session& session, const LectureFiles& lecture);

  /// Called for a file that is a lecture and no document.
  std::function<void(const Path&)> open_lecture;

  /// Call every frame. Returns the seconds until it wants to be called again.
  double update(double time);

  /// In the queue's mode `slices`: writes the recovery copies before it returns.
  void keep_now();

  void choose_and_open();
  void open(const Path& file);

  /// Sets the user's own document aside, or leaves the slide before.
  void show_slide(const OpenDocument& slide, const Then& then);
  /// Brings back the user's own document.
  void leave_lesson(const Then& then = nullptr);
  /// Calls `then` once nothing is unsaved, or the user has let it go.
  void leave_all(const Then& then);
  /// For a clean exit, after `leave_all`. Wait while `is_writing`.
  void close();
  [[nodiscard]] bool is_writing() const;

  /// Whether it has work that neither its file nor a slide holds.
  [[nodiscard]] bool is_at_risk(const OpenDocument& open) const;
  /// Without the copies of what is open here.
  [[nodiscard]] std::vector<KeptWork> earlier_work() const;

  /// At a start with no document: brings back the last window that did not close properly.
  /// Returns whether there was one.
  bool restore_abandoned();
  /// For the file that has just been opened: lists it as recent, and offers unsaved changes to it.
  void welcome_file();

 private:
  [[nodiscard]] std::shared_ptr<const void> owner() const override { return session_.open(); }
  [[nodiscard]] const std::optional<SavedFile>& own_file() const override {
    return session_.open()->file();
  }
  [[nodiscard]] Path first_name() const override;
  [[nodiscard]] Message why_not_to(const Path& file) const override;
  Draft draft() override;
  std::optional<Message> unsaved_work() override;

  void offer_recovery(const AbandonedCopy& copy);
  void recover(const AbandonedCopy& copy);

  const LectureFiles& lecture_;
  RecoveryCopy lesson_copy_;
  RecoveryCopy own_copy_;  // later, so that it counts as the newer

  bool is_closing_ = false;
};

Path with_document_extension(Path file);

}  // namespace permlens
