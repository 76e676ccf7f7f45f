#include <numeric>

#include "core/views/steps/parts.hpp"

namespace permlens {

std::vector<int> chosen_columns(const Snapshot& snapshot, const RowSteps& steps, int most) {
  std::vector<int> columns(steps.attention.size());
  std::iota(columns.begin(), columns.end(), 0);
  if (count_of(columns) <= most) return columns;
  const int memory = steps.trace->memory_size();
  const std::optional<int> pinned = snapshot.column();
  const auto claim = [&](int column) {
    if (pinned == column - memory) return 3.0F;
    if (column - memory == steps.row && most > 2) return 2.0F;
    return steps.attention[column] + (steps.visible[column] != 0 ? 0.0F : -1.0F);
  };
  std::stable_sort(columns.begin(), columns.end(),
                   [&](int first, int second) { return claim(first) > claim(second); });
  columns.resize(std::max(most, 1));
  std::ranges::sort(columns);
  return columns;
}

std::string column_number(const RowSteps& steps, int column) {
  const int memory = steps.trace->memory_size();
  return column < memory ? "m" + std::to_string(column + 1) : std::to_string(column - memory + 1);
}

}  // namespace permlens
