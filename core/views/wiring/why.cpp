
#include "core/charts/predictions.hpp"
#include "core/charts/wording.hpp"
#include "core/views/wiring/wiring.hpp"

namespace permlens {
namespace {

bool lacks_position(const Snapshot& snapshot) {
  return snapshot.switched_off().term == Term::position;
}

Message questions_text(const Snapshot& snapshot, const TwoQuestions& asked) {
  const Message context = asked.context.empty()
                              ? tr("No token of the sentence is in view.")
                              : tr("The context is {tokens}.",
                                   {{"tokens", token_list(snapshot.tokens(), asked.context, 5)}});
  return sentences(
      {context, tr("The next step may ask for position {first} or {second}.",
                   {{"first", asked.positions[0] + 1}, {"second", asked.positions[1] + 1}})});
}

Message answers_verdict(const Snapshot& snapshot, const TwoQuestions& asked) {
  if (asked.distance == 0) {
    if (lacks_position(snapshot))
      return tr("Without the position term, both answers are exactly the same.");
    return asked.context.size() + snapshot.sentence().memory.size() < 2
               ? tr("With fewer than two tokens in view, position cannot affect the softmax: this "
                    "guess would be the same anywhere.")
               : tr("Both answers are exactly the same.");
  }
  if (lacks_position(snapshot))
    return tr("The position term is off, but the two positions’ segments still tell them apart.");
  return tr("The answers differ: {share} of the probability moves to other tokens.",
            {{"share", percent(asked.distance)}});
}

void draw_answer(Canvas& canvas, Box room, const Snapshot& snapshot, const TwoQuestions& asked,
                 int index, int most) {
  if (canvas.concealed != Concealed::none) return draw_cover(canvas, room);
  const int count =
      std::clamp(static_cast<int>(room.height / least_bar_height(canvas) + 0.01F), 0, most);
  if (count == 0) return;
  const int position = asked.positions[index];
  draw_guesses(canvas, room,
               guess_bars(snapshot.model(), *asked.trace->prediction(position),
                          snapshot.tokens()[position], count),
               std::min(30.0F, room.height / as_float(count)));
}

/// The query above its empty place, reading the context, with each token's distance below.
void draw_question_graph(Canvas& canvas, Box room, const Snapshot& snapshot,
                         const TwoQuestions& asked, int own) {
  const Theme& theme = canvas.theme;
  Box distances = room.take_bottom(18, 1);
  canvas.text(distances.take_left(32), verbatim("i − j"), canvas.small());
  room.take_left(30);
  room.take_right(14);
  float lane_width = 40;
  for (const int position : asked.context)
    lane_width = std::max(lane_width, canvas.width_of(token_name(snapshot.tokens()[position]),
                                                      canvas.strong().sized(10.5F)) +
                                          space::usual);
  // The context comes before the tokens that neither question sees.
  std::vector<int> wanted = asked.context;
  std::ranges::stable_sort(wanted, {}, [own](int position) { return std::abs(position - own); });
  wanted.insert(wanted.begin(), asked.positions.begin(), asked.positions.end());
  std::vector<int> shown =
      positions_to_show(wanted, own, snapshot.size(),
                        std::max(4, static_cast<int>(room.width / std::min(lane_width, 80.0F))));
  std::ranges::sort(shown);
  const int count = count_of(shown);
  const Point size{std::min(room.column(0, count).width - 5, std::max(74.0F, lane_width)),
                   std::clamp(room.height * 0.28F, least_bar_height(canvas), 32.0F)};
  std::vector<float> xs(count);
  for (int lane = 0; lane < count; ++lane) xs[lane] = room.column(lane, count).centre().x;
  const LayerGraph graph(LayerGraph::Flow::upwards, xs,
                         {room.bottom() - size.y / 2, room.y + size.y / 2}, size);
  const NodeId query{static_cast<int>(std::ranges::find(shown, own) - shown.begin()), 1};
  const std::vector<float> weights =
      flowing_attention(snapshot, *asked.trace, {Stream::query, own}, snapshot.layer());

  const auto draw_dots = [&](float x, float y) {
    canvas.text(Point{x, y}, verbatim("…"), canvas.caption().centred());
  };
  if (shown.front() > 0) draw_dots(room.x - 9, room.bottom() - size.y / 2);
  if (shown.back() + 1 < snapshot.size()) draw_dots(room.right() + 6, room.bottom() - size.y / 2);
  for (int lane = 0; lane < count; ++lane) {
    const int position = shown[lane];
    const bool is_seen = std::ranges::binary_search(asked.context, position);
    const std::string token = token_name(snapshot.tokens()[position]);
    const bool fits = canvas.width_of(token, canvas.strong().sized(10.5F)) + 2 <= size.x;
    graph.draw_node(canvas, {lane, 0},
                    state_look(theme, Stream::content, is_seen,
                               is_seen ? (fits ? token : with_position("h", position))
                                       : (position == own ? "?" : "")));
    if (lane > 0 && shown[lane - 1] + 1 < position)
      draw_dots((xs[lane - 1] + xs[lane]) / 2, distances.centre().y);
    if (!is_seen) continue;
    const float weight = weights[asked.trace->memory_size() + position];
    graph.draw_edge(canvas, {lane, 0}, query, theme.query.faded(0.88F), edge_width(weight));
    const Point place{xs[lane], distances.centre().y};
    const float width = canvas.text(place, signed_decimal(own - position, 0),
                                    canvas.label()
                                        .sized(13)
                                        .with(lacks_position(snapshot) ? theme.muted : theme.ink)
                                        .centred());
    if (lacks_position(snapshot))
      canvas.line({place + Point{-width / 2 - 2, 5}, place + Point{width / 2 + 2, -5}},
                  theme.warning, 2);
    canvas.explain(graph.box({lane, 0}),
                   sentences({explain_token(snapshot, position),
                              tr("In {head}, it carries {share} of the attention.",
                                 {{"head", head_name(snapshot.layer(), snapshot.head())},
                                  {"share", percent(weight)}})}));
  }
  graph.draw_node(canvas, query, state_look(theme, Stream::query, true, with_position("g", own)));
}

/// Takes them off the top of `room`.
void draw_two_jobs(Canvas& canvas, Box& room, const Snapshot& snapshot, int position) {
  const Message token = snapshot.sentence().is_open_blank(position)
                            ? with_position("x", position)
                            : quoted_token(snapshot.tokens(), position);
  canvas.rule(room);
  canvas.title(room, tr("One stream cannot do both jobs"), canvas.strong());
  for (const Stream stream : {Stream::query, Stream::content}) {
    const bool is_query = stream == Stream::query;
    const Message words =
        is_query
            ? tr("It must not know {token}, or predicting it would be copying.", {{"token", token}})
            : tr("It must know {token}, or no later step could use it.", {{"token", token}});
    const Style style = canvas.body().with(canvas.theme.ink);
    constexpr Point node{44, 28};
    Box row = room.take_top(
        std::max(node.y, canvas.height_of(words, style, room.width - node.x - space::usual)) +
        space::usual);
    const Point centre = row.take_left(node.x, space::usual).centre();
    LayerGraph(LayerGraph::Flow::upwards, {centre.x}, {centre.y}, node)
        .draw_node(
            canvas, {},
            state_look(canvas.theme, stream, true, with_position(is_query ? "g" : "h", position)));
    row = Box::around(row.centre(), row.width, canvas.height_of(words, style, row.width));
    canvas.paragraph(row, words, style);
  }
}

void draw_two_questions(Canvas& canvas, Box room, const Snapshot& snapshot,
                        const TwoQuestions& asked) {
  const Message verdict = answers_verdict(snapshot, asked);
  const Style style = canvas.strong()
                          .with(lacks_position(snapshot) ? canvas.theme.warning : canvas.theme.ink)
                          .centred();
  const Box footer = room.take_bottom(canvas.height_of(verdict, style, room.width), space::tight);
  if (canvas.concealed == Concealed::none) canvas.block(footer, verdict, style);
  for (int index = 0; index < 2; ++index) {
    Box part = room.width < 440 ? room.row(index, 2, space::usual)
                                : room.column(index, 2, 2 * space::loose);
    canvas.title(
        part, tr("What stands at position {position}?", {{"position", asked.positions[index] + 1}}),
        canvas.heading());
    draw_question_graph(canvas,
                        part.take_top(std::min(part.height * 0.52F, 190.0F), part.height / 40),
                        snapshot, asked, asked.positions[index]);
    draw_answer(canvas, part, snapshot, asked, index, 5);
  }
}

void draw_why(Canvas& canvas, Box& room, const Snapshot& snapshot, const TwoQuestions& asked) {
  constexpr float jobs_height = 135;
  constexpr double clear_difference = 0.1;  // A difference of this size shows in the bars.
  const bool has_answers = snapshot[setting::wiring_mode] != WiringMode::why;
  Message moral = has_answers ? answers_verdict(snapshot, asked) : Message();
  if (asked.distance > clear_difference && !lacks_position(snapshot))
    moral = tr("A query that knows where it stands gives each its own answer.");
  canvas.prose(room, sentences({questions_text(snapshot, asked), moral}), canvas.body(),
               space::usual);
  const float line = least_bar_height(canvas);
  if (has_answers && room.height >= 2 * line) {
    const float beside_jobs = room.height - jobs_height;
    const Box answers =
        room.take_top(std::min(beside_jobs >= 4 * line ? beside_jobs : room.height, 7 * line));
    for (int index = 0; index < 2; ++index) {
      Box column = answers.column(index, 2, space::usual);
      canvas.text(column.take_top(line),
                  tr("Position {position}", {{"position", asked.positions[index] + 1}}),
                  canvas.strong().with(canvas.theme.query));
      draw_answer(canvas, column, snapshot, asked, index, 4);
    }
  }
  if (room.height + 1 >= jobs_height)
    draw_two_jobs(
        canvas, room, snapshot,
        snapshot.masks().is_target(snapshot.focus()) ? snapshot.focus() : asked.positions[1]);
}

}  // namespace

Control position_switch(const Snapshot& snapshot) {
  const bool was_taken = lacks_position(snapshot);
  return {.id = "position term",
          .label = was_taken ? tr("Give the position back") : tr("Take the position away"),
          .hint = tr("Switches the position term of the query stream’s scores, in every layer"),
          .edit = edit::leave_out(was_taken ? std::nullopt : std::optional(Term::position))};
}

Card questions_card(const Canvas& /*canvas*/, const ResultOf<WiringData>& result) {
  return {.draw = [&result](Canvas& canvas, Box& room) {
    draw_two_questions(canvas, room, result, *result.data.questions);
  }};
}

Card why_card(const ResultOf<WiringData>& result) {
  return {.title = tr("Why two streams?"), .draw = [&result](Canvas& canvas, Box& room) {
            draw_why(canvas, room, result, *result.data.questions);
          }};
}

}  // namespace permlens
