#include "app/shell/file_chooser.hpp"

#include <GLFW/glfw3.h>

#include "app/shell/popup.hpp"
#include "core/base/platform.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

constexpr int most_folder_entries = 10000;

}  // namespace

void FileChooser::begin(const PathRequest& request) {
  std::error_code absent;
  Path folder = absolute(request.start).lexically_normal();
  name_ = first_name_ = request.what == Choose::file_to_save ? folder.filename().string() : "";
  while (!is_directory(folder, absent) && folder.has_relative_path()) folder = folder.parent_path();
  enter(folder, request.what);
}

void FileChooser::enter(const Path& folder, Choose what) {
  folder_ = folder.has_filename() ? folder : folder.parent_path();
  entries_.clear();
  page_ = 0;
  std::error_code problem;
  for (std::filesystem::directory_iterator next(folder_, problem), end;
       next != end && count_of(entries_) <= most_folder_entries; next.increment(problem)) {
    std::error_code broken_link;
    const bool is_file = !next->is_directory(broken_link);
    const std::string name = next->path().filename().string();
    if (!name.starts_with('.') && (!is_file || what != Choose::folder))
      entries_.push_back({is_file, lowercase(name), next->path()});
  }
  note_ =
      what == Choose::folder ? tr("There is no folder in this one.") : tr("This folder is empty.");
  if (problem) note_ = tr("Cannot list this folder: {reason}.", {{"reason", problem.message()}});
  if (count_of(entries_) > most_folder_entries) {
    note_ = tr("This folder has too many files to list. Type the name.");
    entries_.clear();
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    return std::tie(entry.is_file, entry.sort_key, entry.path);
  });
}

std::optional<FileChooser::Entry> FileChooser::draw_entries(Ui& ui, Box room, Box& buttons) {
  const float line = ui.canvas.medium.control_height;
  const int columns = room.width < 560 ? 1 : 2;
  ui.canvas.fill(room, ui.canvas.theme.well, control_radius);
  room = room.inset(space::usual, 6);
  if (entries_.empty()) ui.canvas.notice(room, note_);
  const int rows = std::max(1, static_cast<int>(room.height / line));
  const int pages = std::max(1, (count_of(entries_) + rows * columns - 1) / (rows * columns));
  if (ui.is_over(room) && ui.input.wheel.y != 0) page_ += ui.input.wheel.y < 0 ? 1 : -1;
  page_ += (ui.take_key({GLFW_KEY_PAGE_DOWN}) ? 1 : 0) - (ui.take_key({GLFW_KEY_PAGE_UP}) ? 1 : 0);
  page_ = std::clamp(page_, 0, pages - 1);

  std::optional<Entry> picked;
  const int first = page_ * rows * columns;
  for (int slot = 0; slot < std::min(rows * columns, count_of(entries_) - first); ++slot) {
    const Entry& entry = entries_[first + slot];
    const std::string name = shown(entry.path.filename());
    if (button(ui, room.column(slot / rows, columns, space::usual).row(slot % rows, rows),
               {.id = "entry " + std::to_string(slot + 1),
                .label = entry.is_file ? name : name + "/",
                .is_on = name == name_,
                .role = Role::menu_item}))
      picked = entry;
  }
  if (pages > 1) {
    const Message place = std::to_string(page_ + 1) + " / " + std::to_string(pages);
    page_ += stepper(ui, buttons.take_right(130, control_gap), {"entries", place});
  }
  return picked;
}

void FileChooser::take(Session& session, const Path& path, bool may_enter) {
  const PathRequest request = *session.path_request;
  std::error_code absent;
  if (is_directory(path, absent) && (may_enter || request.what != Choose::folder)) {
    if (!may_enter) name_ = first_name_;  // The folder was typed over it.
    return enter(path.lexically_normal(), request.what);
  }
  const Path needed = request.what == Choose::file_to_save ? path.parent_path() : path;
  if (!exists(needed, absent)) fail("There is no {file}.", {{"file", shown(needed)}});
  if (request.what == Choose::file_to_save && exists(path, absent) &&
      std::exchange(to_replace_, path) != path)
    fail("{file} exists. Replace it, or change the name.", {{"file", name_of_file(path)}});
  session.path_request.reset();
  session.toast.words = {};
  request.then(path);
}

void FileChooser::draw(Frame& frame) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  if (!session.path_request) return;
  const Choose what = session.path_request->what;
  if (std::exchange(session.path_request->is_new, false)) {
    to_replace_.clear();
    begin(*session.path_request);
    ++ui.memory.generation;
    ui.memory.focus = "chosen name";
  }
  const std::array titles{tr("Open a file"), tr("Save as"), tr("Choose a folder")};
  Box& card = frame.card->open(ui, titles[static_cast<int>(what)], 720);
  Box room = card.take_top(std::clamp(frame.canvas.scene.size.y - 50, 260.0F, 470.0F));
  frame.canvas.text(room.take_top(frame.line_height(), 6), titles[static_cast<int>(what)],
                    frame.canvas.heading());
  Box top = room.take_top(frame.line_height(), 10);
  Box bottom = room.take_bottom(frame.line_height(), 10);
  std::optional<Path> path;
  if (button_left(ui, top, {"folder up", tr("Up"), {}, false, folder_.has_relative_path()}))
    path = folder_.parent_path();
  if (button_left(ui, top, {"folder home", tr("Home folder")})) path = home_folder();
  if (const auto entry = draw_entries(ui, room, top)) {
    if (entry->is_file && what == Choose::file_to_save) {
      name_ = shown(entry->path.filename());
      ++ui.memory.generation;
      ui.memory.focus = "chosen name";
    } else {
      path = entry->path;
    }
  }
  frame.canvas.beginning(top.inset(6, 0), shown(folder_), frame.canvas.body());

  const auto typed_file = [&] {
    const std::string_view name = trimmed(name_);
    return name.empty() ? folder_ : name.starts_with("~/") ? typed_path(name) : folder_ / name;
  };
  const std::array actions{tr("Open"), typed_file() == to_replace_ ? tr("Replace") : tr("Save"),
                           tr("Choose")};
  const bool can_accept = what == Choose::folder || !trimmed(name_).empty();
  const bool accepts = button_right(
      ui, bottom, {"accept path", actions[static_cast<int>(what)], {}, true, can_accept});
  const bool cancels = button_right(ui, bottom, {"cancel path", tr("Cancel")});
  const auto typed = field_.draw(ui, bottom, {"chosen name", tr("A name or a path")}, name_);
  if (typed.changed) name_ = field_.text();
  if (cancels || typed.cancelled || ui.take_key({GLFW_KEY_ESCAPE})) {
    session.path_request.reset();
  } else if (path || accepts || (typed.entered && can_accept)) {
    session.attempt([&] { take(session, path.value_or(typed_file()), path.has_value()); });
    if (session.path_request) ui.memory.focus = "chosen name";
  }
}

}  // namespace permlens
