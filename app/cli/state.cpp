#include "app/cli/state.hpp"

#include <algorithm>

#include "app/cli/families.hpp"
#include "core/base/unicode.hpp"
#include "core/charts/what_if.hpp"
#include "core/check/perm_mask.hpp"
#include "core/document/examples.hpp"
#include "core/train/corpus.hpp"
#include "core/train/grammar.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

void refuse_together(const Arguments& arguments, const std::string& first,
                     const std::string& second) {
  if (first != second && arguments.has(first) && arguments.has(second))
    fail("{first} and {second} exclude each other. Give only one.",
         {{"first", first}, {"second", second}});
}

std::string read_text_option(const std::string& name, const Console& console) {
  std::string text =
      decode_text(read_argument_file(name, 4 * max_text_bytes, console), shown(name));
  while (text.ends_with('\n')) text.pop_back();
  const auto lines = std::ranges::count_if(
      split(text, '\n'), [](std::string_view line) { return !trimmed(line).empty(); });
  if (lines > 1) {
    console.note(
        tr("The text file has {count} lines, which are read together as one text. For a result a "
           "line, run permlens once for each.",
           {{"count", lines}}));
  }
  return text;
}

void read_mask_option(Setup& setup, const Arguments& arguments, const Console& console) {
  std::optional<Ones> ones;
  if (arguments.has("--ones")) arguments.read("--ones", ones.emplace());
  ReadMask mask = read_mask(read_paste_argument(arguments.text("--mask"), console), ones);
  for (const Message& words : mask.notes) console.note(words);
  setup.mask = std::move(mask.visibility);
  if (setup.names(setup_key::targets)) mask.source.targets_name.clear();
  setup.mask_source = mask.source;
  if (mask.targets && setup.values.try_emplace(&setup_key::targets, *mask.targets).second)
    console.note(tr("The targets are {targets}, from {name} in the mask’s file.",
                    {{"targets", excerpt(joined_from_one(*mask.targets))},
                     {"name", excerpt(mask.source.targets_name)}}));
}

void load_model_of(State& state, const Arguments& arguments, const Console& console) {
  if (arguments.has("--model") || !state.opened) {
    state.model = load_model(
        arguments.has("--model") ? arguments.text("--model") : std::string(english_model), console);
    return;
  }
  try {
    state.model = load_model(state.document.sentence->model, console);
    state.model.name = state.document.sentence->model;  // as the document spells it
  } catch (const Error& error) {
    console.note(sentences({error.message(), tr("Going on with the document’s masks alone.")}));
  }
}

void read_attention_options(State& state, const Arguments& arguments, const Console& console) {
  std::shared_ptr<const GivenAttention> attention = state.document.sentence->input.attention;
  if (arguments.has("--attention")) attention = read_attention(arguments.text("--attention"));
  if (!attention)
    fail("{option} means nothing without {other}. Give that too.",
         {{"option", verbatim("--tokens")}, {"other", verbatim("--attention")}});
  std::vector<std::string> pieces;
  if (const std::string file = arguments.has("--tokens") ? arguments.text("--tokens") : "";
      !file.empty())
    pieces = pieces_in_lines(
        decode_text(read_argument_file(file, 4 * max_text_bytes, console), shown(file)),
        attention->read().size());
  state.document = edited(
      state.document,
      edit::sentence(read_sentence(state.model, input_of_attention(attention, std::move(pieces)))));
}

/// The command line never changes the model by itself.
void suggest_other_model(const State& state, const Console& console) {
  const Sentence& sentence = *state.document.sentence;
  if (!is_bundled(state.model.name) || sentence.input.kind != Input::Kind::text ||
      (state.model.name != chinese_model && sentence.unknown_count() == 0))
    return;
  const LanguageModel other = load_model(other_bundled_model(state.model.name), console);
  if (reads_better(other, state.model, sentence.input.text))
    console.note(
        tr("This model cannot read the text, and another bundled one can. Give --model {model}.",
           {{"model", other.name}}));
}

}  // namespace

Command with_state_options(Command command) {
  command.options.insert(
      command.options.begin(),
      {{"FILE", "FILE.permlens", tr("A saved document, which the other options override")},
       {"--model", "MODEL",
        tr("A folder, a downloaded Hugging Face name, bundled-en (the default), bundled-zh, "
           "bundled, or none")},
       {"--text-file", "FILE", tr("The sentence, from a file; - reads standard input")},
       {"--mask", "FILE", tr("A custom mask in place of an order")},
       {"--ones", "hidden|visible", tr("What 1 means in that mask (default: hidden)")}});
  for (const SettingList& list :
       {setting::selection, setup_key::of_pass, setup_key::of_plan, setup_key::of_input})
    command.settings.insert(command.settings.begin(), list.begin(), list.end());
  return command;
}

