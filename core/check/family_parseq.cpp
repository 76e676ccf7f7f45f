#include <algorithm>

#include "core/check/family.hpp"

namespace permlens {
namespace {

/// The reference code slices both masks from one table, whose entries are the start symbol, the
/// tokens and the end symbol. These are the ranks of all but the last, or with `first` at 1 of all
/// but the first.
std::vector<int> parseq_ranks(const Parameters& given, int first, int sign = 1, int offset = 0) {
  const int n = given.length;
  const Order order = given.order_or_default();
  const bool ends_first =
      given.ends_first.value_or(n > 1 && order == Order::left_to_right(n).reversed());
  std::vector<int> ranks = order.ranks();
  ranks.insert(first == 0 ? ranks.begin() : ranks.end(), first == 0 ? -2 : (ends_first ? -1 : n));
  for (int& rank : ranks) rank = sign * rank + offset;
  return ranks;
}

/// Column 0 is the start symbol. The last query predicts the end symbol, which no column carries.
StreamMasks right_parseq(const Parameters& given) {
  return {Visibility::by_rank(parseq_ranks(given, 1), parseq_ranks(given, 0)),
          Visibility::by_rank(parseq_ranks(given, 0, 1, 1), parseq_ranks(given, 0))};
}

std::vector<Mistake> parseq_mistakes(const Parameters& given) {
  const auto slice = [&given](int first_row, int first_column, int sign = 1) {
    return [=, &given] {
      return StreamMasks{Visibility::by_rank(parseq_ranks(given, first_row, sign),
                                             parseq_ranks(given, first_column, sign))};
    };
  };
  // One slice of an order can equal the other slice of another order, so both are named.
  const Message wrong_slice =
      tr("It looks like the slice [:-1, :-1] or [1:, 1:] of the whole table. The query mask is "
         "[1:, :-1].");
  return {{tr("Each row reads the column of its own token."),
           [&given] {
             StreamMasks masks = right_parseq(given);
             masks.mask = masks.mask.with_diagonal(true, 1);
             return masks;
           }},
          {tr("It is the mask of PARSeq’s refinement, which is mutual on purpose, and holds for "
              "one layer only."),
           [&given] {
             return StreamMasks{Visibility(given.length + 1, true).with_diagonal(false, 1)};
           }},
          {tr("This is the content mask. Give the query mask in its place."),
           [&given] { return StreamMasks{right_parseq(given).table(true)}; }, false},
          {wrong_slice, slice(0, 0), false},
          {wrong_slice, slice(1, 1), false},
          {tr("It looks as if the whole table was transposed before it was sliced."),
           slice(1, 0, -1), false}};
}

/// A report's order ends with the end symbol, and PARSeq's own code has the start symbol as 0 too.
std::string without_symbols(std::string order, int length, int origin) {
  std::vector<int> steps = scan_integers(order).numbers;
  if (count_of(steps) == length + 2 && steps[0] == 0 && std::ranges::min(steps) == 0) {
    steps.erase(steps.begin());
    for (int& step : steps) step += origin - 1;
  }
  if (count_of(steps) == length + 1 && std::erase(steps, length + origin) == 1)
    order = numbers_text(steps, 0);
  return order;
}

/// Sorts the tokens by how much their rows see. A known mistake moves or reverses those rows.
void guess_parseq(Parameters& found, const Visibility& mask) {
  std::vector<int> seen(mask.rows());
  for (int row = 0; row < mask.rows(); ++row) seen[row] = mask.count_in(row);
  const auto by_rows = [&](int first) {
    std::vector<int> steps = Order::left_to_right(found.length).positions();
    std::ranges::sort(steps, {}, [&](int token) { return std::pair(seen[first + token], token); });
    return Order(steps);
  };
  // Another order may be drawn as the reverse by chance, and then ends as usual.
  if (seen[found.length] > 1) found.ends_first = false;
  if (found.order) return;
  found.order = by_rows(0);
  // The search for a known mistake builds 36 masks, which is too many for a long one.
  if (found.length > max_tokens || right_parseq(found).mask == mask) return;
  for (const Order& order : {by_rows(0), by_rows(1), by_rows(0).reversed()}) {
    for (const bool ends_first : {false, true}) {
      Parameters trial = found;
      trial.order = order;
      trial.ends_first = ends_first;
      const auto is_this = [&](const Mistake& mistake) { return mistake.build().mask == mask; };
      if (std::ranges::none_of(parseq_mistakes(trial), is_this)) continue;
      found = trial;
      return;
    }
  }
}

}  // namespace

Family parseq_family() {
  return {.name = "parseq",
          .title = verbatim("PARSeq"),
          .rule = tr("The first column is the start symbol. Each row predicts the token of the "
                     "next column, and the last row the end symbol."),
          .shape = "(n + 1) × (n + 1)",
          .ones = Ones::hidden,
          .options = {"order"},
          .shaping = {"order"},
          .usual_layers = 1,
          .length_of = [](const StreamMasks& masks,
                          int steps) { return square_side(masks, steps) - 1; },
          .lay_out =
              [](const Parameters& given) {
                SlotLayout layout{{{no_token, "BOS"}}, {}, Streams::two};
                for (int token = 0; token <= given.length; ++token) {
                  if (token < given.length) layout.slots.push_back({token});
                  layout.losses.push_back({token, token});
                }
                return layout;
              },
          .sound = right_parseq,
          .mistakes = parseq_mistakes,
          .guess = guess_parseq,
          .plain_order = without_symbols};
}

}  // namespace permlens
