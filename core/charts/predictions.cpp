#include "core/charts/predictions.hpp"

#include <cmath>

#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"

namespace permlens {
namespace {

constexpr float list_heading_height = 36;
constexpr float percent_width = 50;

/// The run of at most `count` targets that has the selected one in its middle.
std::span<const int> targets_near(const std::vector<int>& targets, int position, int count) {
  count = std::clamp(count, 0, count_of(targets));
  const auto index = static_cast<int>(std::ranges::find(targets, position) - targets.begin());
  return std::span(targets).subspan(std::clamp(index - count / 2, 0, count_of(targets) - count),
                                    count);
}

/// The factor, with as much of its context as fits.
std::string factor_within(const Canvas& canvas, const Snapshot& snapshot, int target,
                          const Style& style, float width) {
  int most = 5;
  while (most > 0 && canvas.width_of(factor_text(snapshot, target, most), style) > width) --most;
  return factor_text(snapshot, target, most);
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

Bar target_bar(const Snapshot& snapshot, int target) {
  const Prediction& prediction = *snapshot.trace()->prediction(target);
  const bool is_selected = target == snapshot.focus();
  if (snapshot.tokens()[target].kind != Token::Kind::mask)
    return {snapshot.tokens()[target].label, std::exp(prediction.log_prob), is_selected};
  const Guess& best = prediction.top[0];
  return {snapshot.model().token(best.id).label + "?", std::exp(best.log_prob), is_selected};
}

/// As many targets as `room` holds, if that is two or all.
void draw_target_list(Canvas& canvas, Box& room, const Snapshot& snapshot, float row_height) {
  const std::vector<int>& targets = snapshot.masks().targets();
  const auto shown =
      targets_near(targets, snapshot.focus(),
                   static_cast<int>((room.height - list_heading_height) / row_height + 0.01F));
  if (shown.empty() || (shown.size() == 1 && targets.size() > 1)) return;
  const bool has_numbers = missing_prediction_text(snapshot).empty();
  const Message with_numbers = snapshot.has_order() && !snapshot.fills_blanks()
                                   ? tr("Each step’s true token")
                                   : tr("Each prediction");
  canvas.rule(room);
  const Box beside =
      canvas.title(room, has_numbers ? with_numbers : tr("What each step sees"), canvas.strong());
  const Message range = range_text(static_cast<int>(shown.data() - targets.data()), count_of(shown),
                                   count_of(targets));
  if (shown.size() < targets.size() && canvas.fits(range, canvas.small(), beside.width))
    canvas.text(beside, range, canvas.small().right());
  std::vector<Bar> bars;
  for (const int target : has_numbers ? shown : shown.first(0))
    bars.push_back(target_bar(snapshot, target));
  for (int index = 0; index < count_of(shown); ++index) {
    const int target = shown[index];
    const Box row = room.take_top(row_height);
    const Style style =
        canvas.body().with(target == snapshot.focus() ? canvas.theme.query : canvas.theme.ink);
    has_numbers
        ? draw_bar(canvas, row, bars[index], 1, bar_label_width(canvas, bars, row.width), true)
        : void(canvas.text(row, factor_within(canvas, snapshot, target, style, row.width), style));
    canvas.region(row, [&snapshot, target, has_numbers](Point) {
      return Hit{explain_target(snapshot, target, has_numbers), edit::select_row(target)};
    });
  }
}

/// Takes what the prediction may use off the top of `room`. Where whole sentences would crowd out
/// the guesses, its factor says the same.
void draw_explanation(Canvas& canvas, Box& room, const Snapshot& snapshot, const Message& pinned) {
  const int position = snapshot.focus();
  const Style body = canvas.body();
  const Message caveat = pinned.empty() ? prediction_caveat(snapshot, position) : Message();
  const Message words = pinned.empty() ? explain_prediction(snapshot, position)
                                       : tr("Pinned: {explanation}", {{"explanation", pinned}});
  if (canvas.height_of(words, body, room.width) > 0.25F * canvas.reach(room) &&
      snapshot.masks().is_target(position) && pinned.empty()) {
    const Style style = body.with(canvas.theme.ink);
    canvas.prose(room, factor_within(canvas, snapshot, position, style, room.width), style,
                 space::tight);
    return canvas.prose(room, caveat, canvas.caption().with(canvas.theme.warning), space::tight);
  }
  // The words get four lines at least, so that the bars keep still during a drag.
  const float steady = room.y + 4 * body.line_height();
  canvas.prose(room, words, pinned.empty() ? body : body.with(canvas.theme.ink));
  canvas.prose(room, caveat, canvas.caption().with(canvas.theme.warning));
  room.take_top(std::max(0.0F, steady - room.y), space::tight);
}

void draw_predictions(Canvas& canvas, Box& room, const Snapshot& snapshot, const Message& pinned) {
  constexpr int fewest_guesses = 5;
  draw_explanation(canvas, room, snapshot, pinned);
  // The list of targets is an extra.
  const int targets =
      canvas.medium.detail < Detail::extra ? 0 : count_of(snapshot.masks().targets());
  const float rows_height = room.height - list_heading_height;
  const float row_height = std::clamp(rows_height / as_float(fewest_guesses + std::min(targets, 5)),
                                      least_bar_height(canvas), 32.0F);
  if (const Message missing = missing_prediction_text(snapshot); !missing.empty()) {
    canvas.prose(room, missing, canvas.body(), space::usual);
  } else if (const Prediction* prediction = snapshot.trace()->prediction(snapshot.focus())) {
    const int spare_rows = static_cast<int>(rows_height / row_height + 0.01F) - targets;
    const int count = std::min(std::clamp(spare_rows, fewest_guesses, 8),
                               static_cast<int>(canvas.reach(room) / row_height));
    draw_guesses(
        canvas, room,
        guess_bars(snapshot.model(), *prediction, snapshot.tokens()[snapshot.focus()], count),
        row_height);
  }
  if (targets > 0) draw_target_list(canvas, room, snapshot, row_height);
}

}  // namespace

float bar_label_width(const Canvas& canvas, const std::vector<Bar>& bars, float width) {
  float widest = std::min(80.0F, width / 3);  // Most words fit this, so the bars seldom move.
  for (const Bar& bar : bars)
    widest = std::max(widest, canvas.width_of(bar.label, canvas.strong()));
  return std::min(widest, width - percent_width - 2 * space::tight);
}

void draw_bar(Canvas& canvas, Box row, const Bar& bar, double full, float label_width,
              bool has_track) {
  const Theme& theme = canvas.theme;
  const Style style{std::min(canvas.label().size, row.height * 0.68F),
                    bar.is_marked ? theme.query : theme.ink,
                    bar.is_marked ? Weight::bold : Weight::regular};
  canvas.text(row.take_left(label_width, space::tight), bar.label, style);
  canvas.text(row.take_right(percent_width, space::tight), percent(bar.probability),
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

void draw_guesses(Canvas& canvas, Box& room, const std::vector<Bar>& bars, float row_height,
                  double full) {
  const float label_width = bar_label_width(canvas, bars, room.width);
  for (const Bar& bar : bars)
    draw_bar(canvas, room.take_top(row_height), bar, full > 0 ? full : bars[0].probability,
             label_width);
}

Card predictions_card(const Snapshot& snapshot, const Message& pinned) {
  const int position = snapshot.focus() + 1;
  return {.title = snapshot.masks().is_target(snapshot.focus())
                       ? tr("Predicting position {position}", {{"position", position}})
                       : tr("Position {position}", {{"position", position}}),
          .draw = [&snapshot, pinned](Canvas& canvas, Box& room) {
            draw_predictions(canvas, room, snapshot, pinned);
          }};
}

}  // namespace permlens
