#pragma once

#include <unordered_map>

#include "core/plm/visibility.hpp"

namespace permlens {

/// What each node of a graph reaches, in any number of steps.
///
/// Nodes that reach each other form one component (Tarjan, 1972), and components are finished after
/// all that they reach. A component takes over its successors' sets, the latest first. In a real
/// mask that one set covers nearly all the others, so the work is about one pass over the mask.
class Reach {
 public:
  /// `row_of` gives a node's successors. An edge from a node to itself is passed over.
  Reach(int nodes, const std::function<BitsView(int)>& row_of);
  explicit Reach(const Visibility& square);

  /// It holds the node itself only if that lies on a cycle.
  [[nodiscard]] BitsView from(int node) const { return sets_[set_of_[node]]; }
  [[nodiscard]] bool is_on_cycle(int node) const { return has_bit(from(node), node); }
  /// The nodes in groups, of which each reaches only earlier groups and its own cycles.
  [[nodiscard]] std::vector<std::vector<int>> groups() const;
  /// Adds all that the nodes reach. Returns the number of the first group that lies after them all.
  int extend(BitsSpan nodes) const;

 private:
  void finish(std::span<const int> members, const std::function<BitsView(int)>& row_of);

  std::vector<Bits> sets_;  // Each occurs once, and the first is empty.
  std::unordered_multimap<std::size_t, int> sets_by_hash_;
  std::vector<int> set_of_;
  std::vector<int> group_of_;
  std::vector<int>
      finished_;    // These are the nodes that reach anything, in the order of finishing.
  Bits dead_ends_;  // These are the others.
};

}  // namespace permlens
