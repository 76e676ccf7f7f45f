#pragma once

#include "core/document/document.hpp"

namespace permlens {

/// What the user is doing, beyond what the document shows.
struct Intent {
  std::optional<int> chip;       // the position whose chip is held, or under the pointer
  std::optional<Document> next;  // what another Undo would bring

  bool operator==(const Intent&) const = default;
};

/// The orders that are likely to follow `now`, the likeliest first. `before` is the order before
/// it, if that is the last thing that changed, and `selected` the selected position.
std::vector<Order> likely_orders(const Order& now, const std::optional<Order>& before,
                                 std::optional<int> chip, std::optional<int> selected);

}  // namespace permlens
