#include "app/session/recovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "core/base/limits.hpp"

namespace permlens {
namespace {

constexpr double autosave_delay = 0.7;  // seconds

Path recovery_folder(const Platform& platform) { return platform.state_folder() / "recovery"; }

/// Such names sort by time.
std::string new_copy_name(CopyKind kind) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return fmt::format("{}-{:08x}{}",
                     std::chrono::duration_cast<std::chrono::microseconds>(now).count(),
                     std::random_device{}(), kind.extension);
}

}  // namespace

Path lock_file_of(Path file, CopyKind kind) { return file.replace_extension(kind.lock); }

struct RecoveryCopy::Place {
  Path file;
  CopyKind kind;
  std::shared_ptr<const void> lock;  // tells other windows that this one is alive
};

RecoveryCopy::RecoveryCopy(Session& session, std::string lane, CopyKind kind)
    : session_(session),
      lane_(std::move(lane)),
      place_(std::make_shared<Place>(
          Place{recovery_folder(session.platform) / new_copy_name(kind), kind, nullptr})) {}

double RecoveryCopy::keep_contents(std::optional<Contents> now, double time) {
  if (!now) {
    due_.reset();
    if (std::exchange(latest_, std::nullopt)) remove(std::nullopt);
    return never_due;
  }

  if (latest_ != now) {
    has_changed_ = latest_ || now->origin.is_unsaved;
    latest_ = std::move(now);
    if (has_changed_ && !due_) due_ = time + autosave_delay;
  }
  if (due_ && time >= *due_) {
    due_.reset();
    write(*latest_);
  }
  return due_ ? *due_ - time : never_due;
}

void RecoveryCopy::write_now(Contents contents) {
  latest_ = std::move(contents);
  has_changed_ = true;
  due_.reset();
  write(*latest_);
}

void RecoveryCopy::take_over(const Path& file) {
  place_ = std::make_shared<Place>(Place{file, place_->kind, nullptr});
}

void RecoveryCopy::finish() {
  if (std::exchange(due_, std::nullopt)) write(*latest_);
  session_.jobs.run_slice(lane_, Progress::Clock::time_point::max());
}

void RecoveryCopy::write(const Contents& contents) {
  const auto start = [this, &platform = session_.platform, place = place_,
                      contents](Progress& /*progress*/) -> Task<Delivery> {
    std::error_code ignored;  // writing names the cause
    create_directories(place->file.parent_path(), ignored);
    if (!place->lock) place->lock = platform.try_lock(lock_file_of(place->file, place->kind));
    const auto* document = std::get_if<Document>(&contents.work);
    platform.write_file(
        place->file, document != nullptr
                         ? document_text(*document, contents.origin)
                         : lesson_text(*std::get<Shared<Lesson>>(contents.work), contents.origin));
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

void RecoveryCopy::remove(std::optional<Document> last_session) {
  const auto start = [&platform = session_.platform, place = place_,
                      last = std::move(last_session)](Progress& /*progress*/) -> Task<Delivery> {
    std::error_code ignored;
    if (last) {
      create_directories(platform.state_folder(), ignored);
      platform.write_file(last_session_file(platform), document_text(*last));
    }
    std::filesystem::remove(place->file, ignored);
    std::filesystem::remove(lock_file_of(place->file, place->kind), ignored);
    place->lock = nullptr;
    co_return nullptr;
  };
  // If it fails the copy stays, and comes back at the next start.
  session_.jobs.submit(lane_, {{}, start, [](const Message& /*cause*/) {}});
}

void RecoveryCopy::close() {
  if (latest_ && has_changed_) remove(std::get<Document>(latest_->work));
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
    const auto lock = platform.try_lock(lock_file_of(file, kind));
    if (!lock) continue;  // its window is still open
    try {
      if (exists(file, ignored)) {
        read(file);
      } else {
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

void retire(const AbandonedCopy& copy, const Platform& platform) {
  std::error_code ignored;
  rename(copy.file, last_session_file(platform), ignored);
  remove(lock_file_of(copy.file, document_copies), ignored);
}

Path last_session_file(const Platform& platform) {
  return platform.state_folder() / "last session.permlens";
}

}  // namespace permlens
