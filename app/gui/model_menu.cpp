#include "app/gui/helpers.hpp"
#include "app/gui/menus.hpp"
#include "app/gui/sheet.hpp"

namespace permlens {

void ModelMenu::draw(Frame& frame) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  const std::string& current = frame.snapshot.document.sentence->model;
  Box room = menu_sheet(frame, {520, 2 * 36 + 10 + control_height});
  const auto choose = [&](const std::string& name) {
    session.switch_model(name);
    frame.shell.overlay = Overlay::none;
  };
  if (menu_item(ui, "bundled", room.take_top(36), "Bundled XLNet", "small; knows some English",
                current == bundled_model))
    choose(std::string(bundled_model));
  if (menu_item(ui, "none", room.take_top(36, 10), "No model", "masks only, for any language",
                current == no_model))
    choose(std::string(no_model));

  Box row = room.take_top(control_height);
  const Box browse =
      has_file_dialog() ? row.take_right(button_width("Browse…"), control_gap) : Box{};
  const Box open = row.take_right(button_width("Open"), control_gap);
  const auto edit = name_.draw(ui, "model name", row, typed_, "A Hugging Face model folder");
  if (edit.changed) typed_ = name_.text();
  if (button(ui, "Open", open, "Open", {"", true, !typed_.empty()}) || edit.entered)
    session.attempt([&] { choose(typed_path(typed_).string()); });
  if (has_file_dialog() &&
      button(ui, "Browse", browse, "Browse…", {"", false, !session.errands.is_busy()})) {
    frame.shell.overlay = Overlay::none;
    session.errands.submit([&session](Progress& progress) -> Worker::Delivery {
      return [&session, folder = choose_path(Choose::folder, ".", progress)] {
        if (folder) session.switch_model(folder->string());
      };
    });
  }
}

}  // namespace permlens
