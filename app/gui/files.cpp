#include "app/gui/files.hpp"

#include <glib.h>

#include "core/base/limits.hpp"
#include "core/document/saved.hpp"

namespace permlens {
namespace {

constexpr double autosave_delay = 0.7;  // seconds
constexpr std::size_t most_recent = 6;

Path recovery_folder() { return state_folder() / "recovery"; }
Path recent_file() { return state_folder() / "recent.txt"; }
Path lock_file_of(Path file) { return file.replace_extension(".lock"); }

}  // namespace

Recovery::Recovery() : writer_({}) {
  std::error_code ignored;  // without a state folder the window still works
  create_directories(recovery_folder(), ignored);
  file_ = recovery_folder() /
          fmt::format("{}-{:08x}{}", g_get_real_time(), g_random_int(), document_extension);
  lock_.emplace(lock_file_of(file_));
}

Recovery::~Recovery() {
  writer_.cancel();
  writer_.wait();
  try {
    if (has_changed_) write_file(last_session_file(), document_text(*latest_));
  } catch (const std::exception&) {
    return;  // the copy stays, and comes back at the next start
  }
  std::error_code ignored;
  remove(file_, ignored);
  remove(lock_file_of(file_), ignored);
}

Path Recovery::last_session_file() { return state_folder() / "last session.permlens"; }

std::optional<Document> Recovery::take_abandoned() {
  std::error_code ignored;
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::directory_iterator(recovery_folder(), ignored)) {
    if (entry.path().extension() == ".lock")
      files.push_back(Path(entry.path()).replace_extension(document_extension));
  }
  std::ranges::sort(files, std::greater{});
  for (const Path& file : files) {
    const FileLock lock(lock_file_of(file));
    if (!lock.is_held()) continue;  // its window is still open
    try {
      std::optional<Document> document =
          exists(file) ? std::optional(open_document(file)) : std::nullopt;
      remove(lock_file_of(file), ignored);
      rename(file, last_session_file(), ignored);
      if (document) return document;
    } catch (const Error&) {
      continue;  // perhaps a newer version's, which will want it
    }
  }
  return std::nullopt;
}

double Recovery::keep(const Document& document, double time) {
  if (latest_ != document) {
    has_changed_ = latest_.has_value();
    latest_ = document;
    if (!due_) due_ = time + autosave_delay;
  }
  if (due_ && time >= *due_) {
    due_.reset();
    writer_.submit([file = file_, document](Progress&) -> Worker::Delivery {
      write_file(file, document_text(document));
      return nullptr;
    });
  }
  return due_ ? *due_ - time : 1e9;
}

std::vector<Path> DocumentFiles::recent() {
  std::vector<Path> files;
  try {
    const std::string lines = read_file(recent_file(), max_text_bytes);
    for (const auto line : split(lines, '\n')) {
      if (!line.empty() && files.size() < most_recent) files.emplace_back(line);
    }
  } catch (const Error&) {
    return {};
  }
  return files;
}

void DocumentFiles::adopt(const Path& file) {
  current_ = absolute(file);
  saved_ = session_.history.settled();
  std::string lines = current_.string() + "\n";
  for (const Path& other : recent()) lines += other != current_ ? other.string() + "\n" : "";
  try {
    write_file(recent_file(), lines);
  } catch (const Error&) {
    return;  // only a convenience
  }
}

void DocumentFiles::open(const Path& file) {
  session_.attempt([&] {
    session_.history.apply(action::Replace{open_document(file)});
    session_.tell("Opened " + shown(file.filename()));
    if (file == Recovery::last_session_file()) return current_.clear();
    adopt(file);
  });
}

void DocumentFiles::save(const Path& file) {
  session_.attempt([&] {
    session_.history.commit_preview();
    save_document(session_.document(), file);
    adopt(file);
    session_.tell("Saved " + shown(file));
  });
}

}  // namespace permlens
