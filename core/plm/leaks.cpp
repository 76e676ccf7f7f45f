#include "core/plm/leaks.hpp"

#include <algorithm>

#include "core/plm/reach.hpp"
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
  return find_leaks(xlnet_layout(masks.size(), masks.targets(), options.replaced),
                    masks.visibility(),
                    {options.layers, options.has_memory ? EmptyRow::zero : options.empty_row});
}

std::vector<Leak> find_leaks(const SlotLayout& layout, const Visibility& mask, Depth depth) {
  Tracer tracer(layout, {mask}, depth);
  std::vector<Leak> leaks;
  for (const Loss& loss : layout.losses) {
    if (auto leak = tracer.way(loss, tracer.answers(loss))) leaks.push_back(std::move(*leak));
  }
  return leaks;
}

Structure recover_structure(const Visibility& square, const std::vector<int>& targets) {
  const Reach reach(square);
  // The diagonal matters only for a target, whose query then reads its own token.
  if (std::ranges::any_of(targets, [&](int target) {
        return square.sees(target, target) || reach.is_on_cycle(target);
      }))
    return {};
  Structure structure{.groups = reach.groups()};
  const long long size = square.size();
  long long pairs = square.count();
  for (int row = 0; row < size; ++row) pairs -= square.sees(row, row) ? 1 : 0;
  if (count_of(*structure.groups) < size || pairs != size * (size - 1) / 2) return structure;
  std::vector<int> positions;
  for (const std::vector<int>& group : *structure.groups) positions.push_back(group[0]);
  structure.order = Order(positions);
  return structure;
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
