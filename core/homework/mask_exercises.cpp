#include "core/charts/wording.hpp"
#include "core/homework/parts.hpp"

namespace permlens {
namespace {

enum class Question { fill_in, recover, find_leak };
constexpr int exercises_per_page = 3;

struct Exercise {
  int number = 0;
  Question question = Question::fill_in;
  Tokens tokens;
  Order order;
  Masks masks;
  std::array<int, 2> fault{};  // row and column
};

int swapped_pairs(const Order& first, const Order& second) {
  const auto& ranks = second.ranks();
  int count = 0;
  for (int late = 0; late < first.size(); ++late) {
    for (int early = 0; early < late; ++early)
      count += ranks[first.positions()[early]] > ranks[first.positions()[late]] ? 1 : 0;
  }
  return count;
}

Exercise next_exercise(std::uint64_t sheet, const std::vector<Exercise>& earlier) {
  constexpr int size = 4;
  const int index = count_of(earlier);
  Exercise exercise{index + 1, static_cast<Question>(index), bare_positions(size)};
  // An order that is its own inverse would let the commonest mistake pass, and one close to the
  // exercise before would give its answer away.
  std::uint64_t seed = sheet * 1000 + index * 100;
  const auto is_unfit = [&](const Order& order) {
    return order.positions() == order.ranks() ||
           (index > 0 && swapped_pairs(order, earlier.back().order) < 3) ||
           std::ranges::count(earlier, order, &Exercise::order) > 0;
  };
  do {
    exercise.order = Order::random(size, seed++);
  } while (is_unfit(exercise.order));
  exercise.masks = Masks(exercise.order, size, Recipe::paper);
  if (exercise.question != Question::find_leak) return exercise;

  const auto steps = Order::random(size, seed).positions();
  exercise.fault = {exercise.order.positions()[std::min(steps[0], steps[1])],
                    exercise.order.positions()[std::max(steps[0], steps[1])]};
  exercise.masks =
      Masks(exercise.masks.visibility().with(exercise.fault[0], exercise.fault[1], true),
            exercise.order.positions());
  return exercise;
}

Message question_text(const Exercise& exercise) {
  const std::string order = joined_from_one(exercise.order.positions(), " → ");
  if (exercise.question == Question::fill_in)
    return tr(
        "The factorization order is {order}. In both masks, put a dot wherever the row may read "
        "the column.",
        {{"order", order}});
  if (exercise.question == Question::recover) {
    return sentences({tr("This is a content mask. Which order, as positions, does it come from?"),
                      tr("Write out the factorization.")});
  }
  return tr(
      "This query mask was meant for the order {order}, but one cell is wrong. Which? Whose "
      "answers leak, and from how many layers on? Content rows read as here, and their own token "
      "too.",
      {{"order", order}});
}

Message answer_text(const Exercise& exercise) {
  if (exercise.question == Question::recover) {
    std::vector<std::string> factors;
    for (const int target : exercise.masks.targets())
      factors.push_back(factor_text(exercise.tokens, exercise.masks, target, 6));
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

void draw_exercise(Canvas& canvas, Box room, const Exercise& exercise, bool is_key) {
  draw_question(canvas, room, exercise.number, question_text(exercise));
  const auto draw_mask = [&](const Box& box, Stream stream, bool is_blank) {
    return draw_exercise_mask(canvas, box, exercise.tokens, exercise.masks, stream, is_blank);
  };
  if (exercise.question == Question::fill_in) {
    for (const Stream stream : both_streams)
      draw_mask(room.column(static_cast<int>(stream), 2, 20), stream, !is_key);
    return;
  }
  const bool is_leak = exercise.question == Question::find_leak;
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
  std::vector<Exercise> exercises;
  for (int slot = 0; slot < exercises_per_page; ++slot) {
    exercises.push_back(next_exercise(seed, exercises));
    draw_exercise(canvas, room.row(slot, exercises_per_page, 14), exercises.back(), is_key);
  }
}

}  // namespace permlens
