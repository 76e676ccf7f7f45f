#pragma once

#include "app/session/recovery.hpp"

namespace permlens {

/// Opening, saving and leaving documents. It asks before anything unsaved is lost.
class DocumentFiles {
 public:
  using Then = std::function<void()>;

  explicit DocumentFiles(Session& session);

  /// Called in place of a file dialog where there is none.
  std::function<void()> ask_to_type_path;
  /// Called for a file that is a lecture and no document.
  std::function<void(const Path&)> open_lecture;

  /// Call every frame. Returns the seconds until it wants to be called again.
  double update(double time);

  /// In the queue's mode `slices`: writes the recovery copies before it returns.
  void keep_now();

  void choose_and_open();
  void open(const Path& file);
  /// To its own file, or to one that the user chooses. `then` follows only if that worked.
  void save(const Then& then = nullptr);
  void choose_and_save(const Then& then = nullptr);
  /// The user has agreed to replace what is there, unless it is the document's own file.
  void save_to(const Path& file, const Then& then = nullptr);

  /// Sets the user's own document aside, or leaves the step before.
  void show_lesson_step(const Document& step, const Then& then);
  /// Brings back the user's own document.
  void leave_lesson(const Then& then = nullptr);
  /// Calls `then` once nothing is unsaved, or the user has let it go.
  void leave_all(const Then& then);
  /// For a clean exit, after `leave_all`. Wait while `is_writing`.
  void close();
  [[nodiscard]] bool is_writing() const;

  /// At a start with no document: brings back the last window that did not close properly.
  /// Returns whether there was one.
  bool restore_abandoned();
  /// For the file that has just been opened: lists it as recent, and offers unsaved changes to it.
  void welcome_file();
  [[nodiscard]] std::vector<Path> recent() const;

 private:
  void settle_unsaved(const Then& then);
  void write(const Path& file, std::optional<Fingerprint> expected, const Then& then);
  void offer_recovery(const AbandonedCopy& copy);
  void recover(const AbandonedCopy& copy);
  void remember(const Path& file);

  Session& session_;
  RecoveryCopy lesson_copy_;
  RecoveryCopy own_copy_;        // later, so that it counts as the newer
  std::deque<Then> next_saves_;  // each has to know what the one before it wrote
  bool is_closing_ = false;
};

Path with_document_extension(Path file);

}  // namespace permlens
