#include <algorithm>

#include "core/check/family.hpp"

namespace permlens {
namespace {

int as_many_as_columns(int /*rows*/, int columns) { return columns; }

/// The first `prefix` slots all read each other. Each row reads `ahead` slots past its own.
Reads triangle(int slots, int prefix = 0, int ahead = 0, int cached = 0) {
  return {Visibility::from(slots - cached, slots, [=](int row, int column) {
    return column < prefix || column <= cached + row + ahead;
  })};
}

Mistake one_ahead(int slots, int cached = 0) {
  return {tr("Each row reads one slot too far."), triangle(slots, 0, 1, cached)};
}

/// Each slot carries its token, and from `first` on predicts the next.
SlotLayout next_token_layout(int length, int first) {
  SlotLayout layout;
  for (int slot = 0; slot < length; ++slot) {
    layout.slots.push_back({slot});
    if (slot >= first) layout.losses.push_back({slot, slot + 1});
  }
  return layout;
}

/// A run of slots at either end that no other row reads. On the left their own rows are empty, see
/// only themselves or, as in transformers, see everything.
void guess_causal_padding(Parameters& found, const Visibility& mask) {
  const int cached = found.extra_columns();
  const auto is_blank_row = [&](int slot) {
    if (slot < cached) return true;
    const auto seen = std::ranges::count(mask.row(slot - cached), 1);
    return seen == mask.columns() || seen == (mask.sees(slot - cached, slot) ? 1 : 0);
  };
  const auto is_unread = [&](int slot, int first_reader) {
    for (int row = std::max(0, first_reader - cached); row < mask.rows(); ++row) {
      if (mask.sees(row, slot)) return false;
    }
    return true;
  };
  const auto last_row = mask.row(mask.rows() - 1);
  const int first = static_cast<int>(std::ranges::find(last_row, 1) - last_row.begin());
  // A real token reads itself and is read by the last row, or else this is another kind of mask.
  if (first >= found.length - 1 || !mask.sees(std::max(0, first - cached), first)) return;
  for (int slot = 0; slot < first; ++slot) {
    if (!is_blank_row(slot) || !is_unread(slot, first)) return;
  }
  for (int slot = 0; slot < first; ++slot) found.padding.push_back(slot);
  int end = found.length;
  while (is_unread(end - 1, first)) --end;
  if (end <= cached || !mask.sees(end - 1 - cached, end - 1)) return;
  for (int slot = end; slot < found.length; ++slot) found.padding.push_back(slot);
}

Family causal_family() {
  return {.name = "causal",
          .title = tr("Causal (GPT)"),
          .rule = tr("Each row predicts the next token."),
          .shape = "n × n",
          .is_square = false,
          .ones = Ones::visible,
          .is_plain_causal = true,
          .length_of = as_many_as_columns,
          .lay_out =
              [](const Parameters& given) {
                SlotLayout layout = next_token_layout(given.length, given.extra_columns());
                for (const int pad : given.padding)
                  layout.slots[pad] = {no_token, "pad", no_token, true};
                std::erase_if(layout.losses, [&](const Loss& loss) {
                  return layout.slots[loss.slot].is_padding ||
                         (loss.token < given.length && layout.slots[loss.token].is_padding);
                });
                if (const int cached = given.extra_columns(); cached > 0)
                  layout.remark = tr_plural("The first column is a cache.",
                                            "The first {count} columns are a cache.", cached);
                return layout;
              },
          .right =
              [](const Parameters& given) {
                Reads reads = triangle(given.length, 0, 0, given.extra_columns());
                for (const int pad : given.padding) {
                  for (int row = 0; row < reads.mask.rows(); ++row) reads.mask.set(row, pad, false);
                }
                return reads;
              },
          .mistakes =
              [](const Parameters& given) {
                const int cached = given.extra_columns();
                return std::vector{
                    one_ahead(given.length, cached),
                    Mistake{tr("The triangle starts at the top left, as with PyTorch’s is_causal, "
                               "so each row loses context. With a cache it must end at the bottom "
                               "right."),
                            triangle(given.length, 0, -cached, cached)}};
              },
          .guess = guess_causal_padding};
}

Family prefix_family() {
  return {
      .name = "prefix",
      .title = tr("Prefix LM"),
      .rule = tr("From the prefix’s last row on, each row predicts the next token."),
      .shape = "n × n",
      .ones = Ones::visible,
      .options = {"prefix"},
      .required = {"prefix"},
      .shaping = {"prefix"},
      .length_of = as_many_as_columns,
      .lay_out =
          [](const Parameters& given) {
            const int prefix = given.prefix.value_or(1);
            SlotLayout layout = next_token_layout(given.length, prefix - 1);
            if (prefix > 1)
              layout.remark = tr_plural(
                  "The prefix has {length} tokens. The first row sees its next token, and must "
                  "carry no loss.",
                  "The prefix has {length} tokens. The first {count} rows see their next "
                  "token, and must carry no loss.",
                  prefix - 1, {{"length", prefix}});
            return layout;
          },
      .right =
          [](const Parameters& given) { return triangle(given.length, given.prefix.value_or(1)); },
      .mistakes =
          [](const Parameters& given) {
            return std::vector{Mistake{tr("The prefix is one slot too long."),
                                       triangle(given.length, given.prefix.value_or(1) + 1)}};
          },
      .guess =
          [](Parameters& found, const Visibility& mask) {
            const int seen = static_cast<int>(std::ranges::count(mask.row(0), 1));
            found.prefix = found.prefix.value_or(std::max(1, seen));
          },
      .example =
          [](Parameters& found) { found.prefix = found.prefix.value_or((found.length + 1) / 2); }};
}

/// Each position's document, and one more for the token after the last.
std::vector<int> document_numbers(const Parameters& given) {
  std::vector<int> numbers;
  for (int index = 0; index < count_of(given.documents); ++index)
    numbers.insert(numbers.end(), given.documents[index], index);
  numbers.push_back(-1);
  return numbers;
}

Family packed_family() {
  return {.name = "packed",
          .title = tr("Packed documents"),
          .rule = tr("Each row predicts the next token of its own document."),
          .shape = "n × n",
          .ones = Ones::visible,
          .options = {"documents"},
          .required = {"documents"},
          .shaping = {"documents"},
          .length_of = as_many_as_columns,
          .lay_out =
              [](const Parameters& given) {
                SlotLayout layout = next_token_layout(given.length, 0);
                const std::vector<int> of = document_numbers(given);
                std::erase_if(layout.losses,
                              [&](const Loss& loss) { return of[loss.slot] != of[loss.token]; });
                layout.is_off_limits = [of](int predicted, int known) {
                  return of[predicted] != of[known];
                };
                return layout;
              },
          .right =
              [](const Parameters& given) {
                const std::vector<int> of = document_numbers(given);
                return Reads{Visibility::from(given.length, [&](int row, int column) {
                  return column <= row && of[row] == of[column];
                })};
              },
          .mistakes =
              [](const Parameters& given) {
                return std::vector{Mistake{tr("It is a plain causal mask, across the documents."),
                                           triangle(given.length)}};
              },
          .guess =
              [](Parameters& found, const Visibility& mask) {
                if (!found.documents.empty()) return;
                for (int row = 0; row < found.length; ++row) {
                  if (row == 0 || !mask.sees(row, row - 1)) found.documents.push_back(0);
                  ++found.documents.back();
                }
              },
          .example =
              [](Parameters& found) {
                if (!found.documents.empty()) return;
                found.documents = {(found.length + 1) / 2, found.length / 2};
                std::erase(found.documents, 0);
              }};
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

Reads glm_mask(const Parameters& given, int too_long) {
  const SlotLayout layout = lay_out_glm(given);
  return triangle(count_of(layout.slots), layout.losses.at(0).slot + too_long);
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
      .lay_out = lay_out_glm,
      .right = [](const Parameters& given) { return glm_mask(given, 0); },
      .mistakes =
          [](const Parameters& given) {
            return std::vector{Mistake{tr("The part that every row reads is two slots too long."),
                                       glm_mask(given, 2)}};
          },
      .example =
          [](Parameters& found) {
            const int last = found.length - 1;
            if (!found.spans.empty()) return;
            found.spans = {{last, last}};
            if (last >= 4) found.spans.push_back({1, 2});
          }};
}

/// The last token needs no slot, but some code gives it one.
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
      .may_have_last_slot = true,
      .length_of = [](int rows, int /*columns*/) { return rows + 1; },
      .lay_out =
          [](const Parameters& given) {
            const std::vector<int> steps = given.order_or_default().positions();
            SlotLayout layout;
            for (int slot = 0; slot < shuffled_slots(given); ++slot) {
              layout.slots.push_back({steps[slot]});
              if (slot + 1 < given.length) layout.losses.push_back({slot, steps[slot + 1]});
            }
            return layout;
          },
      .right = [](const Parameters& given) { return triangle(shuffled_slots(given)); },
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
          .length_of = [](int /*rows*/, int columns) { return (columns - 1) / 2; },
          .lay_out =
              [](const Parameters& given) {
                const Order order = given.order_or_default();
                SlotLayout layout{{{no_token, "C"}}};
                for (const int position : order.positions()) {
                  layout.losses.push_back({count_of(layout.slots), position});
                  layout.slots.insert(layout.slots.end(), {{no_token, "P", position}, {position}});
                }
                return layout;
              },
          .right = [](const Parameters& given) { return triangle(2 * given.length + 1); },
          .mistakes =
              [](const Parameters& given) { return std::vector{one_ahead(2 * given.length + 1)}; }};
}

}  // namespace

std::vector<Family> decoder_families() {
  return {causal_family(), prefix_family(), packed_family(),
          glm_family(),    sigma_family(),  randar_family()};
}

}  // namespace permlens
