#include "app/cli/families.hpp"

#include <numeric>
#include <variant>

#include "app/cli/output.hpp"
#include "core/base/unicode.hpp"
#include "core/check/overview.hpp"
#include "core/check/phrases.hpp"
#include "core/paste/array_files.hpp"
#include "core/train/grammar.hpp"
#include "core/views/check/checking.hpp"
#include "core/views/train/train.hpp"

namespace permlens {
namespace {

constexpr std::array text_options{"--text", "--text-file", "--ids", "--length"};

/// A document stands for the mask that it checks, with all that it says about it.
CheckedMask mask_of_document(const Document& document, const CheckOptions& options) {
  refuse_empty(document);
  if (!document.checked && !document.sentence->has_order())
    fail_with(why_no_order(document.sentence->objective));
  CheckedMask mask = checked_mask(document);
  if (mask.is_example() || !options.empty()) mask = detached_mask(document);
  if (options.contains("family") && options.at("family") != checked_family(document).name)
    mask.options.clear();
  return with_options(std::move(mask), options, Spelling::command_line);
}

/// Gives the document if the argument is one. If not, it gives the paste.
std::variant<Document, Paste> read_mask_argument(const std::string& file, const Console& console) {
  if (file != "-") {
    if (auto tables = array_tables(file); !tables.empty()) return read_tables(std::move(tables));
  }
  const std::string bytes =
      file == "-" ? read_argument_file(file, max_mask_bytes, console) : read_mask_text(file);
  if (bytes.find("\"permlens\"") == bytes.npos || bytes.find("\"plan\":") == bytes.npos)
    return read_paste(bytes);
  return parse_document(decode_text(bytes, shown(file)), shown(file)).document;
}

void apply_race_options(State& state, Arguments arguments, const Console& console) {
  if (arguments.has("--corpus")) {
    const std::string corpus = read_corpus_option(arguments.text("--corpus"), console);
    const int steps = state.document.settings[setting::race_steps];
    state.document =
        edited(state.document, train::find_grammar(corpus) != nullptr ? use_corpus(corpus)
                                                                      : use_own_corpus(corpus));
    state.document.settings.set(setting::race_steps, steps);
  }
  apply_options(state, arguments, console);
  if (arguments.has("--mask")) state.document = edited(state.document, join_race());
  arguments.values.erase("--layers");
  if (names_family(arguments))
    fail("Only the figure flow shows a family’s mask. Give --figure flow.");
}

/// The options then say what the weights were meant to read.
void apply_to_given_attention(State& state, Arguments arguments, const Console& console) {
  CheckedMask mask = mask_of_document(state.document, family_options_in(arguments));
  if (arguments.has("--expected"))
    add_companions(mask, {.expected = read_paste_argument(arguments.text("--expected"), console)});
  for (const char* name : {"--targets", "--replaced", "--layers", "--order"})
    arguments.values.erase(name);
  apply_options(state, arguments, console);
  state.document = edited(state.document, edit::check(std::move(mask)));
}

/// The length that a tree, the documents or an order imply, or 0.
long long implied_length(const Arguments& arguments) {
  const auto numbers = [&](const char* name) {
    return scan_integers(arguments.text(name)).numbers;
  };
  if (arguments.has("--parents")) return count_of(numbers("--parents"));
  if (arguments.has("--documents")) {
    const auto lengths = parse_integers(arguments.text("--documents"), verbatim("--documents"));
    const int cache =
        arguments.has("--cache") ? parse_integer(arguments.text("--cache")).value_or(0) : 0;
    return std::accumulate(lengths.begin(), lengths.end(), 0LL) - cache;
  }
  return arguments.has("--order") ? count_of(numbers("--order")) : 0;
}

}  // namespace

Paste read_paste_argument(const std::string& file, const Console& console) {
  return file == "-" ? read_paste(read_argument_file(file, max_mask_bytes, console))
                     : read_paste_file(file);
}

Command with_family_options(Command command) {
  std::vector<std::string> names;
  for (const Family& family : all_families()) names.push_back(family.name);
  const std::vector<Option> known = all_options(command);
  command.options.push_back(
      {"--family", "NAME",
       tr("The model’s family: {names} (default: xlnet)", {{"names", joined(names, ", ")}})});
  for (const CheckOption& option : check_options()) {
    const std::string name = std::string("--") + option.key;
    if (std::ranges::count(known, name, &Option::name) == 0)
      command.options.push_back({name, option.placeholder, option.help});
  }
  command.options.push_back(
      {"--expected", "FILE", tr("The mask that was meant. A cell that it hides must be hidden")});
  return command;
}

CheckOptions family_options_in(const Arguments& arguments) {
  CheckOptions options;
  for (const auto& [name, value] : arguments.values) {
    const std::string key = name.substr(2);
    if (std::ranges::count(check_options(), key, &CheckOption::key) > 0 || key == "family" ||
        key == "ones")
      options[key] = value;
  }
  const Family& family = family_of(options);
  if (options.contains("family")) options["family"] = family.name;
  if (!family.takes("length")) options.erase("length");
  return options;
}

bool names_family(const Arguments& arguments) {
  CheckOptions options = family_options_in(arguments);
  if (family_of(options).is_xlnet() && !arguments.has("--mask")) options.erase("family");
  for (const char* key : {"targets", "replaced", "order", "ones"}) options.erase(key);
  return !options.empty() || arguments.has("--mistake") || arguments.has("--content") ||
         arguments.has("--expected");
}

CheckedMask read_checked_mask(const std::string& file, const Arguments& arguments,
                              const Console& console) {
  CheckOptions options = family_options_in(arguments);
  if (arguments.has("--empty-row")) options["empty-row"] = arguments.text("--empty-row");
  auto given = read_mask_argument(file, console);
  CompanionMasks companions;
  std::vector<Message> notes;
  if (const Paste* paste = std::get_if<Paste>(&given)) notes = paste->notes;
  for (const auto& [name, paste] : {std::pair("--content", &companions.content),
                                    std::pair("--expected", &companions.expected)}) {
    if (!arguments.has(name)) continue;
    const std::vector<Message>& own =
        paste->emplace(read_paste_argument(arguments.text(name), console)).notes;
    notes.insert(notes.end(), own.begin(), own.end());
  }
  CheckedMask mask;
  if (const Document* document = std::get_if<Document>(&given)) {
    mask = mask_of_document(*document, options);
    add_companions(mask, companions);
  } else {
    mask = mask_from_paste(std::get<Paste>(std::move(given)), companions, options,
                           Spelling::command_line, notes);
  }
  for (const Message& note : notes) console.note(note);
  return mask;
}

void apply_family_options(State& state, Arguments arguments, const Console& console) {
  if (state.document.sentence->input.attention && !arguments.has("--mask"))
    return apply_to_given_attention(state, std::move(arguments), console);
  const bool has_mask = arguments.has("--mask");
  const char* idle = has_mask ? "--mistake" : "--content";
  if (arguments.has(idle)) {
    fail_with(has_mask ? tr("{first} and {second} exclude each other. Give only one.",
                            {{"first", verbatim(idle)}, {"second", verbatim("--mask")}})
                       : tr("{option} means nothing without {other}. Give that too.",
                            {{"option", verbatim(idle)}, {"other", verbatim("--mask")}}));
  }
  CheckedMask checked = has_mask ? read_checked_mask(arguments.text("--mask"), arguments, console)
                                 : CheckedMask{.options = family_options_in(arguments),
                                               .shows_mistake = arguments.has("--mistake")};
  if (!has_mask && !checked.options.contains("family") &&
      std::ranges::any_of(rule_keys, [&](std::string_view key) {
        return checked.options.contains(std::string(key)) && !family_of({}).takes(key);
      }))
    checked.options["family"] = "causal";
  const Family& family = family_of(checked.options);
  if (!has_mask) {
    if (arguments.has("--expected"))
      add_companions(checked,
                     {.expected = read_paste_argument(arguments.text("--expected"), console)});
    // An example follows the document's own order and length.
    checked.options["family"] = family.name;
    checked.options.erase("length");
    if (family.takes("order")) checked.options.erase("order");
    const auto has = [&](const char* name) { return arguments.has(name); };
    if (const long long length = checked.expected.empty() || !family.is_causal()
                                     ? implied_length(arguments)
                                     : checked.expected[0].rows();
        length > 0 && !state.opened && std::ranges::none_of(text_options, has))
      arguments.values["--length"] = std::to_string(length);
  }
  for (const char* name : {"--mask", "--targets", "--replaced", "--layers"})
    arguments.values.erase(name);
  if (has_mask || !family.takes("order")) arguments.values.erase("--order");
  apply_options(state, arguments, console);
  refuse_empty(state.document);
  state.document = edited(state.document, edit::check(checked));
  if (const Reading reading = checked_reading(state.document, Spelling::command_line);
      !reading.lack.empty() && (!has_mask || checked.options.contains("family")))
    fail_with(reading.lack);
}

void apply_figure_options(State& state, Arguments arguments, const Console& console) {
  const std::string figure = arguments.has("--figure") ? ascii_lowercase(arguments.text("--figure"))
                                                       : state.document.settings[setting::figure];
  if (figure == "train") return apply_race_options(state, arguments, console);
  for (const char* option : {"--corpus", "--steps"}) {
    if (arguments.has(option))
      fail("{option} means nothing without {other}. Give that too.",
           {{"option", verbatim(option)}, {"other", verbatim("--figure train")}});
  }
  if (!names_family(arguments)) return apply_options(state, arguments, console);
  if (ascii_lowercase(arguments.values.try_emplace("--figure", "flow").first->second) != "flow")
    fail("Only the figure flow shows a family’s mask. Give --figure flow.");
  apply_family_options(state, std::move(arguments), console);
}

void print_cells(const Console& console, const Reading& reading, bool marks,
                 std::optional<Cell> centre) {
  const StreamMasks& masks = reading.masks;
  for (const bool is_content : {false, true}) {
    if ((is_content && !masks.content) || (centre && centre->is_in_content != is_content)) continue;
    const Visibility& mask = masks.table(is_content);
    const auto [rows, columns] =
        neighbourhood_of(mask, centre.value_or(Cell{}), centre ? 9 : max_mask_side);
    if (masks.content) console.print(verbatim(is_content ? "content_mask" : "query_mask"));
    const bool is_xlnet = reading.family->is_xlnet();
    const bool has_labels = !is_xlnet && !centre;
    const auto labels = row_labels(reading.layout, rows, is_content, nullptr);
    Table table{{Message()}};
    for (int column = columns.first; column <= columns.last; ++column) {
      const int position = column - (is_xlnet && !centre ? reading.layout.cache : 0);
      const std::string label =
          has_labels ? ":" + slot_label(reading.layout.slots[column], nullptr) : "";
      table[0].emplace_back(position < 0 ? "mem" : std::to_string(position + 1) + label);
    }
    for (int row = rows.first; row <= rows.last; ++row) {
      auto& cells = table.emplace_back(
          1, std::to_string(row + 1) + (has_labels ? ":" + labels[row - rows.first] : ""));
      for (int column = columns.first; column <= columns.last; ++column)
        cells.push_back(verbatim(mask.sees(row, column) ? "●" : "·"));
    }
    for (const Cell& cell :
         marks ? differing_cells(reading, is_content, rows, columns) : std::vector<Cell>())
      table[cell.row - rows.first + 1][cell.column - columns.first + 1] =
          verbatim(masks.sees(cell) ? "+" : "−");
    print_table(console, table);
    console.print({});
  }
}

}  // namespace permlens
