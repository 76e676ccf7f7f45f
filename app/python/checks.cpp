#include "app/python/binding.hpp"

namespace permlens {
namespace {

using LeakFields = std::tuple<int, int, std::vector<int>, int>;

std::vector<LeakFields> leak_fields(const Report& report, const std::vector<Leak>& leaks) {
  std::vector<LeakFields> fields;
  fields.reserve(leaks.size());
  for (const Leak& leak : leaks)
    fields.emplace_back(leak.target, leak.layers(), report.path_of(leak), leak.token);
  return fields;
}

std::vector<std::pair<int, int>> fix_cells(const Report& report, bool is_in_content) {
  std::vector<std::pair<int, int>> cells;
  for (const Cell& cell : report.fix ? report.fix->cells : std::vector<Cell>()) {
    if (cell.is_in_content == is_in_content) cells.emplace_back(cell.row, cell.column);
  }
  return cells;
}

/// The reader takes a batch of single rows for one padding mask. An array's axes are known.
Paste read_array(std::string_view bytes, int count, const CheckOptions& options) {
  Paste paste = read_paste(bytes);
  if (count <= count_of(paste.masks) || family_of(options, Door::python).hides_only_padding)
    return paste;
  std::vector<Message> notes;
  masks_in(paste, std::nullopt, options, Door::python, notes);  // throws if it is one
  const Visibility rows = paste.masks[0].cells;
  paste.masks.clear();
  for (int row = 0; row < rows.rows(); ++row)
    paste.masks.push_back({Visibility::from(
        1, rows.columns(), [&](int /*row*/, int column) { return rows.sees(row, column); })});
  paste.may_be_padding = false;
  return paste;
}

/// A content mask may be additive beside a boolean mask, or the other way round.
Subject::ArrayForm form_of_content(Notation notation, const Subject& subject) {
  const auto stated = subject.options.find("ones");
  return {notation, stated != subject.options.end()
                        ? parse_name<Ones>(stated->second, verbatim("ones"))
                        : subject.family->ones.value_or(Ones::visible)};
}

using Lists = std::vector<std::vector<int>>;

/// `targets` and `orders` are empty, or have a list for each mask or each sequence of heads.
/// `indices` has each mask's place in its batch.
std::pair<std::vector<Report>, std::vector<std::string>> check_masks(
    const nb::bytes& mask, const std::optional<nb::bytes>& content, const CheckOptions& options,
    const Lists& targets, const Lists& orders, const std::vector<std::string>& indices,
    const std::vector<std::string>& content_indices) {
  std::vector<Message> notes;
  std::vector<CheckedMask> masks;
  std::vector<Report> reports;
  const std::string_view bytes = view_of_bytes(mask);
  const auto second = content ? std::optional(read_paste(view_of_bytes(*content))) : std::nullopt;
  work_in_slices(
      [&](auto deadline) {
        if (masks.empty())
          masks = masks_in(read_array(bytes, count_of(indices), options), second, options,
                           Door::python, notes);
        if (!targets.empty() && masks.size() % targets.size() != 0)
          fail("There are {count} masks, but {lists} lists of targets.",
               {{"count", masks.size()}, {"lists", targets.size()}});
        while (reports.size() < masks.size() && Progress::Clock::now() < deadline) {
          CheckedMask next = std::move(masks[reports.size()]);
          const std::size_t index = reports.size();
          const auto* own =
              targets.empty() ? nullptr : &targets[index * targets.size() / masks.size()];
          const bool has_none = own != nullptr && own->empty();  // which no option can say
          if (own != nullptr) next.options["targets"] = has_none ? "0" : numbers_text(*own, 0);
          if (!orders.empty())
            next.options["order"] = numbers_text(orders[index * orders.size() / masks.size()], 0);
          Subject subject = subject_of(next, Door::python);
          if (has_none) {
            subject.parameters.targets.emplace();
            subject.layout.losses.clear();
          }
          if (indices.size() == masks.size()) subject.mask_form.batch_index = indices[index];
          if (second) {
            subject.content_form = form_of_content(second->notation, subject);
            subject.content_form.batch_index = content_indices.at(index % content_indices.size());
          }
          reports.push_back(examine(std::move(subject), count_of(masks)));
        }
        return reports.size() == masks.size();
      },
      nullptr, nb::none());
  std::vector<std::string> words;
  std::ranges::transform(notes, std::back_inserter(words),
                         [](const Message& note) { return in_english(note); });
  return {std::move(reports), std::move(words)};
}

FloatArray perm_mask_array(int length, const CheckOptions& options) {
  if (length > max_tokens)
    fail("There are {size} positions, and permlens takes up to {limit}.",
         {{"size", length}, {"limit", max_tokens}});
  Parameters given{.length = length};
  read_parameters(given, options, Door::python);
  const Masks masks(given.order_or_default(), given.predict.value_or(length),
                    given.recipe.value_or(Recipe::paper));
  std::vector<float> values;
  for (int row = 0; row < length; ++row) {
    for (const auto visible : masks.visibility().row(row)) values.push_back(visible != 0 ? 0 : 1);
  }
  const auto side = static_cast<std::size_t>(length);
  return array_of(std::move(values), {side, side});
}

}  // namespace

CheckedMask for_document(const Subject& subject) {
  Subject counted = subject;
  counted.door = Door::window;
  return {settled_options(counted), subject.reads, subject.reading};
}

void bind_checks(nb::module_& module) {
  nb::class_<Report>(module, "Report")
      .def_prop_ro("verdict", [](const Report& report) { return name_of(report.analysis.verdict); })
      .def_prop_ro("look_alike_verdict",
                   [](const Report& report) {
                     return report.look_alike_verdict
                                ? std::optional(name_of(*report.look_alike_verdict))
                                : std::nullopt;
                   })
      .def_prop_ro("family", [](const Report& report) { return report.subject.family->name; })
      .def_prop_ro("targets", &Report::targets)
      .def_prop_ro("leaks",
                   [](const Report& report) { return leak_fields(report, report.analysis.leaks); })
      .def_prop_ro(
          "forbidden",
          [](const Report& report) { return leak_fields(report, report.analysis.trespasses); })
      .def_prop_ro("length", [](const Report& report) { return report.subject.parameters.length; })
      .def("fix", fix_cells)
      .def_ro("order", &Report::order)
      .def_ro("groups", &Report::groups)
      .def_ro("empty_rows", &Report::empty_rows)
      .def_ro("empty_content_rows", &Report::empty_content_rows)
      .def_prop_ro(
          "differs",
          [](const Report& report) { return report.differences && !report.differences->empty(); })
      .def_prop_ro("findings", [](const Report& report) {
        std::vector<std::string> lines;
        lines.reserve(report.findings.size());
        for (const Finding& finding : report.findings) lines.push_back(in_english(finding.text));
        return lines;
      });
  module.def("check", check_masks, nb::arg("mask"), nb::arg("content").none(), nb::arg("options"),
             nb::arg("targets"), nb::arg("orders"), nb::arg("indices"), nb::arg("content_indices"));
  module.def("perm_mask", perm_mask_array);
}

}  // namespace permlens
