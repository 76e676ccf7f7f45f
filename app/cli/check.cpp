#include "app/cli/families.hpp"
#include "app/cli/output.hpp"
#include "core/check/phrases.hpp"
#include "core/check/verdicts.hpp"

namespace permlens {
namespace {

constexpr int fault_found = 1;
constexpr int most_printed = 32;  // columns of a grid, and lines of a table

void write_leaks(std::ostream& out, const Report& report, const std::vector<Leak>& leaks) {
  write_json_list(out, count_of(leaks), [&](int index) {
    const Leak& leak = leaks[index];
    out << fmt::format(
        R"({{"target":{},"layers":{},"path":{}{}}})", leak.target + 1, leak.layers(),
        json_positions(report.path_of(leak)),
        leak.token == leak.target ? "" : fmt::format(R"(,"token":{})", leak.token + 1));
  });
}

/// What to flip, as [row, column] pairs.
std::string json_flips(const std::vector<Cell>& cells, const Reads& reads) {
  std::vector<std::string> lists;
  for (const bool is_in_content : {false, true}) {
    for (const bool hides : {true, false}) {
      std::vector<std::string> pairs;
      for (const Cell& cell : cells_where(cells, reads, is_in_content, hides))
        pairs.push_back(json_positions({cell.row, cell.column}));
      if (!is_in_content || reads.content)
        lists.push_back(fmt::format(R"("{}{}":[{}])", is_in_content ? "content_" : "",
                                    hides ? "hide" : "show", joined(pairs, ",")));
    }
  }
  return "{" + joined(lists, ",") + "}";
}

std::string json_sources(const Subject& subject) {
  const Reading& reading = subject.reading;
  const bool has_targets =
      subject.options.contains("targets") || subject.options.contains("predicts");
  const Basis targets =
      !reading.targets_name.empty() ? Basis::paste : (has_targets ? Basis::option : Basis::assumed);
  return fmt::format(R"({{"family":"{}","ones":"{}","targets":"{}"}})",
                     name_of(reading.family_basis), name_of(reading.ones_basis), name_of(targets));
}

void write_report(JsonObject& object, const Console& console, const Report& report) {
  std::ostream& out = console.out;
  const Subject& subject = report.subject;
  write_leaks(object["leaks"], report, report.analysis.leaks);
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
  object["family"] << json_string(subject.family->name);
  object["targets"] << json_positions(report.targets());
  object["verdict"] << json_string(name_of(report.analysis.verdict));
  object["ones"] << (subject.reading.notation == Notation::numbers
                         ? json_string(name_of(subject.reading.ones))
                         : "null");
  object["sources"] << json_sources(subject);
  write_leaks(object["forbidden"], report, report.analysis.trespasses);
  object["fix"] << (report.fix ? json_flips(report.fix->cells, subject.reads) : "null");
  object["differences"] << (report.differences ? json_flips(*report.differences, subject.reads)
                                               : "null");
  object["look_alike"] << (report.look_alike ? json_string(options_text(*report.look_alike))
                                             : "null");
  object["look_alike_verdict"] << (report.look_alike_verdict
                                       ? json_string(name_of(*report.look_alike_verdict))
                                       : "null");
}

void print_ways(const Console& console, const Report& report) {
  const bool leaks = report.analysis.verdict == Verdict::leak;
  const std::vector<Leak>& ways = leaks ? report.analysis.leaks : report.analysis.trespasses;
  if (ways.empty() || report.look_alike) return;
  Table table{{tr("target"), tr("from layer"), tr("path")}};
  if (!leaks) table[0].push_back(tr("forbidden token"));
  for (const Leak& way : std::span(ways).first(std::min(count_of(ways), most_printed))) {
    table.push_back({way.target + 1, way.layers(), path_text(report.path_of(way))});
    if (!leaks) table.back().emplace_back(way.token + 1);
  }
  if (ways.size() >= table.size()) table.push_back({verbatim("…")});
  console.print({});
  print_table(console, table);
}

void print_report(const Console& console, const Report& report) {
  if (report.subject.reads.mask.columns() <= most_printed) {
    const std::vector<Cell> marked = report.differences.value_or(std::vector<Cell>());
    console.print(tr("The mask as read (●: the row may read the column)"));
    if (!marked.empty())
      console.print(tr("Here + is visible but meant to be hidden, and − the reverse."));
    print_reads(console, report.subject, marked);
  }
  for (const Finding& finding : report.findings) console.print(finding.text);
  print_ways(console, report);
}

/// An input is optional, and only its length is compared with the mask's.
void compare_with_input(const Subject& subject, Arguments input, const Console& console) {
  std::erase_if(input.values, [](const auto& entry) {
    return entry.first == "FILE" || entry.first == "--targets" || entry.first == "--order" ||
           entry.first == "--replaced";
  });
  if (subject.family->right == nullptr || !(input.has("--text") || input.has("--text-file") ||
                                            input.has("--ids") || input.has("--length")))
    return;
  const int size = read_state(input, console).document.size();
  if (subject.family->is_xlnet()) return check_mask_size(subject.reads.mask, size);
  if (size != subject.parameters.length)
    fail("This mask is for a text of length {length}, but the input’s is {size}.",
         {{"length", subject.parameters.length}, {"size", size}});
}

int check(const Arguments& arguments, const Console& console) {
  if (!arguments.has("FILE")) fail("Name the mask's file, or - to read standard input.");
  const std::vector<CheckedMask> masks =
      read_checked_masks(arguments.text("FILE"), arguments, console);
  std::vector<Report> reports;
  reports.reserve(masks.size());
  for (const CheckedMask& mask : masks)
    reports.push_back(examine(subject_of(mask, Door::command_line), count_of(masks)));
  compare_with_input(reports[0].subject, arguments, console);
  std::vector<Verdicts> batch;
  batch.reserve(reports.size());
  for (const Report& report : reports) batch.push_back(verdicts_of(report));
  const int worst = worst_of(batch);
  if (!arguments.has("--json")) {
    if (masks.size() > 1) console.print(batch_summary(batch, Door::command_line));
    print_report(console, reports[worst]);
  } else {
    JsonObject object(console.out);
    write_report(object, console, reports[worst]);
    if (masks.size() > 1) {
      object["mask"] << worst + 1;
      write_json_list(object["batch"], count_of(reports), [&](int index) {
        JsonObject each(console.out);
        write_report(each, console, reports[index]);
      });
    }
  }
  return is_fault(reports[worst].analysis.verdict) ? fault_found : 0;
}

}  // namespace

Command check_command() {
  std::vector<Option> options{
      {"FILE", "FILE",
       tr("A printed tensor, nested lists, CSV, TSV or .npy; - reads standard input")},
      content_option,
      {"--ones", "hidden|visible", tr("What 1 means (default: as in the family’s own code)")},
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
