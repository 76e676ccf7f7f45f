#pragma once

#include "core/check/report.hpp"

// Which mask of a batch to show.

namespace permlens {

struct Verdicts {
  Verdict own;
  std::optional<Verdict> look_alike;  // as the mask of the family that it resembles
};

/// Quicker than a report. A window offers a look-alike first, so there `own` is the look-alike's.
Verdicts verdicts_of(const CheckedMask& mask, Door door);
inline Verdicts verdicts_of(const Report& report) {
  return {report.analysis.verdict, report.look_alike_verdict};
}

/// The first of the masks with the worst verdict. A look-alike's fault breaks a tie.
int worst_of(const std::vector<Verdicts>& batch);
/// Which masks have a fault, and which is shown.
Message batch_summary(const std::vector<Verdicts>& batch, Door door);

/// The worst of one or more. For a batch it adds the summary to `notes`.
const CheckedMask& worst_mask(const std::vector<CheckedMask>& masks, Door door,
                              std::vector<Message>& notes);

}  // namespace permlens
