#include <algorithm>

#include "core/check/family.hpp"

namespace permlens {
namespace {

/// Column 0 is the start symbol. The last query predicts the end symbol, which no column carries.
Reads right_parseq(const Parameters& given) {
  const int n = given.length;
  const Order order = given.order_or_default();
  const bool ends_first =
      given.ends_first.value_or(n > 1 && order == Order::left_to_right(n).reversed());
  std::vector<int> ranks = order.ranks();  // of the columns, and then of the end symbol
  ranks.insert(ranks.begin(), -1);
  ranks.push_back(ends_first ? 0 : n);
  return {
      Visibility::from(n + 1, [&](int row, int column) { return ranks[column] < ranks[row + 1]; }),
      Visibility::from(n + 1, [&](int row, int column) { return ranks[column] <= ranks[row]; })};
}

std::vector<Mistake> parseq_mistakes(const Parameters& given) {
  const int n = given.length;
  const Reads right = right_parseq(given);
  Reads open = right;
  for (int row = 0; row < n; ++row) open.mask.set(row, row + 1, true);
  // The reference code slices both masks from one table of the start symbol, tokens and end symbol.
  const auto sees = [&](int row, int column) {
    if (row == 0 || row == column) return false;
    return column <= n ? right.mask.sees(row - 1, column) : !right.mask.sees(n, row);
  };
  const auto made = [n](const auto& rule) { return Reads{Visibility::from(n + 1, rule)}; };
  // One slice of an order can equal the other slice of another order, so both are named.
  const Message wrong_slice =
      tr("It looks like the slice [:-1, :-1] or [1:, 1:] of the whole table. The query mask is "
         "[1:, :-1].");
  std::vector<Mistake> mistakes{
      {tr("Each row reads the column of its own token."), open},
      {tr("It is the mask of PARSeq’s refinement, which is mutual on purpose, and holds for "
          "one layer only."),
       made([](int row, int column) { return column != row + 1; })},
      {tr("This is the content mask. Give the query mask in its place."), {*right.content}},
      {wrong_slice, made(sees)},
      {wrong_slice, made([&](int row, int column) { return sees(row + 1, column + 1); })},
      {tr("It looks as if the whole table was transposed before it was sliced."),
       made([&](int row, int column) { return sees(column, row + 1); })}};
  for (Mistake& mistake : std::span(mistakes).subspan(2)) mistake.shows_family = false;
  return mistakes;
}

/// Sorts the tokens by how much their rows see. A known mistake moves or reverses those rows.
void guess_parseq(Parameters& found, const Visibility& mask) {
  const auto seen = [&](int row) { return std::ranges::count(mask.row(row), 1); };
  const auto by_rows = [&](int first) {
    std::vector<int> steps = Order::left_to_right(found.length).positions();
    std::ranges::sort(steps, {}, [&](int token) { return std::pair(seen(first + token), token); });
    return Order(steps);
  };
  // Another order may be drawn as the reverse by chance, and then ends as usual.
  if (seen(found.length) > 1) found.ends_first = false;
  if (found.order) return;
  found.order = by_rows(0);
  if (right_parseq(found).mask == mask) return;
  for (const Order& order : {by_rows(0), by_rows(1), by_rows(0).reversed()}) {
    for (const bool ends_first : {false, true}) {
      Parameters trial = found;
      trial.order = order;
      trial.ends_first = ends_first;
      const auto is_this = [&](const Mistake& mistake) { return mistake.reads.mask == mask; };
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
          .has_end_symbol = true,
          .length_of = [](int /*rows*/, int columns) { return columns - 1; },
          .lay_out =
              [](const Parameters& given) {
                SlotLayout layout{{{no_token, "BOS"}}, {}, Streams::two};
                for (int token = 0; token <= given.length; ++token) {
                  if (token < given.length) layout.slots.push_back({token});
                  layout.losses.push_back({token, token});
                }
                return layout;
              },
          .right = right_parseq,
          .mistakes = parseq_mistakes,
          .guess = guess_parseq};
}

}  // namespace permlens
