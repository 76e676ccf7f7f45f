#include "core/check/open_readings.hpp"

#include <algorithm>

#include "core/check/questions.hpp"

namespace permlens {
namespace {

constexpr long long unlike_any = LLONG_MAX / 4;

/// The judgements of each answer to one question. Where they agree, the question did not matter.
std::vector<Judgement> combined(
    const std::vector<CheckOptions>& answers,
    const std::function<std::vector<Judgement>(const CheckOptions&)>& follow) {
  std::vector<Judgement> all;
  for (const CheckOptions& answer : answers) {
    for (Judgement& judgement : follow(answer)) {
      if (answers.size() > 1) judgement.settling = merged(answer, judgement.settling);
      all.push_back(std::move(judgement));
    }
  }
  if (verdict_of(all) != Verdict::unclear) {
    all.resize(1);
    all[0].settling.clear();
  }
  return all;
}

}  // namespace

Verdict verdict_of(const std::vector<Judgement>& judgements) {
  const Verdict first = judgements.at(0).verdict;
  const bool agree = std::ranges::all_of(judgements, [&](const Judgement& judgement) {
    return !judgement.lacks_option && is_fault(judgement.verdict) == is_fault(first);
  });
  return agree ? first : Verdict::unclear;
}

OpenReadings::OpenReadings(const CheckedMask& mask, Spelling spelling)
    : mask_(mask), spelling_(spelling) {}

const OpenReadings::Fit& OpenReadings::fit_of(const Family& family, Ones ones) {
  const auto [entry, is_new] = fits_.try_emplace({&family, ones});
  Fit& fit = entry->second;
  if (!is_new) return fit;
  // An expected mask in the same 0 and 1 would fit either way round.
  CheckedMask bare = mask_;
  bare.expected.clear();
  fit.is_blank = true;
  try {
    for (int sequence = 0; sequence < count_of(bare.batch); ++sequence) {
      const Reading reading =
          reading_of(bare, sequence, {{"family", family.name}, {"ones", name_of(ones)}}, spelling_);
      const Visibility& mask = reading.masks.mask;
      const long long cells = misfit_of(reading);
      const bool is_mostly_padding =
          2 * count_of(reading.parameters.padding) > reading.parameters.length;
      fit.misfit += cells;
      const long long slips = slips_of_decoder(reading).value_or(unlike_any);
      fit.slips.push_back(slips);
      fit.strangeness.push_back(is_mostly_padding && !family.is_causal() ? unlike_any
                                                                         : std::min(cells, slips));
      fit.has_odd_padding =
          fit.has_odd_padding || (!reading.parameters.padding.empty() &&
                                  (!family.is_causal() || mask.count_in(0) == mask.columns()));
      fit.predicts = fit.predicts || !reading.layout.losses.empty();
      fit.is_plausible = fit.is_plausible || has_plausible_diagonal(reading);
      fit.is_blank = fit.is_blank && mask.count() == 0;
    }
    fit.is_possible = true;
  } catch (const Error&) {
    fit = {.misfit = unlike_any, .strangeness = std::vector(bare.batch.size(), unlike_any)};
  }
  return fit;
}

OpenReadings::Choices OpenReadings::choices_of_ones(const Family& family) {
  const Source& source = mask_.source;
  if (mask_.is_run || source.ones_basis != Basis::assumed ||
      !(source.has_numbers(false) || source.has_numbers(true)))
    return {{}};
  const std::optional<Ones> usual = usual_ones(family, source);
  const Ones own = usual.value_or(Ones::visible);
  const Ones other = own == Ones::hidden ? Ones::visible : Ones::hidden;
  std::vector<Ones> open{own};
  // The usual meaning stands alone only where the other would explain the mask less well.
  if (const Fit& fit = fit_of(family, own);
      !usual || fit.misfit > 0 || fit.is_blank || !fit.predicts) {
    const Fit& inverse = fit_of(family, other);
    const bool is_near =
        inverse.misfit <= (few_cells(mask_.batch[0].heads[0].mask) + 1) * count_of(mask_.batch);
    const bool is_rival = (inverse.is_plausible && !fit.is_plausible) ||
                          (inverse.misfit <= fit.misfit && (is_near || inverse.is_plausible));
    // XLNet's typical mistake is another order's mask inverted, so only an exact fit outranks it.
    const bool is_likelier =
        is_rival &&
        inverse.misfit < (family.is_xlnet() ? 1 : fit.misfit + (fit.is_plausible ? 0 : 1));
    if (inverse.is_possible && !inverse.is_blank && (is_rival || !usual))
      open.insert(is_likelier ? open.begin() : open.end(), other);
    if (!fit.is_possible) open = {is_near ? other : own};
    // No code with 1 for visible hides everything.
    if (fit.is_blank && own == Ones::visible) open = {source.is_float ? Ones::added : other};
  }
  // XLNet's own code multiplies its floats.
  if (source.is_float && source.has_numbers(false) && !family.is_xlnet() && open[0] != Ones::added)
    open.push_back(Ones::added);
  Choices choices;
  for (const Ones ones : open) choices.push_back({{"ones", name_of(ones)}});
  return choices;
}

const OpenReadings::Fit& OpenReadings::best_fit_of(const Family& family) {
  const CheckOptions best = choices_of_ones(family)[0];
  return fit_of(family, best.empty() ? mask_.source.ones : parse_name<Ones>(best.at("ones"), {}));
}

const OpenReadings::Choices& OpenReadings::choices_of_family() {
  if (!families_.empty()) return families_;
  std::vector<const Family*> takers;
  for (const char* name : {"xlnet", "causal", "masked", "block-diffusion", "parseq", "mpnet"}) {
    const Family& family = family_named(name);
    if (std::ranges::all_of(check_options(), [&](const CheckOption& option) {
          return !mask_.options.contains(option.key) || family.takes(option.key);
        }))
      takers.push_back(&family);
  }
  if (mask_.options.contains("family") || takers.empty()) return families_ = {{}};
  // The default is always open, since a script may rely on it.
  families_ = {{{"family", takers[0]->name}}};
  const Visibility& shape = mask_.batch[0].heads[0].mask;
  if (mask_.options.contains("order") || shape.columns() < 3) return families_;
  const Fit& usual = best_fit_of(*takers[0]);
  const Fit* nearest = &usual;
  const Ones usual_meaning = takers[0]->ones.value_or(Ones::visible);
  const bool is_usual = usual.misfit == 0 && fit_of(*takers[0], usual_meaning).misfit == 0;
  for (const Family* family : std::span(takers).subspan(1)) {
    const Fit& fit = best_fit_of(*family);
    const auto holds_for_half = [&](const std::vector<long long>& cells, const auto& limit_for) {
      int count = 0;
      for (int index = 0; index < count_of(cells); ++index)
        count += cells[index] < unlike_any && cells[index] <= limit_for(usual.strangeness[index])
                     ? 1
                     : 0;
      return fit.is_possible && 2 * count >= count_of(cells);
    };
    const bool is_near = holds_for_half(
        fit.strangeness, [&](long long cells) { return std::min(few_cells(shape), cells); });
    // A decoder's mask with any number of slips is the inverse of a sound XLNet mask.
    const bool is_decoder =
        usual.is_possible && holds_for_half(fit.slips, [](long long cells) { return 2 * cells; });
    if (!(is_near || is_decoder) || (is_usual && fit.has_odd_padding) ||
        (nearest != &usual && fit.misfit >= nearest->misfit))
      continue;
    families_.insert(is_near && !is_usual ? families_.begin() : families_.end(),
                     {{"family", family->name}});
    if (is_near) nearest = &fit;
    if (nearest != &usual && nearest->misfit == 0) break;
  }
  if (!usual.is_possible && families_.size() > 1)
    std::erase(families_, CheckOptions{{"family", takers[0]->name}});
  return families_;
}

CheckOptions OpenReadings::likeliest() {
  const CheckOptions family = choices_of_family()[0];
  return merged(family, choices_of_ones(family_of(merged(mask_.options, family), spelling_))[0]);
}

std::vector<Judgement> OpenReadings::judgements_from(const Reading& reading, int sequence,
                                                     const CheckOptions& chosen, int question) {
  for (; question < count_of(later_questions) && !mask_.is_run && reading.lack.empty();
       ++question) {
    const Choices answers = later_questions[question](reading);
    if (answers.empty()) continue;
    return combined(answers, [&](const CheckOptions& answer) {
      const CheckOptions more = merged(answer, chosen);
      return judgements_from(reading_of(mask_, sequence, more, spelling_), sequence, more,
                             question + 1);
    });
  }
  return {{chosen,
           {},
           analyse(reading.layout, reading.masks, reading.depth).verdict,
           !reading.lack.empty()}};
}

std::vector<Judgement> OpenReadings::judgements(int sequence) {
  std::vector<Judgement> all;
  const Choices& families = choices_of_family();
  for (const CheckOptions& family : families) {
    const Choices ones = choices_of_ones(family_of(merged(mask_.options, family), spelling_));
    std::vector<Judgement> own = combined(ones, [&](const CheckOptions& answer) {
      const CheckOptions chosen = merged(answer, family);
      return judgements_from(reading_of(mask_, sequence, chosen, spelling_), sequence, chosen, 0);
    });
    // The option that is lacking must be given first.
    if (own[0].lacks_option) own = {{own[0].chosen, {}, own[0].verdict, true}};
    for (Judgement& judgement : own) {
      if (families.size() > 1) judgement.settling = merged(family, judgement.settling);
      all.push_back(std::move(judgement));
    }
  }
  if (is_fault(verdict_of(all))) all.resize(1);
  return all;
}

}  // namespace permlens
