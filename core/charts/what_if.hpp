#pragma once

#include "core/document/snapshot.hpp"

// The sentences about parts that are switched off, and about blanks.

namespace permlens {

/// Nothing if the whole model runs.
Message switched_off_text(const Snapshot& snapshot);
/// The heads that a layer and a head, or the mean of heads, stand for.
std::vector<HeadId> heads_meant(const Snapshot& snapshot, int layer, int head);
/// Whether all of them are off.
bool is_off(const Snapshot& snapshot, int layer, int head);

/// What a blank or a pad is, or nothing for another token.
Message blank_text(const Snapshot& snapshot, int position);

/// A mask token that is typed as another kind of model spells it.
struct MisspelledMask {
  std::string typed;
  std::string right;
  Message hint;  // empty if there is none
};
MisspelledMask misspelled_mask(const Snapshot& snapshot);

}  // namespace permlens
