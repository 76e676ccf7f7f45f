#include "app/shell/menus.hpp"

#include <fmt/ranges.h>

#include "app/shell/advice.hpp"
#include "app/shell/commands.hpp"
#include "app/shell/popup.hpp"
#include "core/document/examples.hpp"
#include "core/document/export_settings.hpp"
#include "core/panels/setting_controls.hpp"

namespace permlens {

namespace {

void draw_term_switch(Frame& frame, Form& form) {
  const Message hint = tr("Leave this term out of the query stream’s scores");
  const std::vector<Alternative> terms{{"none", tr("Nothing")},
                                       {"content", tr_context("score term", "Content"), hint},
                                       {"position", tr_context("score term", "Position"), hint},
                                       {"segment", tr_context("score term", "Segment"), hint}};
  const std::optional<Term> term = frame.snapshot.switched_off().term;
  if (const auto chosen = form.choice("without term", tr("Switch off"), terms,
                                      term ? 1 + static_cast<int>(*term) : 0))
    frame.session.apply(edit::leave_out(*chosen > 0 ? std::optional(static_cast<Term>(*chosen - 1))
                                                    : std::nullopt));
}

/// What fingers do, in place of the keys.
const ShortcutGroup& touch_help() {
  static const ShortcutGroup group{
      tr("Touch"),
      {{tr("Drag a token"), tr("Move it in the order")},
       {tr("Lift it, and drop it onto another"), tr("They share a step")},
       {tr("Tap"), tr("Select a token, or see what a cell means")},
       {tr("Swipe"), tr("Scroll; along the sentence, show more tokens")},
       {tr("Pinch a grid"), tr("Zoom the grids; drag to pan")}}};
  return group;
}

void draw_help_group(Canvas& canvas, Box& room, const ShortcutGroup& group) {
  canvas.title(room, group.title, canvas.strong().with(canvas.theme.query));
  for (const Shortcut& shortcut : group.shortcuts) {
    Box meaning = room;
    Box keys = meaning.take_left(std::min(140.0F, room.width * 0.4F), space::usual);
    canvas.paragraph(keys, shortcut.keys, canvas.label().sized(canvas.body().size));
    canvas.paragraph(meaning, shortcut.meaning, canvas.body());
    room.take_top(std::max(keys.y, meaning.y) - room.y, 3);
  }
  room.take_top(space::usual);
}

}  // namespace

void draw_examples_menu(Frame& frame) {
  const std::vector<Example> offered = examples_for(frame.canvas.language);
  Box& room = open_menu(frame, tr("Examples"), 560);
  for (int index = 0; index < count_of(offered); ++index) {
    const Example& example = offered[index];
    if (closing_item(frame, room,
                     {.id = "example " + std::to_string(index + 1),
                      .label = example.title,
                      .note = example.note}))
      frame.session.show(example);
  }
}

void draw_display_menu(Frame& frame) {
  Box& room = open_menu(frame, tr("Theme, text size and presenting"), 320);
  Preferences& preferences = frame.window.preferences;
  Form form(frame, room, {tr("Theme"), tr("Text size")});
  if (const auto chosen = form.choice("window theme", tr("Theme"), alternatives_of(setting::theme),
                                      static_cast<int>(preferences.theme)))
    preferences.theme = static_cast<ThemeKind>(*chosen);
  const std::string size =
      std::to_string(std::min(preferences.text_size, frame.window.fitting_text_size)) + "%";
  if (const int direction = form.stepper(
          tr("Text size"),
          {"text size", size,
           tr("Larger for a projector ({keys})", {{"keys", key_names("Ctrl +, Ctrl −")}})}))
    step_text_size(frame, direction);
  if (button(frame.ui, room.take_top(frame.line_height()),
             {"present", tr("Present, full screen (F5)")}))
    start_presenting(frame, false);
}

std::string own_name(const Language& language) {
  // Translators: the name of your language in that language, in place of "English".
  return language.text(tr_context("language", "English"));
}

void draw_language_menu(Frame& frame) {
  Box& room = open_menu(frame, tr("Language"), 300);
  for (const Language& language : Language::all()) {
    // Translators: who translated it, such as "translated by a model". It shows in the menu.
    const std::string credit = language.text(tr_context("translator", "original"));
    if (closing_item(frame, room,
                     {.id = "language " + language.tag(),
                      .label = own_name(language),
                      .is_on = language == frame.canvas.language,
                      .note = credit}))
      frame.window.preferences.language = language;
  }
}

void draw_help(Frame& frame) {
  Tools tools;
  if (const auto& show = frame.ui.display.show_notices)
    tools.push_back(tool(frame.ui, {"notices", tr("Licences")}, [&show](int) { show(); }));
  const bool is_touch = frame.ui.input.is_touch;
  Box& room = open_dialog(frame, is_touch ? tr("Help") : tr("Keys"), is_touch ? 480 : 860, tools);
  if (is_touch) return draw_help_group(frame.canvas, room, touch_help());
  const int count = room.width < 700 ? 1 : 2;
  std::array columns{room.column(0, count, 30), room.column(count - 1, count, 30)};
  for (const ShortcutGroup& group : shortcut_groups())
    draw_help_group(frame.canvas, columns[count > 1 && columns[1].y < columns[0].y ? 1 : 0], group);
  room.take_top(std::max(columns[0].y, columns[1].y) - room.y);
}

void OptionsMenu::draw(Frame& frame) {
  Session& session = frame.session;
  const Sentence& sentence = frame.snapshot.sentence();
  const bool has_no_model = sentence.model == no_model;
  Box& room = open_menu(frame, tr("Options"), 500);
  Form form(frame, room,
            {tr("Memory"), setting::memory_collapsed.label, tr("Special tokens"), tr("Segments"),
             tr("Empty row"), tr("Tokens"), tr("Switch off")});

  const auto memory = form.field(memory_, "memory", tr("Memory"), sentence.input.memory,
                                 tr("Earlier text, which every row sees"));
  if (memory.changed)
    session.change_input([&](Input& next) { next.memory = memory_.text(); }, true);
  if (memory.finished) session.history().commit_preview();
  if (memory.cancelled) session.history().discard_preview();
  form.setting(setting::memory_collapsed);

  const std::vector<Alternative> switches{{"off", tr("Off")},
                                          {"on", tr("On"),
                                           tr("Add the model’s own. For a sentence pair, type its "
                                              "separator (such as <sep>) between the two")}};
  if (const auto chosen = form.choice("special tokens", tr("Special tokens"), switches,
                                      sentence.has_special_tokens() ? 1 : 0)) {
    session.change_input([&](Input& next) {
      next.special_tokens = *chosen == 1;
      next.segments.clear();
    });
  }

  const std::string segments = fmt::to_string(fmt::join(sentence.segments, ","));
  if (form.field(segments_, "segments", tr("Segments"), segments,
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
  if (const auto chosen = form.choice("empty row", tr("Empty row"), policies,
                                      static_cast<int>(frame.snapshot.document().empty_row)))
    session.apply(edit::empty_row(static_cast<EmptyRow>(*chosen)));

  if (!has_no_model) return draw_term_switch(frame, form);
  const std::vector<Alternative> splits{
      {"characters", tr("By character"),
       tr("Each Chinese character is a token, and so is each word of other scripts")},
      {"spaces", tr("As spaced"), tr("All that stands between two spaces is one token")}};
  if (const auto chosen =
          form.choice("split", tr("Tokens"), splits, static_cast<int>(sentence.input.split)))
    split_tokens(session, static_cast<Split>(*chosen));
}

}  // namespace permlens
