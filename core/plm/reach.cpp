#include "core/plm/reach.hpp"

#include <algorithm>
#include <string_view>

#include "core/base/strings.hpp"

namespace permlens {

Reach::Reach(const Visibility& square)
    : Reach(square.size(), [&square](int node) { return square.row(node); }) {}

Reach::Reach(int nodes, const std::function<BitsView(int)>& row_of)
    : sets_{Bits(words_for(nodes))},
      set_of_(nodes),
      group_of_(nodes),
      dead_ends_(words_for(nodes)) {
  struct Visit {
    int place = 0;   // in `open`
    int lowest = 0;  // the lowest place that it leads back to
  };
  Bits unvisited(words_for(nodes));
  set_bits(unvisited, 0, nodes);
  Bits is_open(words_for(nodes));
  std::vector<int> open;  // These nodes have been visited, but their component is not finished.
  std::vector<Visit> path;
  while (true) {
    const int next = path.empty() ? next_bit(unvisited)
                                  : first_common_bit(row_of(open[path.back().place]), unvisited);
    if (next != no_bit) {
      Visit visit{count_of(open), count_of(open)};
      if (const BitsView row = row_of(next); first_common_bit(row, is_open) != no_bit) {
        const auto back = std::ranges::find_if(open, [&](int node) { return has_bit(row, node); });
        visit.lowest = static_cast<int>(back - open.begin());
      }
      path.push_back(visit);
      open.push_back(next);
      set_bit(unvisited, next, false);
      set_bit(is_open, next);
      continue;
    }
    if (path.empty()) return;
    const auto [place, lowest] = path.back();
    path.pop_back();
    if (lowest < place) {
      path.back().lowest = std::min(path.back().lowest, lowest);
      continue;
    }
    finish(std::span(open).subspan(place), row_of);
    for (; count_of(open) > place; open.pop_back()) set_bit(is_open, open.back(), false);
  }
}

void Reach::finish(std::span<const int> members, const std::function<BitsView(int)>& row_of) {
  Bits reached(dead_ends_.size());
  for (const int member : members) add_bits(reached, row_of(member));
  for (const int member : members) set_bit(reached, member, false);
  const int group = extend(reached);
  if (members.size() == 1 && group == 0) return set_bit(dead_ends_, members[0]);
  for (const int member : members) set_bit(reached, member, members.size() > 1);

  const std::size_t hash = std::hash<std::string_view>{}(
      {reinterpret_cast<const char*>(reached.data()), reached.size() * sizeof(BitWord)});
  const auto [first, last] = sets_by_hash_.equal_range(hash);
  const auto same =
      std::find_if(first, last, [&](const auto& known) { return sets_[known.second] == reached; });
  const int set = same != last ? same->second : count_of(sets_);
  if (same == last) {
    sets_by_hash_.emplace(hash, set);
    sets_.push_back(std::move(reached));
  }
  for (const int member : members) {
    set_of_[member] = set;
    group_of_[member] = group;
    finished_.push_back(member);
  }
}

int Reach::extend(BitsSpan nodes) const {
  int group = is_clear(nodes) ? 0 : 1;
  Bits pending(nodes.begin(), nodes.end());
  drop_bits(pending, dead_ends_);
  std::vector<bool> is_added(sets_.size());
  int left = count_bits(pending);
  for (auto node = finished_.rbegin(); left > 0; ++node) {
    if (!has_bit(pending, *node)) continue;
    group = std::max(group, group_of_[*node] + 1);
    set_bit(pending, *node, false);
    --left;
    if (is_added[set_of_[*node]]) continue;
    is_added[set_of_[*node]] = true;
    add_bits(nodes, from(*node));
    drop_bits(pending, from(*node));
    left = count_bits(pending);
  }
  return group;
}

std::vector<std::vector<int>> Reach::groups() const {
  std::vector<std::vector<int>> all;
  for (int node = 0; node < count_of(group_of_); ++node) {
    all.resize(std::max(count_of(all), group_of_[node] + 1));
    all[group_of_[node]].push_back(node);
  }
  return all;
}

}  // namespace permlens
