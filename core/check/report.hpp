#pragma once

#include "core/check/fix.hpp"
#include "core/check/open_readings.hpp"

namespace permlens {

struct Finding {
  enum class Kind { fine, note, warning, leak };
  Kind kind = Kind::note;
  Message text;
  Message remedy;  // a few words for a button, if one of the next two is set
  std::optional<StreamMasks> mended;
  std::optional<CheckOptions> restated;  // These are to be added to the mask's options.
};

struct Report {
  Verdict verdict = Verdict::chain;
  /// Those that disagree, or the sound ones of several families, or else none.
  std::vector<Judgement> judgements;
  /// The paths leave out XLNet's memory, as users count. If the verdict is unclear, they are those
  /// of the first reading that has a fault.
  Ways faults;
  std::vector<Finding> findings;  // the verdict first

  // The rest is of the likeliest reading.
  Reading reading;
  int sequence = 0;
  Analysis analysis;
  Ways ways;
  std::vector<int> empty_rows;
  std::vector<int> empty_content_rows;  // where a second layer reads them
  /// The sequence of predictions, where the mask has one. XLNet's includes the context.
  std::optional<std::vector<int>> order;
  std::optional<std::vector<std::vector<int>>> groups;
  std::optional<Fix> fix;
  std::optional<Flips> differences;  // from the mask that was meant, if that is known

  /// The tokens that are predicted.
  [[nodiscard]] std::vector<int> targets() const;
};

/// Judges one reading, and proposes the likely mistake with its fix. It never changes the mask.
/// `mask` is where the reading came from.
Report report_on(Reading reading, const CheckedMask& mask, int sequence = 0);

/// Checks a mask or a batch. The command line, the window and Python all take their verdicts here.
class Checker {
 public:
  /// `mask` must outlive it, and must be no example.
  Checker(const CheckedMask& mask, Spelling spelling);

  [[nodiscard]] int size() const { return count_of(mask_.batch); }
  /// These throw if the options fit no reading.
  Verdict verdict(int sequence) { return verdict_of(judgements(sequence)); }
  Report report(int sequence);
  /// The first of the sequences with the worst verdict.
  int worst();
  /// Which masks of a batch have a fault or are unclear, and which is shown.
  Message batch_summary();

 private:
  const std::vector<Judgement>& judgements(int sequence);

  const CheckedMask& mask_;
  Spelling spelling_;
  OpenReadings readings_;
  std::vector<std::vector<Judgement>> judgements_;
};

/// For a caller that cannot ask: throws if the mask lacks an option that its family needs.
void refuse_lack(const Report& report);

}  // namespace permlens
