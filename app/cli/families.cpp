#include "app/cli/families.hpp"

#include <numeric>

#include "app/cli/output.hpp"
#include "core/base/unicode.hpp"
#include "core/check/phrases.hpp"
#include "core/check/verdicts.hpp"
#include "core/check/writer.hpp"
#include "core/views/check/checking.hpp"

namespace permlens {
namespace {

constexpr std::array text_options{"--text", "--text-file", "--ids", "--length"};

/// A document stands for the mask that it checks, with all that it says about it.
Paste read_mask_file(const std::string& file, const Console& console) {
  const std::string bytes = read_argument_file(file, max_mask_bytes, console);
  if (bytes.find("\"permlens\"") == bytes.npos || bytes.find("\"plan\":") == bytes.npos)
    return read_paste(bytes);
  const Document document = parse_document(decode_text(bytes, shown(file)), shown(file)).document;
  return read_paste(document.checks_slots() || document.plan.custom
                        ? write_masks(checked_subject({document, {}}), MaskFormat::numpy)
                        : bytes);
}

/// The length that an order or the documents imply, or 0.
long long implied_length(const Arguments& arguments) {
  if (arguments.has("--documents")) {
    const auto lengths = parse_integers(arguments.text("--documents"), verbatim("--documents"));
    return std::accumulate(lengths.begin(), lengths.end(), 0LL);
  }
  return arguments.has("--order") ? count_of(scan_integers(arguments.text("--order")).numbers) : 0;
}

CheckedMask worst_mask_in(const Arguments& arguments, const Console& console) {
  const std::vector<CheckedMask> masks =
      read_checked_masks(arguments.text("--mask"), arguments, console);
  std::vector<Message> notes;
  const CheckedMask& worst = worst_mask(masks, Door::command_line, notes);
  for (const Message& note : notes) console.note(note);
  return worst;
}

}  // namespace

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
  return !options.empty() || arguments.has("--mistake") || arguments.has("--content");
}

std::vector<CheckedMask> read_checked_masks(const std::string& file, const Arguments& arguments,
                                            const Console& console) {
  CheckOptions options = family_options_in(arguments);
  if (arguments.has("--empty-row")) options["empty-row"] = arguments.text("--empty-row");
  Paste paste = read_mask_file(file, console);
  std::optional<Paste> content;
  if (arguments.has("--content")) content = read_mask_file(arguments.text("--content"), console);
  std::vector<Message> notes = paste.notes;
  if (content) notes.insert(notes.end(), content->notes.begin(), content->notes.end());
  auto masks = masks_in(std::move(paste), std::move(content), options, Door::command_line, notes);
  for (const Message& note : notes) console.note(note);
  return masks;
}

void apply_family_options(State& state, Arguments arguments, const Console& console) {
  const bool has_mask = arguments.has("--mask");
  const char* idle = has_mask ? "--mistake" : "--content";
  if (arguments.has(idle)) {
    fail_with(has_mask ? tr("{first} and {second} exclude each other. Give only one.",
                            {{"first", verbatim(idle)}, {"second", verbatim("--mask")}})
                       : tr("{option} means nothing without {other}. Give that too.",
                            {{"option", verbatim(idle)}, {"other", verbatim("--mask")}}));
  }
  CheckedMask checked = has_mask ? worst_mask_in(arguments, console)
                                 : CheckedMask{.options = family_options_in(arguments),
                                               .shows_mistake = arguments.has("--mistake")};
  const Family& family = family_of(checked.options);
  checked.options.erase("empty-row");
  if (!has_mask) {
    // An example follows the document's own order and length.
    checked.options["family"] = family.name;
    checked.options.erase("length");
    if (family.takes("order")) checked.options.erase("order");
    const auto has = [&](const char* name) { return arguments.has(name); };
    if (const long long length = implied_length(arguments);
        length > 0 && !state.opened && std::ranges::none_of(text_options, has))
      arguments.values["--length"] = std::to_string(length);
  }
  for (const char* name : {"--mask", "--targets", "--replaced"}) arguments.values.erase(name);
  if (has_mask || !family.takes("order")) arguments.values.erase("--order");
  apply_options(state, arguments, console);
  refuse_empty(state.document);
  state.document = edited(state.document, has_mask ? edit::check(checked) : edit::checked(checked));
  checked_subject({state.document, state.model}, Door::command_line);  // refuses what does not fit
}

void apply_figure_options(State& state, Arguments arguments, const Console& console) {
  if (!names_family(arguments)) return apply_options(state, arguments, console);
  if (ascii_lowercase(arguments.values.try_emplace("--figure", "flow").first->second) != "flow")
    fail("Only the figure flow shows a family’s mask. Give --figure flow.");
  apply_family_options(state, std::move(arguments), console);
}

void print_reads(const Console& console, const Subject& subject,
                 const std::vector<Cell>& differences) {
  const Reads& reads = subject.reads;
  for (const bool is_content : {false, true}) {
    if (is_content && !reads.content) return;
    const Visibility& mask = is_content ? reads.content.value() : reads.mask;
    if (reads.content) console.print(verbatim(is_content ? "content_mask" : "query_mask"));
    const bool has_labels = !subject.family->is_xlnet();
    const auto labels = row_labels(subject.layout, mask.rows(), is_content, nullptr);
    Table table{{Message()}};
    for (int column = 0; column < mask.columns(); ++column) {
      const int position = column - subject.layout.memory;
      const std::string label =
          has_labels ? ":" + slot_label(subject.layout.slots[column], nullptr) : "";
      table[0].emplace_back(position < 0 ? "mem" : std::to_string(position + 1) + label);
    }
    for (int row = 0; row < mask.rows(); ++row) {
      auto& cells =
          table.emplace_back(1, std::to_string(row + 1) + (has_labels ? ":" + labels[row] : ""));
      for (const auto visible : mask.row(row)) cells.push_back(verbatim(visible != 0 ? "●" : "·"));
    }
    for (const Cell& cell : differences) {
      if (cell.is_in_content == is_content)
        table[cell.row + 1][cell.column + 1] = verbatim(reads.sees(cell) ? "+" : "−");
    }
    print_table(console, table);
    console.print({});
  }
}

}  // namespace permlens
