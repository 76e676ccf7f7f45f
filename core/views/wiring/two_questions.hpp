#pragma once

#include "core/panels/result.hpp"

namespace permlens {

/// One context, asked about each of two positions that could come next.
struct TwoQuestions {
  std::array<int, 2> positions{};  // left to right
  std::vector<int> context;        // the same
  std::shared_ptr<const Trace> trace;
  double distance = 0;  // between the answers: the share of probability that changes hands
};

/// Why the model cannot be asked, or nothing.
Message why_no_questions(const Snapshot& snapshot);

/// The two positions are the selected step and the one before it, or else the first two steps that
/// have two tokens before them, or the first two blanks.
/// The snapshot has its pass.
Task<TwoQuestions> ask_two_questions(const Snapshot& snapshot, Work& work);

}  // namespace permlens
