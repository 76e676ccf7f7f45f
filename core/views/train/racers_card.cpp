#include <algorithm>

#include "core/charts/grid.hpp"
#include "core/document/edits.hpp"
#include "core/draw/layout.hpp"
#include "core/model/trained.hpp"
#include "core/views/train/cards.hpp"

namespace permlens {
namespace {

/// The racer becomes the document's model, on the tried sentence and under its own mask.
Edit look_inside(const TrainResult& result, int index) {
  return [racers = result.data.race.racers, trial = result.data.trial, index](Document& document) {
    const train::Trainer& trainer = (*racers)[index].trainer;
    const Masks masks = trainer.masks_to_predict(trial.position, count_of(trial.ids));
    const LanguageModel model = trained_model(trainer);
    Settings& settings = document.settings;
    settings.set(setting::corpus, corpus_name(document));
    edit::sentence(read_sentence(model, {Input::Kind::text, trainer.corpus().text_of(trial.ids)}))(
        document);
    document.plan = {masks.is_custom() ? Order::left_to_right(masks.size()) : masks.order()};
    if (masks.is_custom()) edit::mask(CustomMask{masks.visibility(), masks.targets()})(document);
    const bool has_own_mask = trainer.recipe().scheme == train::Scheme::custom;
    document.empty_row = has_own_mask ? trainer.recipe().mask->empty_row : EmptyRow::zero;
    document.switched_off = {};
    document.checked.reset();
    edit::select_row(masks.is_target(trial.position) ? trial.position
                                                     : masks.targets().back())(document);
    settings.set(setting::tried_sentence, 0);
    settings.set(setting::tried_word, trial.position);
    settings.set(setting::figure, "wiring");
    settings.set(setting::stream, Stream::query);
    settings.set(setting::layer, trainer.recipe().layers - 1);
    settings.set(setting::head, mean_of_heads);
  };
}

Message rule_of(train::Scheme scheme) {
  return std::array{tr("A word is guessed from those to its left."),
                    tr("Each sentence gets a new order."),
                    tr("A word is guessed from all the others."),
                    tr("All racers get sentences of its length.")}[static_cast<int>(scheme)];
}

/// Random orders show one of them.
Visibility mask_on_show(const train::Trainer& trainer) {
  constexpr int size = 5;
  if (trainer.recipe().scheme == train::Scheme::permutation)
    return xlnet_mask(Order({2, 4, 0, 3, 1}), {});
  return trainer.masks_to_predict(0, size).visibility();
}

void draw_small_mask(Canvas& canvas, const Box& box, const Racer& racer) {
  const Visibility mask = mask_on_show(racer.trainer);
  const Tokens positions = bare_positions(mask.size());
  const GridAxes axes{&positions, {}, slots_for(mask.size(), nullptr)};
  draw_grid(canvas, lay_out_grid(canvas, box, axes, {.has_labels = false}), axes,
            {.read_row = rows_of(mask), .hue = racer_color(canvas.theme, racer.scheme())});
}

/// Takes the racer off the top of `room`. Its words get at least so many lines, so that the charts
/// below keep still while its verdict changes.
void draw_racer(Canvas& canvas, Box& room, const TrainResult& result, int index,
                float words_height) {
  const Racer& racer = (*result.data.race.racers)[index];
  const Color hue = racer_color(canvas.theme, racer.scheme());
  const Control look{
      .id = "look inside " + name_of(racer.scheme()),
      .label = tr("Look inside"),
      .hint = tr("Make it the current model, and see its attention"),
      .role = Role::quiet,
      .edit = look_inside(result, index),
      .name = tr("{title}: {explanation}",
                 {{"title", tr("Look inside")}, {"explanation", scheme_name(racer.scheme())}})};
  const float top = room.y;
  Box words = room;
  Box side = words;
  if (room.width > 200) {
    side =
        words.take_left(std::max(52.0F, canvas.medium.is_live() ? control_width(canvas, look) : 0),
                        space::usual + space::tight);
    const float mask_side = std::min(side.width, 60.0F);
    draw_small_mask(
        canvas, Box::around(side.take_top(mask_side, space::tight).centre(), mask_side, mask_side),
        racer);
    if (canvas.medium.is_live()) canvas.control(side.take_top(canvas.chip_height()), look);
  }

  canvas.title(words, scheme_name(racer.scheme()), canvas.heading().with(hue));
  const float bottom = words.y + words_height;
  const auto [claim, evidence, cheats] = verdict_on(racer);
  const bool has_verdict = !claim.empty() && canvas.concealed != Concealed::verdict;
  if (has_verdict)
    canvas.prose(
        words, claim,
        canvas.body().with(cheats ? canvas.theme.warning : canvas.theme.ink).with(Weight::bold));
  canvas.prose(words, has_verdict ? evidence : rule_of(racer.scheme()), canvas.body());
  room.take_top(std::max({side.y, words.y, bottom}) - top);
}

void draw_racers(Canvas& canvas, Box& room, const TrainResult& result) {
  // A room that cannot grow has no height for a second row.
  const float least_width = canvas.reach(room) > room.height ? 240 : 100;
  const Medium& medium = canvas.medium;
  const int count = count_of(*result.data.race.racers);
  const int fitting = std::max(1, static_cast<int>(room.width / least_width));
  const int across = fitting >= count ? count : (count % 2 == 0 ? std::min(fitting, 2) : 1);
  for (int first = 0; first < count; first += across) {
    std::vector<std::size_t> sheets;
    float height = 0;
    for (int column = 0; column < across; ++column) {
      const Box box = room.column(column, across, medium.gap);
      const std::size_t sheet = canvas.scene.marks.size();
      Box inside = canvas.card(box);
      if (canvas.scene.marks.size() > sheet) sheets.push_back(sheet);
      draw_racer(canvas, inside, result, first + column,
                 medium.is_live() ? 3 * canvas.body().line_height() : 0);
      height = std::max(height, inside.y + medium.padding.y - box.y);
    }
    // Only now is it known how high the words are.
    for (const std::size_t sheet : sheets)
      std::get<mark::Rectangle>(canvas.scene.marks[sheet]).box.height = height;
    room.take_top(height,
                  first + across < count ? std::min(medium.gap, space::loose) : space::tight);
  }
}

}  // namespace

Color racer_color(const Theme& theme, train::Scheme scheme) {
  return std::array{theme.muted, theme.query, theme.warning,
                    theme.positive}[static_cast<int>(scheme)];
}

RacerVerdict verdict_on(const Racer& racer) {
  // These are in nats a token. Rounding alone moves a loss by far less than the first.
  constexpr double trace = 0.005;
  constexpr double slight = 0.1;
  constexpr double plain = 1;
  const auto& [step, loss, swapped, from_left, from_both_sides] = racer.curve.back();
  if (step == 0) return {};
  if (std::abs(swapped - loss) > trace) {
    const Message evidence = tr("Its loss is {loss}, but {swapped} with the answer swapped.",
                                {{"loss", decimal(loss)}, {"swapped", decimal(swapped)}});
    return {swapped - loss > plain ? tr("It copies the answer.") : tr("It can see the answer."),
            evidence, true};
  }
  const double best = std::ranges::min(racer.curve, {}, &train::Losses::loss).loss;
  if (loss > best + 3 * slight)
    return {tr("It learns its sentences by heart."),
            tr("Its held-out loss has risen from {best} to {loss}. More text would help.",
               {{"best", decimal(best)}, {"loss", decimal(loss)}})};
  const Message evidence =
      tr("Its loss is {loss}, and the swap changes nothing.", {{"loss", decimal(loss)}});
  const double unigram = racer.trainer.unigram_loss();
  if (loss > unigram - slight) return {tr("It has learned little so far."), evidence};
  if (from_both_sides < std::min(from_left, unigram) - slight)
    return {tr("It learns, and can use both sides."), evidence};
  return {racer.scheme() == train::Scheme::left_to_right ? tr("It learns, but only from the left.")
                                                         : tr("It learns, and does not cheat."),
          evidence};
}

Card racers_card(const Canvas& /*canvas*/, const TrainResult& result) {
  return {.draw = [&result](Canvas& canvas, Box& room) { draw_racers(canvas, room, result); }};
}

}  // namespace permlens
