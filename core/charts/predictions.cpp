#include "core/charts/predictions.hpp"

#include <cmath>

#include "core/charts/last_move.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/draw/layout.hpp"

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
        ? draw_bar(canvas, row, bars[index], bar_label_width(canvas, bars, row.width))
        : void(canvas.text(row, factor_within(canvas, snapshot, target, style, row.width), style));
    canvas.region(row, [&snapshot, target, has_numbers](Point) {
      return Hit{explain_target(snapshot, target, has_numbers), edit::select_row(target)};
    });
  }
}

/// Takes the true token's probability off the top of `room`, with the one before the last move.
void draw_chance(Canvas& canvas, Box& room, const Snapshot& snapshot) {
  const std::optional<double> chance = chance_at(snapshot, snapshot.focus());
  if (!chance) return;
  const Snapshot* before = before_move(canvas, snapshot);
  const std::optional<double> earlier =
      before != nullptr ? chance_at(*before, snapshot.focus()) : std::nullopt;
  const Style large = chance_style(canvas, room);
  Box line = room.take_top(1.25F * large.size);
  const bool is_written = snapshot.sentence().is_blank(snapshot.focus());
  const Message whose = is_written ? tr("for what it wrote") : tr("for the true token");
  canvas.explain(line, is_written
                           ? tr("The probability that the model gave the token that it wrote")
                           : tr("The probability that the model gives the true token"));
  line.take_left(canvas.text(line, percent(*chance), large), space::usual + space::tight);
  const bool has_changed = earlier && percent(*earlier) != percent(*chance);
  canvas.text(line, has_changed ? tr("was {chance}", {{"chance", percent(*earlier)}}) : whose,
              canvas.body());
}

/// Takes what the prediction may use off the top of `room`. Where whole sentences would crowd out
/// the guesses, its factor says the same.
void draw_explanation(Canvas& canvas, Box& room, const Snapshot& snapshot) {
  const int position = snapshot.focus();
  const Style body = canvas.body();
  const Message words = explain_context(snapshot, position);
  const Box start = room;
  if (const Snapshot* before = before_move(canvas, snapshot))
    canvas.prose(room, view_change_text(*before, snapshot, position),
                 body.with(canvas.theme.ink).with(Weight::bold));
  const bool is_crowded = canvas.height_of(words, body, room.width) > 0.2F * canvas.reach(room) &&
                          snapshot.masks().is_target(position);
  canvas.prose(
      room, is_crowded ? factor_within(canvas, snapshot, position, body, room.width) : words, body);
  canvas.prose(room, prediction_caveat(snapshot, position),
               canvas.caption().with(canvas.theme.warning));
  // In a window the words get three lines at least, so that the bars keep still during a drag.
  if (canvas.medium.detail == Detail::live)
    room.take_top(std::max(0.0F, start.y + 3 * body.line_height() - room.y));
  canvas.explain(Box(start).take_top(room.y - start.y), explain_prediction(snapshot, position));
}

void draw_pinned_cell(Canvas& canvas, Box& room, const PinnedCell& pinned) {
  canvas.prose(room, tr("Pinned: {explanation}", {{"explanation", pinned.words}}),
               canvas.body().with(canvas.theme.ink), space::tight);
  if (pinned.open_steps)
    draw_controls(canvas, room,
                  {{.id = "open steps",
                    .label = tr("See how it was made  ›"),
                    .hint = tr("Follow this cell’s score in Steps"),
                    .is_on = true,
                    .edit = pinned.open_steps}});
}

/// Given attention has no predictions, so the selected row's largest weights take their place.
void draw_most_read(Canvas& canvas, Box& room, const Snapshot& snapshot, const PinnedCell& pinned) {
  if (!pinned.words.empty()) draw_pinned_cell(canvas, room, {pinned.words});
  canvas.prose(room,
               tr("Attention in {head}.", {{"head", head_name(snapshot.layer(), snapshot.head())}}),
               canvas.body(), space::usual);
  if (!snapshot.trace()) return;
  std::vector<float> weights(snapshot.size());
  read_stream_row(snapshot.masks(), snapshot.trace().get(), Stream::content, snapshot.layer(),
                  snapshot.head(), snapshot.focus(), weights);
  std::vector<Bar> bars;
  for (const int column : snapshot.masks().context(Stream::content, snapshot.focus())) {
    const std::string number = std::to_string(column + 1);
    const std::string& label = snapshot.tokens()[column].label;
    bars.push_back({label == number ? number : number + "  " + isolated(label), weights[column],
                    false, canvas.theme.content});
  }
  std::ranges::stable_sort(bars, std::greater<>(), &Bar::probability);
  const float height = std::clamp(room.height / 8, least_bar_height(canvas), 34.0F);
  bars.resize(std::min({count_of(bars), 8, static_cast<int>(canvas.reach(room) / height)}));
  draw_guesses(canvas, room, bars, height);
}

