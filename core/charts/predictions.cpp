#include "core/charts/predictions.hpp"

#include <cmath>

#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"

namespace permlens {
namespace {

constexpr float list_heading_height = 38;

/// The run of at most `count` targets that has the selected one in its middle.
std::span<const int> targets_near(const std::vector<int>& targets, int position, int count) {
  count = std::clamp(count, 0, count_of(targets));
  const auto index = static_cast<int>(std::ranges::find(targets, position) - targets.begin());
  return std::span(targets).subspan(std::clamp(index - count / 2, 0, count_of(targets) - count),
                                    count);
}

Message explain_target(const Snapshot& snapshot, int target, bool has_numbers) {
  std::string factor = factor_text(snapshot, target, 12);
  if (!has_numbers) return factor;
  const Prediction& prediction = *snapshot.trace()->prediction(target);
  std::vector<Message> guesses;
  for (const Bar& bar : guess_bars(snapshot.model(), {0, prediction.top}, {}, 3))
    guesses.emplace_back(bar.label + " " + percent(bar.probability));
  if (!std::isnan(prediction.log_prob)) factor += " = " + percent(std::exp(prediction.log_prob));
  return tr("{factor}. Top guesses: {guesses}.",
            {{"factor", factor}, {"guesses", listed(guesses)}});
}

void draw_target_list(Canvas& canvas, Box room, const Snapshot& snapshot, float row_height) {
  const Masks& masks = snapshot.masks();
  const auto shown =
      targets_near(masks.targets(), snapshot.focus(),
                   static_cast<int>((room.height - list_heading_height) / row_height + 0.01F));
  if (shown.empty()) return;
  const bool has_numbers = missing_prediction_text(snapshot).empty();
  canvas.fill(room.take_top(1, 7), canvas.theme.border);
  Box heading = room.take_top(list_heading_height - 8);
  heading.take_left(canvas.title(heading,
                                 has_numbers ? (snapshot.has_order() && !snapshot.fills_blanks()
                                                    ? tr("Each step’s true token")
                                                    : tr("Each prediction"))
                                             : tr("What each step sees"),
                                 canvas.strong()),
                    8);
  if (shown.size() < masks.targets().size()) {
    canvas.text(heading,
                range_text(static_cast<int>(shown.data() - masks.targets().data()), count_of(shown),
                           count_of(masks.targets())),
                canvas.caption().sized(canvas.readable(12)).right());
  }
  for (const int target : shown) {
    const Box row = room.take_top(row_height);
    const bool is_selected = target == snapshot.focus();
    if (has_numbers && snapshot.tokens()[target].kind == Token::Kind::mask) {
      const Guess& best = snapshot.trace()->prediction(target)->top[0];
      draw_bar(canvas, row,
               {snapshot.model().token(best.id).label + "?", std::exp(best.log_prob), is_selected},
               1, true);
    } else if (has_numbers) {
      draw_bar(canvas, row,
               {snapshot.tokens()[target].label,
                std::exp(snapshot.trace()->prediction(target)->log_prob), is_selected},
               1, true);
    } else {
      canvas.text(row, factor_text(snapshot, target, 5),
                  canvas.body().with(is_selected ? canvas.theme.query : canvas.theme.ink));
    }
    canvas.region(row, [&snapshot, target, has_numbers](Point) {
      return Hit{explain_target(snapshot, target, has_numbers), edit::select_row(target)};
    });
  }
}

/// The factor, any caveat, and the guesses: all that a room can read.
void draw_prediction_in_short(Canvas& canvas, Box room, const Snapshot& snapshot) {
  const int position = snapshot.focus();
  const Style body = canvas.caption();
  const Message missing = missing_prediction_text(snapshot);
  const bool is_target = snapshot.masks().is_target(position);
  if (!missing.empty() || !is_target)
    return canvas.paragraph(room, is_target ? missing : explain_prediction(snapshot, position),
                            body);
  const Message caveat = prediction_caveat(snapshot, position);
  if (caveat.empty()) {
    Box lines = room.take_top(2 * body.line_height());
    canvas.paragraph(lines, factor_text(snapshot, position, 4), body.with(canvas.theme.ink));
  } else {
    canvas.paragraph(room, explain_prediction(snapshot, position), body);
    canvas.paragraph(room, caveat, body.with(canvas.theme.warning), 4);
  }
  const int count = std::min(static_cast<int>(room.height / 24), 6);
  if (count > 0)
    draw_guesses(canvas, room,
                 guess_bars(snapshot.model(), *snapshot.trace()->prediction(position),
                            snapshot.tokens()[position], count),
                 std::min(30.0F, room.height / as_float(count)));
}

}  // namespace

void draw_bar(Canvas& canvas, Box row, const Bar& bar, double full, bool has_track) {
  const Theme& theme = canvas.theme;
  const Style style{std::min(15.0F, row.height * 0.68F), bar.is_marked ? theme.query : theme.ink,
                    bar.is_marked ? Weight::bold : Weight::regular};
  const Box name = row.take_left(std::min(92.0F, row.width * 0.36F), 6);
  canvas.text(name, bar.label,
              canvas.is_slide ? canvas.fitted(bar.label, style, name.width, 11) : style);
  canvas.text(row.take_right(row.width < 130 ? 44 : 56, 4), percent(bar.probability),
              Style{std::min(style.size, canvas.readable(style.size - 1)), theme.muted}.right());
  Box track =
      Box::around(row.centre(), row.width, std::min(has_track ? 12.0F : 15.0F, row.height * 0.55F));
  if (has_track) canvas.fill(track, theme.well, 4);
  track.width =
      std::max(2.0F, track.width * static_cast<float>(bar.probability / std::max(full, 1e-30)));
  canvas.fill(track, bar.is_marked ? theme.query : theme.line, 4);
}

std::vector<Bar> guess_bars(const LanguageModel& model, const Prediction& prediction,
                            const Token& truth, int count) {
  std::vector<Bar> bars;
  for (const Guess& guess :
       std::span(prediction.top).first(std::clamp(count, 0, count_of(prediction.top)))) {
    bars.push_back({model.token(guess.id).label, std::exp(guess.log_prob),
                    guess.id == truth.id && truth.kind != Token::Kind::mask});
  }
  if (truth.id >= 0 && truth.kind != Token::Kind::mask && bars.size() > 1 &&
      std::ranges::none_of(bars, &Bar::is_marked))
    bars.back() = {truth.label, std::exp(prediction.log_prob), true};
  return bars;
}

void draw_guesses(Canvas& canvas, Box& room, const std::vector<Bar>& bars, float row_height) {
  for (const Bar& bar : bars)
    draw_bar(canvas, room.take_top(row_height), bar, bars[0].probability, false);
}

void draw_predictions(Canvas& canvas, const Box& box, const Snapshot& snapshot,
                      const Message& pinned) {
  const Masks& masks = snapshot.masks();
  const int position = snapshot.focus();
  const bool is_tight = box.height < 440;
  const Style body = canvas.body().sized(is_tight ? 13 : 14.5F);
  Box room = canvas.card(box);

  canvas.title(room.take_top(canvas.is_slide ? 20 : 28, canvas.is_slide ? 0 : 4),
               masks.is_target(position)
                   ? tr("Predicting position {position}", {{"position", position + 1}})
                   : tr("Position {position}", {{"position", position + 1}}),
               canvas.heading());

  if (canvas.is_slide) return draw_prediction_in_short(canvas, room, snapshot);

  // The words get a fixed share, so that the bars keep still during a drag.
  const Message caveat = pinned.empty() ? prediction_caveat(snapshot, position) : Message();
  const Message words = pinned.empty() ? explain_prediction(snapshot, position)
                                       : tr("Pinned: {explanation}", {{"explanation", pinned}});
  const Style small = body.sized(body.size - 1.5F).with(canvas.theme.warning);
  const float needed =
      canvas.height_of(words, body, room.width) + canvas.height_of(caveat, small, room.width);
  Box text = room.take_top(std::min(std::max(needed, 4 * body.line_height()), room.height - 60), 6);
  canvas.paragraph(text, words, pinned.empty() ? body : body.with(canvas.theme.ink));
  canvas.paragraph(text, caveat, small);

  const int list_rows = std::min(count_of(masks.targets()), 5);
  const float row_height =
      std::clamp((room.height - list_heading_height - 6) / as_float(5 + list_rows), 19.0F, 32.0F);
  if (const Message missing = missing_prediction_text(snapshot); !missing.empty()) {
    canvas.paragraph(room, missing, body, 10);
  } else if (const Prediction* prediction = snapshot.trace()->prediction(position)) {
    const int spare_rows =
        static_cast<int>((room.height - list_heading_height - 6) / row_height + 0.01F) -
        count_of(masks.targets());
    const int count = std::min(std::clamp(spare_rows, is_tight ? 3 : 5, 8),
                               static_cast<int>(room.height / row_height));
    draw_guesses(canvas, room,
                 guess_bars(snapshot.model(), *prediction, snapshot.tokens()[position], count),
                 row_height);
    room.take_top(6);
  }
  draw_target_list(canvas, room, snapshot, row_height);
}

}  // namespace permlens
