#pragma once

#include "core/analysis/details.hpp"
#include "core/figures/canvas.hpp"

// The Steps view. Each function draws into the room inside a card.

namespace permlens {

/// The timeline that the view is on: the stages of a score, or the steps of the factorization.
struct Timeline {
  std::vector<std::string> labels;
  int current = 0;
  bool is_stages = false;
};

Timeline timeline_of(const Snapshot& snapshot);
/// Whether a stage has a number for each cell of the grid. The others have vectors.
inline bool has_scores(Stage stage) { return stage >= Stage::terms && stage <= Stage::softmax; }
/// The view at one of that timeline's stops.
View view_at_stop(const Snapshot& snapshot, int stop);

/// The timeline on top, and the stage or step below it.
void draw_steps(Canvas& canvas, Box room, const Snapshot& snapshot);
/// The stage's name, formula and sentence, and the prediction that it leads to.
void draw_steps_notes(Canvas& canvas, Box room, const Snapshot& snapshot);

// The parts of `draw_steps`.

/// At most `most` columns, left to right: the pinned one, the row's own, and the most attended.
std::vector<int> chosen_columns(const Snapshot& snapshot, const RowSteps& steps, int most);
const Token& column_token(const Snapshot& snapshot, int column);
/// "2" for a position, "m2" for memory.
std::string column_number(const RowSteps& steps, int column);

void draw_score_table(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps);
void draw_vector_stage(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps);
void draw_score_grids(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps,
                      const ScoreGrids& grids);

struct StageText {
  std::string title;
  std::vector<std::string> formulas;
  std::string sentence;
};
StageText stage_text(const Snapshot& snapshot, const RowSteps& steps);
std::string term_title(Term term);
/// The two sides of a term's dot product, as formulas.
std::array<std::string, 2> term_factors(const RowSteps& steps, Term term);

}  // namespace permlens
