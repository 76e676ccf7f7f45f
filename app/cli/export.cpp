#include "core/export/export.hpp"

#include "app/cli/state.hpp"
#include "app/desktop/desktop_platform.hpp"
#include "core/export/interactive_page.hpp"
#include "core/native/disk.hpp"
#include "core/native/writers.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

/// --figure sets aside a document's own `frames`, and "worksheet" is one of those.
Arguments with_frames_named(Arguments arguments) {
  if (!arguments.has("--figure")) return arguments;
  const bool is_worksheet = arguments.text("--figure") == name_of(Frames::worksheet);
  arguments.values.try_emplace("--frames",
                               name_of(is_worksheet ? Frames::worksheet : Frames::single));
  if (is_worksheet) arguments.values.erase("--figure");
  return arguments;
}

int export_file(const Arguments& arguments, const Console& console) {
  if (!arguments.has("--output")) fail("Say where the figure goes, as in -o figure.png.");
  const Path file = arguments.text("--output");
  // Unset for a document. A wrong one is refused before the model is loaded.
  const auto format =
      file.extension() == document_extension ? std::nullopt : std::optional(format_of(file));

  State state = open_state(arguments, console);
  if (state.opened && !arguments.has("--model") && state.lacks_model() && format &&
      format != Format::html)
    state.document.settings.set(setting::figure, "masks");
  apply_options(state, with_frames_named(arguments), console);
  refuse_empty(state.document);
  const Settings& settings = state.document.settings;
  if (format == Format::html) {
    write_file(file,
               page_with_document(
                   DesktopPlatform().page_text(), document_text(state.document),
                   arguments.has("--language") ? std::optional(console.language) : std::nullopt));
    const std::string& model = state.document.sentence->model;
    if (!is_bundled(model) && model != no_model)
      console.note(
          tr("The page holds only the bundled models, so it opens with this state’s masks."));
    return 0;
  }
  if (!format) {
    document_in_the_way(file);
    write_file(file, document_text(state.document));
    return 0;
  }

  std::vector<LanguageModel> others;
  for (const std::string& name : view_of(settings).other_models(settings))
    others.emplace_back(load_model(name, console)).name = name;
  Export pages({state.document, state.model, others}, *format, native_graphics(), console.language);
  const float scale = arguments.has("--scale") ? settings[setting::scale] : pages.usual_scale();
  write_file(file, console.result_of<std::string>(
                       tr("Exporting {file}", {{"file", shown(file)}}),
                       [&](Progress& progress) { return pages.bytes(scale, progress); }));
  return 0;
}

}  // namespace

Command export_command() {
  SettingList settings = figure_settings();
  settings.insert(settings.end(), setting::of_export.begin(), setting::of_export.end());
  return with_state_options({"export",
                             tr("Save a figure, a sequence, a worksheet or a document"),
                             {{"-o,--output", "FILE",
                               tr("The format follows the extension: {formats} or permlens",
                                  {{"formats", joined(all_names<Format>(), ", ")}})},
                              {"--figure", "NAME",
                               tr("{figures} or worksheet (default: masks)",
                                  {{"figures", joined(figure_names(), ", ")}})}},
                             settings,
                             export_file});
}

}  // namespace permlens
