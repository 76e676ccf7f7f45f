#include <algorithm>

#include "core/check/phrases.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

const Leak& shortest_of(const std::vector<Leak>& leaks) {
  return *std::ranges::min_element(leaks, {}, &Leak::layers);
}

Message targets_of(const std::vector<Loss>& losses, Spelling spelling) {
  std::vector<int> targets;
  targets.reserve(losses.size());
  for (const Loss& loss : losses) targets.push_back(loss.token);
  return numbers_phrase(targets, spelling);
}

std::string way_phrase(const Report& report, const Leak& leak) {
  return path_text(path_as_counted(report.reading, leak), origin_of(report.reading.spelling));
}

std::vector<Leak> leaks_of(const SlotLayout& layout, const StreamMasks& masks, Depth depth) {
  return trace_ways(layout, masks, depth, analyse(layout, masks, depth)).leaks;
}

/// In the rows and columns of the mask.
Message way_sentence(const Reading& reading, const Leak& leak) {
  const int origin = origin_of(reading.spelling);
  if (leak.layers() == 0)
    return tr(
        "Slot {slot} predicts token {target} and itself carries token {token}, so no mask can "
        "help.",
        {{"slot", leak.path[0] + origin},
         {"target", leak.target + origin},
         {"token", leak.token + origin}});
  return tr_plural(
      "Row {row} predicts token {target}, and after {count} layer has token {token} from column "
      "{path}.",
      "Row {row} predicts token {target}, and after {count} layers has token {token} by the "
      "columns {path}.",
      leak.layers(),
      {{"row", reading.layout.row_of({leak.path[0]}) + origin},
       {"target", leak.target + origin},
       {"token", leak.token + origin},
       {"path", path_text({leak.path.begin() + 1, leak.path.end()}, origin)}});
}

Message leak_sentences(const Report& report) {
  const std::vector<Leak>& leaks = report.ways.leaks;
  const Reading& reading = report.reading;
  const Leak& first = shortest_of(leaks);
  const Message which = tr_plural(
      "Target {targets} leaks.", "Targets {targets} leak.", count_of(report.analysis.leaking),
      {{"targets", targets_of(report.analysis.leaking, reading.spelling)}});
  // In a long mask, a way that was not traced may be the first.
  if (!reading.family->is_xlnet() || leaks.size() < report.analysis.leaking.size())
    return sentences({which, way_sentence(reading, first)});
  return sentences({which,
                    tr_plural("The first leak needs {count} layer: {path}, each reading the next.",
                              "The first leak needs {count} layers: {path}, each reading the next.",
                              first.layers(), {{"path", way_phrase(report, first)}}),
                    report.groups ? Message() : tr("This cycle rules out any order.")});
}

/// For a mask that has no leak at the depth that was asked for.
Finding no_leak_finding(const Report& report) {
  using Kind = Finding::Kind;
  const Reading& reading = report.reading;
  const Spelling spelling = reading.spelling;
  const int layers = reading.depth.layers;
  const bool can_go_deeper = reading.layout.streams != Streams::two || reading.masks.content;
  if (layers > 0 && can_go_deeper && !reading.family->is_causal()) {
    const Depth any{0, reading.depth.empty_row};
    if (const auto deeper = leaks_of(reading.layout, reading.masks, any); !deeper.empty())
      return {Kind::warning,
              tr_plural("No leak within {count} layer, but one from {depth}: {path}.",
                        "No leak within {count} layers, but one from {depth}: {path}.", layers,
                        {{"depth", shortest_of(deeper).layers()},
                         {"path", way_phrase(report, shortest_of(deeper))}})};
  }
  if (reading.layout.streams != Streams::tied) {
    const bool names_order = report.order && reading.family->takes("order");
    return {
        Kind::fine,
        sentences({can_go_deeper ? tr("No leak at any depth.") : tr("No leak within one layer."),
                   names_order ? tr("The order is {order}.",
                                    {{"order", order_phrase(*report.order, spelling)}})
                               : Message()})};
  }
  if (report.order)
    return {Kind::fine, tr("No leak at any depth. This is the mask of order {order}.",
                           {{"order", order_phrase(*report.order, spelling)}})};
  if (report.groups)
    return {Kind::fine,
            tr("No leak at any depth. No strict order gives it, but it is valid, with "
               "the groups {groups}.",
               {{"groups", groups_phrase(*report.groups, report.targets(), spelling)}})};
  const SlotLayout whole =
      xlnet_layout(reading.parameters.length, report.targets(), {}, reading.layout.cache);
  return {Kind::fine,
          tr("No leak, but only because the input is <mask> there: {path} leads back to a target, "
             "which rules out any order.",
             {{"path", way_phrase(report, leaks_of(whole, reading.masks, {}).at(0))}})};
}

