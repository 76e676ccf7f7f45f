#include "app/cli/state.hpp"

#include <climits>
#include <ostream>

#include "core/analysis/survey.hpp"
#include "core/base/limits.hpp"
#include "core/base/unicode.hpp"
#include "core/document/saved.hpp"
#include "core/plm/mask_reader.hpp"

namespace permlens {
namespace {

constexpr std::array input_options{"--text", "--text-file", "--ids", "--length"};

void refuse_together(const Arguments& arguments, const std::string& first,
                     const std::string& second) {
  if (first != second && arguments.has(first) && arguments.has(second))
    fail("{} and {} exclude each other. Give only one.", first, second);
}

Input read_input(const Arguments& arguments, Input input, const Console& console) {
  for (const char* first : input_options) {
    for (const char* second : input_options) refuse_together(arguments, first, second);
    if (!arguments.has(first)) continue;
    input.kind = Input::Kind::text;
    input.segments.clear();
  }
  if (arguments.has("--text")) input.text = arguments.text("--text");
  if (arguments.has("--text-file")) {
    const std::string& name = arguments.text("--text-file");
    input.text = decode_text(read_argument_file(name, 4 * max_text_bytes, console), shown(name));
    while (input.text.ends_with('\n')) input.text.pop_back();
  }
  if (arguments.has("--ids")) {
    input.kind = Input::Kind::ids;
    input.ids = parse_integers(arguments.text("--ids"), "ids");
  }
  if (arguments.has("--length")) {
    input.kind = Input::Kind::length;
    input.length = arguments.integer("--length", 1, max_tokens);
  }
  if (arguments.has("--segments"))
    input.segments = parse_integers(arguments.text("--segments"), "segments");
  if (arguments.has("--memory")) input.memory = arguments.text("--memory");
  if (arguments.has("--special-tokens")) {
    const std::string& choice = arguments.text("--special-tokens");
    if (choice != "on" && choice != "off")
      fail("--special-tokens is \"{}\". Use on or off.", excerpt(choice));
    input.special_tokens = choice == "on";
  }
  return input;
}

std::optional<CustomMask> read_custom_mask(const Arguments& arguments, const Console& console) {
  for (const char* other : {"--order", "--predict"}) refuse_together(arguments, "--mask", other);
  if (!arguments.has("--mask")) return std::nullopt;
  Ones ones = Ones::hidden;
  arguments.read("--ones", ones);
  ReadMask mask =
      read_mask(read_argument_file(arguments.text("--mask"), max_mask_bytes, console), ones);
  for (const std::string& note : mask.notes) console.err << "permlens: " << note << '\n';
  const int size = mask.visibility.size();
  return CustomMask{std::move(mask.visibility), read_positions(arguments, "--targets", size)};
}

bool has_any(const Arguments& arguments, std::span<const char* const> names) {
  return std::ranges::any_of(names, [&](const char* name) { return arguments.has(name); });
}

State read_document_and_model(const Arguments& arguments, const Console& console) {
  State state;
  std::string model(bundled_model);
  if (arguments.has("FILE")) {
    const Path file = arguments.text("FILE");
    if (!exists(file) && !file.has_extension())
      fail(
          "\"{}\" is neither a subcommand nor a document. Put quotes around a text with spaces, "
          "and see \"permlens --help\".",
          shown(file));
    state.document = open_document(file);
    model = state.document.sentence->model;
  }
  try {
    state.model = load_language_model(arguments.has("--model") ? arguments.text("--model") : model);
    if (!arguments.has("--model")) state.model.name = model;  // as the document spells it
  } catch (const Error& error) {
    if (arguments.has("--model") || !arguments.has("FILE")) throw;
    console.err << "permlens: " << error.what() << " Going on with the document's masks alone.\n";
  }
  return state;
}

View read_selection(const Arguments& arguments, const State& state) {
  View view = state.document.view;
  const auto& network = state.model.network;
  // A compared model may be larger. Each shows the nearest that it has.
  const bool is_bounded = network && !arguments.has("--gpt2") && !arguments.has("--bert");
  if (arguments.has("--layer"))
    view.layer = arguments.integer("--layer", 1, is_bounded ? network->info().layers : INT_MAX) - 1;
  if (arguments.has("--head")) {
    view.head =
        arguments.text("--head") == "mean"
            ? mean_of_heads
            : arguments.integer("--head", 1, is_bounded ? network->info().heads : INT_MAX) - 1;
  }
  arguments.read("--stream", view.stream);
  if (arguments.has("--samples")) view.samples = arguments.integer("--samples", 1, most_samples);
  if (arguments.has("--replaced"))
    view.replaced = read_positions(arguments, "--replaced", state.document.size());
  if (arguments.has("--depth"))
    view.depth = arguments.integer("--depth", 1, network ? network->info().layers : 1);
  if (arguments.has("--seed")) view.seed = static_cast<int>(read_seed(arguments));
  if (arguments.has("--row")) view.row = arguments.integer("--row", 1, state.document.size()) - 1;
  if (arguments.has("--column")) {
    if (!view.row) fail("--column pins a cell of the selected row. Give --row too.");
    view.column = arguments.integer("--column", 1, state.document.size()) - 1;
  }
  return view;
}

}  // namespace

std::vector<Option> with_state_options(const std::vector<Option>& own) {
  std::vector<Option> options{
      {"FILE", "FILE.permlens", "A saved document, which the other options override"},
      {"--text", "TEXT", "The sentence (default: New York is a city)"},
      {"--text-file", "FILE", "The sentence, from a file; - reads standard input"},
      {"--ids", "5,9,7", "Token ids in place of a text"},
      {"--length", "N", "Bare tokens 1 to N, for masks"},
      {"--model", "MODEL",
       "A folder, a downloaded Hugging Face name, bundled (the default), or none"},
      {"--order", "3,2,4,1", "Positions in the order of prediction; also reverse or random"},
      {"--seed", "N", "Seed for what is random (default: 0)"},
      {"--predict", "K", "Only the last K steps are targets"},
      {"--recipe", "paper|released", "What non-targets see (default: paper)"},
      {"--mask", "FILE", "A custom mask in place of an order"},
      {"--ones", "hidden|visible", "What 1 means in that mask (default: hidden)"},
      {"--targets", "4,2", "That mask's targets (default: all)"},
      {"--empty-row", "zero|uniform", "What a row with nothing in view attends to (default: zero)"},
      {"--segments", "0,0,1", "A segment id for each token"},
      {"--memory", "TEXT", "Earlier text, which every row sees"},
      {"--special-tokens", "on|off", "Add the model's own to the text"},
      {"--layer", "L", "The selected layer"},
      {"--head", "H|mean", "The selected head"},
      {"--stream", "content|query", "The selected stream"},
      {"--row", "P", "The selected position"},
      {"--column", "P", "With --row, the pinned cell"},
  };
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

State read_state(const Arguments& arguments, const Console& console) {
  State state = read_document_and_model(arguments, console);
  Document& document = state.document;
  const auto apply = [&](const Action& action) { document = applied(document, action); };

  const std::optional<CustomMask> mask = read_custom_mask(arguments, console);
  Input input = read_input(arguments, document.sentence->input, console);
  // A document keeps its own tokens, so that it opens the same without its model.
  const bool keeps_tokens =
      arguments.has("FILE") && !arguments.has("--model") && input == document.sentence->input;
  std::shared_ptr<const Sentence> sentence =
      keeps_tokens ? document.sentence : read_sentence(state.model, input);
  if (mask && !arguments.has("FILE") && !has_any(arguments, input_options) &&
      mask->visibility.size() != sentence->size()) {
    input.kind = Input::Kind::length;
    input.length = mask->visibility.size();
    sentence = read_sentence(state.model, input);
  }
  apply(action::SetSentence{sentence});

  if (arguments.has("--order"))
    apply(action::SetOrder{
        Order::parse(arguments.text("--order"), document.size(), read_seed(arguments))});
  if (arguments.has("--predict") && document.plan.custom)
    fail("--predict goes with an order, and this document has a custom mask. Use --targets.");
  if (arguments.has("--predict"))
    apply(action::SetPredict{arguments.integer("--predict", 1, document.size())});
  if (mask) {
    apply(action::SetMask{mask});
  } else if (arguments.has("--targets") && arguments.has("--figure") &&
             arguments.text("--figure") == name_of(FigureKind::compare)) {
    document.view.compared_targets = read_positions(arguments, "--targets", document.size());
  } else if (arguments.has("--targets")) {
    if (!document.plan.custom)
      fail("--targets goes with --mask. With an order, use --predict K for its last K steps.");
    apply(action::SetMask{CustomMask{document.plan.custom->visibility,
                                     read_positions(arguments, "--targets", document.size())}});
  }
  arguments.read("--recipe", document.plan.recipe);
  arguments.read("--empty-row", document.empty_row);
  apply(action::SetView{read_selection(arguments, state)});
  return state;
}

State read_nonempty_state(const Arguments& arguments, const Console& console) {
  State state = read_state(arguments, console);
  if (state.document.size() == 0)
    fail("The input is empty. Give a sentence with --text, or bare tokens with --length.");
  return state;
}

std::string read_argument_file(const std::string& name, std::size_t max_bytes,
                               const Console& console) {
  return name == "-" ? read_stream(console.in, max_bytes, "Standard input")
                     : read_file(name, max_bytes);
}

std::vector<int> read_positions(const Arguments& arguments, const std::string& name, int size) {
  if (!arguments.has(name)) return Order::left_to_right(size).positions();
  std::vector<int> positions = parse_positions(arguments.text(name), size, "list for " + name);
  if (positions.empty()) fail("{} is empty. Give positions such as 4,2.", name);
  return positions;
}

std::uint64_t read_seed(const Arguments& arguments) {
  return arguments.has("--seed") ? arguments.integer("--seed", 0, INT_MAX) : 0;
}

}  // namespace permlens
