#include "core/export/worksheet.hpp"

#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/export/settings.hpp"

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

Exercise next_exercise(const Snapshot& snapshot, const std::vector<Exercise>& earlier) {
  const int index = count_of(earlier);
  Exercise exercise{index + 1, static_cast<Question>(index % exercises_per_page)};
  const bool is_harder = index >= exercises_per_page;
  // The exercises' masks read every token, which no blank or pad allows.
  if (is_harder && snapshot.size() >= 4 && snapshot.sentence().open_blanks().empty() &&
      snapshot.sentence().pads().empty()) {
    exercise.tokens.assign(snapshot.tokens().begin(),
                           snapshot.tokens().begin() + std::min(snapshot.size(), 6));
  } else {
    for (int number = 1; number <= (is_harder ? 5 : 4); ++number)
      exercise.tokens.push_back(numbered_token(number, -1));
  }
  const int size = count_of(exercise.tokens);
  // An order that is its own inverse would let the commonest mistake pass, and one close to the
  // exercise before would give its answer away.
  std::uint64_t seed = static_cast<std::uint64_t>(snapshot[setting::seed]) * 1000 + index * 100;
  const auto is_unfit = [&](const Order& order) {
    return order.positions() == order.ranks() ||
           (index % exercises_per_page > 0 && swapped_pairs(order, earlier.back().order) < 3) ||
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
  Visibility faulty = exercise.masks.visibility();
  faulty.set(exercise.fault[0], exercise.fault[1], true);
  exercise.masks = Masks(faulty, exercise.order.positions());
  return exercise;
}

void draw_mask(Canvas& canvas, Box box, const Exercise& exercise, Stream stream, bool is_blank,
               bool marks_fault) {
  Tokens labels = exercise.tokens;  // the questions speak of positions
  for (int position = 0; position < count_of(labels); ++position) {
    if (const std::string number = std::to_string(position + 1); labels[position].label != number)
      labels[position].label = number + "\u2009" + token_name(labels[position]);
  }
  GridAxes axes{&labels, {}, slots_for(count_of(exercise.tokens), nullptr)};
  const Box title = box.take_top(22);
  const GridLayout layout = lay_out_grid(canvas, box, axes, {{}, true, 4, 44});
  canvas.text(Point{layout.cells.centre().x, title.centre().y},
              canvas.language.text_in_both(stream_title(stream), " · "),
              canvas.strong().sized(13).with(stream_color(canvas.theme, stream)).centred());
  if (is_blank) {
    for (int cell = 0; cell < axes.rows() * axes.rows(); ++cell)
      canvas.frame(
          layout.cell(as_float(cell / axes.rows()), as_float(cell % axes.rows())).inset(1.5F),
          canvas.theme.line, 4);
    return draw_grid_labels(canvas, layout, axes, std::nullopt);
  }
  Grid grid;
  grid.read_row = [&](int row, std::span<float> values) {
    return read_stream_row(exercise.masks, nullptr, stream, 0, 0, row, values);
  };
  grid.hue = stream_color(canvas.theme, stream);
  draw_grid(canvas, layout, axes, grid);
  if (marks_fault)
    canvas.frame(layout.cell(as_float(exercise.fault[0]), as_float(exercise.fault[1])).inset(-1),
                 canvas.theme.ink, 8, 3);
}

Message question_text(const Exercise& exercise) {
  const std::string order = joined_from_one(exercise.order.positions(), " → ");
  if (exercise.question == Question::fill_in)
    return tr(
        "The factorization order is {order}. In both masks, put a dot wherever the row may read "
        "the column.",
        {{"order", order}});
  if (exercise.question == Question::recover) {
    return sentences(
        {tr("This is a content mask. Which order, as positions, does it come from?"),
         exercise.number <= exercises_per_page
             ? tr("Write out the factorization.")
             : tr("Which order would give GPT’s mask, and why does none give BERT’s?")});
  }
  return tr(
      "This query mask was meant for the order {order}, but one cell is wrong. Which? Whose "
      "answers leak, and from how many layers on?",
      {{"order", order}});
}

Message answer_text(const Exercise& exercise) {
  if (exercise.question == Question::recover) {
    std::vector<std::string> factors;
    for (const int target : exercise.masks.targets())
      factors.push_back(factor_text(exercise.tokens, exercise.masks, target, 6));
    return lines_of({tr("{order}: sort the rows by how many dots they have.",
                        {{"order", joined_from_one(exercise.order.positions(), " → ")}}),
                     exercise.number <= exercises_per_page
                         ? Message(joined(factors, " · "))
                         : tr("GPT’s is left to right. In BERT’s, any two tokens see each other; "
                              "in an order, one of them comes first.")});
  }
  std::vector lines{tr("Row {row}, column {column} should be hidden.",
                       {{"row", exercise.fault[0] + 1}, {"column", exercise.fault[1] + 1}})};
  for (const Leak& leak : find_leaks(exercise.masks)) {
    Message path = leak.target() + 1;
    for (const int next : std::span(leak.path).subspan(1))
      path = tr("{reader} reads {source}", {{"reader", path}, {"source", next + 1}});
    lines.push_back(tr_plural("Position {position} leaks from {count} layer on: {path}.",
                              "Position {position} leaks from {count} layers on: {path}.",
                              leak.layers(), {{"position", leak.target() + 1}, {"path", path}}));
  }
  return lines_of(lines);
}

void draw_exercise(Canvas& canvas, Box room, const Exercise& exercise, bool is_key) {
  const Language& language = canvas.language;
  const Style body =
      canvas.body().with(canvas.theme.ink).sized(language.second() != nullptr ? 13 : 14.5F);
  canvas.fill(room.take_top(1, 10), canvas.theme.border);
  canvas.text(room.take_left(28).take_top(body.line_height()),
              std::to_string(exercise.number) + ".", canvas.strong());
  canvas.paragraph(room, language.text_in_both(question_text(exercise), "\n"), body, 8);
  if (exercise.question == Question::fill_in) {
    for (const Stream stream : both_streams)
      draw_mask(canvas, room.column(static_cast<int>(stream), 2, 20), exercise, stream, !is_key,
                false);
    return;
  }
  const bool is_leak = exercise.question == Question::find_leak;
  draw_mask(canvas, room.take_left(290, 24), exercise, is_leak ? Stream::query : Stream::content,
            false, is_key && is_leak);
  if (is_key) {
    const std::string answer = language.text_in_both(answer_text(exercise), "\n");
    Style style = body.sized(13.5F);
    while (style.size > 8 && canvas.height_of(answer, style, room.width) > room.height)
      style.size -= 0.5F;
    room.take_top(
        std::clamp(room.height - canvas.height_of(answer, style, room.width), 0.0F, 30.0F));
    return canvas.paragraph(room, answer, style);
  }
  room.take_top(30);
  for (int line = 0; line < 4 && room.height >= 38; ++line)
    canvas.fill(room.take_top(38).take_bottom(1), canvas.theme.line);
}

}  // namespace

