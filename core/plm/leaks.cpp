#include "core/plm/leaks.hpp"

#include <algorithm>

#include "core/plm/tracer.hpp"

namespace permlens {

SlotLayout xlnet_layout(int size, std::vector<int> targets, const std::vector<int>& replaced,
                        int memory) {
  SlotLayout layout{std::vector(memory, Slot{no_token, "mem"}), {}, Streams::tied, memory};
  for (int position = 0; position < size; ++position) layout.slots.push_back({position});
  for (const int position : replaced) layout.slots[memory + position] = {no_token, "M", position};
  std::ranges::sort(targets);
  for (const int target : targets) layout.losses.push_back({target, target});
  return layout;
}

std::vector<Leak> find_leaks(const Masks& masks, const LeakOptions& options) {
  const SlotLayout layout = xlnet_layout(masks.size(), masks.targets(), options.replaced);
  Tracer tracer(layout, {masks.visibility()},
                {options.layers, options.has_memory ? EmptyRow::zero : options.empty_row});
  std::vector<Leak> leaks;
  for (int loss = 0; loss < count_of(layout.losses); ++loss) {
    if (auto leak = tracer.leak(loss)) leaks.push_back(std::move(*leak));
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

std::string path_text(const std::vector<int>& path, int origin) {
  std::vector<std::string> steps;
  for (int index = 0; index < count_of(path); ++index) {
    if (path.size() <= 10 || index < 5 || index >= count_of(path) - 3) {
      steps.push_back(std::to_string(path[index] + origin));
    } else if (index == 5) {
      steps.emplace_back("…");
    }
  }
  return joined(steps, " → ");
}

}  // namespace permlens
