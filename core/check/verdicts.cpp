#include "core/check/verdicts.hpp"

#include <algorithm>

#include "core/check/phrases.hpp"

namespace permlens {
namespace {

Message faults_sentence(const std::vector<Verdict>& verdicts, Door door) {
  std::vector<int> faulty;
  for (int index = 0; index < count_of(verdicts); ++index) {
    if (is_fault(verdicts[index])) faulty.push_back(index);
  }
  return faulty.empty() ? tr("None has a fault.")
                        : tr_plural("Mask {masks} has a fault.", "Masks {masks} have faults.",
                                    count_of(faulty), {{"masks", numbers_phrase(faulty, door)}});
}

}  // namespace

Verdicts verdicts_of(const CheckedMask& mask, Door door) {
  const auto verdict_of = [](const Subject& subject) {
    return analyse(subject.layout, subject.reads, subject.depth).verdict;
  };
  const Subject subject = subject_of(mask, door);
  const Verdict own = verdict_of(subject);
  const auto other = look_alike(subject, is_fault(own));
  if (!other) return {own};
  const Verdict likely = verdict_of(subject_of(*other, door));
  return {door == Door::window ? likely : own, likely};
}

int worst_of(const std::vector<Verdicts>& batch) {
  const auto rank = [](const Verdicts& each) {
    // A chain and a partial one are equally valid.
    const Verdict own = std::min(each.own, Verdict::chain);
    return std::tuple(!is_fault(own), !is_fault(each.look_alike.value_or(own)), own);
  };
  return static_cast<int>(std::ranges::min_element(batch, {}, rank) - batch.begin());
}

Message batch_summary(const std::vector<Verdicts>& batch, Door door) {
  std::vector<Verdict> own;
  std::vector<Verdict> likely;
  bool has_look_alike = false;
  for (const Verdicts& each : batch) {
    own.push_back(each.own);
    likely.push_back(each.look_alike.value_or(each.own));
    has_look_alike = has_look_alike || each.look_alike;
  }
  Message faults = faults_sentence(own, door);
  if (has_look_alike && door != Door::window)
    faults = sentences({tr("Read as the family that they resemble: {sentence}",
                           {{"sentence", faults_sentence(likely, door)}}),
                        tr("Read as XLNet’s perm_mask: {sentence}", {{"sentence", faults}})});
  return sentences({tr("This is a batch of {count} masks.", {{"count", batch.size()}}), faults,
                    tr("Mask {mask} is shown.", {{"mask", worst_of(batch) + origin_of(door)}})});
}

const CheckedMask& worst_mask(const std::vector<CheckedMask>& masks, Door door,
                              std::vector<Message>& notes) {
  if (masks.size() == 1) return masks[0];
  std::vector<Verdicts> batch;
  batch.reserve(masks.size());
  for (const CheckedMask& mask : masks) batch.push_back(verdicts_of(mask, door));
  notes.push_back(batch_summary(batch, door));
  return masks[worst_of(batch)];
}

}  // namespace permlens
