#pragma once

#include "core/document/edits.hpp"
#include "core/document/snapshot.hpp"

// The state that a sentence lands on when it is typed into the window. Left to right would show
// only a decoder's triangle, so the order is shuffled, and ends on a word that sees both sides.
namespace permlens {

/// Whether `typed` has another sentence than `before`, and no correction of it, whose order is
/// free to choose.
bool starts_afresh(const Document& before, const Document& typed);

/// It ends on a word near the middle, and needs no model.
Edit land_on_middle_word();

/// It ends on the word that gains most from seeing both sides, rather than its better side alone.
/// It is null if the model cannot tell, or the text is too long to try.
Task<Edit> land_on_telling_word(Snapshot snapshot, Progress& progress);

}  // namespace permlens
