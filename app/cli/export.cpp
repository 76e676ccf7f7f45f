#include <glib.h>

#include "app/cli/state.hpp"
#include "core/engine/engine.hpp"
#include "core/figures/figure.hpp"

namespace permlens {
namespace {

float read_scale(const std::string& text) {
  char* end = nullptr;
  const double scale = g_ascii_strtod(text.c_str(), &end);
  if (*end != '\0' || !(scale > 0 && scale <= 100))
    fail("--scale is \"{}\". Give a number above 0 and up to 100, such as 2 or 1.5.",
         excerpt(text));
  return static_cast<float>(scale);
}

int export_file(const Arguments& arguments, const Console& console) {
  if (!arguments.has("--output")) fail("Say where the figure goes, as in -o figure.png.");
  const Path file = arguments.text("--output");
  format_of(file);  // refused before the model runs

  State state = read_nonempty_state(arguments, console);
  View& view = state.document.view;
  arguments.read("--figure", view.figure);
  arguments.read("--theme", view.theme);
  if (arguments.has("--scale")) view.scale = read_scale(arguments.text("--scale"));
  if (arguments.has("--title")) view.title = arguments.text("--title");
  view.sorted = view.sorted || arguments.has("--sorted");
  view.transparent = view.transparent || arguments.has("--transparent");
  export_figure(compute_snapshot(state.document, state.model), file);
  return 0;
}

}  // namespace

Command export_command() {
  return {"export", "Save a figure",
          with_state_options({
              {"-o,--output", "FILE",
               "The format follows the extension: " + joined(all_names<Format>(), ", ")},
              {"--figure", "NAME", joined(all_names<FigureKind>(), ", ") + " (default: masks)"},
              {"--scale", "S", "Pixels a unit in a bitmap (default: 2)"},
              {"--theme", "light|dark|paper", "The colours (default: light)"},
              {"--sorted", "", "Sort rows and columns by the order"},
              {"--title", "TEXT", "A title above the figure"},
              {"--transparent", "", "No background"},
          }),
          export_file};
}

}  // namespace permlens