Command with_attention_options(Command command) {
  command.options.push_back(
      {"--attention", "FILE",
       tr("Any model’s attention, as an array of [layer, head, row, column]")});
  command.options.push_back(
      {"--tokens", "FILE", tr("The tokens of that attention, one on each line")});
  return command;
}

SettingList figure_settings() {
  SettingList list{&setting::figure, &setting::sorted, &setup_key::pin};
  for (const View* view : all_views())
    list.insert(list.end(), view->declared.settings.begin(), view->declared.settings.end());
  return list;
}

std::string read_corpus_option(const std::string& value, const Console& console) {
  if (train::find_grammar(value) != nullptr) return value;
  // The line end keeps a file that holds only a grammar's name from being taken for that grammar.
  return decode_text(read_argument_file(value, train::max_corpus_bytes, console), shown(value)) +
         "\n";
}

LanguageModel load_model(const std::string& name, const Console& console) {
  return console.result_of<LanguageModel>(
      tr("Loading {model}", {{"model", model_title(name)}}),
      [&](Progress& progress) { return start_loading_model(name, progress); });
}

State open_state(const Arguments& arguments, const Console& console) {
  State state;
  if (arguments.has("FILE")) {
    const Path file = arguments.text("FILE");
    if (!exists(file) && !file.has_extension())
      fail(
          "\"{word}\" is neither a subcommand nor a document. Put quotes around a text with "
          "spaces, and see \"permlens --help\".",
          {{"word", shown(file)}});
    state.opened = read_document(file);
    state.document = state.opened->document;
  }
  load_model_of(state, arguments, console);
  if (arguments.has("--attention") || arguments.has("--tokens"))
    read_attention_options(state, arguments, console);
  return state;
}

void apply_options(State& state, const Arguments& arguments, const Console& console) {
  constexpr std::array inputs{"--text", "--text-file", "--ids", "--length", "--attention"};
  for (const char* first : inputs) {
    for (const char* second : inputs) refuse_together(arguments, first, second);
  }
  for (const char* other : {"--order", "--predict"}) refuse_together(arguments, "--mask", other);

  Setup setup = setup_from_options(arguments.values, arguments.settings, state.document);
  if (arguments.has("--mask")) read_mask_option(setup, arguments, console);
  if (arguments.has("--text-file"))
    setup.values[&setup_key::text] = read_text_option(arguments.text("--text-file"), console);
  if (state.document.size() == 0 && !state.opened && state.model.name == chinese_model &&
      !setup.mask &&
      std::ranges::none_of(inputs, [&](const char* name) { return arguments.has(name); }))
    setup.values[&setup_key::text] = chinese_example(console.language).input.text;
  setup.reads_again = !state.opened || arguments.has("--model");
  if (!setup.reads_again &&
      std::ranges::none_of(inputs, [&](const char* name) { return arguments.has(name); })) {
    const Reread reread = with_current_tokens(state.document, state.model);
    state.document = reread.document;
    console.note(reread.note);
  }
  state.document = set_up(state.document, setup, state.model);
  suggest_other_model(state, console);
  const Snapshot snapshot(state.document, state.model);
  console.note(misspelled_mask(snapshot).hint);
  console.note(switched_off_text(snapshot));
  if (snapshot.fills_blanks() && (arguments.has("--predict") || arguments.has("--recipe")))
    console.note(
        tr("The blanks decide the targets and the masks, so --predict and --recipe are not used."));
}

State read_state(const Arguments& arguments, const Console& console) {
  State state = open_state(arguments, console);
  apply_options(state, arguments, console);
  return state;
}

void refuse_empty(const Document& document) {
  if (document.size() == 0)
    fail("The input is empty. Give a sentence with --text, or bare tokens with --length.");
}

Snapshot read_snapshot(const Arguments& arguments, const Console& console) {
  State state = read_state(arguments, console);
  refuse_empty(state.document);
  return {std::move(state.document), state.model};
}

Snapshot snapshot_for_figure(const State& state, const Console& console) {
  const Settings& settings = state.document.settings;
  std::vector<LanguageModel> others;
  for (const std::string& name : view_of(settings).other_models(settings))
    others.emplace_back(load_model(name, console)).name = name;
  return {state.document, state.model, others};
}

Snapshot run_model(const Snapshot& snapshot, const Console& console) {
  if (!snapshot.can_run()) fail_with(snapshot.why_not_run());
  return console.result_of<Snapshot>(tr("Running the model"), [&](Progress& progress) {
    return snapshot.with_pass(nullptr, progress);
  });
}

std::string read_argument_file(const std::string& name, std::size_t max_bytes,
                               const Console& console) {
  return name == "-" ? read_stream(console.in, max_bytes, tr("Standard input"))
                     : read_file(name, max_bytes);
}

}  // namespace permlens
