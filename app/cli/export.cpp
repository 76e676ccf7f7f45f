#include "core/export/export.hpp"

#include "app/cli/families.hpp"
#include "core/export/interactive_page.hpp"
#include "core/native/disk.hpp"
#include "core/native/writers.hpp"
#include "core/setup/lecture_file.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

/// --figure sets aside a document's own `frames`, and "worksheet" is one of those.
Arguments with_frames_named(Arguments arguments) {
  if (!arguments.has("--figure")) return arguments;
  const bool is_worksheet = arguments.text("--figure") == name_of(Stops::worksheet);
  arguments.values.try_emplace("--frames",
                               name_of(is_worksheet ? Stops::worksheet : Stops::single));
  if (is_worksheet) arguments.values.erase("--figure");
  return arguments;
}

bool is_output(const Arguments& arguments, const std::string& option) {
  std::error_code absent;
  return arguments.has(option) &&
         equivalent(Path(arguments.text(option)), Path(arguments.text("--output")), absent);
}

/// Only a document or a lecture can be written back to where it came from, and `edited` is the
/// option that gives one, if the output is of its kind.
void refuse_to_replace_input(const Arguments& arguments, const std::string& edited) {
  for (const char* option : {"FILE", "--lesson", "--mask", "--content", "--expected", "--text-file",
                             "--corpus", "--attention", "--tokens"}) {
    if (option != edited && is_output(arguments, option))
      fail("{file} is an input of this command, so it was not replaced. Choose another name.",
           {{"file", shown(arguments.text("--output"))}});
  }
  if (!arguments.has("--force")) refuse_to_replace_writing(arguments.text("--output"), "--force");
}

void write_work(const Arguments& arguments, const std::string& edited, bool is_saved_there,
                const std::string& text) {
  const Path file = arguments.text("--output");
  if (is_saved_there && !arguments.has("--force") && !is_output(arguments, edited))
    fail("{file} holds saved work. Choose another name, or give {option} to replace it.",
         {{"file", shown(file)}, {"option", verbatim("--force")}});
  write_file(file, text);
}

int export_lesson(const Arguments& arguments, const Console& console) {
  constexpr std::array own_options{"--lesson", "--output", "--page",        "--language",
                                   "--theme",  "--scale",  "--transparent", "--force"};
  for (const auto& [option, value] : arguments.values) {
    if (std::ranges::count(own_options, option) == 0)
      fail("A lesson has its own states and words, so --lesson takes no {option}.",
           {{"option", option}});
  }
  const Path file = arguments.text("--output");
  const auto format = has_lecture_extension(file) ? std::nullopt : std::optional(format_of(file));
  refuse_to_replace_input(arguments, format ? "" : "--lesson");
  if (format && format != Format::html && !has_pages(*format))
    fail("A lesson has several pages. Export it as .pdf, .pptx or .html.");
  Settings settings;
  for (const auto& [setting, value] :
       setup_from_options(arguments.values, setting::of_export, {}).values)
    settings.set_value(*setting, value);

  Progress unwatched;
  const LectureModels models = load_lesson_models({}, unwatched).get();
  StoredLecture stored = read_lecture(lesson_named(arguments.text("--lesson")), models);
  for (const Message& warning : stored.warnings) console.note(warning);
  Lecture& lesson = stored.lecture;
  if (arguments.has("--page")) lesson.page = settings[setting::page];
  if (arguments.has("--language")) lesson.language = console.language;
  if (!format) {
    write_work(arguments, "--lesson", lesson_in_the_way(file).has_value(), lecture_text(lesson));
  } else if (format == Format::html) {
    write_file(file, page_with_lesson(installed_page(), lesson));
    const auto lacking = std::ranges::count_if(lesson.slides, [&](const Slide& slide) {
      return !page_holds_models_of(slide.document(console.language));
    });
    if (lacking > 0)
      console.note(tr_plural(
          "The page holds only the bundled models, so {count} slide lacks its model.",
          "The page holds only the bundled models, so {count} slides lack their models.", lacking));
  } else {
    Deck deck(native_graphics(), models, start_loading_model);
    const DeckLook look{lesson.page, lesson.language.value_or(Language()), settings[setting::theme],
                        settings[setting::transparent]};
    write_file(file, console.result_of<std::string>(
                         tr("Exporting {file}", {{"file", shown(file)}}), [&](Progress& progress) {
                           return deck.bytes(lesson, look, *format, settings[setting::scale],
                                             progress);
                         }));
  }
  return 0;
}

