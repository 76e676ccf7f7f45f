#include "core/check/checked_mask.hpp"

namespace permlens {

StreamMasks with_ones(const StreamMasks& masks, const Source& source, Ones ones) {
  StreamMasks result = masks;
  if ((ones == Ones::hidden) == (source.ones == Ones::hidden)) return result;
  if (source.has_numbers(false)) result.mask = masks.mask.inverted();
  if (masks.content && source.has_numbers(true)) result.content = masks.content->inverted();
  return result;
}

CheckedMask with_options(CheckedMask mask, const CheckOptions& options, Spelling spelling) {
  mask.options = merged(options, mask.options);
  Source& source = mask.source;
  if (options.contains("family")) source.family_basis = Basis::option;
  if (options.contains("targets")) source.targets_name.clear();
  if (!options.contains("ones") || mask.is_example()) return mask;
  // The cells follow at once, so that what 1 means is kept in one place.
  mask.options.erase("ones");
  const Ones ones = parse_name<Ones>(options.at("ones"), option_name("ones", spelling));
  if (!source.has_numbers(false) && !source.has_numbers(true)) return mask;
  for (Sequence& sequence : mask.batch) {
    for (StreamMasks& head : sequence.heads) head = with_ones(head, source, ones);
  }
  source.ones = ones;
  source.ones_basis = Basis::option;
  return mask;
}

}  // namespace permlens
