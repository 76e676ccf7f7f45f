#include "app/shell/top_bar.hpp"

#include <fmt/ranges.h>

#include "app/shell/slide_commands.hpp"

namespace permlens {
namespace {

struct BarButton {
  std::string id;
  Message label;
  ButtonLook look;
  Popup popup = Popup::none;
};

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

  const auto edit = sentence_.draw(frame.ui, "sentence", box, value, placeholder, 16.5F);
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

void TopBar::draw(Frame& frame, Box bar) {
  Canvas& canvas = frame.canvas;
  const History& history = frame.session.history();
  canvas.fill(bar, canvas.theme.card);
  canvas.fill({bar.x, bar.bottom() - 1, bar.width, 1}, canvas.theme.border);
  Box row = Box::around(bar.centre(), bar.width - (bar.width < 1400 ? 28 : 48), control_height);
  Box second_row;
  if (frame.is_narrow()) {
    row = bar.inset(8, 9).take_top(control_height);
    second_row = bar.inset(8, 9).take_bottom(control_height);
  }
  if (bar.width >= 1200)
    row.take_left(canvas.text(row, verbatim("permlens"), canvas.heading().sized(22)), 22);

  const std::vector<BarButton> entries{
      {"examples", tr("Examples"), {}, Popup::examples},
      {"model",
       bar.width >= 1400 ? tr("Model: {model}", {{"model", frame.snapshot.model().title}})
                         : tr("Model"),
       {tr("Choose the model whose attention is shown")},
       Popup::model},
      {"options",
       tr("Options"),
       {tr("Memory, special tokens, segments and the empty row")},
       Popup::options},
      {"file", tr("File"), {tr("Open, save, or copy the masks")}, Popup::file},
      {"undo",
       tr("Undo"),
       {verbatim("Ctrl Z"), false, history.can_undo() || frame.lecture->can_undo()}},
      {"redo",
       tr("Redo"),
       {verbatim("Ctrl Y"), false, history.can_redo() || frame.lecture->can_redo()}},
      {"display", verbatim("Aa"), {tr("Theme, text size and presenting")}, Popup::display},
      {"language", verbatim("中/En"), {tr("Language")}, Popup::language},
      {"help", verbatim("?"), {tr("Keys (F1)")}, Popup::help},
      {"add slide", tr("+ Slide"), {tr("Add this view as a slide (I)")}},
      {"export",
       tr("Export…"),
       {tr("Save this view as a figure (Ctrl E)"), true, frame.snapshot.size() > 0},
       Popup::export_figure},
  };
  constexpr float group_gap = 16;
  const auto width_of = [&](const BarButton& entry) {
    return std::min(button_width(canvas, entry.label), 230.0F);
  };
  float total = group_gap;
  for (const BarButton& entry : entries) {
    if (frame.is_narrow() && entry.id == "file") break;
    total += width_of(entry) + control_gap;
  }
  if (frame.is_narrow()) total -= group_gap;

  draw_sentence(frame, row.take_left(row.width - total, control_gap).inset(0, -2));
  for (const BarButton& entry : entries) {
    if (entry.id == "file") row.take_left(group_gap);
    if (entry.id == "file" && frame.is_narrow()) row = second_row;
    const Box box = row.take_left(width_of(entry), control_gap);
    if (!button(frame.ui, entry.id, box, entry.label, entry.look)) continue;
    if (entry.id == "undo" || entry.id == "redo") undo_or_redo(frame, entry.id == "undo");
    if (entry.id == "add slide") add_slide(frame);
    frame.window.exports_lecture = false;
    frame.window.popup = entry.popup;
    frame.window.anchor = box;
  }
}

}  // namespace permlens
