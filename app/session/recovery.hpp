#pragma once

#include "app/session/kept_work.hpp"
#include "app/session/open_lecture.hpp"
#include "app/session/session.hpp"

namespace permlens {

/// The extensions of a kind of copy and of its lock. Each kind's search passes over the other's.
struct CopyKind {
  std::string_view extension;
  std::string_view lock;
};
inline constexpr CopyKind document_copies{document_extension, ".lock"};
inline constexpr CopyKind lecture_copies{lesson_extension, ".held"};

/// Keeps a copy of a document or a lecture on disk, so that a crash loses at most a second's work.
/// That copy goes with its window. Each change also goes among the `KeptWork`, which stays.
class RecoveryCopy {
 public:
  struct Contents {
    std::variant<Document, Shared<Lecture>> work;
    Origin origin;
    bool is_only_looked_at = false;

    explicit Contents(const OpenDocument& open)
        : work(open.history.current()),
          origin{open.file(), open.has_unsaved_work()},
          is_only_looked_at(open.is_only_looked_at()) {}
    explicit Contents(const OpenLecture& open)
        : work(open.shared()), origin{open.file(), open.has_unsaved_work()} {}
    bool operator==(const Contents&) const = default;
  };

  RecoveryCopy(Session& session, std::string lane, CopyKind kind = document_copies);

  /// Call every frame, with null while there is nothing to keep. Returns the seconds until it wants
  /// to be called again.
  template <typename Open>
  double keep(const std::shared_ptr<Open>& open, double time) {
    return keep_contents(open ? std::optional(Contents(*open)) : std::nullopt, open, time);
  }
  /// The same for `now`, which comes from the document or lecture `owner`.
  double keep_contents(std::optional<Contents> now, const std::shared_ptr<const void>& owner,
                       double time);
  /// For what has just been recovered, and has no other copy now.
  template <typename Open>
  void write_now(const std::shared_ptr<Open>& open) {
    keep(open, 0);
    due_.reset();
    write();
  }
  /// Before anything is kept: an abandoned copy becomes this one, so there is never none.
  void take_over(const Path& file);
  /// In the queue's mode `slices`: writes what is due later, and waits for that.
  void finish();
  /// For a clean exit, after which nothing has to be recovered.
  void close();
  /// Names what is open now among the `KeptWork`.
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] bool is_writing() const { return session_.jobs.is_busy(lane_); }

 private:
  struct Place;

  void write();
  void remove();
  void submit();

  Session& session_;
  std::string lane_;
  std::shared_ptr<Place> place_;
  std::weak_ptr<const void> owner_;
  std::string id_;
  std::optional<Contents> latest_;
  std::optional<double> due_;
  bool was_saved_ = false;  // since the last write
  bool has_begun_ = false;
  bool has_failed_ = false;
};

/// What a window left behind that did not close properly.
struct AbandonedCopy {
  Path file;
  StoredDocument stored;
};

/// Calls `read` for each copy of that kind whose window is gone, newest first.
void read_abandoned(Platform& platform, CopyKind kind,
                    const std::function<void(const Path&)>& read);
Path lock_file_of(Path file, CopyKind kind);

/// Newest first.
std::vector<AbandonedCopy> abandoned_copies(Platform& platform);
/// Moves it among the `KeptWork`, so that it is not offered again.
void retire(const AbandonedCopy& copy, Platform& platform);
/// Whether a copy holds nothing unsaved, and its file has moved on since.
bool is_outdated(const Origin& origin, std::optional<Fingerprint> (*in_the_way)(const Path&));

}  // namespace permlens
