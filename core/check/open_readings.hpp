#pragma once

#include "core/check/analysis.hpp"
#include "core/check/reading.hpp"

namespace permlens {

/// What one open reading comes to.
struct Judgement {
  CheckOptions chosen;    // These give the reading.
  CheckOptions settling;  // These are the few of them that tell it from the others.
  Verdict verdict = Verdict::chain;
  bool lacks_option = false;
};

/// The rule of the checker: a mask is sound only if it is sound under every open reading.
Verdict verdict_of(const std::vector<Judgement>& judgements);

/// Finds the readings that a mask leaves open, which are those that common code would give it.
///
/// It asks in turn for the family, what 1 means, the cache, the blocks, the targets, what an empty
/// row does and the depth. What the user or the paste has said is not asked. One program made the
/// whole batch, so the first two are answered for all its sequences together.
class OpenReadings {
 public:
  /// `mask` must outlive it, and must be no example.
  OpenReadings(const CheckedMask& mask, Spelling spelling);

  /// The likeliest comes first. Readings that agree are given as one, unless they are sound masks
  /// of different families. Throws if the options fit no reading.
  std::vector<Judgement> judgements(int sequence);
  /// The options of the family and the meaning of 1 that are likeliest.
  CheckOptions likeliest();

 private:
  using Choices = std::vector<CheckOptions>;

  /// How far each sequence is from a mask of a family, in cells.
  struct Fit {
    bool is_possible = false;
    long long misfit = 0;                // of the whole batch
    std::vector<long long> slips;        // from any decoder's mask, whatever its rules
    std::vector<long long> strangeness;  // the lesser of the misfit and that
    bool has_odd_padding = false;  // It fits only with padding that an order's mask can mimic.
    bool predicts = false;
    bool is_plausible = false;
    bool is_blank = false;
  };

  const Fit& fit_of(const Family& family, Ones ones);
  Choices choices_of_ones(const Family& family);
  const Fit& best_fit_of(const Family& family);
  const Choices& choices_of_family();
  std::vector<Judgement> judgements_from(const Reading& reading, int sequence,
                                         const CheckOptions& chosen, int question);

  const CheckedMask& mask_;
  Spelling spelling_;
  std::map<std::pair<const Family*, Ones>, Fit> fits_;
  Choices families_;
};

}  // namespace permlens
