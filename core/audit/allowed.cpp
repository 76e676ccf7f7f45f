#include "core/audit/allowed.hpp"

#include <algorithm>
#include <map>

#include "core/base/error.hpp"
#include "core/check/reading.hpp"
#include "core/plm/tracer.hpp"

namespace permlens {
namespace {

Visibility allowed_at(const Reading& reading, int layers) {
  const SlotLayout& layout = reading.layout;
  const Tracer tracer(layout, reading.masks, {layers, EmptyRow::zero});
  std::multimap<int, Loss> losses;
  for (const Loss& loss : layout.losses) losses.emplace(layout.row_of(loss), loss);
  return tracer.knowledge().edited([&](int row, BitsSpan bits) {
    // Nothing reads a query, so one that predicts nothing may know anything.
    if (layout.has_queries() && !losses.contains(row)) set_bits(bits, 0, count_of(layout.slots));
    for (auto [each, end] = losses.equal_range(row); each != end; ++each) {
      drop_bits(bits, tracer.answers(each->second));
      drop_bits(bits, tracer.off_limits(each->second));
    }
  });
}

Allowed allowed_by(const Reading& reading) {
  return {allowed_at(reading, reading.depth.layers), allowed_at(reading, 1)};
}

/// The rows that predict the targets, in the sequence in which the targets are listed.
Visibility rows_of_targets(const Visibility& table, const Reading& reading) {
  const std::vector<int> targets = reading.parameters.targets_or_default();
  return Visibility::by_rows(count_of(targets), table.columns(), [&](int row, BitsSpan bits) {
    const Loss& loss = *std::ranges::find(reading.layout.losses, targets[row], &Loss::token);
    add_bits(bits, table.row(reading.layout.row_of(loss)));
  });
}

}  // namespace

Allowed allowed_by_rules(const CheckedMask& said, int rows, int ids) {
  const Family& family = family_of(said.options, Spelling::python);
  if (rows == ids) return allowed_by(meant_reading(said, rows, ids));

  // Rows that are missing at the end would pass for a cache, and each row could then look ahead.
  if (family.is_causal() && (rows > ids || !said.options.contains("cache")))
    fail(
        "forward returns {rows} rows for {ids} ids. Return a row for each id. If it leaves rows "
        "out, give cache: how many ids come before the first row’s own.",
        {{"rows", rows}, {"ids", ids}});
  if (family.is_causal() || !family.takes("targets") ||
      (family.is_xlnet() && !said.options.contains("targets")))
    return allowed_by(meant_reading(said, rows, ids));

  const Reading whole = meant_reading(said, ids, ids);
  if (count_of(whole.layout.losses) != rows)
    fail("forward returns {rows} rows for {ids} ids. Return a row for each id, or for each target.",
         {{"rows", rows}, {"ids", ids}});
  const Allowed all = allowed_by(whole);
  return {rows_of_targets(all.at_last, whole), rows_of_targets(all.in_first_layer, whole)};
}

}  // namespace permlens
