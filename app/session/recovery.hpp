#pragma once

#include "app/session/session.hpp"

namespace permlens {

/// Keeps a copy of a document on disk, so that a crash loses at most a second's work.
class RecoveryCopy {
 public:
  RecoveryCopy(Session& session, std::string lane);

  /// Call every frame, with null while there is nothing to keep. Returns the seconds until it wants
  /// to be called again.
  double keep(const OpenDocument* document, double time);
  /// For a document that has just been recovered, and has no other copy now.
  void write_now(const OpenDocument& document);
  /// In the queue's mode `slices`: writes what is due later, and waits for that.
  void finish();
  /// For a clean exit: the copy becomes the last session.
  void close();
  [[nodiscard]] bool is_writing() const { return session_.jobs.is_busy(lane_); }

 private:
  struct Contents {
    Document document;
    Origin origin;
    bool operator==(const Contents&) const = default;
  };
  struct Place;

  void write(const Contents& contents);
  void remove(std::optional<Document> last_session);

  Session& session_;
  std::string lane_;
  std::shared_ptr<Place> place_;  // only the lane's jobs touch it
  std::optional<Contents> latest_;
  std::optional<double> due_;
  bool has_changed_ = false;
  bool has_failed_ = false;
};

/// What a window left behind that did not close properly.
struct AbandonedCopy {
  Path file;
  StoredDocument stored;
};

/// Newest first.
std::vector<AbandonedCopy> abandoned_copies(Platform& platform);
/// Makes it the last session, so that it is not offered again.
void retire(const AbandonedCopy& copy, const Platform& platform);
Path last_session_file(const Platform& platform);

}  // namespace permlens
