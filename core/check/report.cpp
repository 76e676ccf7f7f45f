#include "core/check/report.hpp"

#include <algorithm>

#include "core/check/phrases.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

std::vector<int> empty_rows_of(const Reading& reading) {
  const SlotLayout& layout = reading.layout;
  std::vector<bool> predicts(reading.masks.mask.rows());
  for (const Loss& loss : layout.losses) predicts[layout.row_of(loss)] = true;
  std::vector<int> rows = reading.masks.mask.empty_rows();
  std::erase_if(rows, [&](int row) {
    return layout.has_queries() ? !predicts[row] : layout.is_padding_row(row);
  });
  return rows;
}

void find_order(Report& report) {
  const Reading& reading = report.reading;
  const Visibility& mask = reading.masks.mask;
  if (reading.layout.streams == Streams::tied) {
    Structure structure = recover_structure(
        mask.part({0, mask.rows() - 1}, {reading.layout.cache, mask.columns() - 1}),
        report.targets());
    if (structure.order) report.order = structure.order->positions();
    report.groups = std::move(structure.groups);
  } else if (!report.analysis.groups.empty()) {
    report.groups = report.analysis.groups;
    if (report.analysis.verdict != Verdict::chain) return;
    std::vector<int>& order = report.order.emplace();
    for (const std::vector<int>& group : report.analysis.groups) order.push_back(group[0]);
  }
}

/// The facts, without a word of advice.
Report facts_of(Reading given, int sequence) {
  Report report{.reading = std::move(given), .sequence = sequence};
  const Reading& reading = report.reading;
  report.analysis = analyse(reading.layout, reading.masks, reading.depth);
  report.verdict = report.analysis.verdict;
  report.faults = report.ways =
      trace_ways(reading.layout, reading.masks, reading.depth, report.analysis);
  for (std::vector<Leak>* ways : {&report.faults.leaks, &report.faults.forbidden}) {
    for (Leak& way : *ways) way.path = path_as_counted(reading, way);
  }
  report.empty_rows = empty_rows_of(reading);
  if (reading.masks.content && reading.depth.layers != 1)
    report.empty_content_rows = reading.masks.content->empty_rows();
  find_order(report);
  return report;
}

}  // namespace

std::vector<int> Report::targets() const {
  if (reading.family->is_xlnet() && reading.parameters.targets) return *reading.parameters.targets;
  std::vector<int> tokens;
  tokens.reserve(reading.layout.losses.size());
  for (const Loss& loss : reading.layout.losses) tokens.push_back(loss.token);
  return tokens;
}

Report report_on(Reading reading, const CheckedMask& mask, int sequence) {
  Report report = facts_of(std::move(reading), sequence);
  if (mask.has_memory) report.empty_rows.clear();
  report.findings.push_back(verdict_finding(report));
  add_advice(report, mask);
  if (mask.source.is_pasted || !mask.is_run)
    report.findings.push_back({Finding::Kind::note, assumption_sentences(report, mask)});
  return report;
}

Checker::Checker(const CheckedMask& mask, Spelling spelling)
    : mask_(mask), spelling_(spelling), readings_(mask, spelling), judgements_(mask.batch.size()) {}

const std::vector<Judgement>& Checker::judgements(int sequence) {
  if (judgements_[sequence].empty()) judgements_[sequence] = readings_.judgements(sequence);
  return judgements_[sequence];
}

Report Checker::report(int sequence) {
  if (mask_.is_run) return report_on(reading_of(mask_, sequence, {}, spelling_), mask_, sequence);
  const std::vector<Judgement>& all = judgements(sequence);
  const auto read = [&](const Judgement& judgement) {
    return reading_of(mask_, sequence, judgement.chosen, spelling_);
  };
  if (verdict_of(all) != Verdict::unclear) {
    Report report = report_on(read(all[0]), mask_, sequence);
    if (all.size() == 1) return report;
    report.judgements = all;
    for (const Judgement& other : std::span(all).subspan(1))
      report.findings.insert(report.findings.end() - 1, other_family_finding(other, spelling_));
    return report;
  }

  Report report = facts_of(read(all[0]), sequence);
  report.verdict = Verdict::unclear;
  report.judgements = all;
  if (all.size() == 1) {
    const Reading& reading = report.reading;
    Finding& finding = report.findings.emplace_back(Finding{Finding::Kind::warning, reading.lack});
    if (reading.suggestion.empty()) return report;
    const auto& [key, value] = *reading.suggestion.begin();
    finding.remedy = tr("Set {option} to {value}",
                        {{"option", option_name(key, spelling_)}, {"value", excerpt(value)}});
    finding.restated = reading.suggestion;
    return report;
  }
  report.findings.push_back(
      {Finding::Kind::warning, tr("The verdict depends on how your code uses this mask.")});
  for (const Judgement& judgement : all) {
    const Reading reading = read(judgement);
    report.findings.push_back(judgement_finding(judgement, reading));
    if (is_fault(judgement.verdict) && report.faults.leaks.empty() &&
        report.faults.forbidden.empty())
      report.faults = facts_of(reading, sequence).faults;
  }
  return report;
}

int Checker::worst() {
  // A chain and a partial one are equally sound.
  const auto rank = [this](int sequence) { return std::min(verdict(sequence), Verdict::chain); };
  int found = 0;
  for (int sequence = 1; sequence < size(); ++sequence) {
    if (rank(sequence) < rank(found)) found = sequence;
  }
  return found;
}

Message Checker::batch_summary() {
  if (size() == 1) return {};
  std::vector<int> faulty;
  std::vector<int> unclear;
  for (int sequence = 0; sequence < size(); ++sequence) {
    if (!is_sound(verdict(sequence)))
      (is_fault(verdict(sequence)) ? faulty : unclear).push_back(sequence);
  }
  return sentences(
      {tr("This is a batch of {count} masks.", {{"count", size()}}),
       faulty.empty() && unclear.empty() ? tr("None has a fault.") : Message(),
       faulty.empty() ? Message()
                      : tr_plural("Mask {masks} has a fault.", "Masks {masks} have faults.",
                                  count_of(faulty), {{"masks", numbers_phrase(faulty, spelling_)}}),
       unclear.empty()
           ? Message()
           : tr_plural("Mask {masks} is unclear.", "Masks {masks} are unclear.", count_of(unclear),
                       {{"masks", numbers_phrase(unclear, spelling_)}}),
       tr("Mask {mask} is shown.", {{"mask", worst() + origin_of(spelling_)}})});
}

void refuse_lack(const Report& report) {
  if (report.judgements.size() == 1) fail_with(report.reading.lack);
}

}  // namespace permlens
