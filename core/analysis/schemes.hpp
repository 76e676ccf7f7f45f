#pragma once

#include "core/analysis/snapshot.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {

/// One way to train on a sentence.
struct Scheme {
  enum class Kind { decoder, bert, xlnet, fine_tuning, diagonal };

  Kind kind = Kind::decoder;
  Tokens inputs;
  Visibility visibility;  // as each position's output sees it
  std::vector<std::optional<int>>
      predicts;  // for each position, the one whose token comes out there
  /// The same, with each target's row holding what its prediction reads.
  Masks masks;
  std::vector<int> replaced;
  std::vector<Leak> leaks;

  /// The scheme's real model on the same sentence, in its own tokens. Null if there is none.
  std::shared_ptr<const Snapshot> real;
};

inline constexpr int scheme_count = 5;

/// The view's chosen targets, or else the last steps of the order. In step order.
std::vector<int> compared_targets(const Snapshot& snapshot);
std::vector<Scheme> make_schemes(const Snapshot& snapshot);

/// Runs the scheme's own model, if that is loaded. `earlier` may be null.
std::shared_ptr<const Snapshot> run_scheme(const Snapshot& snapshot, const Scheme& scheme,
                                           const Snapshot* earlier, Progress& progress);

/// XLNet's masks with no target seeing another: the independence that BERT assumes.
Masks with_independent_targets(const Masks& masks);

}  // namespace permlens
