#include "core/plm/masks.hpp"

#include <algorithm>

namespace permlens {

Masks::Masks(Order order, int target_count, Recipe recipe, const std::vector<int>& separators,
             const std::vector<int>& pads)
    : order_(std::move(order)),
      visibility_(order_.size()),
      is_target_(size()),
      is_shared_(size()),
      is_unread_(size()) {
  const int n = size();
  for (const int pad : pads) is_unread_[pad] = 1;
  int steps_left = n - count_of(pads);
  // Shared context takes rank -1: before every step, and level with itself.
  std::vector<std::int16_t> ranks(n);
  for (int step = 0; step < n; ++step) {
    const int position = order_.at(Step{step}).index;
    const bool is_separator =
        recipe == Recipe::released && std::ranges::count(separators, position) > 0;
    if (!is_unread(position) && steps_left-- <= target_count && !is_separator) {
      targets_.push_back(position);
      is_target_[position] = 1;
    } else if (recipe == Recipe::released && !is_separator) {
      is_shared_[position] = 1;
    }
    ranks[position] = static_cast<std::int16_t>(is_shared_[position] != 0 ? -1 : step);
  }
  const std::int16_t* rank = ranks.data();
  for (int row = 0; row < n; ++row) {
    const bool sees_own_rank = recipe == Recipe::released && !is_target(row);
    const auto limit = static_cast<std::int16_t>(rank[row] + (sees_own_rank ? 1 : 0));
    std::uint8_t* cells = visibility_.row(row).data();
    for (int column = 0; column < n; ++column) cells[column] = rank[column] < limit ? 1 : 0;
  }
  for (const int pad : pads) hide_column(pad);
}

Masks Masks::for_blanks(Order order, int blank_count, const std::vector<int>& open,
                        const std::vector<int>& pads) {
  Masks masks(std::move(order), blank_count, Recipe::released, {}, pads);
  for (const int blank : open) masks.hide_column(blank);
  int open_before = 0;
  for (const int blank : masks.targets_) {
    if (masks.is_unread(blank) && open_before++ > 0) masks.is_target_[blank] = 0;
  }
  std::erase_if(masks.targets_, [&](int blank) { return !masks.is_target(blank); });
  return masks;
}

void Masks::hide_column(int position) {
  is_unread_[position] = 1;
  for (int row = 0; row < size(); ++row) visibility_.set(row, position, false);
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
  std::vector<std::ptrdiff_t> seen(size());
  for (int row = 0; row < size(); ++row) {
    seen[row] = std::ranges::count(visibility_.row(row), 1) + (visibility_.sees(row, row) ? 0 : 1);
  }
  const auto sees_less = [&](int first, int second) { return seen[first] < seen[second]; };
  auto positions = Order::left_to_right(size()).positions();
  std::stable_sort(positions.begin(), positions.end(), sees_less);
  order_ = Order(std::move(positions));
  std::ranges::sort(targets_, {}, [this](int target) { return order_.ranks()[target]; });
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
  return visible ? Reason::earlier_step : Reason::later_step;
}

std::vector<int> Masks::context(Stream stream, int row) const {
  std::vector<int> columns;
  for (const int column : order_.positions()) {
    if (sees(stream, row, column)) columns.push_back(column);
  }
  return columns;
}

void check_mask_size(const Visibility& mask, int token_count) {
  if (mask.size() == token_count) return;
  fail_with(sentences({tr_plural("The mask is {side}×{side} but the input has {count} token.",
                                 "The mask is {side}×{side} but the input has {count} tokens.",
                                 token_count, {{"side", mask.size()}}),
                       mask.size() == token_count + 2
                           ? tr("The two extra may be <sep> <cls>: turn special tokens on.")
                           : tr("Give an input of the same length.")}));
}

}  // namespace permlens
