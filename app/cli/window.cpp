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

  State state = read_state(arguments, console);
  const auto describes_state = [](const auto& entry) {
    return entry.first != "--size" && entry.first != "--theme" && entry.first != "--model";
  };
  if (std::ranges::none_of(arguments.values, describes_state)) {
    state.document = opening_document(state.model);
  } else {
    state.document.view.figure = FigureKind::attention;
  }
  arguments.read("--figure", state.document.view.figure);

  Window window(options);
  App app(std::move(state.document), std::move(state.model), preferences, window.desktop());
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
