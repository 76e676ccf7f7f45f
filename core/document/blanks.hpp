#pragma once

#include "core/document/edits.hpp"
#include "core/document/snapshot.hpp"

// Making blanks, and writing into them in the document's order.

namespace permlens {

/// Why a token cannot be made a blank, or nothing.
Message why_no_blanks(const Snapshot& snapshot);
/// Why the model cannot write into the blanks, or nothing.
Message why_no_filling(const Snapshot& snapshot);

/// Makes a token a blank, or brings it back. What was filled in goes, since it was written for
/// another text. `model` is the document's, here and below.
Edit toggle_blank(int position, LanguageModel model);
/// In place of all that was filled in before.
Edit fill_in(std::vector<Filling> filled, LanguageModel model);

/// Whether what is filled in was written in the order that the blanks now have.
bool is_filled_in_order(const Document& document);

struct FillStep {
  Filling filling;
  double log_prob = 0;  // the model's own, whatever the temperature
  std::vector<Guess> top;
  int round = 0;  // It counts from 0, and goes on from what was filled before.
};
struct Written {
  Document document;
  std::vector<FillStep> steps;
};

/// Fills a step of the order in each round, until `count` more blanks are filled. It follows the
/// document's pick, temperature and seed; a pick may reorder the first `among` open blanks. A round
/// at a time or all at once, the same tokens are drawn.
Task<Written> fill_blanks(Snapshot snapshot, int count, Progress& progress, int among = max_tokens);

/// The number of rounds in which the blanks have been filled so far.
int rounds_filled(const Sentence& sentence);
/// Takes out all that was written after so many rounds.
Edit keep_rounds(int rounds, LanguageModel model);

/// The tokens as a text again, without the special ones that were added at its end.
std::string written_text(const Sentence& sentence);

}  // namespace permlens
