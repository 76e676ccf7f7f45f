#pragma once

#include "core/plm/slots.hpp"

namespace permlens {

/// The first that applies is given. The first two are faults, and the last three are sound.
enum class Verdict {
  leak,       // a prediction knows its own token
  forbidden,  // it knows one that is off limits, or the mask shows a cell that its rules hide
  unclear,    // of the readings that are open, some have a fault and some have none
  mutual,     // predictions know each other's tokens in a cycle
  chain,      // of every two predictions, one knows the other's token
  partial,    // some two do not
};
template <>
inline constexpr std::array<std::string_view, 6> names_of<Verdict>{
    "leak", "forbidden", "unclear", "mutual", "chain", "partial"};
inline bool is_fault(Verdict verdict) { return verdict < Verdict::unclear; }
inline bool is_sound(Verdict verdict) { return verdict > Verdict::unclear; }

/// What one reading of a mask comes to. It is never unclear.
struct Analysis {
  Verdict verdict = Verdict::chain;
  std::vector<Loss> leaking;
  std::vector<Loss> overreaching;     // These know a token that is off limits.
  std::vector<Cell> forbidden_cells;  // the first of each row that has one
  /// The tokens that show the verdict: a cycle if it is mutual, an unlinked pair if it is partial.
  std::vector<int> witness;
  /// The predicted tokens, of which each knows only earlier groups. Empty for a leak or a cycle.
  std::vector<std::vector<int>> groups;
  /// A token that is predicted twice. Only its first prediction counts beyond leaks.
  std::optional<int> repeated;
};

Analysis analyse(const SlotLayout& layout, const StreamMasks& masks, Depth depth);

/// The shortest way of each fault. In a mask of over 1,024 columns, the search for long ways ends
/// after a while.
struct Ways {
  std::vector<Leak> leaks;
  std::vector<Leak> forbidden;
};

Ways trace_ways(const SlotLayout& layout, const StreamMasks& masks, Depth depth,
                const Analysis& analysis);

}  // namespace permlens
