#pragma once

#include "core/charts/grid.hpp"
#include "core/homework/exercises.hpp"

// The two sides of a worksheet, and what their exercises share.

namespace permlens {

/// Exercises 1 to 3: fill in both masks, recover an order, and find a wrong cell.
void draw_mask_exercises(Canvas& canvas, const Box& room, std::uint64_t seed, bool is_key);
/// Exercises 4 to 8.
void draw_further_exercises(Canvas& canvas, Box room, const FurtherExercises& exercises,
                            bool is_key);

/// The rule, the number and the question. Leaves the room below the question.
void draw_question(Canvas& canvas, Box& room, int number, const Message& question);
/// The answer, or lines to write it on.
void draw_answer_space(Canvas& canvas, Box room, const Message& answer, bool is_key);
/// With its title. Returns where the cells lie.
GridLayout draw_exercise_mask(Canvas& canvas, Box box, const Tokens& tokens, const Masks& masks,
                              Stream stream, bool is_blank);

/// Labelled as "2 York", for questions that cite rows and columns.
Tokens with_positions(Tokens tokens);

}  // namespace permlens
