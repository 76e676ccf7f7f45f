#include "core/check/report.hpp"

#include <algorithm>

#include "core/check/perm_mask.hpp"
#include "core/check/phrases.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

std::vector<int> empty_rows_of(const Subject& subject) {
  const SlotLayout& layout = subject.layout;
  const Visibility& mask = subject.reads.mask;
  std::vector<int> rows;
  for (int row = 0; row < mask.rows() && !subject.has_memory; ++row) {
    const bool matters = layout.has_queries()
                             ? std::ranges::count(layout.losses, row, &Loss::slot) > 0
                             : !layout.slots[mask.columns() - mask.rows() + row].is_padding;
    if (matters && std::ranges::count(mask.row(row), 1) == 0) rows.push_back(row);
  }
  return rows;
}

/// The facts, without a word of advice.
Report judge(Subject subject) {
  Report report{std::move(subject)};
  const Subject& own = report.subject;
  report.analysis = analyse(own.layout, own.reads, own.depth);
  report.empty_rows = empty_rows_of(own);
  if (own.reads.content && own.depth.layers != 1)
    report.empty_content_rows = own.reads.content->empty_rows();
  if (own.layout.streams == Streams::tied) {
    const Visibility square = Visibility::from(own.parameters.length, [&](int row, int column) {
      return own.reads.mask.sees(row, own.layout.memory + column);
    });
    Structure structure = recover_structure({square, report.targets()});
    if (structure.order) report.order = structure.order->positions();
    report.groups = std::move(structure.groups);
  } else if (!report.analysis.groups.empty()) {
    report.groups = report.analysis.groups;
    if (report.analysis.verdict != Verdict::chain) return report;
    std::vector<int>& order = report.order.emplace();
    for (const std::vector<int>& group : report.analysis.groups) order.push_back(group[0]);
  }
  return report;
}

void look_for_fix(Report& report, int batch) {
  const Subject& subject = report.subject;
  if (!is_fault(report.analysis.verdict)) return;
  // XLNet's order is only guessed, from the very mask that is faulty.
  const Guide guide{subject.right ? &*subject.right : nullptr,
                    subject.right && (!subject.family->is_xlnet() || subject.knows_meant())};
  report.fix = find_fix(subject.layout, subject.reads, subject.depth, guide, batch);
}

void add_look_alike(Report& report, const CheckedMask& other, int batch) {
  const Door door = report.subject.door;
  Report as_other = judge(subject_of(other, door));
  as_other.subject.mask_form.batch_index = report.subject.mask_form.batch_index;
  look_for_fix(as_other, batch);
  const Subject& subject = as_other.subject;
  const bool is_in_window = door == Door::window;
  report.look_alike = other.options;
  report.look_alike_verdict = as_other.analysis.verdict;
  Subject plain = subject;
  plain.is_example = true;
  const Reading& reading = other.reading;
  Message resemblance =
      tr("This looks like another family’s mask: {family}.", {{"family", subject.family->title}});
  if (reading.notation == Notation::numbers)
    resemblance =
        sentences({resemblance, reading.ones == Ones::visible ? tr("There, 1 would mean visible.")
                                                              : tr("There, 1 would mean hidden.")});
  const bool has_shift = reading.has_shifted_labels && subject.family->is_plain_causal;
  report.findings.push_back(
      {Finding::Kind::warning,
       sentences(
           {resemblance,
            has_shift ? tr("The labels show that the columns are the rows, shifted by one.")
                      : Message(),
            is_in_window ? Message() : assumption_sentences({plain}),
            tr("Read that way: {sentence}", {{"sentence", verdict_finding(as_other).text}}),
            is_in_window ? Message() : typical_mistake(subject),
            as_other.fix && !is_in_window ? fix_sentences(as_other, *as_other.fix) : Message(),
            is_in_window ? Message()
                         : tr("To check it that way, give {options}.",
                              {{"options", options_text(other.options, door)}})}),
       tr("Check it as {family}", {{"family", subject.family->title}}), std::nullopt, other});

  Finding own = verdict_finding(report);
  own.text = sentences({tr("Read as XLNet’s perm_mask: {sentence}", {{"sentence", own.text}}),
                        is_in_window || !is_fault(report.analysis.verdict)
                            ? Message()
                            : tr("If it is one, give {options} for a fix.",
                                 {{"options", options_text({{"family", "xlnet"}}, door)}})});
  own.remedy = tr("It is XLNet’s");
  own.restated = {report.subject.options, report.subject.reads, report.subject.reading};
  own.restated->reading.family_basis = Basis::option;
  report.findings.push_back(std::move(own));
}

