#include "app/cli/families.hpp"
#include "app/cli/output.hpp"
#include "core/check/overview.hpp"
#include "core/check/phrases.hpp"

namespace permlens {
namespace {

constexpr int fault_found = 1;
constexpr int left_unclear = 3;
constexpr int most_printed = 32;  // columns of a grid, and lines of a table

void write_ways(std::ostream& out, const std::vector<Leak>& ways, bool names_token) {
  write_json_list(out, count_of(ways), [&](int index) {
    const Leak& way = ways[index];
    out << fmt::format(R"({{"target":{},"layers":{},"path":{}{}}})", way.target + 1, way.layers(),
                       json_positions(way.path),
                       names_token ? fmt::format(R"(,"token":{})", way.token + 1) : "");
  });
}

/// What to flip, as [row, column] pairs.
std::string json_flips(const Flips* flips, const StreamMasks& masks) {
  if (flips == nullptr || flips->count > Flips::most_listed) return "null";
  std::string text;
  for (const bool is_in_content : {false, true}) {
    for (const bool hides : {true, false}) {
      if (is_in_content && !masks.content) continue;
      text += fmt::format(R"({}"{}{}":[)", text.empty() ? "{" : ",",
                          is_in_content ? "content_" : "", hides ? "hide" : "show");
      for (const Cell& cell : cells_of(flips->where(is_in_content, hides)))
        fmt::format_to(std::back_inserter(text), "{}[{},{}]", text.back() == '[' ? "" : ",",
                       cell.row + 1, cell.column + 1);
      text += "]";
    }
  }
  return text + "}";
}

void write_readings(JsonObject& object, std::ostream& out, const Report& report) {
  const std::vector<Judgement>& judgements = report.judgements;
  write_json_list(object["readings"], report.verdict == Verdict::unclear ? count_of(judgements) : 0,
                  [&](int index) {
                    out << fmt::format(R"({{"options":{},"verdict":"{}"}})",
                                       json_string(options_text(judgements[index].settling)),
                                       name_of(judgements[index].verdict));
                  });
  const auto other = std::ranges::find_if(judgements, [](const Judgement& judgement) {
    return !family_of(judgement.settling).is_xlnet();
  });
  const bool has_other = other != judgements.end();
  object["look_alike"] << (has_other ? json_string(options_text(other->settling)) : "null");
  object["look_alike_verdict"] << (has_other ? json_string(name_of(other->verdict)) : "null");
}

void write_report(JsonObject& object, const Console& console, const Report& report,
                  const CheckedMask& mask) {
  std::ostream& out = console.out;
  const Reading& reading = report.reading;
  const Source& source = reading.source;
  write_ways(object["leaks"], report.faults.leaks, false);
  object["empty_rows"] << json_positions(report.empty_rows);
  object["order"] << (report.order ? json_positions(*report.order) : "null");
  if (report.groups) {
    write_json_list(object["groups"], count_of(*report.groups),
                    [&](int index) { out << json_positions((*report.groups)[index]); });
  } else {
    object["groups"] << "null";
  }
  write_json_list(object["findings"], count_of(report.findings), [&](int index) {
    out << json_string(console.text(report.findings[index].text));
  });
  object["family"] << json_string(reading.family->name);
  object["targets"] << json_positions(report.targets());
  object["verdict"] << json_string(name_of(report.verdict));
  object["ones"] << (source.has_numbers(false) ? json_string(name_of(source.ones)) : "null");
  object["sources"] << fmt::format(R"({{"family":"{}","ones":"{}","targets":"{}"}})",
                                   name_of(source.family_basis), name_of(source.ones_basis),
                                   name_of(basis_of_targets(reading, mask)));
  write_ways(object["forbidden"], report.faults.forbidden, true);
  object["fix"] << json_flips(report.fix ? &report.fix->flips : nullptr, reading.masks);
  object["differences"] << json_flips(report.differences ? &*report.differences : nullptr,
                                      reading.masks);
  write_readings(object, out, report);
}

void print_ways(const Console& console, const Report& report) {
  if (!is_fault(report.verdict)) return;
  const bool leaks = report.verdict == Verdict::leak;
  const std::vector<Leak>& ways = leaks ? report.faults.leaks : report.faults.forbidden;
  const int most = count_of(ways) > most_printed ? 8 : most_printed;
  Table table{{tr("target"), tr("from layer"), tr("path")}};
  if (!leaks) table[0].push_back(tr("forbidden token"));
  for (const Leak& way : std::span(ways).first(std::min(count_of(ways), most))) {
    table.push_back({way.target + 1, way.layers(), path_text(way.path)});
    if (!leaks) table.back().emplace_back(way.token + 1);
  }
  if (ways.size() >= table.size()) table.push_back({verbatim("…")});
  console.print({});
  print_table(console, table);
}

void print_overview(const Console& console, const Report& report, bool is_content) {
  const Overview overview = overview_of(report, is_content, most_printed);
  const Visibility& mask = report.reading.masks.table(is_content);
  console.print(
      tr("The mask has {rows} × {columns} cells. Each sign is a square of {side}: # is "
         "visible, : partly visible, . hidden, and X has a fault.",
         {{"rows", mask.rows()}, {"columns", mask.columns()}, {"side", overview.tile}}));
  for (int row = 0; row < overview.faulty.rows(); ++row) {
    std::string line = " ";
    for (int column = 0; column < overview.faulty.columns(); ++column) {
      const char shown = overview.some_hidden.sees(row, column) ? ':' : '#';
      line += {' ', overview.faulty.sees(row, column)
                        ? 'X'
                        : (overview.some_visible.sees(row, column) ? shown : '.')};
    }
    console.print(line);
  }
  console.print({});
}

void print_picture(const Console& console, const Report& report) {
  const StreamMasks& masks = report.reading.masks;
  const std::optional<Cell> fault = first_fault(report);
  const bool is_long = masks.mask.columns() > most_printed;
  if (is_long) print_overview(console, report, fault && fault->is_in_content);
  if (is_long && !fault) return;
  console.print(is_long ? tr("Around the first cell to look at (●: the row may read the column)")
                        : tr("The mask as read (●: the row may read the column)"));
  const bool has_marks = report.differences && report.differences->count > 0;
  if (has_marks) console.print(tr("Here + is visible but meant to be hidden, and − the reverse."));
  print_cells(console, report.reading, has_marks, is_long ? fault : std::nullopt);
}

/// An input is optional, and only its length is compared with the mask's.
void compare_with_input(const Reading& reading, Arguments input, const Console& console) {
  std::erase_if(input.values, [](const auto& entry) {
    return entry.first == "FILE" || entry.first == "--targets" || entry.first == "--order" ||
           entry.first == "--replaced";
  });
  const bool has_text = input.has("--text") || input.has("--text-file") || input.has("--ids");
  if (reading.family->sound == nullptr || !(has_text || input.has("--length"))) return;
  // A bare length may be longer than any text that a model reads.
  const int size =
      has_text || input.has("--special-tokens")
          ? read_state(input, console).document.size()
          : parse_bounded_integer(input.text("--length"), 1, INT_MAX, verbatim("--length"));
  if (reading.family->is_xlnet()) return check_mask_size(reading.masks.mask.rows(), size);
  if (size != reading.parameters.length &&
      !(reading.family->is_causal() && size == reading.masks.mask.rows()))
    fail("This mask is for a text of length {length}, but the input’s is {size}.",
         {{"length", reading.parameters.length}, {"size", size}});
}

int check(const Arguments& arguments, const Console& console) {
  if (!arguments.has("FILE")) fail("Name the mask's file, or - to read standard input.");
  const CheckedMask mask = read_checked_mask(arguments.text("FILE"), arguments, console);
  Checker checker(mask, Spelling::command_line);
  const Report worst = checker.report(checker.worst());
  refuse_lack(worst);
  compare_with_input(worst.reading, arguments, console);
  if (!arguments.has("--json")) {
    if (checker.size() > 1) console.print(checker.batch_summary());
    print_picture(console, worst);
    for (const Finding& finding : worst.findings) console.print(finding.text);
    print_ways(console, worst);
  } else {
    JsonObject object(console.out);
    write_report(object, console, worst, mask);
    if (checker.size() > 1) {
      object["mask"] << worst.sequence + 1;
      write_json_list(object["batch"], checker.size(), [&](int index) {
        JsonObject each(console.out);
        write_report(each, console, checker.report(index), mask);
      });
    }
  }
  return is_sound(worst.verdict) ? 0 : (is_fault(worst.verdict) ? fault_found : left_unclear);
}

}  // namespace

Command check_command() {
  std::vector<Option> options{
      {"FILE", "FILE",
       tr("A printed tensor, CSV, .npy, .npz, .pt or .safetensors; - reads standard input")},
      content_option,
      {"--ones", "hidden|visible|added", tr("What 1 means in your code")},
      {"--empty-row", "zero|uniform",
       tr("With uniform, as in transformers, an empty row is a leak")},
      json_option};
  for (const Option& option : with_state_options({}).options) {
    if (option.name == "--text-file" || option.name == "--model") options.push_back(option);
  }
  return with_family_options(
      {"check",
       tr("Find the leaks in a mask, and its order"),
       options,
       {&setup_key::text, &setup_key::ids, &setup_key::length, &setup_key::special_tokens},
       check});
}

}  // namespace permlens
