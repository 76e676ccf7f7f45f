#include <algorithm>
#include <cmath>

#include "core/model/trained.hpp"
#include "core/views/train/cards.hpp"

namespace permlens {
namespace {

/// Both charts have the same axes, so that they can be compared.
struct LossAxes {
  Box plot;
  int last_step = 0;
  double highest = 0;

  [[nodiscard]] Point at(double step, double loss) const {
    return {plot.x + plot.width * static_cast<float>(step / last_step),
            plot.bottom() - plot.height * static_cast<float>(std::min(loss, highest) / highest)};
  }
};

Message short_name(train::Scheme scheme) {
  return std::array{verbatim("GPT"), verbatim("XLNet"), tr_context("racer", "Diagonal"),
                    tr_context("racer", "Yours")}[static_cast<int>(scheme)];
}

/// The least of 1, 2, 5, 10, 20 … that is `least` or more.
int round_step(double least) {
  for (int decade = 1;; decade *= 10) {
    for (const int step : {decade, 2 * decade, 5 * decade}) {
      if (step >= least) return step;
    }
  }
}

void draw_loss_axes(Canvas& canvas, const LossAxes& axes, double unigram) {
  const Style small = canvas.small();
  const Box& plot = axes.plot;
  for (int loss = 0; loss <= axes.highest;
       loss += round_step(axes.highest * 2 * small.line_height() / plot.height)) {
    canvas.line({axes.at(0, loss), axes.at(axes.last_step, loss)}, canvas.theme.border);
    canvas.text(axes.at(0, loss) - Point{space::usual, 0}, loss, small.right());
  }
  const float label_width = canvas.width_of(axes.last_step, small) + 2 * space::loose;
  for (int step = 0; step <= axes.last_step;
       step += round_step(axes.last_step * static_cast<double>(label_width / plot.width)))
    canvas.text(axes.at(step, 0) + Point{0, space::tight + small.line_height() / 2}, step,
                small.centred());
  canvas.text(Point{plot.centre().x, plot.bottom() + space::tight + 1.5F * small.line_height()},
              tr("training steps"), small.centred());

  const Point level = axes.at(axes.last_step, unigram);
  for (int dash = 0; as_float(10 * dash + 5) < plot.width; ++dash)
    canvas.line({level - Point{10 * dash, 0}, level - Point{10 * dash + 5, 0}}, canvas.theme.muted);
}

/// Each curve's name and last value stand at its height, but clear of the others.
void draw_curve_ends(Canvas& canvas, const LossAxes& axes, const Race& race,
                     double train::Losses::*measure) {
  std::vector<const Racer*> from_bottom;
  for (const Racer& racer : *race.racers) from_bottom.push_back(&racer);
  const auto last = [&](const Racer* racer) { return racer->curve.back().*measure; };
  std::ranges::stable_sort(from_bottom, {}, last);
  const Style style = canvas.small().with(Weight::bold);
  const float pitch = 2.3F * style.size + space::tight;
  float floor = axes.plot.bottom() - style.size / 2;
  for (int above = count_of(from_bottom); const Racer* racer : from_bottom) {
    const float ceiling = axes.plot.y + style.size / 2 + pitch * as_float(--above);
    const float y = std::min(std::max(axes.at(0, last(racer)).y, ceiling), floor);
    const float x = axes.plot.right() + space::usual;
    const Style own = style.with(racer_color(canvas.theme, racer->scheme()));
    canvas.text(Point{x, y - 0.58F * style.size}, short_name(racer->scheme()),
                own.with(Weight::regular));
    canvas.text(Point{x, y + 0.58F * style.size},
                decimal(last(racer)) + (last(racer) > axes.highest ? " ↑" : ""), own);
    floor = y - pitch;
  }
}

void draw_loss_chart(Canvas& canvas, Box room, const TrainResult& result,
                     double train::Losses::*measure) {
  const Race& race = result.data.race;
  const Style small = canvas.small();
  const double unigram = race.first().unigram_loss();
  room.take_top(space::usual);
  room.take_bottom(2 * small.line_height() + space::tight);
  room.take_left(canvas.width_of(10, small) + space::usual);
  room.take_right(canvas.widest({short_name(train::Scheme::diagonal), verbatim("88.88 ↑")},
                                small.with(Weight::bold)) +
                  space::usual);
  if (room.is_empty()) return;
  const LossAxes axes{room, std::max(result[setting::race_steps], train::usual_steps),
                      2 * std::ceil(0.8 * unigram)};
  draw_loss_axes(canvas, axes, unigram);

  for (const Racer& racer : *race.racers) {
    const Color hue = racer_color(canvas.theme, racer.scheme());
    std::vector<Point> points;
    for (const train::Losses& losses : racer.curve)
      points.push_back(axes.at(losses.step, losses.*measure));
    // A curve that has left the chart for good ends where it left.
    const auto is_above = [&](std::size_t index) {
      return racer.curve[index].*measure > axes.highest;
    };
    while (points.size() > 2 && is_above(points.size() - 1) && is_above(points.size() - 2))
      points.pop_back();
    canvas.dot(points.back(), 3.5F, hue);
    if (points.size() > 1) canvas.line(points, hue, 2.5F);
  }
  draw_curve_ends(canvas, axes, race, measure);

  const int count = count_of(race.racers->front().curve);
  canvas
      .region(room,
              [&race, axes, measure](Point point) {
                const std::vector<train::Losses>& curve = race.racers->front().curve;
                const auto nearest =
                    std::ranges::min_element(curve, {}, [&](const train::Losses& each) {
                      return std::abs(axes.at(each.step, 0).x - point.x);
                    });
                std::vector<Message> values;
                for (const Racer& racer : *race.racers)
                  values.push_back(tr(
                      "{title}: {explanation}",
                      {{"title", scheme_name(racer.scheme())},
                       {"explanation", decimal(racer.curve[nearest - curve.begin()].*measure)}}));
                values.insert(values.begin(),
                              tr("After step {step}, in nats a token", {{"step", nearest->step}}));
                return Hit{lines_of(values)};
              })
      .columns = std::min(count, 12);
}

}  // namespace

Card loss_card(const Canvas& canvas, const TrainResult& result, double train::Losses::*measure) {
  const bool is_swapped = measure == &train::Losses::swapped;
  return {.title = is_swapped ? tr("With the answer swapped") : tr("The loss that you would see"),
          .note = is_swapped ? tr("An honest model cannot notice the swap")
                             : tr("On sentences that it was not trained on"),
          .legend = {{LegendItem::Kind::dashes, tr("guessing by word counts"), canvas.theme.muted}},
          .draw = [&result, measure](Canvas& on, Box& room) {
            draw_loss_chart(on, room, result, measure);
          }};
}

}  // namespace permlens
