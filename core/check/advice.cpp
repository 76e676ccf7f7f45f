#include "core/check/perm_mask.hpp"
#include "core/check/phrases.hpp"

namespace permlens {
namespace {

void warn(Report& report, Message text, Message remedy = {},
          std::optional<StreamMasks> mended = std::nullopt) {
  if (!text.empty())
    report.findings.push_back(
        {Finding::Kind::warning, std::move(text), std::move(remedy), std::move(mended)});
}

/// Whether the family has this very mask, as a sound one or as its most typical mistake.
bool has_mask(const Reading& reading, const Visibility& mask, bool is_mistaken) {
  const Family& family = *reading.family;
  Parameters found = reading.parameters;
  if (!reading.options.contains("order")) found.order.reset();
  if (!reading.options.contains("block")) found.block.reset();
  found.padding.clear();
  found.ends_first.reset();
  if (family.guess != nullptr) family.guess(found, mask);
  if (2 * count_of(found.padding) > found.length) return false;
  return (is_mistaken ? family.mistakes(found).at(0).build() : family.sound(found)).mask == mask;
}

/// Returns whether the whole mask seems to be the wrong way round, which no few cells would mend.
bool suspect_reversal(Report& report, const Message& mistake) {
  const Reading& reading = report.reading;
  const Visibility& mask = reading.masks.mask;
  if (reading.family->sound == nullptr || reading.is_example || !reading.sound ||
      reading.sound->mask == mask || (is_sound(report.verdict) && !mistake.empty()))
    return false;
  const StreamMasks inverted = reading.masks.inverted();
  const bool fits_inverted = has_mask(reading, inverted.mask, false);
  if (reading.source.notation == Notation::additive && fits_inverted) {
    warn(report, tr("With hidden and visible swapped it is the right mask."), tr("Invert"),
         inverted);
    return true;
  }
  if (reading.source.notation == Notation::numbers &&
      (fits_inverted || (mistake.empty() && has_mask(reading, inverted.mask, true)))) {
    const Ones other = reading.source.ones == Ones::hidden ? Ones::visible : Ones::hidden;
    const CheckOptions options{{"ones", name_of(other)}};
    warn(report,
         sentences({fits_inverted ? tr("With 1 and 0 swapped it is the right mask.")
                                  : tr("It looks inverted. With 1 and 0 swapped it is this "
                                       "family’s mask, but with a fault."),
                    reading.spelling == Spelling::window
                        ? Message()
                        : tr("If that is how your code reads it, give {options}.",
                             {{"options", options_text(options, reading.spelling)}})}),
         tr("Invert"));
    report.findings.back().restated = options;
    return true;
  }
  if (!mask.is_square()) return false;
  const StreamMasks transposed{mask.transposed(), reading.masks.content};
  if (!has_mask(reading, transposed.mask, false)) return false;
  warn(report, tr("Transposed, it is the right mask: the row reads from the column."),
       tr("Transpose"), transposed);
  return true;
}

/// The same for the content mask, beside a query mask that is right or is the other's.
bool suspect_content_mask(Report& report) {
  const StreamMasks& masks = report.reading.masks;
  const std::optional<StreamMasks>& sound = report.reading.sound;
  if (!masks.content || !sound || !sound->content || masks.content == sound->content) return false;
  const auto suspect = [&](const StreamMasks& mended, const Message& what) {
    if (mended == *sound) warn(report, what, tr("Mend it"), mended);
    return mended == *sound;
  };
  return suspect({*masks.content, masks.mask},
                 tr("The query mask and the content mask are swapped.")) ||
         suspect({masks.mask, masks.content->transposed()},
                 tr("The content mask is transposed.")) ||
         suspect({masks.mask, masks.content->inverted()}, tr("The content mask is inverted."));
}

void add_empty_rows(Report& report) {
  const auto which = [&](const std::vector<int>& rows) {
    return tr_plural("Row {rows} is empty.", "Rows {rows} are empty.", count_of(rows),
                     {{"rows", numbers_phrase(rows, report.reading.spelling)}});
  };
  if (report.empty_rows.empty() && report.empty_content_rows.empty()) return;
  warn(report,
       sentences({report.empty_rows.empty() ? Message() : which(report.empty_rows),
                  report.empty_content_rows.empty()
                      ? Message()
                      : tr("In the content mask: {sentence}",
                           {{"sentence", which(report.empty_content_rows)}}),
                  tr("Code that subtracts a large constant lets such a row read every column, "
                     "and -inf gives NaN."),
                  report.reading.layout.has_queries()
                      ? Message()
                      : tr("To leave padding out, hide its columns, and not only its rows.")}));
}

/// No mask helps there, and hiding the cells would break the block.
Message predicted_block_sentence(const Report& report) {
  const Reading& reading = report.reading;
  for (const Span& block : reading.parameters.rules.blocks.value_or(std::vector<Span>())) {
    for (const Loss& loss : report.analysis.leaking) {
      if (block.holds(loss.slot) && block.holds(loss.token))
        return tr(
            "The slots {slots} read each other, so their tokens must be no targets. Give "
            "them the label -100.",
            {{"slots", range_phrase(block, reading.spelling)}});
    }
  }
  return {};
}

void add_general_advice(Report& report, const CheckedMask& mask, const Message& mistake) {
  const Reading& reading = report.reading;
  if (report.fix) {
    warn(report, sentences({mistake, fix_sentences(report, *report.fix, mask)}), tr("Mend it"),
         report.fix->mended);
  } else {
    warn(report, sentences({mistake, predicted_block_sentence(report)}));
  }
  if (report.analysis.repeated)
    warn(report,
         tr("Token {token} is predicted twice. Every prediction was checked for leaks, but only "
            "the first for the chain. Check each loss alone.",
            {{"token", *report.analysis.repeated + origin_of(reading.spelling)}}));
  if (reading.family->is_causal() && reading.layout.cache == 0 && !reading.masks.mask.is_square() &&
      !mask.options.contains("cache"))
    report.findings.push_back(
        {Finding::Kind::note,
         tr("It fits an empty static cache. If the first columns do hold earlier tokens, the "
            "triangle must not start at the top left, as it does with PyTorch’s is_causal.")});
}

void add_differences(Report& report) {
  const Reading& reading = report.reading;
  if (!reading.sound || !reading.knows_meant()) return;
  const Flips& flips =
      report.differences.emplace(flips_between(reading.layout, reading.masks, *reading.sound));
  if (flips.count == 0 || (report.fix && report.fix->flips == flips && !reading.family->is_xlnet()))
    return;
  warn(report, difference_sentences(report, flips), tr("Use that mask"), reading.sound);
}

}  // namespace

void add_advice(Report& report, const CheckedMask& mask) {
  const Reading& reading = report.reading;
  const auto look_for_fix = [&] {
    if (is_fault(report.verdict)) report.fix = find_fix(reading, std::max(1, count_of(mask.batch)));
  };
  if (reading.source.ones == Ones::added) {
    if (is_fault(report.verdict))
      warn(report, tr("Added to the scores, 0 and 1 hide nothing. Use 0 and -inf."));
  } else if (reading.layout.streams == Streams::tied) {
    look_for_fix();
    add_xlnet_advice(report, mask);
    add_differences(report);
  } else {
    const Message mistake = typical_mistake(reading);
    if (!suspect_content_mask(report) && !suspect_reversal(report, mistake)) {
      look_for_fix();
      add_general_advice(report, mask, mistake);
      add_differences(report);
    }
    add_empty_rows(report);
  }
  if (reading.family->is_xlnet() && reading.source.notation == Notation::additive)
    warn(report, additive_warning());
}

}  // namespace permlens
