#include <algorithm>

#include "core/check/family.hpp"
#include "core/check/rules.hpp"

namespace permlens {
namespace {

/// The first `prefix` slots all read each other. Each row reads `ahead` slots past its own.
StreamMasks triangle(int slots, int prefix = 0, int ahead = 0) {
  return {causal_mask({.length = slots, .prefix = prefix}, {}, ahead)};
}

Mistake one_ahead(int slots) {
  return {tr("Each row reads one slot too far."), [slots] { return triangle(slots, 0, 1); }};
}

/// No row may read a later token. A later symbol gives nothing away by itself.
SlotLayout under_triangle(SlotLayout layout, int prefix = 0) {
  const int slots = count_of(layout.slots);
  Bits symbols(words_for(slots));
  for (int slot = 0; slot < slots; ++slot)
    set_bit(symbols, slot, layout.slots[slot].token == no_token);
  layout.allowed = triangle(slots, prefix).mask.edited([&](int /*row*/, BitsSpan bits) {
    add_bits(bits, symbols);
  });
  return layout;
}

/// Part A is the text with a blank for each span. Part B is each span after a start symbol.
SlotLayout lay_out_glm(const Parameters& given) {
  SlotLayout layout;
  for (int position = 0; position < given.length; ++position) {
    const auto span = std::ranges::find(given.spans, position, &Span::first);
    layout.slots.push_back(span == given.spans.end() ? Slot{position}
                                                     : Slot{no_token, "M", position});
    if (span != given.spans.end()) position = span->last;
  }
  for (const auto [first, last] : given.spans) {
    layout.slots.push_back({no_token, "S", first});
    for (int position = first; position <= last; ++position) {
      layout.losses.push_back({count_of(layout.slots) - 1, position});
      layout.slots.push_back({position});
    }
  }
  return layout;
}

StreamMasks glm_mask(const Parameters& given, int too_long) {
  const SlotLayout layout = lay_out_glm(given);
  return triangle(count_of(layout.slots),
                  std::min(layout.losses.at(0).slot + too_long, count_of(layout.slots)));
}

Family glm_family() {
  return {
      .name = "glm",
      .title = verbatim("GLM"),
      .rule = tr("After the text with its blanks, each row predicts its span’s next token."),
      .shape = "n × n",
      .ones = Ones::visible,
      .options = {"length", "spans"},
      .required = {"length", "spans"},
      .shaping = {"length", "spans"},
      .length_of = square_side,
      .lay_out =
          [](const Parameters& given) {
            const SlotLayout layout = lay_out_glm(given);
            return under_triangle(layout, layout.losses.at(0).slot);
          },
      .sound = [](const Parameters& given) { return glm_mask(given, 0); },
      .mistakes =
          [](const Parameters& given) {
            return std::vector{Mistake{tr("The part that every row reads is two slots too long."),
                                       [&given] { return glm_mask(given, 2); }}};
          },
      .example =
          [](Parameters& found) {
            const int last = found.length - 1;
            if (!found.spans.empty()) return;
            found.spans = {{last, last}};
            if (last >= 4) found.spans.push_back({1, 2});
          }};
}

/// The last token needs no slot, but some code gives it one. Some code also has a start slot in
/// front, and so predicts every token. A mask cannot tell that from the plain form.
int shuffled_slots(const Parameters& given) {
  return given.rows == given.length ? given.length : std::max(1, given.length - 1);
}

Family sigma_family() {
  return {
      .name = "sigma-gpt",
      .title = verbatim("σ-GPT"),
      .rule = tr("The tokens stand in the order, and each row predicts the next of them."),
      .shape = "(n − 1) × (n − 1)",
      .ones = Ones::visible,
      .options = {"order"},
      .length_of =
          [](const StreamMasks& masks, int steps) {
            const int side = square_side(masks, steps);
            return side == 0 || side == steps ? side : side + 1;
          },
      .lay_out =
          [](const Parameters& given) {
            const std::vector<int> steps = given.order_or_default().positions();
            SlotLayout layout;
            for (int slot = 0; slot < shuffled_slots(given); ++slot) {
              layout.slots.push_back({steps[slot]});
              if (slot + 1 < given.length) layout.losses.push_back({slot, steps[slot + 1]});
            }
            return under_triangle(layout);
          },
      .sound = [](const Parameters& given) { return triangle(shuffled_slots(given)); },
      .mistakes =
          [](const Parameters& given) { return std::vector{one_ahead(shuffled_slots(given))}; }};
}

Family randar_family() {
  return {.name = "randar",
          .title = verbatim("RandAR"),
          .rule = tr("Before each token stands an instruction P, whose row predicts that token."),
          .shape = "(2n + 1) × (2n + 1)",
          .ones = Ones::visible,
          .options = {"order"},
          .length_of =
              [](const StreamMasks& masks, int steps) {
                const int side = square_side(masks, steps);
                return side % 2 == 1 ? side / 2 : 0;
              },
          .lay_out =
              [](const Parameters& given) {
                const Order order = given.order_or_default();
                SlotLayout layout{{{no_token, "C"}}};
                for (const int position : order.positions()) {
                  layout.losses.push_back({count_of(layout.slots), position});
                  layout.slots.insert(layout.slots.end(), {{no_token, "P", position}, {position}});
                }
                return under_triangle(layout);
              },
          .sound = [](const Parameters& given) { return triangle(2 * given.length + 1); },
          .mistakes =
              [](const Parameters& given) { return std::vector{one_ahead(2 * given.length + 1)}; }};
}

}  // namespace

std::vector<Family> shuffled_families() { return {glm_family(), sigma_family(), randar_family()}; }

}  // namespace permlens
