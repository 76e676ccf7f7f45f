#pragma once

#include <optional>

#include "core/audit/allowed.hpp"
#include "core/audit/black_box.hpp"
#include "core/base/names.hpp"

namespace permlens {

// Tests a running model for leaks, by changing its input and watching its outputs.

/// A model, and perhaps the same one in a higher precision. Rounding shrinks there, and a leak
/// stays.
struct Audited {
  BlackBox model;
  Forward precise;  // It may be null, and is called only once a move is in doubt.
  std::vector<int> ids;
  int vocabulary_size = 0;
};

/// What a move turned out to be, from the least to the gravest.
enum class Cause {
  none,
  rounding,
  needs_precise,  // It is small enough for rounding, and there is no higher precision to ask.
  not_finer,      // The same, but the one that was given is no higher.
  other_path,     // It is too large for rounding, and yet the precise model does not have it.
  leak,
};
template <>
inline constexpr std::array<std::string_view, 6> names_of<Cause>{
    "none", "rounding", "needs precise", "not finer", "other path", "leak"};

struct Move {
  Cause cause = Cause::none;
  double share = 0;  // of the row's largest value
  int output = 0;
  int row = 0;
  bool is_precise = false;  // It was measured in the precise model.
};

struct AuditReport {
  Move gravest;
  std::optional<int> token;  // Only a leak has one.
  int calls = 0;
  int tests = 0;
  double rounding = 0;  // the model's
  /// These two are [row, token], and the second is a part of the first.
  Visibility forbidden;
  Visibility untested;
  /// Whether a window went untested, because no output is known to be the first layer's.
  bool lacks_first_layer = false;
};

/// The first layer's output is among the first `early_outputs`, unless those are all embeddings.
/// Without `most_tests` it covers every pair. Throws if nothing is forbidden.
AuditReport audit(Audited audited, const Allowed& allowed, int early_outputs,
                  std::optional<int> most_tests);

struct Dependence {
  Visibility depends;  // [row, token]
  /// These pairs moved by no more than rounding could. In 16 bits they count as dependent, since
  /// a plain leak can be that small there.
  long long doubtful = 0;
  bool counts_doubtful = false;
};

/// Changes each token by itself, to two other ids. `watch` is told the share that is done.
Dependence probe(Audited audited, const std::function<void(double)>& watch);

}  // namespace permlens
