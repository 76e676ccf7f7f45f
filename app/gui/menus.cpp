#include "app/gui/menus.hpp"

#include <fmt/ranges.h>

#include "app/gui/commands.hpp"
#include "app/gui/examples.hpp"
#include "app/gui/sheet.hpp"

namespace permlens {

void draw_examples_menu(Frame& frame) {
  Box room = menu_sheet(frame, {450, 36 * real(count_of(examples()))});
  Session& session = frame.session;
  for (const Example& example : examples()) {
    if (!menu_item(frame.ui, example.title, room.take_top(36), example.title, example.note))
      continue;
    session.attempt([&] {
      session.history.apply(
          action::Replace{with_example(session.document(), example, session.model())});
    });
    frame.shell.overlay = Overlay::none;
  }
}

void draw_display_menu(Frame& frame) {
  Box room = menu_sheet(frame, {310, 3 * control_height + 18});
  Preferences& preferences = frame.shell.preferences;
  choice_of(frame.ui, "theme", form_row(frame.canvas, room, "Theme", 84),
            {"Light", "Dark", "Paper"}, preferences.theme,
            {"", "", "Red and white dots, as in the XLNet paper"});
  const std::string size =
      fmt::format("{}%", std::min(preferences.text_size, frame.shell.fitting_text_size));
  if (const int direction =
          stepper(frame.ui, "text size", form_row(frame.canvas, room, "Text size", 84), size,
                  {"Larger for a projector (Ctrl +, Ctrl −)"})) {
    step_text_size(frame, direction);
  }
  if (button(frame.ui, "Present", room, "Present, full screen (F5)")) set_presenting(frame, true);
}

void draw_help(Frame& frame) {
  Canvas& canvas = frame.canvas;
  const auto& list = shortcuts();
  int lines = 0;
  for (auto entry = list.begin(); entry != list.end(); ++entry)
    lines += entry == list.begin() || (entry - 1)->group != entry->group ? 2 : 1;
  const int per_column = (lines + 2) / 2;
  const Box room = dialog_sheet(frame, {900, real(per_column) * 27 + 84}, "Keys");
  const float size = std::min(14.0F, room.height / real(per_column) * 0.62F);
  int line = 0;
  const auto next_row = [&] {
    const Box row = room.column(line / per_column, 2, 30).row(line % per_column, per_column);
    ++line;
    return row;
  };
  for (auto entry = list.begin(); entry != list.end(); ++entry) {
    if (entry == list.begin() || (entry - 1)->group != entry->group) {
      if (line % per_column == per_column - 1) ++line;
      canvas.text(next_row(), entry->group,
                  canvas.strong().sized(size + 1).with(canvas.theme.query));
    }
    Box row = next_row();
    canvas.text(row.take_left(150), entry->keys, canvas.label().sized(size));
    canvas.text(row, entry->meaning, canvas.body().sized(size));
  }
}

void OptionsMenu::draw(Frame& frame) {
  Ui& ui = frame.ui;
  Canvas& canvas = frame.canvas;
  Session& session = frame.session;
  const Document& document = frame.snapshot.document;
  const Input& input = document.sentence->input;
  Box room = menu_sheet(frame, {470, 5 * (control_height + 9) - 9});

  const auto memory = memory_.draw(ui, "memory", form_row(canvas, room, "Memory"), input.memory,
                                   "Earlier text, which every row sees");
  if (memory.changed)
    session.change_input([&](Input& next) { next.memory = memory_.text(); }, true);
  if (memory.finished) session.history.commit_preview();
  if (memory.cancelled) session.history.discard_preview();

  bool is_collapsed = document.view.memory_collapsed;
  if (choice_of(ui, "memory", form_row(canvas, room, "Show it as"),
                {"A column a token", "One column"}, is_collapsed)) {
    session.change_view([&](View& view) { view.memory_collapsed = is_collapsed; });
  }

  bool has_special = document.sentence->has_special_tokens();
  if (choice_of(ui, "special", form_row(canvas, room, "Special tokens"), {"Off", "On"}, has_special,
                {"",
                 "Add the model’s own. For a sentence pair, type its separator (such as <sep>) "
                 "between the two"})) {
    session.change_input([&](Input& next) {
      next.special_tokens = has_special;
      next.segments.clear();
    });
  }

  const std::string segments = fmt::format("{}", fmt::join(document.sentence->segments, ","));
  if (segments_
          .draw(ui, "segments", form_row(canvas, room, "Segments"), segments,
                "One id a token, such as 0,0,1,1,1")
          .finished &&
      segments_.text() != segments) {
    session.change_input(
        [&](Input& next) { next.segments = parse_integers(segments_.text(), "segments"); });
  }

  EmptyRow policy = document.empty_row;
  if (choice_of(ui, "empty row", form_row(canvas, room, "Empty row"),
                {"Reads nothing", "Uniform (leaks)"}, policy,
                {"The first step’s query attends to nothing, so the probabilities of all sentences "
                 "sum to 1",
                 "As in transformers and the released code: the row attends equally to every "
                 "token, its own included"})) {
    session.apply(action::SetEmptyRow{policy});
  }
}

}  // namespace permlens