void refuse_idle_options(const Arguments& arguments, const Settings& settings,
                         std::optional<Format> format) {
  const bool is_worksheet = settings[setting::frames] == Stops::worksheet;
  const auto refuse = [&](const std::string& option, bool is_idle, const char* other) {
    if (is_idle && arguments.has(option))
      fail("{option} means nothing without {other}. Give that too.",
           {{"option", option}, {"other", verbatim(other)}});
  };
  for (const char* option : {"--part", "--variants"})
    refuse(option, !is_worksheet, "--figure worksheet");
  const bool is_slide = settings[setting::page] != PageShape::fit || format == Format::pptx;
  if (is_slide && arguments.has("--width")) fail("A slide has its own width. Leave --width out.");
  if (is_slide && arguments.has("--bare"))
    fail("A slide keeps its titles and legends. Leave --bare out.");
  for (const std::string option : {"--page", "--caption", "--panels", "--width", "--bare"}) {
    if (is_worksheet && arguments.has(option))
      fail("The figure {figure} has no {option}. Leave it out.",
           {{"figure", name_of(Stops::worksheet)}, {"option", option}});
  }
}

int export_file(const Arguments& arguments, const Console& console) {
  if (!arguments.has("--output")) fail("Say where the figure goes, as in -o figure.png.");
  if (arguments.has("--lesson")) return export_lesson(arguments, console);
  const Path file = arguments.text("--output");
  // Unset for a document. A wrong one is refused before the model is loaded.
  const auto format =
      file.extension() == document_extension ? std::nullopt : std::optional(format_of(file));
  refuse_to_replace_input(arguments, format ? "" : "FILE");

  State state = open_state(arguments, console);
  if (arguments.has("--attention")) state.document.settings.set(setting::figure, "attention");
  if (state.opened && !arguments.has("--model") && state.lacks_model() && format &&
      format != Format::html)
    state.document.settings.set(setting::figure, "masks");
  apply_figure_options(state, with_frames_named(arguments), console);
  refuse_empty(state.document);
  const Settings& settings = state.document.settings;
  refuse_idle_options(arguments, settings, format);
  if (format == Format::html) {
    write_file(file,
               page_with_document(
                   installed_page(), state.document,
                   arguments.has("--language") ? std::optional(console.language) : std::nullopt));
    if (!page_holds_models_of(state.document))
      console.note(
          tr("The page holds only the bundled models, so it opens with this state’s masks."));
    return 0;
  }
  if (!format) {
    write_work(arguments, "FILE", document_in_the_way(file).has_value(),
               document_text(state.document));
    return 0;
  }

  Export pages(snapshot_for_figure(state, console), *format, native_graphics(), console.language);
  const float scale = arguments.has("--scale") ? settings[setting::scale] : pages.usual_scale();
  write_file(file, console.result_of<std::string>(
                       tr("Exporting {file}", {{"file", shown(file)}}),
                       [&](Progress& progress) { return pages.bytes(scale, progress); }));
  return 0;
}

}  // namespace

Command export_command() {
  SettingList settings = figure_settings();
  settings.insert(settings.end(), {&setting::temperature, &setting::pick});
  settings.insert(settings.end(), setting::of_export.begin(), setting::of_export.end());
  return with_attention_options(with_family_options(with_state_options(
      {"export",
       tr("Save a figure, a lecture, a worksheet or a document"),
       {{"-o,--output", "FILE",
         tr("The format follows the extension: {formats} or permlens",
            {{"formats", joined(all_names<Format>(), ", ")}})},
        {"--force", "", tr("Replace a saved document or lecture")},
        {"--lesson", "FILE|NUMBER",
         tr("A lecture or a lesson in place of one figure, as .pdf, .pptx or .html")},
        {"--figure", "NAME",
         tr("{figures} or worksheet (default: masks)",
            {{"figures", joined(figure_names(), ", ")}})},
        corpus_option,
        content_option,
        mistake_option},
       settings,
       export_file})));
}

}  // namespace permlens
