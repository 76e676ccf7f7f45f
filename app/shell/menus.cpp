#include "app/shell/menus.hpp"

#include <fmt/ranges.h>

#include "app/shell/advice.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/popup.hpp"
#include "app/shell/setting_controls.hpp"
#include "core/document/examples.hpp"
#include "core/document/export_settings.hpp"

namespace permlens {

namespace {

void draw_term_switch(Frame& frame, const Box& row) {
  const Message hint = tr("Leave this term out of the query stream’s scores");
  const std::vector<Alternative> terms{{"none", tr("No term")},
                                       {"content", tr_context("score term", "Content"), hint},
                                       {"position", tr_context("score term", "Position"), hint},
                                       {"segment", tr_context("score term", "Segment"), hint}};
  const std::optional<Term> term = frame.snapshot.switched_off().term;
  if (const auto chosen =
          choice(frame.ui, "without term", row, terms, term ? 1 + static_cast<int>(*term) : 0))
    frame.session.apply(edit::leave_out(*chosen > 0 ? std::optional(static_cast<Term>(*chosen - 1))
                                                    : std::nullopt));
}

}  // namespace

void draw_examples_menu(Frame& frame) {
  const std::vector<Example> offered = examples_for(frame.canvas.language);
  Box room = menu_card(frame, {560, 36 * as_float(count_of(offered))});
  for (int index = 0; index < count_of(offered); ++index) {
    const Example& example = offered[index];
    if (!menu_item(frame.ui, "example " + std::to_string(index + 1), room.take_top(36),
                   example.title, example.note))
      continue;
    frame.session.show(example);
    frame.window.popup = Popup::none;
  }
}

void draw_display_menu(Frame& frame) {
  Box room = menu_card(frame, {310, 3 * control_height + 18});
  Preferences& preferences = frame.window.preferences;
  Form form(frame.canvas, room, {tr("Theme"), tr("Text size")});
  if (const auto chosen =
          choice(frame.ui, "window theme", form.row(tr("Theme")), alternatives_of(setting::theme),
                 static_cast<int>(preferences.theme)))
    preferences.theme = static_cast<ThemeKind>(*chosen);
  const std::string size =
      std::to_string(std::min(preferences.text_size, frame.window.fitting_text_size)) + "%";
  if (const int direction = stepper(frame.ui, "text size", form.row(tr("Text size")), size,
                                    {tr("Larger for a projector (Ctrl +, Ctrl −)")}))
    step_text_size(frame, direction);
  if (button(frame.ui, "present", room, tr("Present, full screen (F5)")))
    start_presenting(frame, false);
}

std::string own_name(const Language& language) {
  // Translators: the name of your language in that language, in place of "English".
  return language.text(tr_context("language", "English"));
}

void draw_language_menu(Frame& frame) {
  Box room = menu_card(frame, {300, 36 * as_float(count_of(Language::all()))});
  for (const Language& language : Language::all()) {
    // Translators: who translated it, such as "translated by a model". It shows in the menu.
    const std::string credit = language.text(tr_context("translator", "original"));
    if (!menu_item(frame.ui, "language " + language.tag(), room.take_top(36), own_name(language),
                   credit, language == frame.canvas.language))
      continue;
    frame.window.preferences.language = language;
    frame.window.popup = Popup::none;
  }
}

void draw_help(Frame& frame) {
  Canvas& canvas = frame.canvas;
  int lines = 0;
  for (const ShortcutGroup& group : shortcut_groups()) lines += 1 + count_of(group.shortcuts);
  const int columns = frame.is_narrow() ? 1 : 2;
  const int per_column = (lines + columns) / columns;
  Box heading;
  const Box room = dialog_card(frame, {900, as_float(per_column) * 27 + 84}, tr("Keys"), &heading);
  if (frame.ui.display.show_notices && button_right(frame.ui, heading, "notices", tr("Licences")))
    frame.ui.display.show_notices();
  const float size = std::min(14.0F, room.height / as_float(per_column) * 0.62F);
  int line = 0;
  const auto next_row = [&] {
    const Box row = room.column(line / per_column, columns, 30).row(line % per_column, per_column);
    ++line;
    return row;
  };
  for (const ShortcutGroup& group : shortcut_groups()) {
    if (line % per_column == per_column - 1) ++line;
    canvas.text(next_row(), group.title, canvas.strong().sized(size + 1).with(canvas.theme.query));
    for (const Shortcut& shortcut : group.shortcuts) {
      Box row = next_row();
      canvas.text(row.take_left(150), shortcut.keys, canvas.label().sized(size));
      canvas.text(row, shortcut.meaning, canvas.body().sized(size));
    }
  }
}

void OptionsMenu::draw(Frame& frame) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  const Sentence& sentence = frame.snapshot.sentence();
  const bool has_no_model = sentence.model == no_model;
  Box room = menu_card(frame, {500, 6 * (control_height + 9) - 9});
  Form form(frame.canvas, room,
            {tr("Memory"), setting::memory_collapsed.label, tr("Special tokens"), tr("Segments"),
             tr("Empty row"), tr("Tokens"), tr("Switch off")});

  const auto memory = memory_.draw(ui, "memory", form.row(tr("Memory")), sentence.input.memory,
                                   tr("Earlier text, which every row sees"));
  if (memory.changed)
    session.change_input([&](Input& next) { next.memory = memory_.text(); }, true);
  if (memory.finished) session.history().commit_preview();
  if (memory.cancelled) session.history().discard_preview();
  draw_setting_control(frame, setting::memory_collapsed, form.row(setting::memory_collapsed.label));

  const std::vector<Alternative> switches{{"off", tr("Off")},
                                          {"on", tr("On"),
                                           tr("Add the model’s own. For a sentence pair, type its "
                                              "separator (such as <sep>) between the two")}};
  if (const auto chosen = choice(ui, "special tokens", form.row(tr("Special tokens")), switches,
                                 sentence.has_special_tokens() ? 1 : 0)) {
    session.change_input([&](Input& next) {
      next.special_tokens = *chosen == 1;
      next.segments.clear();
    });
  }

  const std::string segments = fmt::to_string(fmt::join(sentence.segments, ","));
  if (segments_
          .draw(ui, "segments", form.row(tr("Segments")), segments,
                tr("One id a token, such as 0,0,1,1,1"))
          .is_new_value)
    session.change_input(
        [&](Input& next) { next.segments = parse_integers(segments_.text(), tr("Segments")); });

  const std::vector<Alternative> policies{{"zero", tr("Reads nothing"),
                                           tr("The first step’s query attends to nothing, so the "
                                              "probabilities of all sentences sum to 1")},
                                          {"uniform", tr("Uniform (leaks)"),
                                           tr("As in transformers and the released code: the row "
                                              "attends equally to every token, its own included")}};
  if (const auto chosen = choice(ui, "empty row", form.row(tr("Empty row")), policies,
                                 static_cast<int>(frame.snapshot.document().empty_row)))
    session.apply(edit::empty_row(static_cast<EmptyRow>(*chosen)));

  if (!has_no_model) return draw_term_switch(frame, form.row(tr("Switch off")));
  const std::vector<Alternative> splits{
      {"characters", tr("By character"),
       tr("Each Chinese character is a token, and so is each word of other scripts")},
      {"spaces", tr("As spaced"), tr("All that stands between two spaces is one token")}};
  if (const auto chosen = choice(ui, "split", form.row(tr("Tokens")), splits,
                                 static_cast<int>(sentence.input.split)))
    split_tokens(session, static_cast<Split>(*chosen));
}

}  // namespace permlens
