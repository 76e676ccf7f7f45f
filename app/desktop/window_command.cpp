#include "app/desktop/window_command.hpp"

#include "app/cli/families.hpp"
#include "app/desktop/desktop_platform.hpp"
#include "app/desktop/window.hpp"
#include "core/document/examples.hpp"

namespace permlens {
namespace {

Point read_window_size(const std::string& text) {
  const auto size = parse_integers(replaced(text, "x", " "), verbatim("--size"));
  if (size.size() != 2 || std::ranges::min(size) < 320 || std::ranges::max(size) > 8192)
    fail("--size should be like 1600x900, each from 320 to 8192.");
  return {size[0], size[1]};
}

/// What the options change in a file's document is not in that file yet.
OpenDocument document_to_open(const State& state, const Arguments& arguments) {
  if (!state.opened) return OpenDocument(state.document);
  OpenDocument result(state.opened->document,
                      SavedFile{absolute(Path(arguments.text("FILE"))), state.opened->fingerprint});
  result.correct(with_current_tokens(state.opened->document, state.model).document);
  result.history.apply(edit::replace(state.document));
  return result;
}

int open_window(const Arguments& arguments, const Console& console) {
  Window::Options options;
  if (arguments.has("--size")) options.size = read_window_size(arguments.text("--size"));
  DesktopPlatform platform;
  Preferences preferences = load_preferences(platform);
  arguments.read("--theme", preferences.theme);
  if (arguments.has("--language")) preferences.language = console.language;

  // The window opens at once, and loads a model that stands alone on the command line itself.
  Arguments of_state = arguments;
  std::optional<Path> lecture;
  if (arguments.has("--lesson")) lecture = lesson_named(arguments.text("--lesson"));
  if (arguments.has("FILE") && is_lecture_file(arguments.text("FILE"))) {
    lecture = arguments.text("FILE");
    of_state.values.erase("FILE");
  }
  of_state.values.erase("--lesson");
  of_state.values.erase("--size");
  of_state.values.erase("--theme");
  of_state.values.erase("--language");
  const bool loads_later = of_state.has("--model") && of_state.values.size() == 1 &&
                           !is_bundled(of_state.text("--model"));
  const bool is_plain_start = of_state.values.size() == of_state.values.count("--model");
  if (is_plain_start && (loads_later || !of_state.has("--model")))
    of_state.values["--model"] =
        loads_later ? std::string(english_model) : bundled_model_for(preferences.language);
  if (!of_state.has("FILE") && !names_family(of_state))
    of_state.values.try_emplace("--figure", "attention");
  State state = open_state(of_state, console);
  if (is_plain_start) {
    state.document = opening_document(state.model, preferences.language);
  } else {
    apply_figure_options(state, of_state, console);
  }

  Window window(options);
  App app(document_to_open(state, arguments), state.model, preferences, window.display(), platform);
  if (state.opened && !of_state.has("--model"))
    app.session().tell(with_current_tokens(state.opened->document, state.model).note, true);
  state = {};
  if (loads_later) app.session().switch_model(arguments.text("--model"));
  if (is_plain_start && !arguments.has("--model")) app.files().restore_abandoned();
  app.lecture().restore_abandoned();
  if (lecture) app.files().open_lecture(*lecture);
  window.run(app);
  return 0;
}

}  // namespace

Command window_command() {
  return with_attention_options(with_family_options(with_state_options(
      {"",
       tr("See XLNet’s permutation language modelling. With no subcommand, permlens opens its "
          "window."),
       {{"--figure", "NAME",
         tr("The view to open on: {figures}", {{"figures", joined(figure_names(), ", ")}})},
        {"--lesson", "FILE|NUMBER", tr("A lecture or a lesson to open")},
        {"--theme", "light|dark|paper", tr("The window’s colours")},
        {"--size", "1600x900", tr("The window’s size")},
        content_option,
        corpus_option,
        mistake_option},
       figure_settings(),
       open_window})));
}

}  // namespace permlens
