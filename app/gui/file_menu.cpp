#include "app/gui/commands.hpp"
#include "app/gui/helpers.hpp"
#include "app/gui/menus.hpp"
#include "app/gui/sheet.hpp"
#include "core/document/saved.hpp"

namespace permlens {
namespace {

Path with_extension(Path file) {
  return file.extension() == document_extension ? file : file += document_extension;
}

void draw_copy_buttons(Frame& frame, Box row) {
  const std::array<std::string, 4> labels{"PyTorch", "NumPy", "CSV", "LaTeX"};
  for (int index = 0; index < count_of(labels); ++index) {
    const ButtonLook look{
        index == 3 ? "Both streams, with 1 for visible" : "perm_mask, with 1 for hidden", false,
        frame.snapshot.size() > 0};
    if (!button(frame.ui, "copy " + labels[index], row.column(index, 4, control_gap), labels[index],
                look))
      continue;
    copy_masks(frame, static_cast<MaskFormat>(index));
    frame.shell.overlay = Overlay::none;
  }
}

}  // namespace

void choose_document(Frame& frame, bool to_save) {
  DocumentFiles& files = frame.files;
  if (!has_file_dialog()) {
    frame.shell.overlay = Overlay::file;
    frame.shell.anchor = frame.ui.memory.boxes["File"];
    frame.session.tell("Type the document’s path.");
    return;
  }
  if (frame.session.errands.is_busy()) return;
  frame.shell.overlay = Overlay::none;
  const Path start =
      files.current().empty() ? Path(to_save ? "lecture.permlens" : "./") : files.current();
  frame.session.errands.submit([&files, to_save, start](Progress& progress) -> Worker::Delivery {
    const auto file =
        choose_path(to_save ? Choose::file_to_save : Choose::file_to_open, start, progress);
    if (!file) return nullptr;
    // The dialog asked about the name as typed, not about the one with the extension.
    if (to_save && with_extension(*file) != *file && exists(with_extension(*file)))
      fail("{} exists. To replace it, pick it in the dialog.", shown(with_extension(*file)));
    return [&files, to_save, file] {
      to_save ? files.save(with_extension(*file)) : files.open(*file);
    };
  });
}

void save_or_choose(Frame& frame) {
  if (frame.files.current().empty()) return choose_document(frame, true);
  frame.files.save(frame.files.current());
  frame.shell.overlay = Overlay::none;
}

void FileMenu::draw_typed_path(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  const Box save = row.take_right(74, control_gap);
  const Box open = row.take_right(button_width("Open"), control_gap);
  const auto edit = path_.draw(ui, "document path", row, typed_, "Or type a path");
  if (edit.changed) typed_ = path_.text();
  const bool is_warned = !typed_.empty() && typed_ == typed_to_replace_;
  const bool opens = button(ui, "open typed", open, "Open", {"", false, !typed_.empty()});
  const bool saves = button(ui, "save typed", save, is_warned ? "Replace" : "Save",
                            {"", is_warned, !typed_.empty()});
  if (!opens && !saves) return;
  frame.session.attempt([&] {
    const Path file = opens && exists(typed_path(typed_)) ? typed_path(typed_)
                                                          : with_extension(typed_path(typed_));
    const bool must_warn = saves && !is_warned && exists(file) && file != frame.files.current();
    typed_to_replace_ = must_warn ? typed_ : "";
    if (must_warn) fail("{} exists. Replace it, or change the name.", shown(file));
    opens ? frame.files.open(file) : frame.files.save(file);
    if (!frame.session.message.is_error) frame.shell.overlay = Overlay::none;
  });
}

void FileMenu::draw(Frame& frame) {
  constexpr float line = 32;
  Ui& ui = frame.ui;
  std::vector<Path> recent = DocumentFiles::recent();
  std::error_code ignored;
  if (exists(Recovery::last_session_file(), ignored))
    recent.push_back(Recovery::last_session_file());
  Box room = menu_sheet(frame, {460, line * real(3 + count_of(recent)) + (recent.empty() ? 0 : 26) +
                                         2 * control_height + 22});
  if (menu_item(ui, "Open…", room.take_top(line), "Open…", "Ctrl O")) choose_document(frame, false);
  if (menu_item(ui, "Save", room.take_top(line), "Save", "Ctrl S")) save_or_choose(frame);
  if (menu_item(ui, "Save as…", room.take_top(line, 4), "Save as…", "Ctrl Shift S"))
    choose_document(frame, true);
  draw_typed_path(frame, room.take_top(control_height, 9));
  draw_copy_buttons(frame, form_row(frame.canvas, room, "Copy masks as"));
  if (!recent.empty()) frame.canvas.text(room.take_top(26), "Recent", frame.canvas.caption());
  for (int index = 0; index < count_of(recent); ++index) {
    const Path& file = recent[index];
    const std::string folder =
        file == Recovery::last_session_file() ? "kept automatically" : shown(file.parent_path());
    if (!menu_item(ui, fmt::format("recent {}", index + 1), room.take_top(line), shown(file.stem()),
                   folder, file == frame.files.current()))
      continue;
    frame.files.open(file);
    frame.shell.overlay = Overlay::none;
  }
}

}  // namespace permlens
