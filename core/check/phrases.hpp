#pragma once

#include "core/check/report.hpp"

// The parts of a report's sentences, in the numbers of the reading's spelling.

namespace permlens {

/// "1, 3 and 4", shortened if it is long.
Message numbers_phrase(const std::vector<int>& indices, Spelling spelling);
std::string order_phrase(const std::vector<int>& order, Spelling spelling);
/// "{1,3}, {4}, {2}". Where that is long, it shortens the context and not the targets.
Message groups_phrase(const std::vector<std::vector<int>>& groups, const std::vector<int>& targets,
                      Spelling spelling);
/// "3" or "1–3"
std::string range_phrase(Span span, Spelling spelling);
/// "(2,4) and rows 1–2 × columns 5–6", for some of the blocks of `flips`, all in one mask.
Message cells_phrase(const Reading& reading, const Flips& flips,
                     const std::vector<FlipBlock>& blocks);
/// "mask[2, 1] = 1" for each block, or nothing if that would be too long to list.
Message assignments_phrase(const Reading& reading, const Sequence& sequence,
                           const std::vector<FlipBlock>& blocks);
/// "a window of 3 and the documents 1–3 and 4–5", for those of `rules` that `known` lacks.
Message rules_phrase(const Rules& rules, const Rules& known, Spelling spelling);
/// A way's slots as users count them, which leaves out XLNet's memory.
std::vector<int> path_as_counted(const Reading& reading, const Leak& way);

/// What a slot holds: "x3", or a symbol such as "M3". Without `token_name` it is
/// plain ASCII, for a terminal.
std::string slot_label(const Slot& slot, const std::function<std::string(int)>& token_name);
/// For these rows of one of the masks, the slot and what it predicts: "x1→x2", or a query's "→x2".
std::vector<std::string> row_labels(const SlotLayout& layout, Span rows, bool is_content,
                                    const std::function<std::string(int)>& token_name);

// The sentences.

/// Whether it leaks, how, and what its predictions amount to.
Finding verdict_finding(const Report& report);
/// One of the readings that disagree, with what settles it.
Finding judgement_finding(const Judgement& judgement, const Reading& reading);
/// That the mask is sound in one more family.
Finding other_family_finding(const Judgement& judgement, Spelling spelling);
/// What to flip, and what the mask is then.
Message fix_sentences(const Report& report, const Fix& fix, const CheckedMask& mask);
/// Which of its family's typical mistakes the mask is, or nothing.
Message typical_mistake(const Reading& reading);
/// How it differs from the mask that was meant.
Message difference_sentences(const Report& report, const Flips& flips);
/// The family, its rules, what 1 means and the targets, and where each came from.
Message assumption_sentences(const Report& report, const CheckedMask& mask);
Basis basis_of_targets(const Reading& reading, const CheckedMask& mask);

/// The fix, the likely mistake, and what could still go wrong.
void add_advice(Report& report, const CheckedMask& mask);
/// XLNet's own mistakes: an inversion, the content mask, a transposition, ranks for an order.
void add_xlnet_advice(Report& report, const CheckedMask& mask);

}  // namespace permlens
