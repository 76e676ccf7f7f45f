#include <algorithm>

#include "core/base/unicode.hpp"
#include "core/charts/predictions.hpp"
#include "core/document/edits.hpp"
#include "core/draw/layout.hpp"
#include "core/model/trained.hpp"
#include "core/views/train/cards.hpp"

namespace permlens {
namespace {

Message quoted_word(const std::string& word) {
  return tr("“{token}”", {{"token", isolated(excerpt(word))}});
}

void draw_tried_sentence(Canvas& canvas, Box& room, const TrainResult& result) {
  const Trial& trial = result.data.trial;
  const std::vector<std::string>& words = result.data.race.first().corpus().words;
  const Edit next_swap = edit::set(setting::tried_swap, result[setting::tried_swap] % 1000 + 1);
  Controls chips;
  for (int position = 0; position < count_of(trial.ids); ++position) {
    const bool is_swapped = position == trial.position;
    chips.push_back({.id = "tried word " + std::to_string(position + 1),
                     .label = excerpt(words[is_swapped ? trial.swapped_id : trial.ids[position]]),
                     .hint = is_swapped ? tr("Swap in another word") : tr("Swap this word"),
                     .is_on = is_swapped,
                     .role = Role::chip,
                     .edit = is_swapped ? next_swap : edit::set(setting::tried_word, position),
                     .color = canvas.theme.ink});
  }
  draw_controls(canvas, room, chips);
  room.take_top(space::tight);
  const Message swap = tr("{word} was swapped for {other}.",
                          {{"word", quoted_word(words[trial.ids[trial.position]])},
                           {"other", quoted_word(words[trial.swapped_id])}});
  canvas.prose(
      room,
      sentences({swap, canvas.reach(room) > 220 ? tr("Each model guesses the word in that place.")
                                                : Message()}),
      canvas.body(), space::tight);
}

void draw_trial(Canvas& canvas, Box& room, const TrainResult& result) {
  const auto& [race, trial] = result.data;
  draw_tried_sentence(canvas, room, result);
  std::vector<Bar> bars;
  for (const std::optional<Trial::Guess>& guess : trial.guesses)
    bars.push_back(guess ? Bar{excerpt(race.first().corpus().words[guess->id]), guess->chance}
                         : Bar());
  const float label_width = bar_label_width(canvas, bars, room.width);
  // Where there is little height, the colour alone tells the racers apart, as their cards have it.
  const float line = least_bar_height(canvas);
  const bool has_names =
      canvas.reach(room) >= as_float(count_of(bars)) * (line + canvas.caption().line_height());
  for (int index = 0; index < count_of(bars); ++index) {
    const train::Scheme scheme = (*race.racers)[index].scheme();
    const Color hue = bars[index].color = racer_color(canvas.theme, scheme);
    if (has_names)
      canvas.text(room.take_top(canvas.caption().line_height()), scheme_name(scheme),
                  canvas.caption().with(hue).with(Weight::bold));
    const bool is_roomy = room.height > as_float(count_of(bars) - index) * 70;
    const Box row = room.take_top(is_roomy ? 1.4F * line : line, is_roomy ? space::usual : 0);
    trial.guesses[index] ? draw_bar(canvas, row, bars[index], label_width)
                         : void(canvas.text(row, tr("not a target"), canvas.caption()));
  }
  if (!canvas.medium.is_live() || canvas.reach(room) < canvas.chip_height()) return;
  draw_controls(
      canvas, room,
      {{.id = "another sentence",
        .label = tr("Another sentence"),
        .hint = tr("One that they were not trained on. Or type one above, in words that they know"),
        .edit = edit::in_turn(
            {edit::set(setting::tried_sentence, result[setting::tried_sentence] % 1000 + 1),
             edit::set(setting::tried_word, std::nullopt)})}});
}

/// Each racer has two bars. All share one scale, which ends at twice the loss of word counts.
void draw_sides(Canvas& canvas, Box room, const Race& race) {
  const int count = count_of(*race.racers);
  const double unigram = race.first().unigram_loss();
  const Style small = canvas.caption();
  const float line = std::min(1.9F * small.line_height(), room.height / as_float(3 * count));
  const std::array names{tr("left only"), tr("both sides")};
  const float names_width = canvas.widest({names.begin(), names.end()}, small);
  for (int index = 0; const Racer& racer : *race.racers) {
    const Color hue = racer_color(canvas.theme, racer.scheme());
    Box rows = room.row(index++, count);
    rows.take_top((rows.height - 3 * line) / 2);
    canvas.text(rows.take_top(line), scheme_name(racer.scheme()),
                small.with(hue).with(Weight::bold));
    for (int side = 0;
         const double loss : {racer.curve.back().from_left, racer.curve.back().from_both_sides}) {
      Box row = rows.take_top(line);
      canvas.text(row.take_left(names_width, space::usual), names[side++], small);
      canvas.text(row.take_right(canvas.width_of(verbatim("88.88"), small), space::usual),
                  decimal(loss), small.right());
      Box track = Box::around(row.centre(), row.width, 0.6F * line);
      canvas.fill(track, canvas.theme.well, 4);
      track.width *= static_cast<float>(std::clamp(loss / (2 * unigram), 0.02, 1.0));
      canvas.fill(track, hue, 4);
    }
  }
}

}  // namespace

Card swap_trial_card(const Canvas& /*canvas*/, const TrainResult& result) {
  return {.title = tr("Try them"),
          .draw = [&result](Canvas& canvas, Box& room) { draw_trial(canvas, room, result); }};
}

Card sides_card(const Canvas& /*canvas*/, const TrainResult& result) {
  return {
      .title = tr("Who can use both sides?"),
      .note = tr("The loss for a word that no other has read"),
      .draw = [&result](Canvas& canvas, Box& room) { draw_sides(canvas, room, result.data.race); }};
}

}  // namespace permlens
