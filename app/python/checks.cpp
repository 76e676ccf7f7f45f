#include <utility>

#include "app/python/binding.hpp"
#include "core/checkpoint/stored_numbers.hpp"

namespace permlens {
namespace {

using WayFields = std::tuple<int, int, std::vector<int>, int>;

std::vector<WayFields> way_fields(const std::vector<Leak>& ways) {
  std::vector<WayFields> fields;
  fields.reserve(ways.size());
  for (const Leak& way : ways) fields.emplace_back(way.target, way.layers(), way.path, way.token);
  return fields;
}

std::vector<std::pair<int, int>> fix_cells(const CheckResult& result, bool is_in_content) {
  const std::optional<Fix>& fix = result.report.fix;
  std::vector<std::pair<int, int>> cells;
  if (!fix || fix->flips.count > Flips::most_listed) return cells;
  for (const Cell& cell : cells_of(fix->flips.blocks)) {
    if (cell.is_in_content == is_in_content) cells.emplace_back(cell.row, cell.column);
  }
  return cells;
}

/// Python hands over booleans, float32 or float64.
NumberType type_of(const NumberRows& rows) {
  if (rows.itemsize() == 1) return NumberType::u8;
  return rows.itemsize() == 4 ? NumberType::f32 : NumberType::f64;
}

/// A sequence's own options, its index in the mask and its index in the content mask.
using SequenceFields = std::tuple<CheckOptions, std::string, std::string>;

void describe_sequences(CheckedMask& mask, const std::vector<SequenceFields>& sequences) {
  const Family& family = family_of(mask.options, Spelling::python);
  if (sequences.size() != mask.batch.size()) {
    if (!std::get<0>(sequences.at(0)).empty() && sequences.size() > 1)
      fail("There are {count} masks, but {lists} lists.",
           {{"count", mask.batch.size()}, {"lists", sequences.size()}});
    if (sequences.size() > 1) return;
  }
  for (std::size_t index = 0; index < mask.batch.size(); ++index) {
    Sequence& sequence = mask.batch[index];
    const auto& [options, place, content_place] = sequences[index % sequences.size()];
    sequence = {sequence.heads, merged(options, sequence.options), place, content_place};
    if (mask.options.contains("family"))
      refuse_foreign_options(family, sequence.options, Spelling::python);
  }
}

std::pair<std::vector<CheckResult>, std::vector<std::string>> check_masks(
    const MaskRows& rows, const std::optional<MaskRows>& content,
    const std::optional<MaskRows>& expected, const std::vector<Companion>& companions,
    const CheckOptions& options, const std::vector<SequenceFields>& sequences) {
  std::vector<NumberTable> tables{table_of(rows)};
  add_companion_tables(tables, companions);
  const auto paste_of = [](const std::optional<MaskRows>& other) {
    return other ? std::optional(read_tables({table_of(*other)})) : std::nullopt;
  };
  Paste paste = read_tables(std::move(tables));
  std::vector<Message> notes = paste.notes;
  CheckedMask mask = mask_from_paste(std::move(paste), {paste_of(content), paste_of(expected)},
                                     options, Spelling::python, notes);
  describe_sequences(mask, sequences);

  Checker checker(mask, Spelling::python);
  std::vector<CheckResult> results;
  work_in_slices(
      [&](auto deadline) {
        while (count_of(results) < checker.size() && Progress::Clock::now() < deadline) {
          const int index = count_of(results);
          CheckedMask own{mask.options, {mask.batch[index]}, mask.source};
          if (!mask.expected.empty()) own.expected = {mask.expected[index % mask.expected.size()]};
          refuse_lack(results.emplace_back(CheckResult{checker.report(index), own}).report);
        }
        return count_of(results) == checker.size();
      },
      nullptr, nb::none());
  std::vector<std::string> words;
  std::ranges::transform(notes, std::back_inserter(words),
                         [](const Message& note) { return in_english(note); });
  return {std::move(results), std::move(words)};
}

FloatArray perm_mask_array(int length, const CheckOptions& options) {
  if (length > max_tokens)
    fail("There are {size} positions, and permlens takes up to {limit}.",
         {{"size", length}, {"limit", max_tokens}});
  Parameters given{.length = length};
  read_parameters(given, options, Spelling::python);
  const Visibility mask = family_of({}).sound(given).mask;
  std::vector<float> values;
  for (int row = 0; row < length; ++row) {
    for (int column = 0; column < length; ++column)
      values.push_back(mask.sees(row, column) ? 0 : 1);
  }
  const auto side = static_cast<std::size_t>(length);
  return array_of(std::move(values), {side, side});
}

/// Binds a property that comes from the report alone.
template <typename Get>
auto of_report(Get get) {
  return [get](const CheckResult& result) { return get(result.report); };
}

}  // namespace

NumberTable table_of(const MaskRows& rows) {
  const auto& [shape, is_float, read] = rows;
  return {.shape = shape,
          .read_rows =
              [read = read](const RowBlock& block, std::span<float> values) {
                const auto numbers = nb::cast<NumberRows>(
                    read(block.first / block.columns, values.size() / block.columns));
                if (numbers.size() != values.size()) throw std::logic_error("Rows are missing");
                convert_numbers(type_of(numbers), static_cast<const char*>(numbers.data()), 1,
                                values);
              },
          .is_float = is_float,
          .has_batch_first = true};
}

void add_companion_tables(std::vector<NumberTable>& tables,
                          const std::vector<Companion>& companions) {
  for (const auto& [name, shape, values] : companions)
    tables.push_back({.shape = shape, .values = values, .name = name, .is_minor = true});
}

CheckedMask for_document(const CheckResult& result) {
  const Reading& reading = result.report.reading;
  if (result.report.verdict != Verdict::unclear) return settled_mask(reading);
  CheckedMask mask = result.mask;
  Sequence& sequence = mask.batch[0];
  mask.options = merged(mask.options, std::exchange(sequence.options, {}));
  const CheckOptions from_one = settled_options(reading, Spelling::window);
  std::erase_if(mask.options, [&](const auto& option) { return !from_one.contains(option.first); });
  for (auto& [key, value] : mask.options) value = from_one.at(key);
  sequence = {sequence.heads};
  return mask;
}

void bind_checks(nb::module_& module) {
  nb::class_<CheckResult>(module, "Report")
      .def_prop_ro("verdict",
                   of_report([](const Report& report) { return name_of(report.verdict); }))
      .def_prop_ro("readings", of_report([](const Report& report) {
                     std::vector<std::pair<CheckOptions, std::string>> readings;
                     for (const Judgement& judgement : report.judgements) {
                       if (report.verdict == Verdict::unclear)
                         readings.emplace_back(judgement.settling, name_of(judgement.verdict));
                     }
                     return readings;
                   }))
      .def_prop_ro("family",
                   of_report([](const Report& report) { return report.reading.family->name; }))
      .def_prop_ro("targets", of_report(std::mem_fn(&Report::targets)))
      .def_prop_ro("leaks",
                   of_report([](const Report& report) { return way_fields(report.faults.leaks); }))
      .def_prop_ro("forbidden", of_report([](const Report& report) {
                     return way_fields(report.faults.forbidden);
                   }))
      .def_prop_ro("length",
                   of_report([](const Report& report) { return report.reading.parameters.length; }))
      .def("fix", fix_cells)
      .def_prop_ro("order", of_report(std::mem_fn(&Report::order)))
      .def_prop_ro("groups", of_report(std::mem_fn(&Report::groups)))
      .def_prop_ro("empty_rows", of_report(std::mem_fn(&Report::empty_rows)))
      .def_prop_ro("empty_content_rows", of_report(std::mem_fn(&Report::empty_content_rows)))
      .def_prop_ro("differs", of_report([](const Report& report) {
                     return report.differences && report.differences->count > 0;
                   }))
      .def_prop_ro("findings", of_report([](const Report& report) {
                     std::vector<std::string> lines;
                     lines.reserve(report.findings.size());
                     for (const Finding& finding : report.findings)
                       lines.push_back(in_english(finding.text));
                     return lines;
                   }));
  module.def("check", check_masks, nb::arg("mask"), nb::arg("content").none(),
             nb::arg("expected").none(), nb::arg("companions"), nb::arg("options"),
             nb::arg("sequences"));
  module.def("perm_mask", perm_mask_array);
}

}  // namespace permlens
