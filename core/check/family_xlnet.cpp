#include <algorithm>
#include <numeric>

#include "core/check/family.hpp"
#include "core/check/flips.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

SlotLayout lay_out_xlnet(const Parameters& given) {
  SlotLayout layout =
      xlnet_layout(given.length, given.targets_or_default(), given.replaced, given.extra_columns());
  if (given.has_content_mask) layout.streams = Streams::two;
  if (layout.cache > 0)
    layout.remark = tr_plural("The first column is memory.",
                              "The first {count} columns are memory.", layout.cache);
  if (given.reuse_len) {
    // The second part's tokens come again in the next step, where the first part is its memory.
    std::vector<int> later(given.length - *given.reuse_len);
    std::iota(later.begin(), later.end(), *given.reuse_len);
    layout.off_limits.push_back({later, {0, *given.reuse_len - 1}});
  }
  return layout;
}

StreamMasks right_xlnet(const Parameters& given) {
  const int memory = given.extra_columns();
  const Visibility mask = xlnet_mask(
      blocked_order(given), {given.targets_or_default(), given.recipe.value_or(Recipe::paper),
                             given.separators, given.padding, given.reuse_len.value_or(0), memory});
  return {mask,
          given.has_content_mask ? std::optional(mask.with_diagonal(true, memory)) : std::nullopt};
}

std::vector<Mistake> xlnet_mistakes(const Parameters& given) {
  return {{tr("The diagonal is open."), [&given] {
             StreamMasks masks = right_xlnet(given);
             masks.mask = masks.mask.with_diagonal(true, given.extra_columns());
             return masks;
           }}};
}

/// The order sorts the rows by how much they see.
Masks as_custom_masks(const Parameters& given, const Visibility& mask) {
  return {mask.part({0, given.length - 1}, {given.extra_columns(), mask.columns() - 1}),
          given.targets_or_default()};
}

/// The released recipe's mask says which positions are context, since those all see each other.
bool take_released_targets(Parameters& found, const Visibility& mask) {
  Parameters trial = found;
  const std::vector<int>& targets = trial.targets.emplace(hidden_from_themselves(mask));
  if (targets.empty() || count_of(targets) + 2 > found.length) return false;
  trial.recipe = Recipe::released;
  if (!trial.order) trial.order = as_custom_masks(trial, mask).order();
  if (right_xlnet(trial).mask != mask) return false;
  found = trial;
  return true;
}

void guess_xlnet(Parameters& found, const Visibility& mask) {
  if (!found.targets && take_released_targets(found, mask)) return;
  const Masks masks = as_custom_masks(found, mask);
  if (!found.order) found.order = masks.order();
  if (found.recipe || count_of(masks.targets()) == found.length) return;

  // <sep> and <cls> are no targets, and yet are hidden from the context, which sees least.
  const int first = masks.order().positions()[0];
  std::vector<int> separators;
  for (int position = 0; position < found.length; ++position) {
    if (position != first && !masks.is_target(position) &&
        !masks.visibility().sees(first, position))
      separators.push_back(position);
  }
  std::vector<Parameters> ways(separators.size() <= 3 ? 3 : 2, found);
  for (Parameters& way : ways) way.recipe = &way == &ways[1] ? Recipe::paper : Recipe::released;
  if (ways.size() == 3) ways[2].separators = separators;
  const SlotLayout layout = lay_out_xlnet(found);
  std::vector<long long> distances;
  distances.reserve(ways.size());
  for (const Parameters& way : ways)
    distances.push_back(distance(layout, {mask}, right_xlnet(way)));
  found = ways[std::ranges::min_element(distances) - distances.begin()];
}

}  // namespace

std::vector<int> hidden_from_themselves(const Visibility& mask) {
  std::vector<int> positions;
  for (int row = 0; row < mask.rows(); ++row) {
    if (!mask.sees(row, mask.columns() - mask.rows() + row)) positions.push_back(row);
  }
  return positions;
}

Order blocked_order(const Parameters& parameters) {
  Order given = parameters.order_or_default();
  if (!parameters.reuse_len && !parameters.perm_size) return given;
  if (given.has_ties())
    fail("XLNet’s code has no ties, so reuse_len and perm_size need an order without them.");
  const int cut = parameters.reuse_len.value_or(0);
  std::vector<int> steps;
  for (const auto& [start, end] : {std::pair(0, cut), std::pair(cut, parameters.length)}) {
    const int block = parameters.perm_size.value_or(end - start);
    if (end > start && (end - start) % block != 0) {
      const Message fault =
          tr("perm_size is {size}, which does not divide {part}, the length of a part of the text.",
             {{"size", block}, {"part", end - start}});
      fail_with(sentences({fault, tr("It must divide reuse_len and the rest.")}));
    }
    std::vector<int> shuffle = given.positions();
    std::erase_if(shuffle, [first = start, block](int position) {
      return position < first || position >= first + block;
    });
    for (int offset = 0; offset < end - start; offset += block) {
      for (const int position : shuffle) steps.push_back(position + offset);
    }
  }
  return Order(steps);
}

Family xlnet_family() {
  return {.name = "xlnet",
          .title = verbatim("XLNet"),
          .rule = tr("Each row predicts the token of its own position."),
          .shape = "n × n",
          .ones = Ones::hidden,
          .options = {"targets", "replaced", "order", "reuse-len", "perm-size"},
          .shaping = {"order"},
          .length_of =
              [](const StreamMasks& masks, int /*steps*/) {
                return masks.mask.rows() <= masks.mask.columns() ? masks.mask.rows() : 0;
              },
          .lay_out = lay_out_xlnet,
          .sound = right_xlnet,
          .mistakes = xlnet_mistakes,
          .guess = guess_xlnet};
}

}  // namespace permlens
