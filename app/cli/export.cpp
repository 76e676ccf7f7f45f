#include "core/engine/export.hpp"

#include <glib.h>

#include <ostream>

#include "app/cli/state.hpp"
#include "core/document/saved.hpp"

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

void read_figure(const Arguments& arguments, Document& document) {
  View& view = document.view;
  if (arguments.has("--figure")) {
    view.frames = arguments.text("--figure") == "worksheet" ? Frames::worksheet : Frames::single;
    if (view.frames == Frames::single) arguments.read("--figure", view.figure);
  }
  if (view.figure == FigureKind::steps) {
    arguments.read("--mode", view.steps_mode);
  } else if (view.figure == FigureKind::heads) {
    if (arguments.has("--pin")) view.heads_mode = HeadsMode::difference;
    arguments.read("--mode", view.heads_mode);
  } else if (view.figure == FigureKind::orders) {
    arguments.read("--mode", view.orders_mode);
  } else if (arguments.has("--mode")) {
    fail("The figure {} has no modes. Leave out --mode.", name_of(view.figure));
  }
  if (arguments.has("--gpt2")) view.compared_models[0] = arguments.text("--gpt2");
  if (arguments.has("--bert")) view.compared_models[1] = arguments.text("--bert");
  view.compares_attention =
      view.compares_attention || arguments.has("--gpt2") || arguments.has("--bert");
  arguments.read("--stage", view.stage);
  arguments.read("--frames", view.frames);
  if (arguments.has("--term")) {
    if (!view.column) fail("--term opens one cell's dot product. Give --row and --column too.");
    arguments.read("--term", view.term.emplace());
  }
  if (arguments.has("--pin")) {
    document.pinned =
        applied(document,
                action::SetOrder{Order::parse(arguments.text("--pin"), document.size(), view.seed)})
            .plan;
  }
}

void read_look(const Arguments& arguments, View& view) {
  arguments.read("--theme", view.theme);
  if (arguments.has("--scale")) view.scale = read_scale(arguments.text("--scale"));
  if (arguments.has("--title")) view.title = arguments.text("--title");
  view.sorted = view.sorted || arguments.has("--sorted");
  view.transparent = view.transparent || arguments.has("--transparent");
}

int export_file(const Arguments& arguments, const Console& console) {
  if (!arguments.has("--output")) fail("Say where the figure goes, as in -o figure.png.");
  const Path file = arguments.text("--output");
  const bool is_document = file.extension() == document_extension;
  if (!is_document) format_of(file);  // refused before the model runs

  State state = read_nonempty_state(arguments, console);
  View& view = state.document.view;
  if (state.lacks_model() && !is_document) view.figure = FigureKind::masks;
  read_figure(arguments, state.document);
  read_look(arguments, view);
  Progress unwatched;
  if (is_document) {
    save_document(state.document, file);
  } else {
    Snapshot snapshot = snapshot_of(state.document, state.model);
    for (int slot = 0; slot < 2 && view.figure == FigureKind::compare && view.compares_attention;
         ++slot) {
      if (!view.compared_models[slot].empty())
        snapshot.compared[slot] = load_language_model(view.compared_models[slot]);
    }
    export_figure(snapshot, file, unwatched);
  }
  return 0;
}

}  // namespace

Command export_command() {
  return {
      "export", "Save a figure, a sequence, a worksheet or a document",
      with_state_options({
          {"-o,--output", "FILE",
           "The format follows the extension: " + joined(all_names<Format>(), ", ") +
               " or permlens"},
          {"--figure", "NAME",
           joined(all_names<FigureKind>(), ", ") + " or worksheet (default: masks)"},
          {"--mode", "NAME",
           "For steps: " + joined(all_names<StepsMode>(), ", ") +
               ". For heads: " + joined(all_names<HeadsMode>(), ", ") +
               ". For orders: " + joined(all_names<OrdersMode>(), ", ")},
          samples_option,
          {"--gpt2", "MODEL", "For compare: show real attention, with this decoder"},
          {"--bert", "MODEL", "For compare: show real attention, with this BERT"},
          {"--depth", "N", "For orders: the layers in the word-order experiment"},
          {"--replaced", "2,5", "For flow: positions whose input is <mask>"},
          {"--stage", "NAME", "For steps: " + joined(all_names<Stage>(), ", ")},
          {"--term", "NAME", "For steps: open the pinned cell's content, position or segment term"},
          {"--pin", "ORDER", "For heads: the order A, to compare with"},
          {"--frames", "steps|stages",
           "A page for each factorization step or score stage (PDF, GIF)"},
          {"--scale", "S", "Pixels a unit in a bitmap (default: 2)"},
          {"--theme", "light|dark|paper", "The colours (default: light)"},
          {"--sorted", "", "Sort rows and columns by the order"},
          {"--title", "TEXT", "A title above the figure"},
          {"--transparent", "", "No background"},
      }),
      export_file};
}

}  // namespace permlens
