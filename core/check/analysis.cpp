#include "core/check/analysis.hpp"

#include <algorithm>

#include "core/plm/tracer.hpp"

namespace permlens {
namespace {

/// Sorts the predictions into groups by `knows`, whose rows and columns are `tokens`.
void judge_links(Analysis& analysis, const Visibility& knows, const std::vector<int>& tokens) {
  const int count = count_of(tokens);
  std::vector<int> waiting(count);  // for how many that are not yet in a group
  for (int row = 0; row < count; ++row)
    waiting[row] = static_cast<int>(std::ranges::count(knows.row(row), 1));
  for (int left = count; left > 0;) {
    std::vector<int> group;
    for (int row = 0; row < count; ++row) {
      if (waiting[row] == 0) group.push_back(row);
    }
    if (group.empty()) break;
    left -= count_of(group);
    for (int& member : group) {
      waiting[member] = -1;
      for (int row = 0; row < count; ++row) waiting[row] -= knows.sees(row, member) ? 1 : 0;
      member = tokens[member];
    }
    std::ranges::sort(group);
    analysis.groups.push_back(std::move(group));
  }

  const auto next_stuck = [&](int row) {
    int column = 0;
    while (column < count && (waiting[column] <= 0 || (row >= 0 && !knows.sees(row, column))))
      ++column;
    return column;
  };
  if (next_stuck(-1) < count) {
    std::vector<int> walk;
    int row = next_stuck(-1);
    for (; std::ranges::count(walk, tokens[row]) == 0; row = next_stuck(row))
      walk.push_back(tokens[row]);
    analysis.witness.assign(std::ranges::find(walk, tokens[row]), walk.end());
    analysis.witness.push_back(tokens[row]);
    analysis.groups.clear();
    analysis.verdict = Verdict::mutual;
    return;
  }
  for (int first = 0; first < count; ++first) {
    for (int second = first + 1; second < count; ++second) {
      if (knows.sees(first, second) || knows.sees(second, first)) continue;
      analysis.witness = {tokens[first], tokens[second]};
      analysis.verdict = Verdict::partial;
      return;
    }
  }
}

}  // namespace

Analysis analyse(const SlotLayout& layout, const Reads& reads, Depth depth) {
  Analysis analysis;
  Tracer tracer(layout, reads, depth);
  std::vector<int> tokens;
  std::vector<int> losses;  // the first of each of those tokens
  for (int loss = 0; loss < count_of(layout.losses); ++loss) {
    if (auto leak = tracer.leak(loss)) analysis.leaks.push_back(std::move(*leak));
    if (auto leak = tracer.trespass(loss)) analysis.trespasses.push_back(std::move(*leak));
    const int token = layout.losses[loss].token;
    if (std::ranges::count(tokens, token) > 0) {
      analysis.repeated = token;
    } else {
      tokens.push_back(token);
      losses.push_back(loss);
    }
  }
  if (!analysis.leaks.empty()) {
    analysis.verdict = Verdict::leak;
    return analysis;
  }

  std::vector<int> carried;  // by each slot, as an index into `tokens`
  carried.reserve(layout.slots.size());
  for (const Slot& slot : layout.slots)
    carried.push_back(static_cast<int>(std::ranges::find(tokens, slot.token) - tokens.begin()));
  Visibility knows(count_of(tokens));
  for (int row = 0; row < knows.size(); ++row) {
    for (const int slot : tracer.reach(losses[row])) {
      if (carried[slot] < knows.size()) knows.set(row, carried[slot], true);
    }
  }
  judge_links(analysis, knows, tokens);
  if (!analysis.trespasses.empty()) analysis.verdict = Verdict::forbidden;
  return analysis;
}

}  // namespace permlens
