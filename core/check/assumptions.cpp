// The sentences that say what a check took for granted, and where each part came from.
#include <algorithm>

#include "core/check/phrases.hpp"

namespace permlens {
namespace {

Message basis_phrase(Basis basis) {
  if (basis == Basis::assumed) return tr_context("basis", "the default");
  if (basis == Basis::cells) return tr_context("basis", "judging by the cells");
  return basis == Basis::option ? tr_context("basis", "as you said")
                                : tr_context("basis", "from the paste");
}

Message ones_sentence(const Source& source) {
  if (source.notation == Notation::additive)
    return tr("The mask is additive: a large negative number hides.");
  if (source.notation == Notation::weights)
    return tr("These are attention weights: what is not 0 was read.");
  if (source.notation == Notation::marks) return tr("A tick or a filled mark is visible.");
  if (source.ones == Ones::added) return tr("The numbers are added to the scores.");
  const Message basis = source.ones_basis == Basis::assumed ? tr_context("basis", "as is usual")
                                                            : basis_phrase(source.ones_basis);
  return source.ones == Ones::hidden ? tr("1 means hidden ({basis}).", {{"basis", basis}})
                                     : tr("1 means visible ({basis}).", {{"basis", basis}});
}

Message targets_sentence(const Report& report, const CheckedMask& mask) {
  const Reading& reading = report.reading;
  const Basis found = basis_of_targets(reading, mask);
  Message basis = basis_phrase(found);
  if (!reading.source.targets_name.empty())
    basis = tr_context("basis", "from {name} in the paste",
                       {{"name", excerpt(reading.source.targets_name)}});
  if (found == Basis::assumed && (!reading.family->takes("targets") || reading.family->is_causal()))
    basis = tr_context("basis", "by the family’s rule");
  const std::vector<int> targets = report.targets();
  return tr("Targets: {targets} ({basis}).",
            {{"targets", targets.empty() ? tr_context("positions", "none")
                                         : numbers_phrase(targets, reading.spelling)},
             {"basis", basis}});
}

}  // namespace

Basis basis_of_targets(const Reading& reading, const CheckedMask& mask) {
  if (!reading.source.targets_name.empty()) return Basis::paste;
  const bool are_all = count_of(reading.layout.losses) == reading.parameters.length;
  if (mask.is_run) return are_all ? Basis::assumed : Basis::option;
  const auto has_own = [](const Sequence& sequence) {
    return sequence.options.contains("targets");
  };
  if (mask.options.contains("targets") || mask.options.contains("predicts") ||
      std::ranges::any_of(mask.batch, has_own))
    return Basis::option;
  return reading.parameters.targets ? Basis::cells : Basis::assumed;
}

Message assumption_sentences(const Report& report, const CheckedMask& mask) {
  const Reading& reading = report.reading;
  const Parameters& parameters = reading.parameters;
  const Spelling spelling = reading.spelling;
  std::vector<Message> parts;
  if (!reading.is_example)
    parts.push_back(tr(
        "Family: {family} ({basis}).",
        {{"family", reading.family->title}, {"basis", basis_phrase(reading.source.family_basis)}}));
  parts.insert(parts.end(), {reading.family->rule, reading.layout.remark});
  if (const Message rules = rules_phrase(parameters.rules, {}, spelling); !rules.empty())
    parts.push_back(tr("It should have {rules}.", {{"rules", rules}}));
  if (reading.has_expected) parts.push_back(tr("It is compared with an expected mask."));
  if (reading.family->name == "parseq")
    parts.push_back(tr("The end symbol is token {token}.",
                       {{"token", parameters.length + origin_of(spelling)}}));
  if (reading.is_example) return sentences(parts);
  parts.insert(parts.end(), {ones_sentence(reading.source), targets_sentence(report, mask)});
  if (!parameters.replaced.empty())
    parts.push_back(tr("The input is <mask> at {positions}.",
                       {{"positions", numbers_phrase(parameters.replaced, spelling)}}));
  if (!parameters.padding.empty())
    parts.push_back(tr("Taken for padding, since no token reads it: {positions}.",
                       {{"positions", numbers_phrase(parameters.padding, spelling)}}));
  if (reading.heads > 1)
    parts.push_back(
        tr("Every layer mixes the {count} heads, so a row reads what any of them reads.",
           {{"count", reading.heads}}));
  if (reading.family->takes("order") && !parameters.order)
    parts.push_back(
        tr("No order was given, so the tokens are numbered as if it ran from left to right."));
  return sentences(parts);
}

}  // namespace permlens
