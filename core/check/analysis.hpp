#pragma once

#include "core/plm/slots.hpp"

namespace permlens {

/// The first that applies is given. The last two are both valid.
enum class Verdict {
  leak,       // a prediction knows its own token
  forbidden,  // or one that is off limits
  mutual,     // predictions know each other's tokens in a cycle
  chain,      // of every two predictions, one knows the other's token
  partial,    // some two do not
};
template <>
inline constexpr std::array<std::string_view, 5> names_of<Verdict>{"leak", "forbidden", "mutual",
                                                                   "chain", "partial"};
inline bool is_fault(Verdict verdict) { return verdict <= Verdict::forbidden; }

struct Analysis {
  Verdict verdict = Verdict::chain;
  std::vector<Leak> leaks;       // the shortest of each prediction that has one
  std::vector<Leak> trespasses;  // the same, to tokens that are off limits
  /// The tokens that show the verdict: a cycle if it is mutual, an unlinked pair if it is partial.
  std::vector<int> witness;
  /// The predicted tokens, of which each knows only earlier groups. Empty for a leak or a cycle.
  std::vector<std::vector<int>> groups;
  /// A token that is predicted twice. Only its first prediction counts beyond leaks.
  std::optional<int> repeated;
};

Analysis analyse(const SlotLayout& layout, const Reads& reads, Depth depth);

/// The fewest cells to flip that were found to end every leak and trespass.
struct Fix {
  std::vector<Cell> cells;
  Reads mended;
  Verdict verdict = Verdict::chain;  // of the mended mask
};

/// A sound mask near the faulty one.
struct Guide {
  const Reads* reads = nullptr;
  bool is_binding = false;  // what it shows must stay visible
};

/// Nothing if no mask helps. The smallest cut is hard to find in general, so the search is exact
/// only while it is quick; `share` divides its time among the masks of a batch.
std::optional<Fix> find_fix(const SlotLayout& layout, const Reads& reads, Depth depth, Guide guide,
                            int share = 1);

}  // namespace permlens
