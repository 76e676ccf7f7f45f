#pragma once

#include "core/document/snapshot.hpp"
#include "core/draw/canvas.hpp"
#include "core/model/row_steps.hpp"
#include "core/views/steps/steps.hpp"

// The parts of the Steps figure.

namespace permlens {

void draw_score_table(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps);
void draw_vector_stage(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps);
/// The ids and titles of the grids from the terms to the softmax. The model need not have run.
std::vector<std::pair<std::string, Message>> score_grid_names(const Snapshot& snapshot);
Card score_grid_card(const Canvas& canvas, const ResultOf<StepsData>& result, const std::string& id,
                     const Message& title);
/// Both masks, as far as the factorization has come.
Card factorization_card(const Canvas& canvas, const Snapshot& snapshot);

/// At most `most` columns, left to right: the pinned one, the row's own, and the most attended.
std::vector<int> chosen_columns(const Snapshot& snapshot, const RowSteps& steps, int most);
/// "2" for a position, "m2" for memory.
std::string column_number(const RowSteps& steps, int column);
/// "g_{2}" or "h_{2}".
std::string state_symbol(const RowSteps& steps);

struct StageText {
  Message title;
  std::vector<Message> formulas;
  Message sentence;
};
StageText stage_text(const Snapshot& snapshot, const RowSteps& steps);
/// What the stage did to this row, in its own numbers.
Message stage_change(const Snapshot& snapshot, const RowSteps& steps);
Message term_title(Term term);
/// The same, as a line of a sum.
Message added_term_title(Term term);
/// The two sides of a term's dot product, as formulas.
std::array<std::string, 2> term_factors(const RowSteps& steps, Term term);

}  // namespace permlens
