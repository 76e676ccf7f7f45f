
#include "core/charts/predictions.hpp"
#include "core/charts/wording.hpp"
#include "core/views/panels.hpp"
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
  return tr("The answers differ: {share} of the probability changes hands.",
            {{"share", percent(asked.distance)}});
}

void draw_answer(Canvas& canvas, Box room, const Snapshot& snapshot, const TwoQuestions& asked,
                 int index, int most) {
  if (canvas.concealed != Concealed::none) return draw_cover(canvas, room, {});
  const auto best = [&](int which) {
    return guess_bars(snapshot.model(), *asked.trace->prediction(asked.positions[which]), {}, 1)[0]
        .probability;
  };
  const int count = std::clamp(static_cast<int>(room.height / 19), 0, most);
  const float height = std::min(30.0F, room.height / as_float(std::max(count, 1)));
  for (Bar bar :
       guess_bars(snapshot.model(), *asked.trace->prediction(asked.positions[index]), {}, count)) {
    bar.is_marked = bar.probability == best(index);
    draw_bar(canvas, room.take_top(height), bar, std::max(best(0), best(1)), false);
  }
}

/// The query above its empty place, reading the context, with each token's distance below.
void draw_question_graph(Canvas& canvas, Box room, const Snapshot& snapshot,
                         const TwoQuestions& asked, int own) {
  const Theme& theme = canvas.theme;
  Box distances = room.take_bottom(18, 1);
  canvas.text(distances.take_left(30), verbatim("i − j"),
              canvas.caption().sized(canvas.readable(12)));
  room.take_left(30);
  std::vector<int> shown =
      positions_to_show({asked.positions[0], asked.positions[1]}, own, snapshot.size(),
                        std::max(3, static_cast<int>(room.width / 40)));
  std::ranges::sort(shown);
  const int count = count_of(shown);
  const Point size{std::min(room.column(0, count).width - 5, 74.0F),
                   std::clamp(room.height * 0.28F, canvas.is_slide ? 20.0F : 18.0F, 32.0F)};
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
    graph.draw_node(canvas, {lane, 0},
                    state_look(theme, Stream::content, is_seen,
                               is_seen ? token_name(snapshot.tokens()[position])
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
    canvas.explain(graph.box({lane, 0}), tr("In {head}, it carries {share} of the attention.",
                                            {{"head", head_name(snapshot.layer(), snapshot.head())},
                                             {"share", percent(weight)}}));
  }
  graph.draw_node(canvas, query, state_look(theme, Stream::query, true, with_position("g", own)));
}

void draw_position_button(Canvas& canvas, const Box& box, const Snapshot& snapshot) {
  const bool was_taken = lacks_position(snapshot);
  const Message label = was_taken ? tr("Give the position back") : tr("Take the position away");
  canvas.plate(box, canvas.theme.card, was_taken ? canvas.theme.warning : canvas.theme.line, 8);
  canvas.text(box, label, canvas.label().sized(14).centred());
  canvas.pressable("position term", box, label,
                   tr("Switches the position term of the query stream’s scores, in every layer"),
                   edit::leave_out(was_taken ? std::nullopt : std::optional(Term::position)));
}

void draw_two_jobs(Canvas& canvas, Box room, const Snapshot& snapshot, int position) {
  const Message token = snapshot.sentence().is_open_blank(position)
                            ? with_position("x", position)
                            : quoted_token(snapshot.tokens(), position);
  canvas.fill(room.take_top(1, 5), canvas.theme.border);
  canvas.title(room.take_top(26), tr("One stream cannot do both jobs"), canvas.strong());
  const float height = std::min(room.height / 2, 62.0F);
  for (const Stream stream : {Stream::query, Stream::content}) {
    const bool is_query = stream == Stream::query;
    Box row = room.take_top(height);
    const Point centre = row.take_left(50, 10).centre();
    LayerGraph(LayerGraph::Flow::upwards, {centre.x}, {centre.y}, {48, 28})
        .draw_node(
            canvas, {},
            state_look(canvas.theme, stream, true, with_position(is_query ? "g" : "h", position)));
    const Message words =
        is_query
            ? tr("It must not know {token}, or predicting it would be copying.", {{"token", token}})
            : tr("It must know {token}, or no later step could use it.", {{"token", token}});
    const Style style =
        canvas.body().with(canvas.theme.ink).sized(row.width < 260 || canvas.is_slide ? 13 : 14.5F);
    row = Box::around(row.centre(), row.width,
                      std::min(row.height, canvas.height_of(words, style, row.width)));
    canvas.paragraph(row, words, style);
  }
}

}  // namespace

