#include "app/shell/top_bar.hpp"

#include <fmt/ranges.h>

#include "app/shell/popup.hpp"
#include "app/shell/slide_commands.hpp"

namespace permlens {
namespace {

struct BarButton {
  Control control;
  Popup popup = Popup::none;
};

std::vector<BarButton> bar_buttons(const Frame& frame, bool names_model) {
  const History& history = frame.session.history();
  const auto symbol = [](const char* id, const char* label, const Message& name) {
    return Control{.id = id, .label = verbatim(label), .hint = name, .name = name};
  };
  return {
      {{"examples", tr("Examples")}, Popup::examples},
      {{"model",
        names_model ? tr("Model: {model}", {{"model", frame.snapshot.model().title}}) : tr("Model"),
        tr("Choose the model whose attention is shown")},
       Popup::model},
      {{"options", tr("Options"), tr("Memory, special tokens, segments and the empty row")},
       Popup::options},
      {{"file", tr("File"), tr("Open, save, or copy the masks")}, Popup::file},
      {{"undo", tr("Undo"), verbatim("Ctrl Z"), false,
        history.can_undo() || frame.lecture->can_undo()}},
      {{"redo", tr("Redo"), verbatim("Ctrl Y"), false,
        history.can_redo() || frame.lecture->can_redo()}},
      {symbol("display", "Aa", tr("Theme, text size and presenting")), Popup::display},
      {symbol("language", "中/En", tr("Language")), Popup::language},
      {symbol("help", "?", frame.ui.input.is_touch ? tr("Help") : tr("Keys (F1)")), Popup::help},
      {{"add slide", tr("+ Slide"), tr("Add this view as a slide (I)")}},
      {{"export", tr("Export…"), tr("Save this view as a figure (Ctrl E)"), true,
        frame.snapshot.size() > 0},
       Popup::export_figure}};
}

void answer_bar_button(Frame& frame, const BarButton& entry, const std::string& anchor) {
  const std::string& id = entry.control.id;
  if (id == "undo" || id == "redo") undo_or_redo(frame, id == "undo");
  if (id == "add slide") add_slide(frame);
  frame.window.exports_lecture = false;
  frame.open(entry.popup, anchor);
}

}  // namespace

void TopBar::draw_sentence(Frame& frame, const Box& box) {
  Session& session = frame.session;
  const Input& input = frame.snapshot.document().sentence->input;
  const bool takes_ids = input.kind == Input::Kind::ids;
  const bool is_bare = input.kind == Input::Kind::length;
  const std::string value =
      takes_ids ? fmt::format("{}", fmt::join(input.ids, ", ")) : (is_bare ? "" : input.text);
  const Message placeholder =
      is_bare ? tr_plural("{count} bare token. Type a sentence to use the model",
                          "{count} bare tokens. Type a sentence to use the model", input.length)
              : (takes_ids ? tr("Token ids, such as 5, 9, 7") : tr("Type a sentence"));

  const auto edit = sentence_.draw(frame.ui, box,
                                   {.id = "sentence", .label = placeholder, .name = tr("Sentence")},
                                   value, 16.5F);
  if (edit.changed) {
    session.change_input(
        [&](Input& next) {
          next.segments.clear();
          const bool is_words =
              session.model().tokenizer &&
              sentence_.text().find_first_not_of("0123456789,[] ") != std::string::npos;
          next.kind = takes_ids && !is_words ? Input::Kind::ids : Input::Kind::text;
          if (next.kind == Input::Kind::ids) {
            next.ids = parse_integers(sentence_.text(), tr("the token ids"));
          } else {
            next.ids.clear();
            next.text = sentence_.text();
          }
        },
        true);
  }
  if (edit.finished) session.history().commit_preview();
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
  if (frame.is_compact()) {
    if (bar.width >= 340)
      tools.push_back(frame.opener({"learn", tr("Learn"), {}, true}, Popup::lessons));
    tools.push_back(frame.opener({"menu", tr("Menu")}, Popup::menu));
  } else {
    const bool names_model =
        bar.width >= 1400 && canvas.width_of(frame.snapshot.model().title, canvas.label()) < 190;
    for (const BarButton& entry : bar_buttons(frame, names_model))
      tools.push_back(tool(frame.ui, entry.control, [&frame, entry](int) {
        answer_bar_button(frame, entry, entry.control.id);
      }));
  }
  Box buttons = row.take_right(width_of_tools(tools), control_gap);
  draw_sentence(frame, row.inset(0, frame.is_compact() ? 0 : -2));
  draw_tools(frame.ui, buttons, tools);
}

void draw_main_menu(Frame& frame) {
  Box& room = open_menu(frame, tr("Menu"), 300);
  for (BarButton entry : bar_buttons(frame, true)) {
    Control& item = entry.control;
    // A menu has room for words, and keeps the symbol for those who cannot read them.
    if (!item.name.empty()) item.note = std::exchange(item.label, item.name);
    item.hint = {};
    item.is_on = false;
    if (menu_item(frame.ui, room, item)) answer_bar_button(frame, entry, "menu");
  }
}

}  // namespace permlens