void draw_predictions(Canvas& canvas, Box& room, const Snapshot& snapshot, const PinnedCell& pinned,
                      bool lists_targets) {
  constexpr int fewest_guesses = 5;
  draw_chance(canvas, room, snapshot);
  pinned.words.empty() ? draw_explanation(canvas, room, snapshot)
                       : draw_pinned_cell(canvas, room, pinned);
  room.take_top(space::usual);

  const Message missing = missing_prediction_text(snapshot);
  const Prediction* prediction =
      missing.empty() ? snapshot.trace()->prediction(snapshot.focus()) : nullptr;
  if (prediction != nullptr && canvas.medium.detail >= Detail::extra)
    canvas.prose(room, tr("The model’s guesses"), canvas.caption());
  // Below the guesses comes the list of targets, which is an extra, or else a word on the last
  // move.
  const bool has_list =
      canvas.medium.detail >= Detail::extra && (lists_targets || prediction == nullptr);
  const int targets = has_list ? count_of(snapshot.masks().targets()) : 0;
  const float rows_height =
      room.height - (lists_targets ? list_heading_height : 3 * canvas.body().line_height());
  const float row_height = std::clamp(rows_height / as_float(fewest_guesses + std::min(targets, 5)),
                                      least_bar_height(canvas), 34.0F);
  canvas.prose(room, missing, canvas.body(), space::usual);
  if (prediction != nullptr) {
    const int spare_rows = static_cast<int>(rows_height / row_height + 0.01F) - targets;
    const int count = std::min(std::clamp(spare_rows, fewest_guesses, 8),
                               static_cast<int>(canvas.reach(room) / row_height));
    draw_guesses(
        canvas, room,
        guess_bars(snapshot.model(), *prediction, snapshot.tokens()[snapshot.focus()], count),
        row_height);
  }
  if (has_list) return draw_target_list(canvas, room, snapshot, row_height);
  if (const Snapshot* before = before_move(canvas, snapshot);
      before != nullptr && pinned.words.empty()) {
    room.take_top(space::usual);
    canvas.prose(room, trade_text(*before, snapshot, snapshot.focus()), canvas.body());
  }
}

}  // namespace

float bar_label_width(const Canvas& canvas, const std::vector<Bar>& bars, float width) {
  float widest = std::min(80.0F, width / 3);  // Most words fit this, so the bars seldom move.
  for (const Bar& bar : bars)
    widest = std::max(widest, canvas.width_of(bar.label, canvas.strong()));
  return std::min(widest, width - percent_width - 2 * space::tight);
}

void draw_bar(Canvas& canvas, Box row, const Bar& bar, float label_width) {
  const Theme& theme = canvas.theme;
  const Style style{std::min(canvas.label().size, row.height * 0.68F),
                    bar.is_marked ? theme.query : theme.ink,
                    bar.is_marked ? Weight::bold : Weight::regular};
  canvas.text(row.take_left(label_width, space::tight), bar.label, style);
  canvas.text(row.take_right(percent_width, space::tight), percent(bar.probability),
              Style{std::min(style.size, canvas.readable(style.size - 1)), theme.muted}.right());
  Box track = Box::around(row.centre(), row.width, std::min(13.0F, row.height * 0.55F));
  canvas.fill(track, theme.well, 4);
  track.width = std::max(2.0F, track.width * static_cast<float>(bar.probability));
  canvas.fill(track,
              bar.color.is_visible() ? bar.color : (bar.is_marked ? theme.query : theme.line), 4);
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

Style chance_style(const Canvas& canvas, const Box& room) {
  return canvas.heading()
      .sized(std::clamp(room.height / 11, canvas.heading().size, 2 * canvas.heading().size))
      .with(canvas.theme.query);
}

void draw_guesses(Canvas& canvas, Box& room, const std::vector<Bar>& bars, float row_height) {
  const float label_width = bar_label_width(canvas, bars, room.width);
  for (const Bar& bar : bars) draw_bar(canvas, room.take_top(row_height), bar, label_width);
}

Card predictions_card(const Snapshot& snapshot, const PinnedCell& pinned, bool lists_targets) {
  const int position = snapshot.focus();
  if (snapshot.is_given())
    return {.title = tr("What {token} reads most",
                        {{"token", quoted_token(snapshot.tokens(), position)}}),
            .draw = [&snapshot, pinned](Canvas& canvas, Box& room) {
              draw_most_read(canvas, room, snapshot, pinned);
            }};
  Message title = tr("Predicting {token}", {{"token", quoted_token(snapshot.tokens(), position)}});
  if (snapshot.tokens()[position].kind == Token::Kind::mask)
    title = tr("Predicting position {position}", {{"position", position + 1}});
  if (!snapshot.masks().is_target(position))
    title = tr("Position {position}", {{"position", position + 1}});
  return {.title = title, .draw = [&snapshot, pinned, lists_targets](Canvas& canvas, Box& room) {
            draw_predictions(canvas, room, snapshot, pinned, lists_targets);
          }};
}

}  // namespace permlens