void draw_two_questions(Canvas& canvas, Box room, const Snapshot& snapshot,
                        const TwoQuestions& asked) {
  const bool is_tight = room.height < 320 || canvas.is_slide;
  const Message verdict = answers_verdict(snapshot, asked);
  const Style style = canvas.strong()
                          .sized(16)
                          .with(lacks_position(snapshot) ? canvas.theme.warning : canvas.theme.ink)
                          .centred();
  Box footer = room.take_bottom(canvas.is_slide ? 38 : (is_tight ? 20 : 30), 4);
  if (canvas.is_slide && !canvas.is_export())
    draw_position_button(canvas, footer.take_right(180, 10).inset(0, 5), snapshot);
  if (canvas.concealed == Concealed::none) {
    const Style fitted = canvas.fitted(verdict, style, footer.width, canvas.readable(11));
    canvas.is_slide ? canvas.paragraph(footer, verdict, fitted)
                    : void(canvas.text(footer, verdict, fitted));
  }
  canvas.fill({room.centre().x, room.y + 4, 1, room.height - 8}, canvas.theme.border);
  for (int index = 0; index < 2; ++index) {
    Box column = room.column(index, 2, 40);
    canvas.title(
        column.take_top(is_tight ? 22 : 30, 4),
        tr("What stands at position {position}?", {{"position", asked.positions[index] + 1}}),
        canvas.heading().sized(is_tight ? 15 : 18));
    draw_question_graph(canvas,
                        column.take_top(std::min(column.height * 0.52F, 190.0F), is_tight ? 2 : 12),
                        snapshot, asked, asked.positions[index]);
    draw_answer(canvas, column, snapshot, asked, index, 5);
  }
}

void draw_why_card(Canvas& canvas, Box room, const Snapshot& snapshot, const TwoQuestions& asked) {
  constexpr float jobs_height = 116;
  constexpr double clear_difference = 0.1;  // one that shows in the bars
  const Style body = canvas.body().sized(room.height < 380 ? 13 : 14.5F);
  canvas.title(room.take_top(28, 2), tr("Why two streams?"), canvas.heading());
  if (!canvas.is_export() &&
      (!canvas.is_slide || snapshot[setting::wiring_mode] != WiringMode::why))
    draw_position_button(canvas, room.take_bottom(30, 6), snapshot);
  const bool has_answers = snapshot[setting::wiring_mode] != WiringMode::why;
  Message moral = has_answers ? answers_verdict(snapshot, asked) : Message();
  if (asked.distance > clear_difference && !lacks_position(snapshot))
    moral = tr("A query that knows where it stands gives each its own answer.");
  canvas.paragraph(room, sentences({questions_text(snapshot, asked), moral}), body, 8);
  if (has_answers && room.height >= 44) {
    const Box answers =
        room.take_top(std::min(room.height, room.height >= jobs_height + 85
                                                ? std::min(room.height - jobs_height - 6, 135.0F)
                                                : 135.0F),
                      6);
    for (int index = 0; index < 2; ++index) {
      Box column = answers.column(index, 2, 14);
      canvas.text(column.take_top(22),
                  tr("Position {position}", {{"position", asked.positions[index] + 1}}),
                  canvas.strong().sized(14).with(canvas.theme.query));
      draw_answer(canvas, column, snapshot, asked, index, 4);
    }
  }
  if (room.height + 1 >= jobs_height)
    draw_two_jobs(
        canvas, room, snapshot,
        snapshot.masks().is_target(snapshot.focus()) ? snapshot.focus() : asked.positions[1]);
}

}  // namespace permlens
