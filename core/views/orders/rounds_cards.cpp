#include <cmath>

#include "core/base/strings.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/wording.hpp"
#include "core/draw/layout.hpp"
#include "core/panels/rounds_stepper.hpp"
#include "core/text/unigram.hpp"
#include "core/views/orders/parts.hpp"

namespace permlens {
namespace {

int current_rounds(const Snapshot& snapshot) {
  return snapshot.masks().order().rounds_of_last(snapshot.document().predicted_count());
}

/// The points stand at equal distances, also where a long text skips some numbers of rounds.
void draw_rounds_curve(Canvas& canvas, Box room, const Snapshot& snapshot,
                       const RoundsCurve& curve) {
  const Theme& theme = canvas.theme;
  const Style small = canvas.caption().centred();
  canvas.text(room.take_bottom(small.line_height()), tr("rounds"), small);
  const Box numbers = room.take_bottom(small.line_height(), space::tight);
  canvas.fill({room.x, room.bottom(), room.width, 1}, theme.line);
  const Box plot = room.inset(0, small.line_height() + space::loose);
  std::vector<double> log_probs;
  for (const auto& [rounds, log_prob] : curve) log_probs.push_back(log_prob);
  const auto [lowest, highest] = std::ranges::minmax(log_probs);
  const int count = count_of(curve);
  std::vector<Point> points;
  for (const double log_prob : log_probs) {
    const double share = highest - lowest > 1e-6 ? (log_prob - lowest) / (highest - lowest) : 0.5;
    points.emplace_back(plot.column(count_of(points), count).centre().x,
                        plot.bottom() - static_cast<float>(share) * plot.height);
  }
  if (count > 1) canvas.line(points, theme.line, 2);
  const float pitch = plot.width / as_float(count);
  const int every =
      static_cast<int>(std::ceil((canvas.width_of(decimal(lowest), small) + space::usual) / pitch));
  for (int index = 0; const auto& [rounds, log_prob] : curve) {
    // Ties that the user made by hand are no point of the curve.
    const bool is_current =
        rounds == current_rounds(snapshot) &&
        edited(snapshot.document(), edit::rounds(rounds)).plan == snapshot.document().plan;
    canvas.dot(points[index], is_current ? 8 : 5, is_current ? theme.query : theme.muted);
    if (index % every == 0) {
      const float half = canvas.width_of(decimal(log_prob), small) / 2;
      const float x = std::clamp(points[index].x, room.x + half, room.right() - half);
      // The number stands above every dot that it reaches over.
      float top = points[index].y;
      for (const Point& point : points)
        top = std::abs(point.x - x) < half + 8 ? std::min(top, point.y) : top;
      canvas.text(Point{x, top - 18}, decimal(log_prob),
                  is_current ? small.with(theme.query) : small);
      canvas.text(numbers.column(index, count).centre(), rounds, small.with(theme.ink));
    }
    canvas.explain(room.column(index, count),
                   tr("In {rounds}, log p is {value}. Click to use them.",
                      {{"rounds", rounds_text(rounds)}, {"value", decimal(log_prob)}}),
                   edit::rounds(rounds));
    ++index;
  }
}

/// A query knows where it stands only from what it reads.
void draw_anchor_note(Canvas& canvas, Box& room, const Snapshot& snapshot) {
  const Masks& masks = snapshot.masks();
  if (masks.targets().empty() ||
      masks.context(Stream::query, masks.targets()[0]).size() + snapshot.sentence().memory.size() >=
          2)
    return;
  canvas.prose(
      room,
      tr("The first round sees fewer than two tokens, so all its positions get the same guess."),
      canvas.caption().with(canvas.theme.warning), space::tight);
  if (snapshot.size() > 3 && !snapshot.fills_blanks())
    draw_controls(canvas, room,
                  {{.id = "give anchors",
                    .label = tr("Give the first two"),
                    .hint = tr("They become context, and anchor the others"),
                    .edit = edit::predict(snapshot.size() - 2)}});
}

/// While the user fills the document's own blanks, each way has come as many rounds.
int shown_rounds(const Snapshot& snapshot) {
  const int done = rounds_filled(snapshot.sentence());
  return done > 0 && !snapshot.sentence().open_blanks().empty() ? done : INT_MAX;
}

/// The sentence after so many rounds, with a line for each blank that is still open.
std::string text_after(const Written& written, int rounds) {
  Sentence sentence = *written.document.sentence;
  for (const FillStep& step : written.steps) {
    std::string& piece = sentence.tokens[step.filling.position].piece;
    if (step.round >= rounds)
      piece = (piece.starts_with(word_start) ? std::string(word_start) : "") + "__";
  }
  return written_text(sentence);
}

void draw_schedule(Canvas& canvas, Box room, const Snapshot& snapshot, const Schedule& schedule) {
  const Written& written = schedule.written;
  const int all_rounds = written.steps.back().round + 1;
  const int rounds = std::min(shown_rounds(snapshot), all_rounds);
  const Box verdict = room.take_bottom(canvas.strong().line_height(), space::tight);
  if (rounds == all_rounds) {
    canvas.text(verdict, "log p = " + decimal(schedule.log_prob), canvas.strong());
    canvas.explain(verdict, tr("The model reads what was written from left to right. Closer to 0 "
                               "fits together better."));
  }
  const Style style = canvas.label().with(Weight::regular).sized(canvas.heading().size);
  const float whole_height = canvas.height_of(text_after(written, all_rounds), style, room.width);
  canvas.block(
      room.take_top(std::min(std::max(whole_height, 1.5F * style.line_height()), room.height / 2),
                    space::tight),
      text_after(written, rounds), style);

  std::vector<Bar> bars;
  for (const FillStep& step : written.steps) {
    if (step.round < rounds)
      bars.push_back(
          {std::to_string(step.round + 1) + ".  " + snapshot.model().token(step.filling.id).label,
           std::exp(step.log_prob)});
  }
  // With room, each round's bars have the sentence that the round started from above them.
  const Style earlier = canvas.caption();
  const float lines_height = as_float(count_of(written.steps)) * earlier.line_height();
  const float bars_height = as_float(count_of(written.steps)) * least_bar_height(canvas);
  const bool has_lines = room.height >= lines_height + bars_height &&
                         canvas.fits(text_after(written, all_rounds), earlier, 0.9F * room.width);
  const float row_height =
      std::clamp((room.height - (has_lines ? lines_height : 0)) / as_float(count_of(written.steps)),
                 least_bar_height(canvas), 40.0F);
  const float label_width = bar_label_width(canvas, bars, room.width);
  for (int index = std::max(0, count_of(bars) - static_cast<int>(room.height / row_height + 0.01F));
       index < count_of(bars); ++index) {
    if (const FillStep& step = written.steps[index]; has_lines && !step.filling.is_tied)
      canvas.text(room.take_top(earlier.line_height()), text_after(written, step.round), earlier);
    draw_bar(canvas, room.take_top(row_height), bars[index], label_width);
  }
}

}  // namespace

Card rounds_curve_card(const Canvas& /*canvas*/, const ResultOf<OrdersData>& result) {
  if (!result.data.rounds) return waiting_card();
  return {.title = result.gives_probability() ? tr("log p against rounds")
                                              : tr("The sum of logs against rounds"),
          .note = tr("the same row, in groups of nearly equal size"),
          .draw = [&result](Canvas& canvas, Box& room) {
            draw_rounds_curve(canvas, room, result, *result.data.rounds);
          }};
}

Card rounds_notes_card(const Canvas& /*canvas*/, const ResultOf<OrdersData>& result) {
  return {.title = tr("From BERT to XLNet"), .draw = [&result](Canvas& canvas, Box& room) {
            const Message words =
                result.fills_blanks()
                    ? tr("The same blanks, filled in three ways. Each bar has a token’s round and "
                         "probability. Diffusion models often fill the surest blanks first.")
                    : tr("In one round, all targets are predicted at once, as in BERT. A diffusion "
                         "model takes a few rounds, and XLNet one for each token. Fewer rounds are "
                         "faster, but each sees less.");
            canvas.prose(room, words, canvas.body(), space::usual);
            canvas.prose(room,
                         tr("This is our XLNet under a diffusion model’s schedule. Compare shows "
                            "how a real one differs."),
                         canvas.body(), space::usual);
            draw_anchor_note(canvas, room, result);
          }};
}

Message schedule_title(Schedule::Kind kind) {
  return std::array{tr("Left to right"), tr("Surest first"),
                    tr("All at once")}[static_cast<int>(kind)];
}

Card schedule_card(const Canvas& /*canvas*/, const ResultOf<OrdersData>& result,
                   Schedule::Kind kind) {
  // Only the first card shows the progress, which has a button.
  if (!result.data.schedules)
    return kind == Schedule::Kind::left_to_right ? waiting_card() : notice_card({});
  const Schedule& schedule = (*result.data.schedules)[static_cast<int>(kind)];
  return {.title = schedule_title(kind),
          .note = rounds_text(schedule.written.steps.back().round + 1),
          .draw = [&result, &schedule](Canvas& canvas, Box& room) {
            draw_schedule(canvas, room, result, schedule);
          }};
}

}  // namespace permlens
