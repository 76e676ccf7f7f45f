#include <climits>

#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/base/limits.hpp"
#include "core/plm/diagnosis.hpp"
#include "core/plm/mask_reader.hpp"

namespace permlens {
namespace {

constexpr int leak_found = 1;

void write_diagnosis(const Console& console, const Diagnosis& diagnosis) {
  std::ostream& out = console.out;
  const Structure& structure = diagnosis.structure;
  JsonObject object(out);
  write_json_list(object["leaks"], count_of(diagnosis.leaks), [&](int index) {
    const Leak& leak = diagnosis.leaks[index];
    out << fmt::format(R"({{"target":{},"layers":{},"path":{}}})", leak.target() + 1, leak.layers(),
                       json_positions(leak.path));
  });
  object["empty_rows"] << json_positions(diagnosis.empty_rows);
  object["order"] << (structure.order ? json_positions(structure.order->positions()) : "null");
  if (structure.groups) {
    write_json_list(object["groups"], count_of(*structure.groups),
                    [&](int index) { out << json_positions((*structure.groups)[index]); });
  } else {
    object["groups"] << "null";
  }
  write_json_list(object["findings"], count_of(diagnosis.findings), [&](int index) {
    out << json_string(console.text(diagnosis.findings[index].text));
  });
}

void print_diagnosis(const Console& console, const Masks& masks, const Diagnosis& diagnosis) {
  if (masks.size() <= 32) {
    console.print(tr("The mask as read (●: the row may read the column)"));
    Table table{{Message()}};
    for (int row = 0; row < masks.size(); ++row) {
      table[0].emplace_back(std::to_string(row + 1));
      auto& cells = table.emplace_back(1, std::to_string(row + 1));
      for (const auto visible : masks.visibility().row(row))
        cells.push_back(verbatim(visible != 0 ? "●" : "·"));
    }
    print_table(console, table);
    console.print({});
  }
  for (const Finding& finding : diagnosis.findings) console.print(finding.text);
  if (diagnosis.leaks.empty()) return;
  Table table{{tr("target"), tr("from layer"), tr("path")}};
  for (const Leak& leak :
       std::span(diagnosis.leaks).first(std::min(count_of(diagnosis.leaks), 32))) {
    table.push_back(
        {std::to_string(leak.target() + 1), std::to_string(leak.layers()), path_text(leak.path)});
  }
  if (diagnosis.leaks.size() >= table.size()) table.push_back({verbatim("…")});
  console.print({});
  print_table(console, table);
}

/// From 0. All of them if the option is absent.
std::vector<int> read_positions(const Arguments& arguments, const std::string& option, int size) {
  if (!arguments.has(option)) return Order::left_to_right(size).positions();
  std::vector<int> positions = parse_positions(arguments.text(option), size, option);
  if (positions.empty())
    fail("{option} is empty. Give positions such as 4,2.", {{"option", option}});
  return positions;
}

int check(const Arguments& arguments, const Console& console) {
  if (!arguments.has("FILE")) fail("Name the mask's file, or - to read standard input.");
  Ones ones = Ones::hidden;
  arguments.read("--ones", ones);
  ReadMask read =
      read_mask(read_argument_file(arguments.text("FILE"), max_mask_bytes, console), ones);
  const int size = read.visibility.size();

  Arguments input = arguments;
  std::erase_if(input.values, [](const auto& entry) {
    return entry.first == "FILE" || entry.first == "--targets" || entry.first == "--order" ||
           entry.first == "--replaced";
  });
  if (input.has("--text") || input.has("--text-file") || input.has("--ids") ||
      input.has("--length"))
    check_mask_size(read.visibility, read_state(input, console).document.size());
  LeakOptions options;
  arguments.read("--empty-row", options.empty_row);
  if (arguments.has("--layers")) options.layers = arguments.integer("--layers", 1, INT_MAX);
  if (arguments.has("--replaced")) options.replaced = read_positions(arguments, "--replaced", size);
  const auto intended = arguments.has("--order")
                            ? std::optional(Order::parse(arguments.text("--order"), size))
                            : std::nullopt;

  const Masks masks(std::move(read.visibility), read_positions(arguments, "--targets", size));
  Diagnosis diagnosis = diagnose(masks, options, intended);
  for (const Message& note : read.notes) {
    if (read.is_additive && &note == &read.notes.back()) {
      diagnosis.findings.push_back({Finding::Kind::warning, note});
    } else {
      console.note(note);
    }
  }
  arguments.has("--json") ? write_diagnosis(console, diagnosis)
                          : print_diagnosis(console, masks, diagnosis);
  return diagnosis.leaks.empty() ? 0 : leak_found;
}

}  // namespace

Command check_command() {
  std::vector<Option> options{
      {"FILE", "FILE",
       tr("A printed tensor, nested lists, CSV, TSV or .npy; - reads standard input")},
      {"--targets", "4,2", tr("The positions that are predicted (default: all)")},
      {"--layers", "N", tr("The model's depth (default: any)")},
      {"--ones", "hidden|visible", tr("What 1 means (default: hidden, as in perm_mask)")},
      {"--replaced", "2,5", tr("Positions whose input is <mask>")},
      {"--empty-row", "zero|uniform",
       tr("With uniform, as in transformers, an empty row is a leak")},
      {"--order", "3,2,4,1", tr("The order that you meant, to spot a transposition or ranks")},
      json_option};
  // An input is optional, and only its length is compared with the mask's.
  for (const Option& option : with_state_options({}).options) {
    if (option.name == "--text-file" || option.name == "--model") options.push_back(option);
  }
  return {"check",
          tr("Find the leaks in a mask, and its order"),
          options,
          {&setup_key::text, &setup_key::ids, &setup_key::length, &setup_key::special_tokens},
          check};
}

}  // namespace permlens
