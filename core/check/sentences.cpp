#include <algorithm>

#include "core/check/phrases.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

const Leak& shortest_of(const std::vector<Leak>& leaks) {
  return *std::ranges::min_element(leaks, {}, &Leak::layers);
}

Message targets_of(const std::vector<Leak>& leaks, Door door) {
  std::vector<int> targets;
  targets.reserve(leaks.size());
  for (const Leak& leak : leaks) targets.push_back(leak.target);
  return numbers_phrase(targets, door);
}

std::string way_phrase(const Report& report, const Leak& leak) {
  return path_text(report.path_of(leak), origin_of(report.subject.door));
}

/// In the rows and columns of the mask.
Message way_sentence(const Subject& subject, const Leak& leak) {
  const int origin = origin_of(subject.door);
  const Visibility& mask = subject.reads.mask;
  if (leak.layers() == 0)
    return tr(
        "Slot {slot} predicts token {target} and itself carries token {token}, so no mask can "
        "help.",
        {{"slot", leak.path[0] + origin},
         {"target", leak.target + origin},
         {"token", leak.token + origin}});
  const int cached = subject.layout.has_queries() ? 0 : mask.columns() - mask.rows();
  return tr_plural(
      "Row {row} predicts token {target}, and after {count} layer has token {token} from column "
      "{path}.",
      "Row {row} predicts token {target}, and after {count} layers has token {token} by the "
      "columns {path}.",
      leak.layers(),
      {{"row", leak.path[0] - cached + origin},
       {"target", leak.target + origin},
       {"token", leak.token + origin},
       {"path", path_text({leak.path.begin() + 1, leak.path.end()}, origin)}});
}

Message leak_sentences(const Report& report) {
  const std::vector<Leak>& leaks = report.analysis.leaks;
  const Subject& subject = report.subject;
  const Leak& first = shortest_of(leaks);
  const Message which = tr_plural("Target {targets} leaks.", "Targets {targets} leak.",
                                  count_of(leaks), {{"targets", targets_of(leaks, subject.door)}});
  if (!subject.family->is_xlnet()) return sentences({which, way_sentence(subject, first)});
  return sentences({which,
                    tr_plural("The first leak needs {count} layer: {path}, each reading the next.",
                              "The first leak needs {count} layers: {path}, each reading the next.",
                              first.layers(), {{"path", way_phrase(report, first)}}),
                    report.groups ? Message() : tr("This cycle rules out any order.")});
}

/// For a mask that has no leak at the depth that was asked for.
Finding no_leak_finding(const Report& report) {
  using Kind = Finding::Kind;
  const Subject& subject = report.subject;
  const Door door = subject.door;
  const int layers = subject.depth.layers;
  const bool can_go_deeper = subject.layout.streams != Streams::two || subject.reads.content;
  if (layers > 0 && can_go_deeper) {
    const Depth any{0, subject.depth.empty_row};
    if (const auto deeper = analyse(subject.layout, subject.reads, any).leaks; !deeper.empty())
      return {Kind::warning,
              tr_plural("No leak within {count} layer, but one from {depth}: {path}.",
                        "No leak within {count} layers, but one from {depth}: {path}.", layers,
                        {{"depth", shortest_of(deeper).layers()},
                         {"path", way_phrase(report, shortest_of(deeper))}})};
  }
  if (subject.layout.streams != Streams::tied) {
    const bool names_order = report.order && subject.family->takes("order");
    return {
        Kind::fine,
        sentences({can_go_deeper ? tr("No leak at any depth.") : tr("No leak within one layer."),
                   names_order
                       ? tr("The order is {order}.", {{"order", order_phrase(*report.order, door)}})
                       : Message()})};
  }
  if (report.order)
    return {Kind::fine, tr("No leak at any depth. This is the mask of order {order}.",
                           {{"order", order_phrase(*report.order, door)}})};
  if (report.groups)
    return {Kind::fine, tr("No leak at any depth. No strict order gives it, but it is valid, with "
                           "the groups {groups}.",
                           {{"groups", groups_phrase(*report.groups, report.targets(), door)}})};
  const SlotLayout whole =
      xlnet_layout(subject.parameters.length, report.targets(), {}, subject.layout.memory);
  return {Kind::fine,
          tr("No leak, but only because the input is <mask> there: {path} leads back to a target, "
             "which rules out any order.",
             {{"path", way_phrase(report, analyse(whole, subject.reads, {}).leaks.at(0))}})};
}

