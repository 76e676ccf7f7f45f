#include "core/check/analysis.hpp"

#include <algorithm>

#include "core/plm/reach.hpp"
#include "core/plm/tracer.hpp"

namespace permlens {
namespace {

/// Walks along the first cycle until it comes round.
std::vector<int> first_cycle(const Visibility& knows, const Reach& reach) {
  int node = 0;
  while (node < knows.size() && !reach.is_on_cycle(node)) ++node;
  if (node == knows.size()) return {};
  Bits component(words_for(knows.size()));
  for_each_bit(reach.from(node),
               [&](int other) { set_bit(component, other, has_bit(reach.from(other), node)); });
  std::vector<int> walk;
  for (std::vector<bool> is_met(knows.size()); !is_met[node];
       node = first_common_bit(knows.row(node), component))
    is_met[walk.emplace_back(node)] = true;
  walk.erase(walk.begin(), std::ranges::find(walk, node));
  walk.push_back(node);
  return walk;
}

/// Without a cycle, a node that knows fewer than stand before it lacks a link to one of them.
std::vector<int> unlinked_pair(const Visibility& knows,
                               const std::vector<std::vector<int>>& groups) {
  Bits before(words_for(knows.size()));
  for (const std::vector<int>& group : groups) {
    for (const int node : group) {
      Bits unknown = before;
      drop_bits(unknown, knows.row(node));
      if (const int other = next_bit(unknown); other != no_bit)
        return {std::min(node, other), std::max(node, other)};
      set_bit(before, node);
    }
  }
  return {};
}

/// `losses` has the first prediction of each token.
void judge_links(Analysis& analysis, const SlotLayout& layout, Visibility knowledge,
                 const std::vector<Loss>& losses) {
  std::map<int, int> loss_of;
  for (int index = 0; index < count_of(losses); ++index) loss_of[losses[index].token] = index;
  // A slot whose token is not predicted goes to a spare entry at the end.
  std::vector<int> carried;
  for (const Slot& slot : layout.slots)
    carried.push_back(loss_of.try_emplace(slot.token, count_of(losses)).first->second);
  std::vector<std::uint8_t> is_known(losses.size() + 1);
  const Visibility knows =
      Visibility::by_rows(count_of(losses), count_of(losses), [&](int row, BitsSpan bits) {
        std::ranges::fill(is_known, 0);
        for_each_bit(
            knowledge.row(layout.row_of(losses[row])),
            [known = is_known.data(), of = carried.data()](int slot) { known[of[slot]] = 1; });
        pack_bits(std::span(is_known).first(losses.size()), bits);
      });
  knowledge = {};  // A long mask's takes over 100 MB.

  const Reach reach(knows);
  analysis.witness = first_cycle(knows, reach);
  analysis.verdict = Verdict::mutual;
  if (analysis.witness.empty()) {
    analysis.groups = reach.groups();
    analysis.witness = unlinked_pair(knows, analysis.groups);
    analysis.verdict = analysis.witness.empty() ? Verdict::chain : Verdict::partial;
  }
  for (int& node : analysis.witness) node = losses[node].token;
  for (std::vector<int>& group : analysis.groups) {
    for (int& node : group) node = losses[node].token;
    std::ranges::sort(group);
  }
}

/// A cell that shows a row its own answer is a leak, and is not counted again.
std::vector<Cell> find_forbidden_cells(const SlotLayout& layout, const Tracer& tracer) {
  if (!layout.allowed) return {};
  std::multimap<int, Loss> losses;
  for (const Loss& loss : layout.losses) losses.emplace(layout.row_of(loss), loss);
  std::vector<Cell> cells;
  for (int row = 0; row < layout.allowed->rows(); ++row) {
    const BitsView read = tracer.read_by_row(row);
    Bits beyond(read.begin(), read.end());
    drop_bits(beyond, layout.allowed->row(row));
    for (auto [each, end] = losses.equal_range(row); each != end; ++each)
      drop_bits(beyond, tracer.answers(each->second));
    if (const int column = next_bit(beyond); column != no_bit) cells.push_back({row, column});
  }
  return cells;
}

}  // namespace

Analysis analyse(const SlotLayout& layout, const StreamMasks& masks, Depth depth) {
  const Tracer tracer(layout, masks, depth);
  Visibility knowledge = tracer.knowledge();
  Analysis analysis{.forbidden_cells = find_forbidden_cells(layout, tracer)};
  std::map<int, int> predictions;
  std::vector<Loss> firsts;
  for (const Loss& loss : layout.losses) {
    const BitsView known = knowledge.row(layout.row_of(loss));
    if (first_common_bit(known, tracer.answers(loss)) != no_bit) analysis.leaking.push_back(loss);
    if (!layout.off_limits.empty() && first_common_bit(known, tracer.off_limits(loss)) != no_bit)
      analysis.overreaching.push_back(loss);
    if (predictions[loss.token]++ == 0) {
      firsts.push_back(loss);
    } else {
      analysis.repeated = loss.token;
    }
  }
  if (!analysis.leaking.empty()) {
    analysis.verdict = Verdict::leak;
    return analysis;
  }
  judge_links(analysis, layout, std::move(knowledge), firsts);
  if (!analysis.overreaching.empty() || !analysis.forbidden_cells.empty())
    analysis.verdict = Verdict::forbidden;
  return analysis;
}

Ways trace_ways(const SlotLayout& layout, const StreamMasks& masks, Depth depth,
                const Analysis& analysis) {
  // This is enough for every way through 1,024 columns, and takes a tenth of a second.
  constexpr long long allowance = 60'000'000;
  Tracer tracer(layout, masks, depth);
  const auto trace = [&](const std::vector<Loss>& losses,
                         Bits (Tracer::*goal_of)(const Loss&) const) {
    std::vector<Leak> ways;
    const long long limit = tracer.effort() + allowance;
    for (const Loss& loss : losses) {
      const Bits goal = (tracer.*goal_of)(loss);
      if (tracer.effort() > limit &&
          first_common_bit(tracer.read_by_row(layout.row_of(loss)), goal) == no_bit)
        continue;
      if (auto way = tracer.way(loss, goal)) ways.push_back(std::move(*way));
    }
    return ways;
  };
  Ways ways{trace(analysis.leaking, &Tracer::answers),
            trace(analysis.overreaching, &Tracer::off_limits)};

  // A row that predicts nothing goes by its own position, and so does a column without a token.
  std::map<int, int> target_of;
  for (const Loss& loss : layout.losses) target_of.emplace(layout.row_of(loss), loss.token);
  for (const Cell& cell : analysis.forbidden_cells) {
    const int reader = cell.row + (layout.has_queries() ? 0 : layout.cache);
    const int token = layout.slots[cell.column].token;
    ways.forbidden.push_back({{reader, cell.column},
                              target_of.try_emplace(cell.row, reader).first->second,
                              token == no_token ? cell.column : token});
  }
  return ways;
}

}  // namespace permlens