Message forbidden_sentences(const Report& report) {
  const Analysis& analysis = report.analysis;
  const Spelling spelling = report.reading.spelling;
  if (!analysis.overreaching.empty())
    return sentences(
        {tr_plural("Target {targets} knows a forbidden token.",
                   "Targets {targets} know forbidden tokens.", count_of(analysis.overreaching),
                   {{"targets", targets_of(analysis.overreaching, spelling)}}),
         way_sentence(report.reading, report.ways.forbidden.at(0))});
  std::vector<int> rows;
  rows.reserve(analysis.forbidden_cells.size());
  for (const Cell& cell : analysis.forbidden_cells) rows.push_back(cell.row);
  return sentences(
      {tr_plural("Row {rows} reads a forbidden column.", "Rows {rows} read forbidden columns.",
                 count_of(rows), {{"rows", numbers_phrase(rows, spelling)}}),
       tr("The first such cell is row {row}, column {column}.",
          {{"row", rows.at(0) + origin_of(spelling)},
           {"column", analysis.forbidden_cells[0].column + origin_of(spelling)}})});
}

/// What the mask shows beyond the rules that were given.
Message found_sentence(const Reading& reading) {
  const Parameters& parameters = reading.parameters;
  const Message rules =
      rules_phrase(parameters.found.value_or(Rules()), parameters.rules, reading.spelling);
  const bool fits = !rules.empty() && reading.sound &&
                    distance(reading.layout, reading.masks, *reading.sound) <= parameters.rows;
  return !fits ? Message() : tr("The mask has {rules}.", {{"rules", rules}});
}

Message links_sentence(const Report& report) {
  const std::vector<int>& witness = report.analysis.witness;
  const int origin = origin_of(report.reading.spelling);
  if (report.analysis.verdict == Verdict::mutual)
    return tr(
        "The predictions are mutual: {cycle}, each knowing the next token. Their product is a "
        "pseudo-likelihood, which need not sum to 1.",
        {{"cycle", path_text(witness, origin)}});
  if (report.analysis.verdict == Verdict::partial)
    return tr(
        "Some tokens, such as {first} and {second}, are predicted without seeing each other. Their "
        "product is still a probability.",
        {{"first", witness.at(0) + origin}, {"second", witness.at(1) + origin}});
  return tr("The predictions form a chain, so their product is a probability.");
}

/// A sentence for each mask and each direction of flipping that has cells.
template <typename Sentence>
void add_flip_sentences(std::vector<Message>& parts, const Flips& flips,
                        const Sentence& sentence_for) {
  for (const bool is_in_content : {false, true}) {
    for (const bool is_visible : {true, false}) {
      const std::vector<FlipBlock> blocks = flips.where(is_in_content, is_visible);
      if (!blocks.empty()) parts.push_back(sentence_for(blocks));
    }
  }
}

Message in_its_mask(const FlipBlock& block, const Message& sentence) {
  return block.is_in_content ? tr("In the content mask: {sentence}", {{"sentence", sentence}})
                             : sentence;
}

}  // namespace

Finding verdict_finding(const Report& report) {
  const Verdict verdict = report.analysis.verdict;
  const Reading& reading = report.reading;
  if (is_fault(verdict))
    return {Finding::Kind::leak, sentences({verdict == Verdict::leak ? leak_sentences(report)
                                                                     : forbidden_sentences(report),
                                            found_sentence(reading)})};
  if (reading.layout.losses.empty() && !reading.family->is_xlnet())
    return {Finding::Kind::warning, tr("Nothing is predicted, so nothing can leak.")};
  Finding finding = no_leak_finding(report);
  // An order says by itself that it is a chain.
  const bool is_plain =
      reading.layout.streams == Streams::tied && report.order && verdict == Verdict::chain;
  if (!is_plain)
    finding.text = sentences({finding.text, found_sentence(reading), links_sentence(report)});
  if (verdict == Verdict::mutual) finding.kind = Finding::Kind::warning;
  return finding;
}

