#pragma once

#include "core/check/parameters.hpp"

// The mask that a set of rules gives, and the rules that a mask shows.

namespace permlens {

/// The slots that have a row. The cache lies before them, and unused columns after them.
Span row_slots(const Parameters& given);
/// Each slot's document. Slots past the last document form one more.
std::vector<Span> documents_by_slot(const std::vector<int>& lengths, int slots);
/// The rules' blocks, with the prefix as the first.
std::vector<Span> all_blocks(const Parameters& given, const Rules& rules);

/// Each row reads up to `ahead` slots past its own, as far as the rules let it. None reads padding.
Visibility causal_mask(const Parameters& given, const Rules& rules, int ahead = 0);

/// How many columns may be a cache, the likeliest first. A smaller cache is the stricter reading.
std::vector<int> possible_caches(const Visibility& mask, const Rules& rules);
/// The lengths of the runs of slots that read nothing before their run, or nothing if it has one.
std::vector<int> find_documents(const Parameters& given, const Visibility& mask);
/// Sets the cache if that is unset, then the padding, and then the rules that are `found`.
void find_causal_rules(Parameters& given, const Visibility& mask);

/// If documents are wanted, they become those that were found, or else two halves.
void want_two_documents(Parameters& given);

/// Throws if the cache, the tree or the documents do not fit the mask.
void refuse_unfitting_rules(const Parameters& given, const Visibility& mask, Spelling spelling);

}  // namespace permlens
