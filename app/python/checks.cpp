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

/// `targets` is empty, or has a list for each mask or each sequence of heads.
std::pair<std::vector<Report>, std::vector<std::string>> check_masks(
    const nb::bytes& mask, const std::optional<nb::bytes>& content, const CheckOptions& options,
    const std::vector<std::string>& targets) {
  std::vector<Message> notes;
  std::vector<CheckedMask> masks;
  std::vector<Report> reports;
  const std::string_view bytes = view_of_bytes(mask);
  const auto content_bytes = content ? std::optional(view_of_bytes(*content)) : std::nullopt;
  work_in_slices(
      [&](auto deadline) {
        if (masks.empty())
          masks = masks_in(read_paste(bytes),
                           content_bytes ? std::optional(read_paste(*content_bytes)) : std::nullopt,
                           options, Door::python, notes);
        if (!targets.empty() && masks.size() % targets.size() != 0)
          fail("There are {count} masks, but {lists} lists of targets.",
               {{"count", masks.size()}, {"lists", targets.size()}});
        while (reports.size() < masks.size() && Progress::Clock::now() < deadline) {
          CheckedMask next = std::move(masks[reports.size()]);
          if (!targets.empty())
            next.options["targets"] = targets[reports.size() * targets.size() / masks.size()];
          reports.push_back(examine(subject_of(next, Door::python), count_of(masks)));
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
      .def_ro("order", &Report::order)
      .def_ro("groups", &Report::groups)
      .def_ro("empty_rows", &Report::empty_rows)
      .def_prop_ro("findings", [](const Report& report) {
        std::vector<std::string> lines;
        lines.reserve(report.findings.size());
        for (const Finding& finding : report.findings) lines.push_back(in_english(finding.text));
        return lines;
      });
  module.def("check", check_masks, nb::arg("mask"), nb::arg("content").none(), nb::arg("options"),
             nb::arg("targets"));
  module.def("perm_mask", perm_mask_array);
}

}  // namespace permlens
