#pragma once

#include "core/check/analysis.hpp"
#include "core/check/subject.hpp"

namespace permlens {

struct Finding {
  enum class Kind { fine, note, warning, leak };
  Kind kind = Kind::note;
  Message text;
  Message remedy;  // a few words for a button, if one of the next two is set
  std::optional<Reads> mended;
  std::optional<CheckedMask> restated;  // the same mask, with its family stated
};

struct Report {
  Subject subject;
  Analysis analysis;
  std::vector<int> empty_rows;
  std::vector<int> empty_content_rows;  // where a second layer reads them
  /// The sequence of predictions, where the mask has one. XLNet's includes the context.
  std::optional<std::vector<int>> order;
  std::optional<std::vector<std::vector<int>>> groups;
  std::optional<Fix> fix;
  std::optional<std::vector<Cell>> differences;  // from the mask that was meant, if that is known
  std::optional<CheckOptions> look_alike;        // with which to check it as that family's
  std::optional<Verdict> look_alike_verdict;
  std::vector<Finding> findings;  // the verdict first, or else the look-alike

  /// The tokens that are predicted.
  [[nodiscard]] std::vector<int> targets() const;
  /// A leak's path as users count slots, which leaves out XLNet's memory.
  [[nodiscard]] std::vector<int> path_of(const Leak& leak) const;
};

/// Judges a mask, and proposes the likely mistake with its fix. It never changes the mask itself.
/// `batch` is the number of masks that are checked with it.
Report examine(Subject subject, int batch = 1);

}  // namespace permlens
