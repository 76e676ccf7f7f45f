#include "core/charts/color_scale.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/wording.hpp"
#include "core/views/orders/parts.hpp"

namespace permlens {
namespace {

/// The target, the two swapped positions, and as many others as fit.
std::vector<int> shown_positions(const WordOrderExperiment& experiment, int size, int most) {
  std::vector<int> positions{experiment.target, experiment.swapped[0], experiment.swapped[1]};
  for (int position = 0; position < size && count_of(positions) < most; ++position) {
    if (std::ranges::count(positions, position) == 0) positions.push_back(position);
  }
  std::ranges::sort(positions);
  return positions;
}

void draw_trial(Canvas& canvas, Box room, const Snapshot& snapshot,
                const WordOrderExperiment& experiment, int index) {
  const auto& trial = experiment.trials[index];
  const Masks& masks = trial.trace->masks();
  const float line = std::clamp(room.height / 12, 19.0F, 30.0F);
  const std::vector names{tr("words"), tr("mask"), tr("pos. term")};
  const float names_width = canvas.widest(names, canvas.small()) + 2;
  float column = 3.2F * canvas.small().size;
  for (const Token& token : snapshot.tokens())
    column =
        std::max(column, canvas.width_of(token.label, canvas.strong().sized(10)) + space::usual);
  const auto positions = shown_positions(experiment, snapshot.size(),
                                         static_cast<int>((room.width - names_width) / column));
  Box order = room.take_top(line, line * 0.2F);
  if (count_of(positions) < snapshot.size())
    order.take_right(canvas.text(order,
                                 tr("{part} of {whole}",
                                    {{"part", positions.size()}, {"whole", snapshot.size()}}),
                                 canvas.small().right()),
                     space::usual);
  canvas.beginning(order, excerpt(masks.order().text(masks.size() > 6 ? ", " : " → ")),
                   canvas.body());

  std::array rows{room.take_top(line), room.take_top(line * 1.2F),
                  room.take_top(line, line * 0.3F)};
  for (int row = 0; row < 3; ++row)
    canvas.text(rows[row].take_left(names_width), names[row], canvas.small());
  // Each column has what its word needs, and an equal part of the rest.
  const auto needed = [&](int position) {
    return canvas.width_of(snapshot.tokens()[trial.words[position]].label,
                           canvas.strong().sized(10));
  };
  float spare = rows[0].width;
  for (const int position : positions) spare -= needed(position);
  for (const int position : positions) {
    const float width = needed(position) + spare / as_float(count_of(positions));
    const bool has_moved = trial.words[position] != position;
    const Style style = canvas.label().sized(13.5F).centred();
    canvas.text(rows[0].take_left(width).inset(std::clamp(spare / 20, 0.0F, 3.0F), 0),
                snapshot.tokens()[trial.words[position]].label,
                has_moved ? style.with(canvas.theme.warning).with(Weight::bold)
                          : (position == experiment.target
                                 ? style.with(canvas.theme.query).with(Weight::bold)
                                 : style));
    const Box cell = rows[1].take_left(width).inset(2);
    const Box term = rows[2].take_left(width);
    const bool is_visible = masks.sees(Stream::query, experiment.target, position);
    is_visible ? draw_visible_cell(canvas, cell, canvas.theme.query)
               : draw_hidden_cell(canvas, cell, true);
    if (is_visible)
      canvas.text(term.centre(),
                  signed_decimal(trial.position_terms[position],
                                 std::abs(trial.position_terms[position]) < 100 ? 1 : 0),
                  canvas.small().centred());
  }

  if (index > 0 && canvas.concealed != Concealed::none) return draw_cover(canvas, room);
  const Box verdict = room.take_bottom(line * 1.1F, 4);
  const int count = std::clamp(static_cast<int>(room.height / std::max(line, 20.0F)), 1, 8);
  draw_guesses(
      canvas, room,
      guess_bars(snapshot.model(), trial.prediction, snapshot.tokens()[experiment.target], count),
      std::min(room.height / as_float(count), 36.0F));
  if (index == 0) return;
  // Without the position term, one layer sums the same values in another sequence.
  const bool is_rounding = trial.distance > 0 && experiment.depth == 1 &&
                           snapshot.switched_off().term == Term::position &&
                           snapshot.sentence().segments.empty();
  const Color color =
      trial.distance == 0 || is_rounding ? canvas.theme.positive : canvas.theme.warning;

  Message outcome = trial.distance == 0 ? tr("exactly the same prediction")
                                        : tr("the prediction moves by {distance}",
                                             {{"distance", movement_text(trial.distance)}});
  if (is_rounding) outcome = tr("the same, but for rounding");
  draw_verdict(canvas, verdict, outcome, color);
}

void draw_word_order_notes(Canvas& canvas, Box& side, const Snapshot& snapshot,
                           const WordOrderExperiment& experiment) {
  const Style body = canvas.body();
  const Message swap = tr(
      "Swap the steps of {tokens}.",
      {{"tokens", token_list(snapshot.tokens(), {experiment.swapped[0], experiment.swapped[1]})}});
  const Message target = quoted_token(snapshot.tokens(), experiment.target);
  const Message outcome =
      experiment.trials[1].distance > 0
          ? tr_plural(
                "After {count} layer, the mask row of {token} is the same, but the prediction is "
                "not: the two saw each other differently in an earlier layer.",
                "After {count} layers, the mask row of {token} is the same, but the prediction is "
                "not: the two saw each other differently in an earlier layer.",
                experiment.depth, {{"token", target}})
          : tr_plural(
                "After {count} layer, the mask row of {token} is the same, and so is the "
                "prediction.",
                "After {count} layers, the mask row of {token} is the same, and so is the "
                "prediction.",
                experiment.depth, {{"token", target}});
  canvas.prose(side, sentences({swap, outcome}), body, 8);
  canvas.prose(side,
               snapshot.switched_off().term == Term::position
                   ? tr("The query’s position term is off, so its first layer cannot tell "
                        "where the words stand. The content stream still can.")
                   : tr("Swap the words themselves, and each gets the other’s position term. "
                        "Position comes from the sentence, never from the order."),
               body, 8);
  canvas.prose(side,
               tr("Position terms: layer 1, head {head}. A move is the share of probability "
                  "that goes to other tokens.",
                  {{"head", std::max(snapshot.head(), 0) + 1}}),
               canvas.small());
}

}  // namespace

Message trial_title(int index) {
  return std::array{tr("This order"), tr("Two steps swapped"), tr("Two words swapped")}[index];
}

Card trial_card(const Canvas& /*canvas*/, const ResultOf<OrdersData>& result, int index) {
  return {.title = trial_title(index), .draw = [&result, index](Canvas& canvas, Box& room) {
            draw_trial(canvas, room, result, *result.data.word_order, index);
          }};
}

Card word_order_notes_card(const Canvas& /*canvas*/, const ResultOf<OrdersData>& result) {
  return {.title = tr("Is word order lost?"), .draw = [&result](Canvas& canvas, Box& room) {
            draw_word_order_notes(canvas, room, result, *result.data.word_order);
          }};
}

}  // namespace permlens
