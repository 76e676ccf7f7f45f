#include "app/gui/top_bar.hpp"

#include <fmt/ranges.h>

namespace permlens {
namespace {

struct Entry {
  std::string id;
  std::string label;
  ButtonLook look;
  Overlay overlay = Overlay::none;
};

}  // namespace

void TopBar::draw_sentence(Frame& frame, const Box& box) {
  Session& session = frame.session;
  const Input& input = frame.snapshot.document.sentence->input;
  const bool takes_ids = input.kind == Input::Kind::ids;
  const bool is_bare = input.kind == Input::Kind::length;
  const std::string value =
      takes_ids ? fmt::format("{}", fmt::join(input.ids, ", ")) : (is_bare ? "" : input.text);
  const std::string placeholder =
      is_bare ? counted(input.length, "bare token") + ". Type a sentence to use the model"
              : (takes_ids ? "Token ids, such as 5, 9, 7" : "Type a sentence");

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
            next.ids = parse_integers(sentence_.text(), "ids");
          } else {
            next.ids.clear();
            next.text = sentence_.text();
          }
        },
        true);
  }
  if (edit.finished) session.history.commit_preview();
  if (edit.cancelled) session.history.discard_preview();
}

void TopBar::draw(Frame& frame, Box bar) {
  Canvas& canvas = frame.canvas;
  History& history = frame.session.history;
  canvas.fill(bar, canvas.theme.card);
  canvas.fill({bar.x, bar.bottom() - 1, bar.width, 1}, canvas.theme.border);
  Box row = Box::around(bar.centre(), bar.width - (bar.width < 1400 ? 28 : 48), control_height);
  if (bar.width >= 1200)
    row.take_left(canvas.text(row, "permlens", canvas.heading().sized(22)), 22);

  const std::string model = frame.snapshot.model.title;
  const std::vector<Entry> entries{
      {"Examples", "Examples", {}, Overlay::examples},
      {"Model",
       bar.width >= 1400 ? "Model: " + model : "Model",
       {"Choose the model whose attention is shown"},
       Overlay::model},
      {"Options",
       "Options",
       {"Memory, special tokens, segments and the empty row"},
       Overlay::options},
      {"File", "File", {"Open, save, or copy the masks"}, Overlay::file},
      {"Undo", "Undo", {"Ctrl Z", false, history.can_undo()}},
      {"Redo", "Redo", {"Ctrl Y", false, history.can_redo()}},
      {"Display", "Aa", {"Theme, text size and presenting"}, Overlay::display},
      {"Help", "?", {"Keys (F1)"}, Overlay::help},
      {"Export",
       "Export…",
       {"Save this view as a figure (Ctrl E)", true, frame.snapshot.size() > 0},
       Overlay::export_figure},
  };
  constexpr float group_gap = 16;
  const auto width_of = [](const Entry& entry) {
    return std::min(button_width(entry.label), 230.0F);
  };
  float total = group_gap;
  for (const Entry& entry : entries) total += width_of(entry) + control_gap;

  draw_sentence(frame, row.take_left(row.width - total, control_gap).inset(0, -2));
  for (const Entry& entry : entries) {
    if (entry.id == "File") row.take_left(group_gap);
    const Box box = row.take_left(width_of(entry), control_gap);
    if (!button(frame.ui, entry.id, box, entry.label, entry.look)) continue;
    if (entry.id == "Undo") history.undo();
    if (entry.id == "Redo") history.redo();
    frame.shell.overlay = entry.overlay;
    frame.shell.anchor = box;
  }
}

}  // namespace permlens
