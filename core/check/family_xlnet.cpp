#include <algorithm>
#include <climits>

#include "core/check/family.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

SlotLayout lay_out_xlnet(const Parameters& given) {
  SlotLayout layout =
      xlnet_layout(given.length, given.targets_or_default(), given.replaced, given.extra_columns());
  if (given.has_content_mask) layout.streams = Streams::two;
  if (layout.memory > 0)
    layout.remark = tr_plural("The first column is memory.",
                              "The first {count} columns are memory.", layout.memory);
  if (given.reuse_len) {
    // The second part's tokens come again in the next step, where the first part is its memory.
    layout.is_off_limits = [cut = *given.reuse_len](int predicted, int known) {
      return predicted < cut && known >= cut;
    };
  }
  return layout;
}

Reads right_xlnet(const Parameters& given) {
  const int memory = given.extra_columns();
  const int cut = given.reuse_len.value_or(0);
  const bool is_released = given.recipe == Recipe::released;
  // A row sees the ranks below its limit. Shared context comes first within its part.
  const Order order = blocked_order(given);
  std::vector<int> ranks(given.length);
  std::vector<int> limits(given.length);
  const auto place = [&](int position, bool is_late, bool sees_own_rank) {
    ranks[position] = is_late ? 2 * order.ranks()[position] + 1 : (position < cut ? 0 : 2 * cut);
    limits[position] = ranks[position] + (sees_own_rank ? 1 : 0);
  };
  for (const int position : order.positions()) place(position, !is_released, is_released);
  for (const int target : given.targets_or_default()) place(target, true, false);
  for (const int separator : given.separators) place(separator, true, is_released);
  for (const int pad : given.padding) ranks[pad] = INT_MAX;
  ranks.insert(ranks.begin(), memory, -1);

  Reads reads{Visibility::from(given.length, memory + given.length,
                               [&](int row, int column) { return ranks[column] < limits[row]; })};
  if (given.has_content_mask) {
    reads.content = reads.mask;
    for (int row = 0; row < given.length; ++row) reads.content->set(row, memory + row, true);
  }
  return reads;
}

std::vector<Mistake> xlnet_mistakes(const Parameters& given) {
  Reads open = right_xlnet(given);
  for (int row = 0; row < given.length; ++row)
    open.mask.set(row, given.extra_columns() + row, true);
  return {{tr("The diagonal is open."), open}};
}

void guess_xlnet(Parameters& found, const Visibility& mask) {
  const int memory = found.extra_columns();
  const Masks masks(
      Visibility::from(found.length,
                       [&](int row, int column) { return mask.sees(row, memory + column); }),
      found.targets_or_default());
  if (!found.order) found.order = masks.order();
  if (found.recipe || count_of(masks.targets()) == found.length) return;

  // <sep> and <cls> are no targets, and yet are hidden from the context, which sees least.
  const int first = masks.order().positions()[0];
  std::vector<int> separators;
  for (int position = 0; position < found.length; ++position) {
    if (position != first && !masks.is_target(position) && !mask.sees(first, memory + position))
      separators.push_back(position);
  }
  std::vector<Parameters> ways(separators.size() <= 3 ? 3 : 2, found);
  for (Parameters& way : ways) way.recipe = &way == &ways[1] ? Recipe::paper : Recipe::released;
  if (ways.size() == 3) ways[2].separators = separators;
  const SlotLayout layout = lay_out_xlnet(found);
  std::vector<std::size_t> distances;
  distances.reserve(ways.size());
  for (const Parameters& way : ways)
    distances.push_back(differences(layout, {mask}, right_xlnet(way)).size());
  found = ways[std::ranges::min_element(distances) - distances.begin()];
}

}  // namespace

Order blocked_order(const Parameters& parameters) {
  const Order given = parameters.order_or_default();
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
    for (int offset = 0; offset < end - start; offset += block) {
      for (const int position : given.positions()) {
        if (position >= start && position < start + block) steps.push_back(position + offset);
      }
    }
  }
  return Order(std::move(steps));
}

Family xlnet_family() {
  return {.name = "xlnet",
          .title = verbatim("XLNet"),
          .rule = tr("Each row predicts the token of its own position."),
          .shape = "n × n",
          .is_square = false,
          .ones = Ones::hidden,
          .options = {"targets", "replaced", "order", "reuse-len", "perm-size"},
          .shaping = {"order"},
          .length_of = [](int rows, int /*columns*/) { return rows; },
          .lay_out = lay_out_xlnet,
          .right = right_xlnet,
          .mistakes = xlnet_mistakes,
          .guess = guess_xlnet};
}

}  // namespace permlens
