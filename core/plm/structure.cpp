#include <algorithm>
#include <bitset>

#include "core/base/limits.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {

Structure recover_structure(const Masks& masks) {
  const Visibility& visibility = masks.visibility();
  const int size = masks.size();
  // What reaches each row through any number of layers. A non-target's diagonal changes nothing.
  std::vector<std::bitset<max_tokens>> reach(size);
  int visible_pairs = 0;
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      reach[row][column] = visibility.sees(row, column);
      visible_pairs += row != column && visibility.sees(row, column) ? 1 : 0;
    }
  }
  for (int via = 0; via < size; ++via) {
    for (auto& row : reach) {
      if (row[via]) row |= reach[via];
    }
  }
  if (std::ranges::any_of(masks.targets(), [&](int target) { return reach[target][target]; }))
    return {};

  std::vector<std::size_t> reached(size);
  for (int row = 0; row < size; ++row) reached[row] = reach[row].set(row).count();
  std::vector<int> positions = Order::left_to_right(size).positions();
  std::ranges::sort(positions, {},
                    [&](int position) { return std::pair(reached[position], position); });
  std::vector<int> levels(size);
  std::vector<std::vector<int>> groups;
  for (const int row : positions) {
    for (int column = 0; column < size; ++column) {
      if (reach[row][column] && !reach[column][row])
        levels[row] = std::max(levels[row], levels[column] + 1);
    }
    groups.resize(std::max(count_of(groups), levels[row] + 1));
    groups[levels[row]].push_back(row);
  }
  for (auto& group : groups) std::ranges::sort(group);
  const bool is_strict = count_of(groups) == size && visible_pairs == size * (size - 1) / 2;
  return {is_strict ? std::optional(Order(positions)) : std::nullopt, groups};
}

}  // namespace permlens
