#include "app/shell/top_bar.hpp"

#include <fmt/ranges.h>

#include "app/shell/popup.hpp"
#include "app/shell/slide_commands.hpp"

namespace permlens {
namespace {

struct Command {
  Control control;
  Popup popup = Popup::none;
  float least_width =
      1e6F;  // In a window this wide it stands in the bar, and otherwise in the menu.
};

std::vector<Command> commands_of(const Frame& frame) {
  const History& history = frame.session.history();
  const auto keys = [&](const char* text) {
    return frame.ui.input.is_touch ? Message() : key_names(text);
  };
  const bool can_undo = history.can_undo() || frame.lecture->can_undo();
  const bool can_redo = history.can_redo() || frame.lecture->can_redo();
  // Undo joins the bar with the first change. It comes first, so that no other button moves then.
  return {
      {{.id = "undo", .label = tr("Undo"), .is_enabled = can_undo, .note = keys("Ctrl Z")},
       Popup::none,
       can_undo || can_redo ? 700 : 1e6F},
      {{.id = "redo", .label = tr("Redo"), .is_enabled = can_redo, .note = keys("Ctrl Y")}},
      {{"examples", tr("Examples")}, Popup::examples, 700},
      {{"learn", tr("Learn"), tr("Short lessons, each with something to do"), true},
       Popup::lessons,
       340},
      {{.id = "export",
        .label = tr("Export…"),
        .hint = tr("The whole view, homework or a lecture"),
        .is_enabled = frame.snapshot.size() > 0,
        .note = keys("Ctrl E")},
       Popup::export_figure},
      {{.id = "add slide", .label = tr("Add this view as a slide"), .note = keys("I")}},
      {{.id = "file", .label = tr("File"), .note = tr("Open, save, or copy the masks")},
       Popup::file},
      {{.id = "model", .label = tr("Model"), .note = frame.snapshot.model().title}, Popup::model},
      {{.id = "options", .label = tr("Options"), .note = tr("Memory, segments and more")},
       Popup::options},
      {{"display", tr("Theme, text size and presenting")}, Popup::display},
      // The symbol is for those who cannot read the word.
      {{.id = "language",
        .label = verbatim("中/En"),
        .hint = tr("Language"),
        .name = tr("Language"),
        .note = tr("Language")},
       Popup::language,
       700},
      {{.id = "help",
        .label = frame.ui.input.is_touch ? tr("Help") : tr("Keys"),
        .note = keys("F1")},
       Popup::help}};
}

void run_command(Frame& frame, const Command& command, const std::string& anchor) {
  const std::string& id = command.control.id;
  if (id == "undo" || id == "redo") undo_or_redo(frame, id == "undo");
  if (id == "add slide") add_slide(frame);
  id == "export" ? frame.open_export(Exported::view) : frame.open(command.popup, anchor);
}

}  // namespace

void TopBar::draw_sentence(Frame& frame, const Box& box) {
  Session& session = frame.session;
  const Input& input = frame.snapshot.document().sentence->input;
  const bool takes_ids = input.kind == Input::Kind::ids;
  const bool is_bare = input.kind == Input::Kind::length;
  const std::string value =
      takes_ids ? fmt::format("{}", fmt::join(input.ids, ", ")) : (is_bare ? "" : input.text);
  Message placeholder =
      is_bare ? tr_plural("{count} bare token. Type a sentence to use the model",
                          "{count} bare tokens. Type a sentence to use the model", input.length)
              : (takes_ids ? tr("Token ids, such as 5, 9, 7") : tr("Type a sentence"));

  if (input.attention) placeholder = tr("Your model’s attention. Type a sentence to leave it");
  const auto edit = sentence_.draw(frame.ui, box,
                                   {.id = "sentence", .label = placeholder, .name = tr("Sentence")},
                                   value, 16.5F);
  if (edit.changed) {
    session.type_sentence([&](Input& next) {
      next.segments.clear();
      const bool is_words = session.model().tokenizer && sentence_.text().find_first_not_of(
                                                             "0123456789,[] ") != std::string::npos;
      next.kind = takes_ids && !is_words ? Input::Kind::ids : Input::Kind::text;
      if (next.kind == Input::Kind::ids) {
        next.ids = parse_integers(sentence_.text(), tr("the token ids"));
      } else {
        next.ids.clear();
        next.text = sentence_.text();
      }
    });
  }
  if (edit.finished) session.finish_sentence();
  if (edit.cancelled) session.history().discard_preview();
}

void TopBar::draw(Frame& frame, Box& room) {
  Canvas& canvas = frame.canvas;
  const float margin = canvas.medium.gap;
  const Box bar = room.take_top(frame.line_height() + 2 * margin + (frame.is_compact() ? 0.0F : 2));
  canvas.fill(bar, canvas.theme.card);
  canvas.fill({bar.x, bar.bottom() - 1, bar.width, 1}, canvas.theme.border);
  Box row = Box::around(bar.centre(), bar.width - 2 * window_margin(canvas), frame.line_height());
  if (bar.width >= 1200)
    row.take_left(canvas.text(row, verbatim("permlens"), canvas.heading().sized(22)), 22);

  Tools tools;
  for (Command& command : commands_of(frame)) {
    if (bar.width < command.least_width) continue;
    const Message note = std::exchange(command.control.note, {});
    if (command.control.hint.empty()) command.control.hint = note;
    tools.push_back(tool(frame.ui, command.control, [&frame, command](int) {
      run_command(frame, command, command.control.id);
    }));
  }
  tools.push_back(frame.opener({"menu", tr("Menu"), tr("Export, files, models, options and help")},
                               Popup::menu));
  Box buttons = row.take_right(width_of_tools(tools), control_gap);
  draw_sentence(frame, row.inset(0, frame.is_compact() ? 0 : -2));
  draw_tools(frame.ui, buttons, tools);
}

void draw_main_menu(Frame& frame) {
  Box& room = open_menu(frame, tr("Menu"), 340);
  for (Command& command : commands_of(frame)) {
    command.control.is_on = false;
    if (frame.canvas.scene.size.x < command.least_width &&
        menu_item(frame.ui, room, command.control))
      run_command(frame, command, "menu");
  }
}

}  // namespace permlens
