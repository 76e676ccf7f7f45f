#pragma once

#include "core/check/report.hpp"

// The parts of a report's sentences, in the numbers of the subject's door.

namespace permlens {

/// "1, 3 and 4", shortened if it is long.
Message numbers_phrase(const std::vector<int>& indices, Door door);
std::string order_phrase(const std::vector<int>& order, Door door);
/// "{1,3}, {4}, {2}". Where that is long, it shortens the context and not the targets.
Message groups_phrase(const std::vector<std::vector<int>>& groups, const std::vector<int>& targets,
                      Door door);
/// "3" or "1–3"
std::string range_phrase(int first, int last, Door door);
/// "(2,4) and rows 1–2 × columns 5–6". The cells are of one mask, which has `rows` rows.
Message cells_phrase(const std::vector<Cell>& cells, int rows, Door door);
/// "mask[2, 1] = 1", for each block of cells.
Message assignments_phrase(const Subject& subject, const std::vector<Cell>& cells);

/// Those that `reads` shows, or hides, in one of its masks.
std::vector<Cell> cells_where(const std::vector<Cell>& cells, const Reads& reads,
                              bool is_in_content, bool is_visible);

/// What a slot holds: "x3", or a symbol such as "M3". Without `token_name` it is
/// plain ASCII, for a terminal.
std::string slot_label(const Slot& slot, const std::function<std::string(int)>& token_name);
/// For each row of one of the masks, its slot and what it predicts: "x1→x2", or a query's "→x2".
std::vector<std::string> row_labels(const SlotLayout& layout, int rows, bool is_content,
                                    const std::function<std::string(int)>& token_name);

// The sentences.

/// Whether it leaks, how, and what its predictions amount to.
Finding verdict_finding(const Report& report);
/// What to flip, and what the mask is then.
Message fix_sentences(const Report& report, const Fix& fix);
/// Which of its family's typical mistakes the mask is, or nothing.
Message typical_mistake(const Subject& subject);
/// How it differs from the mask that was meant, in these cells.
Message difference_sentences(const Report& report, const std::vector<Cell>& cells);
/// The family, what 1 means and the targets, and where each came from.
Message assumption_sentences(const Report& report);
/// XLNet's own mistakes: an inversion, the content mask, a transposition, ranks for an order.
void add_xlnet_advice(Report& report);

}  // namespace permlens
