#include "app/session/recovery.hpp"

#include <algorithm>
#include <mutex>

#include "core/base/limits.hpp"

namespace permlens {
namespace {

constexpr double autosave_delay = 0.7;  // seconds

Path recovery_folder(const Platform& platform) { return platform.state_folder() / "recovery"; }

std::string text_of(const RecoveryCopy::Contents& contents, const std::optional<Origin>& origin) {
  const auto* document = std::get_if<Document>(&contents.work);
  return document != nullptr ? document_text(*document, origin)
                             : lecture_text(*std::get<Shared<Lecture>>(contents.work), origin);
}

}  // namespace

Path lock_file_of(Path file, CopyKind kind) { return file.replace_extension(kind.lock); }

/// A lane keeps only the latest job that waits, so the work to do is listed here and not in a job.
struct RecoveryCopy::Place {
  Path file;
  CopyKind kind;
  std::shared_ptr<const void> lock;  // tells other windows that this one is alive

  struct Keeping {
    std::string id;
    Contents contents;
    Worth worth;
  };
  struct Orders {
    std::vector<Keeping> to_keep;
    std::optional<Contents> copy;  // Unset removes the recovery copy.
  };
  std::mutex mutex;
  Orders orders;

  void carry_out(Platform& platform) {
    std::unique_lock guard(mutex);
    const Orders now{std::exchange(orders.to_keep, {}), orders.copy};
    guard.unlock();
    if (now.copy) {
      std::error_code ignored;  // writing names the cause
      create_directories(file.parent_path(), ignored);
      if (!lock) lock = platform.try_lock(lock_file_of(file, kind));
      platform.write_file(file, text_of(*now.copy, now.copy->origin));
    }
    // If this fails the recovery copy stays, and comes back at the next start.
    for (const auto& [id, contents, worth] : now.to_keep)
      keep_work(platform, id, kind.extension, worth, text_of(contents, std::nullopt));
    if (now.copy) return;
    platform.remove_file(file);
    lock = nullptr;  // Windows removes no file that is open.
    platform.remove_file(lock_file_of(file, kind));
  }
};

RecoveryCopy::RecoveryCopy(Session& session, std::string lane, CopyKind kind)
    : session_(session), lane_(std::move(lane)), place_(std::make_shared<Place>()) {
  place_->file = recovery_folder(session.platform) /
                 (name_by_time() + "-" + random_id() + std::string(kind.extension));
  place_->kind = kind;
}

double RecoveryCopy::keep_contents(std::optional<Contents> now,
                                   const std::shared_ptr<const void>& owner, double time) {
  // What a window starts with needs no copy until it changes.
  const bool is_start = !std::exchange(has_begun_, true) && now && !now->origin.is_unsaved;
  const bool is_another = std::exchange(owner_, owner).lock() != owner;
  if ((is_another || !now) && std::exchange(due_, std::nullopt)) write();
  if (is_another || !now) id_ = now ? random_id() : "";
  if (!now) {
    if (std::exchange(latest_, std::nullopt)) remove();
    return never_due;
  }

  if (latest_ != now) {
    const bool is_saved_now =
        latest_ && !is_another && now->origin.file && now->origin.file != latest_->origin.file;
    // What was typed is kept as it was, also if an example takes its place a moment later.
    if (due_ && latest_->origin.is_unsaved && !now->origin.is_unsaved && !is_saved_now) write();
    was_saved_ = was_saved_ || is_saved_now;
    latest_ = std::move(now);
    if (!is_start && !due_) due_ = time + autosave_delay;
  }
  if (due_ && time >= *due_) {
    due_.reset();
    write();
  }
  return due_ ? *due_ - time : never_due;
}

void RecoveryCopy::take_over(const Path& file) { place_->file = file; }

void RecoveryCopy::finish() {
  if (std::exchange(due_, std::nullopt)) write();
  session_.jobs.run_slice(lane_, Progress::Clock::time_point::max());
}

void RecoveryCopy::close() { keep_contents(std::nullopt, nullptr, 0); }

void RecoveryCopy::write() {
  // In a page, a saved file is a download, and nothing tells whether that arrived.
  const Worth once_saved = session_.platform.has_disk() ? Worth::on_disk : Worth::precious;
  const Worth unless_unsaved = std::exchange(was_saved_, false) ? once_saved : Worth::tried;
  const Worth worth = latest_->origin.is_unsaved ? Worth::precious : unless_unsaved;
  const std::scoped_lock guard(place_->mutex);
  // A mere look at some tabs must not push out an order that somebody arranged.
  if (worth != Worth::tried || !latest_->is_only_looked_at)
    place_->orders.to_keep.push_back({id_, *latest_, worth});
  place_->orders.copy = latest_;
  submit();
}

void RecoveryCopy::remove() {
  const std::scoped_lock guard(place_->mutex);
  place_->orders.copy.reset();
  submit();
}

void RecoveryCopy::submit() {
  const auto start = [this, &platform = session_.platform,
                      place = place_](Progress& /*progress*/) -> Task<Delivery> {
    place->carry_out(platform);
    co_return [this] { has_failed_ = false; };
  };
  session_.jobs.submit(
      lane_,
      {{}, start, [this](const Message& cause) {
         if (std::exchange(has_failed_, true)) return;
         session_.tell(
             sentences(
                 {tr("permlens cannot keep a recovery copy, so save your work yourself."), cause}),
             true);
       }});
}

void read_abandoned(Platform& platform, CopyKind kind,
                    const std::function<void(const Path&)>& read) {
  std::error_code ignored;
  std::vector<Path> files;
  for (const auto& entry :
       std::filesystem::directory_iterator(recovery_folder(platform), ignored)) {
    if (entry.path().extension() == kind.lock)
      files.push_back(Path(entry.path()).replace_extension(kind.extension));
  }
  std::ranges::sort(files, std::greater{});
  for (const Path& file : files) {
    auto lock = platform.try_lock(lock_file_of(file, kind));
    if (!lock) continue;  // its window is still open
    try {
      if (exists(file, ignored)) {
        read(file);
      } else {
        lock = nullptr;
        remove(lock_file_of(file, kind), ignored);
      }
    } catch (const Error&) {
      continue;  // perhaps a newer version's, which will want it
    }
  }
}

std::vector<AbandonedCopy> abandoned_copies(Platform& platform) {
  std::vector<AbandonedCopy> copies;
  read_abandoned(platform, document_copies, [&](const Path& file) {
    copies.push_back({file, read_document(file)});
  });
  return copies;
}

void retire(const AbandonedCopy& copy, Platform& platform) {
  try {
    keep_work(platform, random_id(), document_extension,
              copy.stored.origin.is_unsaved ? Worth::precious : Worth::tried,
              document_text(copy.stored.document));
  } catch (const Error&) {
    return;  // It stays where it is, and is offered again.
  }
  platform.remove_file(copy.file);
  platform.remove_file(lock_file_of(copy.file, document_copies));
}

bool is_outdated(const Origin& origin, std::optional<Fingerprint> (*in_the_way)(const Path&)) {
  if (origin.is_unsaved || !origin.file) return false;
  try {
    return in_the_way(origin.file->path).value_or(origin.file->fingerprint) !=
           origin.file->fingerprint;
  } catch (const Error&) {
    return false;  // the copy may be all that is left of it
  }
}

}  // namespace permlens
