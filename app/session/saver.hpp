#pragma once

#include <deque>

#include "app/session/session.hpp"

namespace permlens {

/// Saves what is open, a document or a lecture, to its own file and to no other's. It asks before
/// it replaces changes made elsewhere, and before anything unsaved is lost.
class Saver {
 public:
  using Then = std::function<void()>;

  virtual ~Saver() = default;

  /// Called for another name of a download, which has no dialog.
  Then ask_to_type_name;

  /// To its own file, or to one that the user chooses. `then` follows only if that worked.
  void save(const Then& then = nullptr);
  void choose_and_save(const Then& then = nullptr);
  /// The user has agreed to replace what is there, unless it is its own file.
  void save_to(const Path& file, const Then& then = nullptr);
  /// Calls `then` once nothing is unsaved, or the user has let it go.
  void settle_unsaved(const Then& then);

 protected:
  struct Kind {
    const char* lane;
    Message is_gone;  // another is open by the time of writing
    Path (*with_extension)(Path);
    std::optional<Fingerprint> (*in_the_way)(const Path&);
  };
  /// What is open, at one moment.
  struct Draft {
    std::function<std::string()> text;  // for any thread
    std::function<void(const SavedFile&)> mark_saved;
  };

  Saver(Session& session, Kind kind) : session_(session), kind_(std::move(kind)) {}

  /// Call every frame.
  void start_waiting_saves();
  [[nodiscard]] bool is_saving() const;

  /// Changes when another is opened.
  [[nodiscard]] virtual std::shared_ptr<const void> owner() const = 0;
  [[nodiscard]] virtual const std::optional<SavedFile>& own_file() const = 0;
  [[nodiscard]] virtual Path first_name() const = 0;
  [[nodiscard]] virtual Message why_not_to(const Path& /*file*/) const { return {}; }
  virtual Draft draft() = 0;
  /// What would be lost if it has no file, or nothing if no question is due.
  virtual std::optional<Message> unsaved_work() = 0;

  Session& session_;

 private:
  void write(const Path& file, std::optional<Fingerprint> expected, const Then& then);

  Kind kind_;
  std::deque<Then> waiting_;  // each has to know what the one before it wrote
};

bool is_same_file(const std::optional<SavedFile>& known, const Path& other);
Message name_of_file(const Path& file);

}  // namespace permlens
