#include "core/base/unicode.hpp"
#include "core/homework/parts.hpp"

namespace permlens {
namespace {

struct TableLine {
  Message name;
  std::vector<std::string> cells;
  bool is_answer = false;
};

/// The first line heads the columns. Takes its room.
void draw_exercise_table(Canvas& canvas, Box& room, const std::vector<TableLine>& lines,
                         bool is_key) {
  for (const TableLine& line : lines) {
    const bool is_heading = &line == lines.data();
    Box row = room.take_top(is_heading ? 20 : 25);
    canvas.text(row.take_left(210, 10), canvas.language.text_in_both(line.name, " · "),
                canvas.caption().right());
    for (int column = 0; column < count_of(line.cells); ++column) {
      const Box cell = row.column(column, count_of(line.cells)).inset(2, 1);
      if (line.is_answer) canvas.outline(cell, canvas.theme.line, 4);
      const Style style = canvas.label()
                              .sized(13.5F)
                              .with(line.is_answer ? canvas.theme.content : canvas.theme.ink)
                              .centred();
      if (is_key || !line.is_answer) canvas.text(cell, line.cells[column], style);
    }
  }
  room.take_top(3);
}

std::vector<std::string> labels_of(const Tokens& tokens) {
  std::vector<std::string> labels;
  for (const Token& token : with_positions(tokens)) labels.push_back(token.label);
  return labels;
}

void draw_partial_prediction(Canvas& canvas, Box room, const FurtherExercises& all, bool is_key) {
  draw_question(canvas, room, 4,
                tr("The order is {order}, and only its last {count} steps are targets. Fill in the "
                   "query mask, and write the objective.",
                   {{"order", arrows(all.partial.order)}, {"count", all.partial.targets}}));
  draw_answer_space(canvas, room.take_bottom(70, 6), all.partial.objective(all.tokens), is_key);
  draw_exercise_mask(canvas, room, all.tokens, all.partial.masks(), Stream::query, !is_key);
}

void draw_leak_hunt(Canvas& canvas, Box room, const FurtherExercises& all, bool is_key) {
  const int position = all.hunt.position + 1;
  draw_question(canvas, room, 5,
                tr("Content rows read as here, and their own token too. Can the token at position "
                   "{position} reach its own query? If so, how, and from how many layers on?",
                   {{"position", position}}));
  const std::optional<Leak> leak = all.hunt.leak();
  draw_answer_space(canvas, room.take_bottom(70, 6),
                    leak ? leak_answer(*leak)
                         : tr("No. No chain of reads leads from position {position} back to it.",
                              {{"position", position}}),
                    is_key);
  draw_exercise_mask(canvas, room, all.tokens, all.hunt.masks, Stream::query, false);
}

void draw_distances(Canvas& canvas, Box room, const FurtherExercises& all, bool is_key) {
  const QueryRow& row = all.distances;
  draw_question(canvas, room, 6, row.question());
  std::vector<std::string> cells;
  for (const std::optional<int> distance : row.distances())
    cells.push_back(distance ? signed_decimal(*distance, 0) : "×");
  draw_exercise_table(canvas, room,
                      {{verbatim("j"), labels_of(all.tokens)}, {tr("distance i − j"), cells, true}},
                      is_key);
}

void draw_softmax_by_hand(Canvas& canvas, Box room, const SoftmaxByHand& exercise, bool is_key) {
  draw_question(
      canvas, room, 7,
      tr("The order is {order}. In a head of width {width}, the query at position {position} has "
         "these sums of terms. Scale them, mask them, and give the weights to two decimals.",
         {{"order", arrows(exercise.row.order)},
          {"width", SoftmaxByHand::head_width},
          {"position", exercise.row.position + 1}}));
  std::vector<TableLine> lines{{verbatim("j"), labels_of(bare_positions(count_of(exercise.sums)))},
                               {tr("sum of terms")},
                               {tr("scaled and masked"), {}, true},
                               {tr("attention"), {}, true}};
  for (const int sum : exercise.sums) lines[1].cells.push_back(decimal(sum, 0));
  for (const double score : exercise.scores())
    lines[2].cells.push_back(std::isinf(score) ? "−∞" : decimal(score, 1));
  for (const double weight : exercise.weights()) lines[3].cells.push_back(decimal(weight));
  draw_exercise_table(canvas, room, lines, is_key);
}

void draw_who_sees_what(Canvas& canvas, Box room, const WhoSeesWhat& exercise, bool is_key) {
  draw_question(canvas, room, 8, sentences({exercise.question(), tr("Say why.")}));
  for (int index = 0; const WhoSeesWhat::Case& each : exercise.cases) {
    Box box = room.row(index / 2, 2).column(index % 2, 2, 20);
    ++index;
    canvas.text(box.take_left(66).take_top(is_key ? 20 : 30), each.label(), canvas.label());
    draw_answer_space(canvas, box.take_top(std::min(box.height, is_key ? 40.0F : 26.0F)),
                      exercise.answer(each), is_key);
  }
}

}  // namespace

void draw_further_exercises(Canvas& canvas, Box room, const FurtherExercises& exercises,
                            bool is_key) {
  const float words = canvas.language.second() != nullptr ? 88 : 60;
  draw_who_sees_what(canvas, room.take_bottom(words + 70, 6), exercises.streams, is_key);
  draw_softmax_by_hand(canvas, room.take_bottom(words + 104, 6), exercises.softmax, is_key);
  draw_distances(canvas, room.take_bottom(words + 54, 10), exercises, is_key);
  draw_partial_prediction(canvas, room.column(0, 2, 24), exercises, is_key);
  draw_leak_hunt(canvas, room.column(1, 2, 24), exercises, is_key);
}

}  // namespace permlens
