#include "core/check/questions.hpp"

#include "core/check/analysis.hpp"
#include "core/check/flips.hpp"
#include "core/check/rules.hpp"
#include "core/plm/leaks.hpp"
#include "core/plm/tracer.hpp"

namespace permlens {
namespace {

using Answers = std::vector<CheckOptions>;

bool is_open(const Reading& reading, const char* key) {
  return reading.family->takes(key) && !reading.options.contains(key);
}

Answers where_does_the_cache_end(const Reading& reading) {
  if (!is_open(reading, "cache") || reading.masks.mask.is_square()) return {};
  Answers answers;
  for (const int cache : possible_caches(reading.masks.mask, reading.parameters.rules))
    answers.push_back({{"cache", std::to_string(cache)}});
  return answers;
}

Answers are_there_blocks(const Reading& reading) {
  const Parameters& parameters = reading.parameters;
  if (!is_open(reading, "blocks") || !parameters.found || !parameters.found->blocks) return {};
  const std::vector<Span>& blocks = *parameters.found->blocks;
  Answers answers{{{"blocks", spans_text(blocks, origin_of(reading.spelling))}}};
  // Targets that leave the blocks out say that they are meant.
  const Bits targets = bits_at(parameters.targets_or_default(), parameters.length + 1);
  if (std::ranges::any_of(
          blocks, [&](const Span& block) { return next_bit(targets, block.first) <= block.last; }))
    answers.push_back({{"blocks", empty_list}});
  return answers;
}

/// A position of XLNet that reads itself may be context, and no target.
Answers is_every_position_a_target(const Reading& reading) {
  if (reading.layout.streams != Streams::tied || reading.parameters.targets) return {};
  const Visibility& mask = reading.masks.mask;
  const std::vector<int> rest = hidden_from_themselves(mask);
  const int context = mask.rows() - count_of(rest);
  if (rest.empty() || context == 0) return {};
  const Visibility square =
      mask.part({0, mask.rows() - 1}, {reading.layout.cache, mask.columns() - 1});
  const auto groups = recover_structure(square, rest).groups;
  // A single one is context only if it comes first.
  if (!groups || (context == 1 && !square.sees(groups->front()[0], groups->front()[0]))) return {};
  const int origin = origin_of(reading.spelling);
  return {{{"targets", positions_text(rest, origin)}},
          {{"targets", positions_text(reading.parameters.targets_or_default(), origin)}}};
}

/// Code that fills in a large constant lets an empty row read everything. An additive mask shows
/// whether it does, and weights show what was read.
Answers what_does_an_empty_row_read(const Reading& reading) {
  const Notation notation = reading.source.notation;
  if (!reading.has_empty_row || reading.options.contains("empty-row") ||
      notation == Notation::additive || notation == Notation::weights)
    return {};
  // The first step of a whole order is empty by design, and the report says what that takes.
  if (reading.layout.streams == Streams::tied && reading.masks.mask.empty_rows().size() == 1 &&
      count_of(reading.layout.losses) == reading.masks.mask.rows())
    return {};
  return {{{"empty-row", name_of(EmptyRow::zero)}}, {{"empty-row", name_of(EmptyRow::uniform)}}};
}

/// Whoever gives a content mask may have the second layer that reads it.
Answers how_deep_is_the_model(const Reading& reading) {
  if (!is_open(reading, "layers") || reading.depth.layers == 0 || !reading.masks.content) return {};
  const Depth any{0, reading.depth.empty_row};
  const std::vector<Leak> leaks =
      trace_ways(reading.layout, reading.masks, any, analyse(reading.layout, reading.masks, any))
          .leaks;
  if (leaks.empty()) return {};
  const int first = std::ranges::min(leaks, {}, &Leak::layers).layers();
  if (first <= reading.depth.layers) return {};
  return {{{"layers", std::to_string(reading.depth.layers)}}, {{"layers", std::to_string(first)}}};
}

}  // namespace

const std::array<ReadingQuestion, 5> later_questions{
    where_does_the_cache_end, are_there_blocks, is_every_position_a_target,
    what_does_an_empty_row_read, how_deep_is_the_model};

long long misfit_of(const Reading& reading) {
  if (!reading.sound) return 0;
  const StreamMasks masks{reading.masks.mask};
  long long nearest = distance(reading.layout, masks, *reading.sound);
  for (const Mistake& mistake : reading.family->mistakes(reading.parameters)) {
    if (nearest <= 1) break;
    if (!mistake.shows_family) continue;
    if (const long long cells = distance(reading.layout, masks, mistake.build());
        cells <= few_cells(masks.mask))
      nearest = std::min(nearest, cells + 1);
  }
  return nearest;
}

bool has_plausible_diagonal(const Reading& reading) {
  const SlotLayout& layout = reading.layout;
  const Visibility& mask = reading.masks.mask;
  int count = 0;
  if (!layout.has_queries()) {
    for (int row = 0; row < mask.rows(); ++row) count += mask.sees(row, layout.cache + row) ? 1 : 0;
    return 2 * count > mask.rows();
  }
  const Tracer tracer(layout, reading.masks, {});
  for (const Loss& loss : layout.losses)
    count += first_common_bit(mask.row(loss.slot), tracer.answers(loss)) == no_bit ? 1 : 0;
  return 2 * count > count_of(layout.losses);
}

std::optional<long long> slips_of_decoder(const Reading& reading) {
  if (!reading.family->is_causal()) return std::nullopt;
  const Visibility& mask = reading.masks.mask;
  const Visibility later = mask - causal_mask(reading.parameters, {});
  long long slips = 0;
  int rows = 0;
  int linked = 0;
  for (int row = 0; row < mask.rows(); ++row) {
    if (reading.layout.is_padding_row(row)) continue;
    const int own = reading.layout.cache + row;
    ++rows;
    slips += later.count_in(row) + (mask.sees(row, own) ? 0 : 1);
    linked += next_bit(mask.row(row)) < own ? 1 : 0;
  }
  // Trees, windows and documents together leave few links. With none it is XLNet's bare diagonal.
  return 2 * linked >= rows || (linked > 0 && slips == 0) ? std::optional(slips) : std::nullopt;
}

}  // namespace permlens
