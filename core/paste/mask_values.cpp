#include "core/paste/mask_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"

namespace permlens {
namespace {

bool hides_when_added(float value) {
  constexpr float weakest = -1000;  // BERT's -10000 is the mildest in use
  return value <= weakest;
}

[[noreturn]] void fail_on_mask_value(float value, int row, int column) {
  fail(
      "The mask has {value} at row {row}, column {column}. A mask holds only 0 and 1, or only "
      "0 and -inf (or a large negative number).",
      {{"value", std::isnan(value) ? "NaN" : fmt::format("{}", value)},
       {"row", row + 1},
       {"column", column + 1}});
}

}  // namespace

MaskValues read_mask_values(const NumberTable& table, const BatchAxes& axes) {
  MaskValues result;
  const bool is_additive = std::ranges::any_of(table.values, hides_when_added);
  if (is_additive) result.notation = Notation::additive;
  if (table.has_marks) result.notation = Notation::marks;
  const float shown = is_additive && std::ranges::count(table.values, 0.0F) > 0 ? 0 : 1;
  std::optional<float> odd;
  for (int mask = 0; mask < axes.masks(); ++mask) {
    result.masks.push_back(Visibility::from(axes.rows, axes.columns, [&](int row, int column) {
      const float value = table.values[axes.index(mask, row, column)];
      if (value == shown) return true;
      if (is_additive ? hides_when_added(value) : value == 0) return false;
      if (is_additive || value < 0 || std::isnan(value)) fail_on_mask_value(value, row, column);
      // One such value is a scale or a sum of masks. Several are ids or weights.
      if (odd.value_or(value) != value) fail_on_mask_value(value, row, column);
      odd = value;
      if (result.odd_value.empty()) {
        result.odd_value =
            tr("The mask has {value} at row {row}, column {column}.",
               {{"value", fmt::format("{}", value)}, {"row", row + 1}, {"column", column + 1}});
      }
      return true;
    }));
  }
  return result;
}

}  // namespace permlens
