#include "core/plm/leaks.hpp"

#include <algorithm>
#include <bit>

namespace permlens {
namespace {

using Bits = std::vector<std::uint64_t>;

/// A breadth-first search, 64 columns at a time.
std::vector<int> shortest_cycle(const Visibility& visibility, const std::vector<Bits>& rows,
                                int target) {
  std::vector<int> reader(visibility.size(), -1);
  std::vector<int> queue{target};
  Bits reached(rows[0].size());
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int row = queue[next];
    if (visibility.sees(row, target)) {
      std::vector<int> path{target};
      for (int position = row; position >= 0; position = reader[position]) path.push_back(position);
      std::ranges::reverse(path);
      return path;
    }
    for (int word = 0; word < count_of(reached); ++word) {
      for (auto fresh = rows[row][word] & ~reached[word]; fresh != 0; fresh &= fresh - 1) {
        queue.push_back(64 * word + std::countr_zero(fresh));
        reader[queue.back()] = row;
      }
      reached[word] |= rows[row][word];
    }
  }
  return {};
}

}  // namespace

std::vector<Leak> find_leaks(const Masks& masks, const LeakOptions& options) {
  const Visibility& visibility = masks.visibility();
  std::vector<Bits> rows(masks.size(), Bits((masks.size() + 63) / 64));
  for (int row = 0; row < masks.size(); ++row) {
    for (int column = 0; column < masks.size(); ++column)
      rows[row][column / 64] |= std::uint64_t{visibility.row(row)[column]} << (column % 64);
  }
  const std::vector<int> uniform = options.empty_row == EmptyRow::uniform && !options.has_memory
                                       ? find_empty_rows(masks)
                                       : std::vector<int>{};

  std::vector<Leak> leaks;
  for (int target = 0; target < masks.size(); ++target) {
    if (!masks.is_target(target) || std::ranges::count(options.replaced, target) > 0) continue;
    Leak leak{std::ranges::binary_search(uniform, target)
                  ? std::vector{target, target}
                  : shortest_cycle(visibility, rows, target)};
    if (!leak.path.empty() && (options.layers == 0 || leak.layers() <= options.layers))
      leaks.push_back(std::move(leak));
  }
  return leaks;
}

std::vector<int> find_empty_rows(const Masks& masks) {
  std::vector<int> rows;
  for (int row = 0; row < masks.size(); ++row) {
    const auto cells = masks.visibility().row(row);
    if (masks.is_target(row) && std::ranges::find(cells, 1) == cells.end()) rows.push_back(row);
  }
  return rows;
}

}  // namespace permlens
