#pragma once

#include "app/gui/session.hpp"
#include "core/base/platform.hpp"

namespace permlens {

/// Keeps a copy of the state on disk, so that a crash loses at most a second's work.
class Recovery {
 public:
  Recovery();
  /// A clean exit turns the copy into the last session.
  ~Recovery();
  Recovery(const Recovery&) = delete;
  Recovery& operator=(const Recovery&) = delete;

  /// The state of a window that crashed, if there is one. It is handed out once.
  static std::optional<Document> take_abandoned();
  static Path last_session_file();

  /// Call every frame. Returns the seconds until it wants to be called again.
  double keep(const Document& document, double time);

 private:
  Path file_;
  std::optional<FileLock> lock_;
  std::optional<Document> latest_;
  std::optional<double> due_;
  bool has_changed_ = false;
  Worker writer_;
};

/// Opening and saving documents, and the list of recent ones.
class DocumentFiles {
 public:
  explicit DocumentFiles(Session& session) : session_(session) {}

  [[nodiscard]] const Path& current() const { return current_; }
  [[nodiscard]] bool has_unsaved_changes() const {
    return !current_.empty() && session_.history.settled() != saved_;
  }

  /// Opening is an undo step, so it never costs the state that was there.
  void open(const Path& file);
  void save(const Path& file);
  /// Takes the document as it is now for that file's.
  void adopt(const Path& file);

  static std::vector<Path> recent();

 private:
  Session& session_;
  Path current_;
  Document saved_;
};

}  // namespace permlens
