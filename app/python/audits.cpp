#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "app/python/audit_picture.hpp"
#include "app/python/binding.hpp"
#include "core/audit/audit.hpp"
#include "core/paste/documents.hpp"

namespace permlens {
namespace {

using Booleans = nb::ndarray<const bool, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

/// `function` returns a list of arrays of float32 or float64. Each list is kept until the next.
Forward forward_of(nb::handle function) {
  if (function.is_none()) return nullptr;
  return [function, kept = std::vector<NumberRows>()](const std::vector<int>& ids) mutable {
    kept.clear();
    kept = nb::cast<std::vector<NumberRows>>(function(ids));
    std::vector<Output> outputs;
    for (const NumberRows& array : kept) {
      Output& output = outputs.emplace_back(Output{static_cast<int>(array.shape(0))});
      if (array.itemsize() == sizeof(float)) {
        output.values = std::span(static_cast<const float*>(array.data()), array.size());
      } else {
        output.values = std::span(static_cast<const double*>(array.data()), array.size());
      }
    }
    return outputs;
  };
}

Audited audited_of(nb::handle forward, nb::handle precise, const std::vector<int>& ids,
                   int vocabulary_size) {
  if (count_of(ids) > max_mask_side)
    fail("There are {size} positions, and permlens takes up to {limit}.",
         {{"size", ids.size()}, {"limit", max_mask_side}});
  return {BlackBox(forward_of(forward), ids, vocabulary_size), forward_of(precise), ids,
          vocabulary_size};
}

Allowed allowed_by_array(const Booleans& array, int rows, int ids) {
  if (array.shape(0) != static_cast<std::size_t>(rows) ||
      array.shape(1) != static_cast<std::size_t>(ids))
    fail("allowed is {height}×{width}, but forward returns {rows} rows for {ids} ids.",
         {{"height", array.shape(0)}, {"width", array.shape(1)}, {"rows", rows}, {"ids", ids}});
  const Visibility table = Visibility::by_rows(rows, ids, [&](int row, BitsSpan bits) {
    pack_bits({reinterpret_cast<const std::uint8_t*>(&array(row, 0)), array.shape(1)}, bits);
  });
  return {table, table};
}

CheckedMask said_in(CheckOptions options, const std::vector<Companion>& companions,
                    const std::optional<MaskRows>& expected, int ids) {
  std::vector<NumberTable> tables;
  add_companion_tables(tables, companions);
  const auto documents = pasted_documents(tables, {.rows = ids, .columns = ids});
  if (!documents.empty()) options["documents"] = numbers_text(documents[0], 0);

  CheckedMask said{.batch = {{}}};
  said.source.ones = family_of(options, Spelling::python).ones.value_or(Ones::visible);
  if (const auto ones = options.extract("ones"))
    said.source.ones = parse_name<Ones>(ones.mapped(), verbatim("ones"));
  said.options = std::move(options);
  if (expected) add_companions(said, {.expected = read_tables({table_of(*expected)})});
  return said;
}

/// `count_early` says how many outputs may be the first layer's, once the model has given them.
AuditReport audit_model(nb::handle forward, nb::handle precise, const std::vector<int>& ids,
                        int vocabulary_size, const std::optional<Booleans>& allowed,
                        const CheckOptions& options, const std::vector<Companion>& companions,
                        const std::optional<MaskRows>& expected, std::optional<int> tests,
                        const nb::callable& count_early) {
  const int size = count_of(ids);
  const CheckedMask said = said_in(options, companions, expected, size);
  Audited audited = audited_of(forward, precise, ids, vocabulary_size);
  const int rows = audited.model.rows();
  const Allowed table =
      allowed ? allowed_by_array(*allowed, rows, size) : allowed_by_rules(said, rows, size);
  return audit(std::move(audited), table, nb::cast<int>(count_early()), tests);
}

std::tuple<nb::bytes, long long, bool> probe_model(nb::handle forward, const std::vector<int>& ids,
                                                   int vocabulary_size, nb::handle watcher) {
  const auto [depends, doubtful, counts_doubtful] =
      probe(audited_of(forward, nb::none(), ids, vocabulary_size), [&](double fraction) {
        if (!watcher.is_none()) watcher(fraction);
      });
  std::vector<std::uint8_t> cells(depends.rows() * ids.size());
  for (int row = 0; row < depends.rows(); ++row)
    unpack_bits(depends.row(row), std::span(cells).subspan(row * ids.size(), ids.size()));
  return {nb::bytes(cells.data(), cells.size()), doubtful, counts_doubtful};
}

}  // namespace

void bind_audits(nb::module_& module) {
  nb::class_<AuditReport>(module, "Audit")
      .def_prop_ro("move",
                   [](const AuditReport& report) {
                     const Move& move = report.gravest;
                     return std::tuple(name_of(move.cause), move.share, move.output, move.row,
                                       move.is_precise);
                   })
      .def_prop_ro("pairs",
                   [](const AuditReport& report) {
                     return std::tuple(report.forbidden.count(), report.untested.count());
                   })
      .def_ro("token", &AuditReport::token)
      .def_ro("calls", &AuditReport::calls)
      .def_ro("tests", &AuditReport::tests)
      .def_ro("rounding", &AuditReport::rounding)
      .def_ro("lacks_first_layer", &AuditReport::lacks_first_layer)
      .def("png", [](const AuditReport& report) {
        const std::string bytes = audit_picture(report);
        return nb::bytes(bytes.data(), bytes.size());
      });
  module.def("audit", audit_model, nb::arg("forward"), nb::arg("precise").none(), nb::arg("ids"),
             nb::arg("vocab_size"), nb::arg("allowed").none(), nb::arg("options"),
             nb::arg("companions"), nb::arg("expected").none(), nb::arg("tests").none(),
             nb::arg("count_early"));
  module.def("probe", probe_model, nb::arg("forward"), nb::arg("ids"), nb::arg("vocab_size"),
             nb::arg("watcher").none());
}

}  // namespace permlens
