#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <sstream>

#include "app/cli/families.hpp"
#include "app/python/binding.hpp"
#include "core/export/export.hpp"
#include "core/export/interactive_page.hpp"
#include "core/native/disk.hpp"
#include "core/native/writers.hpp"
#include "core/views/check/checking.hpp"
#include "core/views/train/train.hpp"

namespace permlens {
namespace {

struct FigureState {
  Snapshot snapshot;
  std::optional<Language> language;
  std::string notes;  // a line each
};

/// Each option of `export` that describes a figure, with what it counts or "flag".
std::map<std::string, std::string> figure_options() {
  const Command command = export_command();
  std::map<std::string, std::string> kinds;
  for (const Option& option : all_options(command))
    kinds[option.name] = option.value.empty() ? "flag" : "";
  for (const AnySetting* setting : command.settings) {
    constexpr std::array counted{"", "positions", "layers", "heads"};
    if (setting->counts != Counts::range)
      kinds[setting->option] = counted[static_cast<int>(setting->counts)];
  }
  for (const char* name :
       {"", "FILE", "-o,--output", "--force", "--lesson", "--text-file", "--model", "--mask",
        "--content", "--expected", "--attention", "--tokens"})
    kinds.erase(name);
  return kinds;
}

/// `options` are the command line's, and count from 1. `checked` and `given` may be null.
FigureState figure_state(const LanguageModel& model, OptionValues options,
                         const CheckResult* checked, const Input* given) {
  std::istringstream nothing;
  std::ostringstream notes;
  const Console console{.in = nothing, .out = notes, .err = notes, .owns_process = false};
  const auto language = options.contains("--language")
                            ? std::optional(Language::named(options.at("--language")))
                            : std::nullopt;
  const bool has_text =
      options.contains("--text") || options.contains("--ids") || options.contains("--length");
  const auto mask = checked != nullptr ? std::optional(for_document(*checked)) : std::nullopt;
  const std::optional<Reading> for_model = mask ? reading_for_model(*mask) : std::nullopt;
  if (for_model && !has_text) options["--length"] = std::to_string(for_model->parameters.length);
  if (options.contains("--figure") && options.at("--figure") == name_of(Stops::worksheet))
    options["--frames"] = options.extract("--figure").mapped();

  State state{.model = model};
  if (given != nullptr) edit::sentence(read_sentence(model, *given))(state.document);
  apply_figure_options(state, {std::move(options), export_command().settings}, console);
  refuse_empty(state.document);
  if (mask) {
    if (for_model) check_mask_size(for_model->parameters.length, state.document.size());
    state.document = edited(state.document, edit::check(*mask));
    if (state.document.settings[setting::figure] == "train")
      state.document = edited(state.document, join_race());
    if (state.document.checked && state.document.settings[setting::figure] != "flow")
      fail(
          "The model runs only with a square mask of XLNet, its targets and nothing else. Only the "
          "figure flow shows other masks and options, and a mask that is unclear.");
  }
  return {snapshot_for_figure(state, console), language, notes.str()};
}

/// Bytes are the name of a file.
void make_given_input(Input* made, const std::variant<nb::bytes, MaskRows>& weights,
                      const std::variant<nb::bytes, std::vector<std::string>>& tokens) {
  const auto* file = std::get_if<nb::bytes>(&weights);
  const auto attention =
      file != nullptr
          ? read_attention(view_of_bytes(*file))
          : std::make_shared<const GivenAttention>(table_of(std::get<MaskRows>(weights)));
  const auto* lines = std::get_if<nb::bytes>(&tokens);
  new (made) Input(input_of_attention(
      attention, lines != nullptr
                     ? pieces_in_lines(read_text_file(view_of_bytes(*lines), 4 * max_text_bytes),
                                       attention->read().size())
                     : std::get<std::vector<std::string>>(tokens)));
}

Export export_of(const FigureState& state, Format format) {
  return {state.snapshot, format, native_graphics(), state.language.value_or(Language())};
}

std::string figure_bytes(const FigureState& state, Format format, nb::handle watcher) {
  Export pages = export_of(state, format);
  const bool has_scale = state.snapshot.document().settings.changed().contains(&setting::scale);
  return finish_task(
      [&](Progress& progress) {
        return pages.bytes(has_scale ? state.snapshot[setting::scale] : pages.usual_scale(),
                           progress);
      },
      watcher);
}

std::string page_of(const FigureState& state) {
  const Document& document = state.snapshot.document();
  return page_with_document(page_with_only_model(installed_page(), document.sentence->model),
                            document, state.language);
}

void save_figure(const FigureState& state, const nb::bytes& name, bool is_forced,
                 nb::handle watcher) {
  const Path file(view_of_bytes(name));
  if (file.extension() == document_extension) {
    if (document_in_the_way(file) && !is_forced)
      fail("{file} holds saved work. Choose another name, or give {option} to replace it.",
           {{"file", shown(file)}, {"option", verbatim("force=True")}});
    return write_file(file, document_text(state.snapshot.document()));
  }
  const Format format = format_of(file);
  if (!is_forced) refuse_to_replace_writing(file, "force=True");
  write_file(file, format == Format::html ? page_of(state) : figure_bytes(state, format, watcher));
}

}  // namespace

void bind_figures(nb::module_& module) {
  nb::class_<FigureState>(module, "Figure")
      .def_prop_ro("size", [](const FigureState& state) { return state.snapshot.size(); })
      .def_ro("notes", &FigureState::notes)
      .def("refuse_obstacle", [](const FigureState& state) { export_of(state, Format::pdf); })
      .def("png",
           [](FigureState state) {
             // A notebook shows one page of a sequence.
             Settings settings = state.snapshot.document().settings;
             if (settings[setting::frames] != Stops::worksheet) settings.reset(setting::frames);
             state.snapshot = state.snapshot.with_settings(settings, state.snapshot.other_models());
             const std::string bytes = figure_bytes(state, Format::png, nb::none());
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("page", page_of)
      .def("save", save_figure, nb::arg("name"), nb::arg("force"), nb::arg("watcher").none());
  nb::class_<Input>(module, "Attention")
      .def("__init__", make_given_input)
      .def_prop_ro("sizes", [](const Input& input) {
        return std::pair(input.attention->info().layers, input.attention->info().heads);
      });
  module.def("figure_options", figure_options);
  module.def("figure", figure_state, nb::arg("model"), nb::arg("options"),
             nb::arg("checked").none(), nb::arg("given").none() = nb::none());
}

}  // namespace permlens
