#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "core/base/language.hpp"
#include "core/base/limits.hpp"
#include "core/base/task.hpp"
#include "core/check/report.hpp"

// The private half of the Python package. permlens/_core.pyi describes it.

namespace permlens {

namespace nb = nanobind;

void bind_checks(nb::module_& module);
void bind_audits(nb::module_& module);
void bind_models(nb::module_& module);
void bind_figures(nb::module_& module);

using NumberRows = nb::ndarray<nb::ro, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using FloatArray = nb::ndarray<nb::numpy, float>;
FloatArray array_of(std::vector<float> values, const std::vector<std::size_t>& shape);
inline std::string_view view_of_bytes(const nb::bytes& bytes) {
  return {bytes.c_str(), bytes.size()};
}

/// Calls `advance` without the GIL until it returns true. It should return soon after the deadline.
/// In between, Ctrl C is raised, and `watcher` is told the `fraction` unless it is None.
void work_in_slices(const std::function<bool(Progress::Clock::time_point)>& advance,
                    const std::function<double()>& fraction, nb::handle watcher);

template <typename Start>
auto finish_task(const Start& start, nb::handle watcher = nb::none()) {
  Progress progress;
  auto task = start(progress);
  work_in_slices([&](auto deadline) { return task.run_until(progress, deadline); },
                 [&] { return progress.fraction(); }, watcher);
  return task.result();
}

/// A mask's shape, whether it holds floats, and a function that gives (first, count) of its rows.
using MaskRows = std::tuple<std::vector<long long>, bool, nb::callable>;
/// Reading it needs the GIL.
NumberTable table_of(const MaskRows& rows);

/// The name, shape and values of an array that comes with a mask, such as `position_ids`.
using Companion = std::tuple<std::string, std::vector<long long>, std::vector<float>>;
void add_companion_tables(std::vector<NumberTable>& tables,
                          const std::vector<Companion>& companions);

/// One sequence of a batch, with its report.
struct CheckResult {
  Report report;
  CheckedMask mask;
};
/// That mask with its options counted from 1, as a document holds it.
CheckedMask for_document(const CheckResult& result);

}  // namespace permlens
