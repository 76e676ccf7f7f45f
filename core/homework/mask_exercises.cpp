#include "core/charts/wording.hpp"
#include "core/homework/parts.hpp"

namespace permlens {
namespace {

Message answer_text(const MaskExercise& exercise) {
  if (exercise.kind == MaskExercise::Kind::recover) {
    std::vector<std::string> factors;
    for (const int target : exercise.masks.targets())
      factors.push_back(factor_text(bare_positions(MaskExercise::size), exercise.masks, target, 6));
    return lines_of({tr("{order}: sort the rows by how many dots they have.",
                        {{"order", joined_from_one(exercise.order.positions(), " → ")}}),
                     joined(factors, " · ")});
  }
  std::vector lines{tr("Row {row}, column {column} should be hidden.",
                       {{"row", exercise.fault[0] + 1}, {"column", exercise.fault[1] + 1}})};
  for (const Leak& leak : find_leaks(exercise.masks)) {
    lines.push_back(leak_answer(leak));
  }
  return lines_of(lines);
}

void draw_exercise(Canvas& canvas, Box room, const MaskExercise& exercise, bool is_key) {
  draw_question(canvas, room, static_cast<int>(exercise.kind) + 1, exercise.question());
  const auto draw_mask = [&](const Box& box, Stream stream, bool is_blank) {
    return draw_exercise_mask(canvas, box, bare_positions(MaskExercise::size), exercise.masks,
                              stream, is_blank);
  };
  if (exercise.kind == MaskExercise::Kind::fill_in) {
    for (const Stream stream : both_streams)
      draw_mask(room.column(static_cast<int>(stream), 2, 20), stream, !is_key);
    return;
  }
  const bool is_leak = exercise.kind == MaskExercise::Kind::find_leak;
  const GridLayout layout =
      draw_mask(room.take_left(290, 24), is_leak ? Stream::query : Stream::content, false);
  if (is_key && is_leak)
    canvas.outline(layout.cell(as_float(exercise.fault[0]), as_float(exercise.fault[1])).inset(-1),
                   canvas.theme.ink, 8, 3);
  room.take_top(20);
  draw_answer_space(canvas, room, answer_text(exercise), is_key);
}

}  // namespace

void draw_mask_exercises(Canvas& canvas, const Box& room, std::uint64_t seed, bool is_key) {
  const std::vector<MaskExercise> exercises = mask_exercises(seed);
  for (int slot = 0; slot < count_of(exercises); ++slot)
    draw_exercise(canvas, room.row(slot, count_of(exercises), 14), exercises[slot], is_key);
}

}  // namespace permlens
