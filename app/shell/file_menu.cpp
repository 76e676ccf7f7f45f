#include "app/session/recent_files.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/menus.hpp"
#include "app/shell/popup.hpp"
#include "core/export/interactive_page.hpp"

namespace permlens {
namespace {

void draw_copy_buttons(Frame& frame, Box& room) {
  constexpr std::array labels{"PyTorch", "NumPy", "CSV", "LaTeX"};
  const Message copy = tr("Copy masks as");
  Controls buttons;
  for (const char* label : labels) {
    const auto format = static_cast<MaskFormat>(buttons.size());
    buttons.push_back({.id = "copy " + name_of(format),
                       .label = verbatim(label),
                       .hint = format == MaskFormat::latex ? tr("Both streams, with 1 for visible")
                                                           : tr("perm_mask, with 1 for hidden"),
                       .is_enabled = frame.snapshot.size() > 0,
                       .name = tr("{title}: {explanation}",
                                  {{"title", copy}, {"explanation", verbatim(label)}})});
  }
  if (const auto chosen = Form(frame, room, {copy}).choice(copy, buttons)) {
    copy_masks(frame, static_cast<MaskFormat>(*chosen));
    frame.window.popup = Popup::none;
  }
}

Message label_of_kept(const Path& file) {
  if (has_lecture_extension(file)) {
    const Lecture lesson = read_lecture(file, {}).lecture;
    return tr_plural("A lecture of {count} slide", "A lecture of {count} slides",
                     count_of(lesson.slides));
  }
  const Document document = read_document(file).document;
  const Input& input = document.sentence->input;
  if (input.kind == Input::Kind::text && document.size() > 0) {
    // The same example may be kept in several orders.
    const std::string order = short_order_text(document);
    return order.empty() ? excerpt(input.text)
                         : tr("{title}: {explanation}",
                              {{"title", excerpt(input.text)}, {"explanation", verbatim(order)}});
  }
  return tr_plural("A document of {count} token", "A document of {count} tokens", document.size());
}

}  // namespace

void FileMenu::draw_typed_path(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  const bool is_warned = !typed_.empty() && typed_ == typed_to_replace_;
  const bool saves = button_right(
      ui, row,
      {"save typed", is_warned ? tr("Replace") : tr("Save"), {}, is_warned, !typed_.empty()});
  const bool has_disk = frame.session.platform.has_disk();
  const bool opens =
      has_disk && button_right(ui, row, {"open typed", tr("Open"), {}, false, !typed_.empty()});
  if (path_
          .draw(ui, row, {"document path", has_disk ? tr("Or type a path") : tr("Or type a name")},
                typed_)
          .changed)
    typed_ = path_.text();
  if (!opens && !saves) return;
  frame.session.attempt([&] {
    Path file = typed_path(typed_);
    const bool is_lecture = saves && frame.lecture->size() > 0 &&
                            (frame.window.names_lecture || has_lecture_extension(file));
    if (saves || !exists(file))
      file = is_lecture ? with_lecture_extension(file) : with_document_extension(file);
    const std::optional<SavedFile>& own =
        is_lecture ? frame.lecture->file() : frame.session.open()->file();
    const bool must_warn =
        saves && has_disk && !is_warned && exists(file) && !(own && own->path == file);
    typed_to_replace_ = must_warn ? typed_ : "";
    if (must_warn) fail("{file} exists. Replace it, or change the name.", {{"file", shown(file)}});
    frame.window.popup = Popup::none;
    if (opens) return frame.files.open(file);
    is_lecture ? frame.lecture.save_to(file) : frame.files.save_to(file);
  });
}

void FileMenu::list_files(const Frame& frame) {
  recent_.clear();
  for (const Path& file : recent_files(frame.session.platform))
    recent_.push_back({file, shown(file.filename()), shown(file.parent_path())});
  for (const KeptWork& kept : frame.files.earlier_work()) {
    try {
      recent_.push_back({kept.file, label_of_kept(kept.file), tr("kept automatically")});
    } catch (const Error&) {
      continue;  // It may be a newer version's, or another window has just replaced it.
    }
  }
}

void FileMenu::draw(Frame& frame) {
  if (frame.window.is_popup_new) list_files(frame);
  const auto& link_to = frame.ui.display.link_to;
  Box& room = open_menu(frame, tr("File"), 460);
  const auto item = [&](const std::string& id, const Message& label, const Message& note,
                        bool is_current = false) {
    return closing_item(frame, room, {.id = id, .label = label, .is_on = is_current, .note = note});
  };
  if (item("open", tr("Open…"), key_names("Ctrl O"))) frame.files.choose_and_open();
  if (item("save", tr("Save"), key_names("Ctrl S")))
    frame.session.open()->is_slide() ? frame.lecture.save() : frame.files.save();
  if (item("save as", tr("Save as…"), key_names("Ctrl Shift S"))) frame.files.choose_and_save();
  if (link_to && item("copy link", tr("Copy a link to this state"), {})) {
    frame.session.attempt([&] {
      frame.ui.display.set_clipboard(
          link_to(document_text(without_private_paths(frame.session.document()))),
          frame.session.telling(tr("Copied a link that opens on this state")));
    });
  }
  room.take_top(4);
  draw_typed_path(frame, room.take_top(frame.line_height(), 9));
  draw_copy_buttons(frame, room);
  if (!recent_.empty()) frame.canvas.text(room.take_top(26), tr("Recent"), frame.canvas.caption());
  for (int index = 0; index < count_of(recent_); ++index) {
    const auto& [file, label, note] = recent_[index];
    const std::optional<SavedFile>& own = frame.session.open()->file();
    if (item("recent " + std::to_string(index + 1), label, note, own && own->path == file))
      frame.files.open(file);
  }
}

}  // namespace permlens