/// Returns whether the whole mask seems to be the wrong way round, which no few cells would mend.
bool suspect_reversal(Report& report) {
  const Subject& subject = report.subject;
  const auto fits = [&](const Reads& reads, bool is_mistaken) {
    Parameters found = subject.parameters;
    if (!subject.options.contains("order")) found.order.reset();
    if (!subject.options.contains("block")) found.block.reset();
    found.padding.clear();
    found.ends_first.reset();
    if (subject.family->guess != nullptr) subject.family->guess(found, reads.mask);
    if (2 * count_of(found.padding) > found.length) return false;
    return (is_mistaken ? subject.family->mistakes(found).at(0).reads
                        : subject.family->right(found))
               .mask == reads.mask;
  };
  if (!subject.right || subject.is_example || subject.right->mask == subject.reads.mask)
    return false;
  if (subject.reading.notation == Notation::additive && fits(subject.reads.inverted(), false)) {
    report.findings.push_back({Finding::Kind::warning,
                               tr("With hidden and visible swapped it is the right mask."),
                               tr("Invert"), subject.reads.inverted()});
    return true;
  }
  const bool is_explained = !typical_mistake(subject).empty();
  if (const Reads inverted = subject.reads.inverted();
      subject.reading.notation == Notation::numbers &&
      (fits(inverted, false) ||
       (!is_fault(report.analysis.verdict) && !is_explained && fits(inverted, true)))) {
    const Ones other = subject.reading.ones == Ones::hidden ? Ones::visible : Ones::hidden;
    report.findings.push_back(
        {Finding::Kind::warning,
         sentences(
             {fits(inverted, false) ? tr("With 1 and 0 swapped it is the right mask.")
                                    : tr("It looks inverted. With 1 and 0 swapped it is this "
                                         "family’s mask, but with a fault."),
              subject.door == Door::window
                  ? Message()
                  : tr("If that is how your code reads it, give {options}.",
                       {{"options", options_text({{"ones", name_of(other)}}, subject.door)}})}),
         tr("Invert"), inverted});
    return true;
  }
  const Reads transposed{subject.reads.mask.transposed(), subject.reads.content};
  if (!subject.reads.mask.is_square() || !fits(transposed, false)) return false;
  report.findings.push_back({Finding::Kind::warning,
                             tr("Transposed, it is the right mask: the row reads from the column."),
                             tr("Transpose"), transposed});
  return true;
}

/// The same for the content mask, beside a query mask that is right or is the other's.
bool suspect_content_mask(Report& report) {
  const Reads& reads = report.subject.reads;
  const std::optional<Reads>& right = report.subject.right;
  if (!reads.content || !right || !right->content || reads.content == right->content) return false;
  const auto suspect = [&](const Reads& mended, const Message& what) {
    if (mended == *right)
      report.findings.push_back({Finding::Kind::warning, what, tr("Mend it"), mended});
    return mended == *right;
  };
  return suspect({*reads.content, reads.mask},
                 tr("The query mask and the content mask are swapped.")) ||
         suspect({reads.mask, reads.content->transposed()},
                 tr("The content mask is transposed.")) ||
         suspect({reads.mask, reads.content->inverted()}, tr("The content mask is inverted."));
}

