#include "core/check/phrases.hpp"

// The sentences that name the open readings.

namespace permlens {
namespace {

Message condition_of(const std::string& key, const std::string& value, const Reading& reading) {
  const Parameters& parameters = reading.parameters;
  if (key == "family") return tr("the family is {family}", {{"family", reading.family->title}});
  if (key == "ones" && reading.source.ones == Ones::added)
    return tr("the floats are added to the scores (as PyTorch does)");
  if (key == "ones")
    return reading.source.ones == Ones::hidden ? tr("1 means hidden") : tr("1 means visible");
  if (key == "cache" && parameters.cache == 0) return tr("there is no cache");
  if (key == "cache")
    return tr_plural("the cache has {count} column", "the cache has {count} columns",
                     parameters.cache.value_or(0));
  if (key == "blocks" && value == empty_list) return tr("there are no blocks");
  if (key == "blocks")
    return tr("it has {rules} (such as an image or a prefix)",
              {{"rules", rules_phrase({.blocks = parameters.rules.blocks}, {}, reading.spelling)}});
  if (key == "targets")
    return tr("the targets are {targets}",
              {{"targets", numbers_phrase(parameters.targets_or_default(), reading.spelling)}});
  if (key == "layers")
    return tr_plural("the model has {count} layer", "the model has {count} layers",
                     reading.depth.layers);
  return reading.depth.empty_row == EmptyRow::zero
             ? tr("an empty row reads nothing")
             : tr("an empty row reads everything (as with a large constant)");
}

Message short_verdict(const Judgement& judgement) {
  if (judgement.verdict == Verdict::leak) return tr("It leaks.");
  if (judgement.verdict == Verdict::forbidden) return tr("It reads a forbidden token.");
  return judgement.lacks_option ? tr("It may be sound, but needs more options.")
                                : tr("It is sound.");
}

Finding offering(const Judgement& judgement, Finding finding, Spelling spelling) {
  const CheckOptions& options = judgement.settling;
  if (spelling != Spelling::window)
    finding.text = sentences({finding.text, tr("To check it that way, give {options}.",
                                               {{"options", options_text(options, spelling)}})});
  finding.remedy = options.size() == 1 && options.contains("family")
                       ? tr("Check it as {family}", {{"family", family_of(options).title}})
                       : tr("Check it this way");
  finding.restated = options;
  return finding;
}

}  // namespace

Finding judgement_finding(const Judgement& judgement, const Reading& reading) {
  std::vector<Message> conditions;
  for (const char* key : {"family", "ones", "cache", "blocks", "targets", "empty-row", "layers"}) {
    if (judgement.settling.contains(key))
      conditions.push_back(condition_of(key, judgement.settling.at(key), reading));
  }
  const Message words =
      tr("If {conditions}: {sentence}",
         {{"conditions", listed(conditions)},
          {"sentence", sentences({short_verdict(judgement), typical_mistake(reading)})}});
  return offering(judgement, {Finding::Kind::warning, words}, reading.spelling);
}

Finding other_family_finding(const Judgement& judgement, Spelling spelling) {
  return offering(judgement,
                  {Finding::Kind::note, tr("It is also a sound mask of another family: {family}.",
                                           {{"family", family_of(judgement.chosen).title}})},
                  spelling);
}

}  // namespace permlens