Message links_sentence(const Report& report) {
  const std::vector<int>& witness = report.analysis.witness;
  const int origin = origin_of(report.subject.door);
  if (report.analysis.verdict == Verdict::mutual)
    return tr(
        "The predictions are mutual: {cycle}, each knowing the next token. Their product is a "
        "pseudo-likelihood, which need not sum to 1.",
        {{"cycle", path_text(witness, origin)}});
  if (report.analysis.verdict == Verdict::partial)
    return tr(
        "The predictions form a partial chain: some, such as those of {first} and {second}, are "
        "taken as independent. Their product is still a probability.",
        {{"first", witness.at(0) + origin}, {"second", witness.at(1) + origin}});
  return tr("The predictions form a chain, so their product is a probability.");
}

Message basis_phrase(Basis basis) {
  if (basis == Basis::assumed) return tr_context("basis", "the default");
  return basis == Basis::option ? tr_context("basis", "as you said")
                                : tr_context("basis", "from the paste");
}

Message ones_sentence(const Reading& reading) {
  if (reading.notation == Notation::additive)
    return tr("The mask is additive: a large negative number hides.");
  if (reading.notation == Notation::marks && reading.ones == Ones::visible)
    return tr("A tick or a filled mark is visible.");
  const Message basis = reading.ones_basis == Basis::assumed
                            ? tr_context("basis", "as usual in this family")
                            : basis_phrase(reading.ones_basis);
  return reading.ones == Ones::hidden ? tr("1 means hidden ({basis}).", {{"basis", basis}})
                                      : tr("1 means visible ({basis}).", {{"basis", basis}});
}

Message targets_sentence(const Report& report) {
  const Subject& subject = report.subject;
  const bool is_stated =
      subject.options.contains("targets") || subject.options.contains("predicts");
  Message basis = basis_phrase(is_stated ? Basis::option : Basis::assumed);
  if (!subject.reading.targets_name.empty())
    basis = tr_context("basis", "from {name} in the paste",
                       {{"name", excerpt(subject.reading.targets_name)}});
  if (!is_stated && !subject.family->takes("targets"))
    basis = tr_context("basis", "by the family’s rule");
  const std::vector<int> targets = report.targets();
  return tr("Targets: {targets} ({basis}).",
            {{"targets", targets.empty() ? tr_context("positions", "none")
                                         : numbers_phrase(targets, subject.door)},
             {"basis", basis}});
}

}  // namespace

Finding verdict_finding(const Report& report) {
  const Analysis& analysis = report.analysis;
  if (analysis.verdict == Verdict::leak) return {Finding::Kind::leak, leak_sentences(report)};
  if (analysis.verdict == Verdict::forbidden) {
    const std::vector<Leak>& ways = analysis.trespasses;
    return {Finding::Kind::leak,
            sentences({tr_plural("Target {targets} knows a forbidden token.",
                                 "Targets {targets} know forbidden tokens.", count_of(ways),
                                 {{"targets", targets_of(ways, report.subject.door)}}),
                       way_sentence(report.subject, shortest_of(ways))})};
  }
  if (report.subject.layout.losses.empty() && !report.subject.family->is_xlnet())
    return {Finding::Kind::warning, tr("Nothing is predicted, so nothing can leak.")};
  Finding finding = no_leak_finding(report);
  // An order says by itself that it is a chain.
  const bool is_plain = report.subject.layout.streams == Streams::tied && report.order &&
                        analysis.verdict == Verdict::chain;
  if (!is_plain) finding.text = sentences({finding.text, links_sentence(report)});
  if (analysis.verdict == Verdict::mutual) finding.kind = Finding::Kind::warning;
  return finding;
}

Message fix_sentences(const Report& report, const Fix& fix) {
  const Subject& subject = report.subject;
  std::vector<Message> parts;
  for (const bool is_in_content : {false, true}) {
    for (const bool hides : {true, false}) {
      const std::vector<Cell> cells = cells_where(fix.cells, subject.reads, is_in_content, hides);
      if (cells.empty()) continue;
      if (subject.door == Door::python) {
        parts.push_back(tr("Set {cells}.", {{"cells", assignments_phrase(subject, cells)}}));
        continue;
      }
      const Message which = cells_phrase(
          cells, is_in_content ? subject.reads.mask.columns() : subject.reads.mask.rows(),
          subject.door);
      const Message step =
          hides ? tr("Hide {cells}.", {{"cells", which}}) : tr("Show {cells}.", {{"cells", which}});
      parts.push_back(is_in_content ? tr("In the content mask: {sentence}", {{"sentence", step}})
                                    : step);
    }
  }
  // XLNet's first step is empty by design, and has advice of its own.
  std::vector<int> empty = fix.mended.mask.empty_rows();
  std::erase_if(empty, [&](int row) {
    return std::ranges::count(subject.reads.mask.row(row), 1) == 0 &&
           (subject.family->is_xlnet() || std::ranges::count(report.empty_rows, row) == 0);
  });
  const std::vector<int> empty_content = fix.mended.content && subject.depth.layers != 1
                                             ? fix.mended.content->empty_rows()
                                             : std::vector<int>();
  const auto but = [&](const std::vector<int>& rows) {
    return tr_plural("But row {rows} is then empty, which your code must allow for.",
                     "But rows {rows} are then empty, which your code must allow for.",
                     count_of(rows), {{"rows", numbers_phrase(rows, subject.door)}});
  };
  parts.push_back(fix.verdict == Verdict::mutual
                      ? tr("Checked again, it then has no leak, but its predictions are mutual.")
                      : tr("Checked again, it is then sound."));
  if (!empty.empty()) parts.push_back(but(empty));
  if (!empty_content.empty())
    parts.push_back(tr("In the content mask: {sentence}", {{"sentence", but(empty_content)}}));
  return sentences(parts);
}