void add_empty_rows(Report& report) {
  const auto which = [&](const std::vector<int>& rows) {
    return tr_plural("Row {rows} is empty.", "Rows {rows} are empty.", count_of(rows),
                     {{"rows", numbers_phrase(rows, report.subject.door)}});
  };
  if (report.empty_rows.empty() && report.empty_content_rows.empty()) return;
  report.findings.push_back(
      {Finding::Kind::warning,
       sentences({report.empty_rows.empty() ? Message() : which(report.empty_rows),
                  report.empty_content_rows.empty()
                      ? Message()
                      : tr("In the content mask: {sentence}",
                           {{"sentence", which(report.empty_content_rows)}}),
                  tr("Code that subtracts a large constant lets such a row read every column, "
                     "and -inf gives NaN.")})});
}

void add_general_advice(Report& report) {
  if (report.fix) {
    report.findings.push_back(
        {Finding::Kind::warning,
         sentences({typical_mistake(report.subject), fix_sentences(report, *report.fix)}),
         tr("Mend it"), report.fix->mended});
  } else if (const Message mistake = typical_mistake(report.subject); !mistake.empty()) {
    report.findings.push_back({Finding::Kind::warning, mistake});
  }
  if (report.analysis.repeated) {
    report.findings.push_back(
        {Finding::Kind::warning,
         tr("Token {token} is predicted twice. Every prediction was checked for leaks, but only "
            "the first for the chain. Check each loss alone.",
            {{"token", *report.analysis.repeated + origin_of(report.subject.door)}})});
  }
}

void add_differences(Report& report) {
  const Subject& subject = report.subject;
  if (!subject.right || !subject.knows_meant()) return;
  // Columns on the right that no row reads may be a static cache's, which moves the triangle.
  const Visibility& mask = subject.reads.mask;
  if (subject.family->is_plain_causal && !mask.is_square() && subject.parameters.padding.empty() &&
      !mask.sees(mask.rows() - 1, mask.columns() - 1)) {
    report.findings.push_back(
        {Finding::Kind::warning, tr("If instead the last columns are unused, as in a static cache, "
                                    "leave them out and check again.")});
    return;
  }
  const std::vector<Cell>& cells =
      report.differences.emplace(differences(subject.layout, subject.reads, *subject.right));
  if (cells.empty() || (report.fix && report.fix->cells == cells && !subject.family->is_xlnet()))
    return;
  report.findings.push_back({Finding::Kind::warning, difference_sentences(report, cells),
                             tr("Use the mask that was meant"), subject.right});
}

}  // namespace

std::vector<int> Report::targets() const {
  if (subject.family->is_xlnet() && subject.parameters.targets) return *subject.parameters.targets;
  std::vector<int> tokens;
  tokens.reserve(subject.layout.losses.size());
  for (const Loss& loss : subject.layout.losses) tokens.push_back(loss.token);
  return tokens;
}

std::vector<int> Report::path_of(const Leak& leak) const {
  std::vector<int> path = leak.path;
  for (int& slot : std::span(path).subspan(1)) slot -= subject.layout.memory;
  return path;
}

Report examine(Subject subject, int batch) {
  Report report = judge(std::move(subject));
  const Subject& own = report.subject;
  if (const auto other = look_alike(own, is_fault(report.analysis.verdict))) {
    add_look_alike(report, *other, batch);
  } else if (own.layout.streams == Streams::tied) {
    report.findings.push_back(verdict_finding(report));
    look_for_fix(report, batch);
    add_xlnet_advice(report);
    add_differences(report);
  } else {
    report.findings.push_back(verdict_finding(report));
    if (!suspect_content_mask(report) && !suspect_reversal(report)) {
      look_for_fix(report, batch);
      add_general_advice(report);
      add_differences(report);
    }
    add_empty_rows(report);
  }
  if (own.family->is_xlnet() && own.reading.notation == Notation::additive && !report.look_alike) {
    report.findings.push_back({Finding::Kind::warning, additive_warning()});
  }
  if (own.is_pasted || own.is_example)
    report.findings.push_back({Finding::Kind::note, assumption_sentences(report)});
  return report;
}

}  // namespace permlens
