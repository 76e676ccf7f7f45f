#include "app/gui/window.hpp"

#include "app/cli/state.hpp"
#include "app/gui/examples.hpp"

namespace permlens {
namespace {

int open_window(const Arguments& arguments, const Console& console) {
  Window::Options options;
  if (arguments.has("--size")) {
    const auto size = parse_integers(replaced(arguments.text("--size"), "x", " "), "window's size");
    if (size.size() != 2 || std::ranges::min(size) < 320 || std::ranges::max(size) > 8192)
      fail("--size should be like 1600x900, each from 320 to 8192.");
    options.size = Point(size[0], size[1]);
  }
  Preferences preferences = Preferences::load();
  arguments.read("--theme", preferences.theme);

  // The window opens at once, and loads a model that stands alone on the command line itself.
  Arguments at_once = arguments;
  const bool loads_later = arguments.has("--model") && arguments.values.size() == 1;
  if (loads_later) at_once.values.clear();
  State state = read_state(at_once, console);
  const auto describes_state = [](const auto& entry) {
    return entry.first != "--size" && entry.first != "--theme" && entry.first != "--model";
  };
  const bool is_plain_start = std::ranges::none_of(arguments.values, describes_state);
  if (is_plain_start) state.document = opening_document(state.model);
  if (!is_plain_start && !arguments.has("FILE")) state.document.view.figure = FigureKind::attention;
  arguments.read("--figure", state.document.view.figure);

  Window window(options);
  const auto recovered =
      is_plain_start && !arguments.has("--model") ? Recovery::take_abandoned() : std::nullopt;
  App app(recovered.value_or(state.document), std::move(state.model), preferences,
          window.desktop());
  if (recovered) app.session().tell("permlens did not close properly, so your last state is back.");
  if (arguments.has("FILE")) app.files().adopt(arguments.text("FILE"));
  if (loads_later) app.session().switch_model(arguments.text("--model"));
  window.run(app);
  return 0;
}

}  // namespace

Command window_command() {
  return {
      "",
      "See XLNet's permutation language modelling. With no subcommand, permlens opens its window.",
      with_state_options({{"--figure", "NAME", "The view to open on"},
                          {"--theme", "light|dark|paper", "The window's colours"},
                          {"--size", "1600x900", "The window's size"}}),
      open_window};
}

}  // namespace permlens