Message fix_sentences(const Report& report, const Fix& fix, const CheckedMask& mask) {
  const Reading& reading = report.reading;
  std::vector<Message> parts;
  add_flip_sentences(parts, fix.flips, [&](const std::vector<FlipBlock>& blocks) {
    if (reading.spelling == Spelling::python && fix.flips.has_all_blocks) {
      if (const Message code = assignments_phrase(reading, mask.batch[report.sequence], blocks);
          !code.empty())
        return tr("Set {cells}.", {{"cells", code}});
    }
    const Message which = cells_phrase(reading, fix.flips, blocks);
    return in_its_mask(blocks[0], blocks[0].is_visible ? tr("Hide {cells}.", {{"cells", which}})
                                                       : tr("Show {cells}.", {{"cells", which}}));
  });
  // XLNet's first step is empty by design, and has advice of its own.
  std::vector<int> empty = fix.mended.mask.empty_rows();
  std::erase_if(empty, [&](int row) {
    return reading.masks.mask.is_empty(row) &&
           (reading.family->is_xlnet() || !std::ranges::binary_search(report.empty_rows, row));
  });
  const std::vector<int> empty_content = fix.mended.content && reading.depth.layers != 1
                                             ? fix.mended.content->empty_rows()
                                             : std::vector<int>();
  const auto but = [&](const std::vector<int>& rows) {
    return tr_plural("But row {rows} is then empty, which your code must allow for.",
                     "But rows {rows} are then empty, which your code must allow for.",
                     count_of(rows), {{"rows", numbers_phrase(rows, reading.spelling)}});
  };
  parts.push_back(fix.verdict == Verdict::mutual
                      ? tr("Checked again, it then has no leak, but its predictions are mutual.")
                      : tr("Checked again, it is then sound."));
  if (!empty.empty()) parts.push_back(but(empty));
  if (!empty_content.empty())
    parts.push_back(tr("In the content mask: {sentence}", {{"sentence", but(empty_content)}}));
  return sentences(parts);
}

Message typical_mistake(const Reading& reading) {
  if (!reading.sound || reading.family->sound == nullptr ||
      distance(reading.layout, reading.masks, *reading.sound) == 0)
    return {};
  for (const Mistake& mistake : reading.family->mistakes(reading.parameters)) {
    if (distance(reading.layout, reading.masks, mistake.build()) == 0) return mistake.what;
  }
  return {};
}

Message difference_sentences(const Report& report, const Flips& flips) {
  const Reading& reading = report.reading;
  const Spelling spelling = reading.spelling;
  std::vector<Message> parts{
      reading.has_expected || !reading.family->shaping.empty()
          ? tr_plural("It differs from the mask that was meant in {count} cell.",
                      "It differs from the mask that was meant in {count} cells.", flips.count)
          : tr_plural("It differs from the nearest usual mask in {count} cell.",
                      "It differs from the nearest usual mask in {count} cells.", flips.count)};
  const std::optional<Order>& meant = reading.parameters.order;
  if (meant && !meant->has_ties() && report.order && count_of(*report.order) >= meant->size() &&
      !reading.family->shaping.empty()) {
    std::vector<int> moved;
    for (int step = 0; step < meant->size(); ++step) {
      if (meant->positions()[step] != (*report.order)[step])
        moved.push_back(meant->positions()[step]);
    }
    if (!moved.empty())
      parts.insert(parts.begin(), tr("This is not the order {order}.",
                                     {{"order", order_phrase(meant->positions(), spelling)}}));
    if (moved.size() == 2)
      parts.insert(parts.begin() + 1, tr("{positions} are swapped.",
                                         {{"positions", numbers_phrase(moved, spelling)}}));
  }
  add_flip_sentences(parts, flips, [&](const std::vector<FlipBlock>& blocks) {
    const Message which = cells_phrase(reading, flips, blocks);
    return in_its_mask(blocks[0],
                       blocks[0].is_visible
                           ? tr("Visible here, but hidden there: {cells}.", {{"cells", which}})
                           : tr("Hidden here, but visible there: {cells}.", {{"cells", which}}));
  });
  return sentences(parts);
}

}  // namespace permlens
