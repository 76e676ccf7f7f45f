#include "core/plm/masks.hpp"

#include <algorithm>

namespace permlens {

Visibility xlnet_mask(const Order& order, const XlnetRoles& roles) {
  const bool is_released = roles.recipe == Recipe::released;
  // Steps take the odd ranks. Shared context takes the even rank before the steps of its part.
  std::vector<int> ranks(order.size());
  std::vector<int> limits(order.size());
  const auto place = [&](int position, bool is_a_step, bool sees_own_rank) {
    ranks[position] = is_a_step ? 2 * order.step_of(Position{position}).index + 1
                                : (position < roles.cut ? 0 : 2 * roles.cut);
    limits[position] = ranks[position] + (sees_own_rank ? 1 : 0);
  };
  for (const int position : order.positions()) place(position, !is_released, is_released);
  for (const int target : roles.targets) place(target, true, false);
  for (const int separator : roles.separators) place(separator, true, false);
  for (const int position : roles.unread) ranks[position] = INT_MAX;
  ranks.insert(ranks.begin(), roles.memory, -1);
  Visibility mask = Visibility::by_rank(limits, ranks);
  if (!is_released || roles.separators.empty()) return mask;
  // A separator is never predicted, so it may read itself, though not the rest of its step.
  return mask.edited([&](int row, BitsSpan columns) {
    if (std::ranges::count(roles.separators, row) > 0 && ranks[roles.memory + row] != INT_MAX)
      set_bit(columns, roles.memory + row);
  });
}

Masks::Masks(Order order, int target_count, Recipe recipe, const std::vector<int>& separators,
             const std::vector<int>& pads)
    : order_(std::move(order)),
      is_target_(order_.size()),
      is_shared_(order_.size()),
      is_unread_(order_.size()) {
  for (const int pad : pads) is_unread_[pad] = 1;
  int steps_left = order_.size() - count_of(pads);
  for (const int position : order_.positions()) {
    const bool is_separator =
        recipe == Recipe::released && std::ranges::count(separators, position) > 0;
    if (!is_unread(position) && steps_left-- <= target_count && !is_separator) {
      targets_.push_back(position);
      is_target_[position] = 1;
    } else if (recipe == Recipe::released && !is_separator) {
      is_shared_[position] = 1;
    }
  }
  visibility_ = xlnet_mask(order_, {targets_, recipe, separators, pads});
}

Masks Masks::for_blanks(Order order, int blank_count, const std::vector<int>& open,
                        const std::vector<int>& pads) {
  Masks masks(std::move(order), blank_count, Recipe::released, {}, pads);
  std::vector<int> unread = pads;
  for (const int blank : open) masks.is_unread_[unread.emplace_back(blank)] = 1;
  masks.visibility_ = xlnet_mask(masks.order_, {masks.targets_, Recipe::released, {}, unread});
  const auto next =
      std::ranges::find_if(masks.targets_, [&](int blank) { return masks.is_unread(blank); });
  for (const int blank : std::span(next, masks.targets_.end())) {
    if (masks.is_unread(blank) && blank != *next && !masks.order_.are_tied(blank, *next))
      masks.is_target_[blank] = 0;
  }
  std::erase_if(masks.targets_, [&](int blank) { return !masks.is_target(blank); });
  return masks;
}

Masks::Masks(Visibility visibility, std::vector<int> targets)
    : visibility_(std::move(visibility)),
      targets_(std::move(targets)),
      is_target_(size()),
      is_shared_(size()),
      is_unread_(size()),
      is_custom_(true) {
  for (const int target : targets_) {
    if (target < 0 || target >= size())
      fail("Target {target} is outside the mask, whose positions are 1 to {size}.",
           {{"target", target + 1LL}, {"size", size()}});
    if (is_target(target)) fail("The targets repeat {target}.", {{"target", target + 1}});
    is_target_[target] = 1;
  }
  std::vector<int> seen(size());
  for (int row = 0; row < size(); ++row) {
    seen[row] = visibility_.count_in(row) + (visibility_.sees(row, row) ? 0 : 1);
  }
  const auto sees_less = [&](int first, int second) { return seen[first] < seen[second]; };
  auto positions = Order::left_to_right(size()).positions();
  std::stable_sort(positions.begin(), positions.end(), sees_less);
  order_ = Order(positions);
  std::ranges::sort(targets_, {}, [this](int target) { return order_.ranks()[target]; });
}

Masks Masks::of_one_stream(Visibility visibility) {
  Masks masks(std::move(visibility), {});
  masks.reads_itself_ = false;
  return masks;
}

Reason Masks::reason(Stream stream, int row, int column) const {
  if (!has_row(stream, row)) return Reason::no_query_row;
  const bool visible = sees(stream, row, column);
  if (row == column && stream == Stream::content) return Reason::own_content;
  if (is_unread(column)) return Reason::unread;
  if (row == column && !visible) return Reason::own_answer;
  if (is_custom_) return visible ? Reason::set_visible : Reason::set_hidden;
  if (is_shared_[column] != 0) return Reason::shared_context;
  if (is_shared_[row] != 0) return Reason::kept_from_context;
  if (order_.are_tied(row, column)) return Reason::same_step;
  return visible ? Reason::earlier_step : Reason::later_step;
}

std::vector<int> Masks::context(Stream stream, int row) const {
  std::vector<int> columns;
  for (const int column : order_.positions()) {
    if (sees(stream, row, column)) columns.push_back(column);
  }
  return columns;
}

void check_mask_size(int side, int token_count) {
  if (side == token_count) return;
  fail_with(sentences({tr_plural("The mask is {side}×{side} but the input has {count} token.",
                                 "The mask is {side}×{side} but the input has {count} tokens.",
                                 token_count, {{"side", side}}),
                       side == token_count + 2
                           ? tr("The two extra may be <sep> <cls>: turn special tokens on.")
                           : tr("Give an input of the same length.")}));
}

}  // namespace permlens