Message typical_mistake(const Subject& subject) {
  if (!subject.right || differences(subject.layout, subject.reads, *subject.right).empty())
    return {};
  for (const Mistake& mistake : subject.family->mistakes(subject.parameters)) {
    if (differences(subject.layout, subject.reads, mistake.reads).empty()) return mistake.what;
  }
  return {};
}

Message difference_sentences(const Report& report, const std::vector<Cell>& cells) {
  const Subject& subject = report.subject;
  const Door door = subject.door;
  std::vector<Message> parts{tr_plural("It differs from the mask that was meant in {count} cell.",
                                       "It differs from the mask that was meant in {count} cells.",
                                       count_of(cells))};
  const std::optional<Order>& meant = subject.parameters.order;
  if (meant && report.order && count_of(*report.order) >= meant->size() &&
      !subject.family->shaping.empty()) {
    std::vector<int> moved;
    for (int step = 0; step < meant->size(); ++step) {
      if (meant->positions()[step] != (*report.order)[step])
        moved.push_back(meant->positions()[step]);
    }
    if (!moved.empty())
      parts.insert(parts.begin(), tr("This is not the order {order}.",
                                     {{"order", order_phrase(meant->positions(), door)}}));
    if (moved.size() == 2)
      parts.insert(parts.begin() + 1,
                   tr("{positions} are swapped.", {{"positions", numbers_phrase(moved, door)}}));
  }
  for (const bool is_in_content : {false, true}) {
    for (const bool is_visible : {true, false}) {
      const std::vector<Cell> some = cells_where(cells, subject.reads, is_in_content, is_visible);
      if (some.empty()) continue;
      const Message which = cells_phrase(
          some, is_in_content ? subject.reads.mask.columns() : subject.reads.mask.rows(), door);
      const Message part =
          is_visible ? tr("Visible, but meant to be hidden: {cells}.", {{"cells", which}})
                     : tr("Hidden, but meant to be visible: {cells}.", {{"cells", which}});
      parts.push_back(is_in_content ? tr("In the content mask: {sentence}", {{"sentence", part}})
                                    : part);
    }
  }
  return sentences(parts);
}

Message assumption_sentences(const Report& report) {
  const Subject& subject = report.subject;
  const Parameters& parameters = subject.parameters;
  const Door door = subject.door;
  std::vector<Message> parts;
  if (!subject.is_example)
    parts.push_back(
        tr("Family: {family} ({basis}).", {{"family", subject.family->title},
                                           {"basis", basis_phrase(subject.reading.family_basis)}}));
  parts.insert(parts.end(), {subject.family->rule, subject.layout.remark});
  if (!parameters.documents.empty()) {
    std::vector<Message> ranges;
    for (int start = 0; const int length : parameters.documents) {
      ranges.emplace_back(range_phrase(start, start + length - 1, door));
      start += length;
    }
    parts.push_back(tr("Documents: {ranges}.", {{"ranges", listed(ranges)}}));
  }
  if (subject.family->has_end_symbol)
    parts.push_back(
        tr("The end symbol is token {token}.", {{"token", parameters.length + origin_of(door)}}));
  if (subject.is_example) return sentences(parts);
  parts.insert(parts.end(), {ones_sentence(subject.reading), targets_sentence(report)});
  if (!parameters.replaced.empty())
    parts.push_back(tr("The input is <mask> at {positions}.",
                       {{"positions", numbers_phrase(parameters.replaced, door)}}));
  if (!parameters.padding.empty())
    parts.push_back(tr("Taken for padding, since no token reads it: {positions}.",
                       {{"positions", numbers_phrase(parameters.padding, door)}}));
  parts.insert(parts.end(), subject.assumptions.begin(), subject.assumptions.end());
  return sentences(parts);
}

}  // namespace permlens
