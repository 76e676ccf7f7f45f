#pragma once

#include "core/check/analysis.hpp"
#include "core/check/flips.hpp"
#include "core/check/reading.hpp"

namespace permlens {

/// The fewest cells to flip that were found to end every fault.
struct Fix {
  Flips flips;
  StreamMasks mended;
  Verdict verdict = Verdict::chain;  // of the mended mask
};

/// Nothing if no mask helps. The smallest cut is hard to find in general, so the search is exact
/// only while it is quick. `share` divides its time among the masks of a batch.
std::optional<Fix> find_fix(const Reading& reading, int share = 1);

}  // namespace permlens