void draw_worksheet_page(Canvas& canvas, const Box& page, const Snapshot& snapshot, int index) {
  const bool is_key = index >= worksheet_page_count / 2;
  const int sheet = index % (worksheet_page_count / 2);
  const std::string title = snapshot[setting::title];
  Box room = page.inset(56, 48);
  Box heading = room.take_top(34, 4);
  heading.take_right(
      canvas.text(heading,
                  is_key ? canvas.language.text_in_both(tr("Answer key"), " · ")
                         : tr("Name: ____________________"),
                  (is_key ? canvas.heading().with(canvas.theme.content) : canvas.body()).right()),
      16);
  canvas.title(heading, title.empty() ? tr("XLNet’s attention masks") : Message(title),
               canvas.heading().sized(22));
  canvas.text(room.take_top(22, 10),
              canvas.language.text_in_both(
                  tr("Positions count from 1. A row reads from the columns that have a dot."), " "),
              canvas.caption().sized(canvas.language.second() != nullptr ? 11 : 13));
  canvas.text(room.take_bottom(18, 4),
              tr("Sheet {number}, page {page} of 2",
                 {{"number", snapshot[setting::seed]}, {"page", sheet + 1}}),
              canvas.caption().sized(11).right());
  std::vector<Exercise> exercises;
  while (count_of(exercises) < (sheet + 1) * exercises_per_page)
    exercises.push_back(next_exercise(snapshot, exercises));
  for (int slot = 0; slot < exercises_per_page; ++slot) {
    draw_exercise(canvas, room.row(slot, exercises_per_page, 14),
                  exercises[sheet * exercises_per_page + slot], is_key);
  }
}

}  // namespace permlens
