#include "core/figures/predictions.hpp"

#include "core/figures/stream_grids.hpp"
#include "core/figures/wording.hpp"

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

void draw_target_list(Canvas& canvas, Box room, const Snapshot& snapshot, float row_height) {
  const Masks& masks = snapshot.trace_masks();
  const auto shown =
      targets_near(masks.targets(), snapshot.focus(),
                   static_cast<int>((room.height - list_heading_height) / row_height + 0.01F));
  if (shown.empty()) return;
  const bool has_numbers = missing_prediction_text(snapshot).empty();
  canvas.fill(room.take_top(1, 7), canvas.theme.border);
  Box heading = room.take_top(list_heading_height - 8);
  heading.take_left(canvas.text(heading,
                                has_numbers ? (snapshot.has_order() ? "Each step’s true token"
                                                                    : "Each prediction")
                                            : "What each step sees",
                                canvas.strong()),
                    8);
  if (shown.size() < masks.targets().size()) {
    const auto first = shown.data() - masks.targets().data() + 1;
    canvas.text(
        heading,
        fmt::format("{}–{} of {}", first, first + count_of(shown) - 1, masks.targets().size()),
        canvas.caption().sized(12).right());
  }
  for (const int target : shown) {
    const Box row = room.take_top(row_height);
    const bool is_selected = target == snapshot.focus();
    if (has_numbers && snapshot.tokens()[target].kind == Token::Kind::mask) {
      const Guess& best = snapshot.trace->prediction(target)->top[0];
      draw_bar(canvas, row,
               {snapshot.model.token(best.id).label + "?", std::exp(best.log_prob), is_selected}, 1,
               true);
    } else if (has_numbers) {
      draw_bar(canvas, row,
               {snapshot.tokens()[target].label,
                std::exp(snapshot.trace->prediction(target)->log_prob), is_selected},
               1, true);
    } else {
      canvas.text(row, factor_text(snapshot.tokens(), masks, target, 5),
                  canvas.body().with(is_selected ? canvas.theme.query : canvas.theme.ink));
    }
    canvas.region(row, [&snapshot, target, has_numbers](Point) {
      std::string words = factor_text(snapshot.tokens(), snapshot.trace_masks(), target, 12);
      if (has_numbers) {
        const Prediction& prediction = *snapshot.trace->prediction(target);
        std::vector<std::string> guesses;
        for (const Bar& bar : guess_bars(snapshot.model, {0, prediction.top}, {}, 3))
          guesses.push_back(bar.label + " " + percent(bar.probability));
        if (!std::isnan(prediction.log_prob))
          words += " = " + percent(std::exp(prediction.log_prob));
        words += fmt::format(". Top guesses: {}.", listed(guesses));
      }
      return Hit{words, select_row(snapshot.view(), target)};
    });
  }
}

}  // namespace

void draw_bar(Canvas& canvas, Box row, const Bar& bar, double full, bool has_track) {
  const Theme& theme = canvas.theme;
  const Style style{std::min(15.0F, row.height * 0.68F), bar.is_marked ? theme.query : theme.ink,
                    bar.is_marked ? Weight::bold : Weight::regular};
  canvas.text(row.take_left(std::min(92.0F, row.width * 0.36F), 6), bar.label, style);
  canvas.text(row.take_right(56, 4), percent(bar.probability),
              Style{style.size - 1, theme.muted}.right());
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
    bars.push_back({model.token(guess.id).label, std::exp(guess.log_prob), guess.id == truth.id});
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

std::string missing_prediction_text(const Snapshot& snapshot) {
  if (!snapshot.can_run()) return snapshot.why_not_run();
  if (!snapshot.model.network->info().predicts)
    return "This checkpoint has no language-model head, as is usual after fine-tuning. It has "
           "attention but no predictions.";
  return snapshot.trace ? "" : "The model is running…";
}

void draw_predictions(Canvas& canvas, const Box& box, const Snapshot& snapshot) {
  const Masks& masks = snapshot.trace_masks();
  const int position = snapshot.focus();
  const bool is_tight = box.height < 440;
  const Style body = canvas.body().sized(is_tight ? 13 : 14.5F);
  Box room = canvas.card(box);
  const Box whole = room;
  canvas.text(room.take_top(28, 4),
              fmt::format("{} {}", masks.is_target(position) ? "Predicting position" : "Position",
                          position + 1),
              canvas.heading());

  // The words get a fixed share, so that the bars keep still during a drag.
  const std::string pinned = canvas.is_export() ? "" : pinned_cell_text(snapshot);
  const std::string caveat = pinned.empty() ? prediction_caveat(snapshot, masks, position) : "";
  const std::string words =
      pinned.empty() ? explain_prediction(snapshot, masks, position) : "Pinned: " + pinned;
  const Style small = body.sized(body.size - 1.5F).with(canvas.theme.warning);
  const float needed =
      paragraph_height(words, body, room.width) + paragraph_height(caveat, small, room.width);
  Box text = room.take_top(std::min(std::max(needed, 4 * body.line_height()), room.height - 60), 6);
  canvas.paragraph(text, words, pinned.empty() ? body : body.with(canvas.theme.ink));
  canvas.paragraph(text, caveat, small);

  const int list_rows = std::min(count_of(masks.targets()), 5);
  const float row_height =
      std::clamp((room.height - list_heading_height - 6) / real(5 + list_rows), 19.0F, 32.0F);
  if (const std::string missing = missing_prediction_text(snapshot); !missing.empty()) {
    canvas.paragraph(room, missing, body, 10);
  } else if (const Prediction* prediction = snapshot.trace->prediction(position)) {
    const int spare_rows =
        static_cast<int>((room.height - list_heading_height - 6) / row_height + 0.01F) -
        count_of(masks.targets());
    const int count = std::min(std::clamp(spare_rows, is_tight ? 3 : 5, 8),
                               static_cast<int>(room.height / row_height));
    draw_guesses(canvas, room,
                 guess_bars(snapshot.model, *prediction, snapshot.tokens()[position], count),
                 row_height);
    room.take_top(6);
  }
  draw_target_list(canvas, room, snapshot, row_height);
  if (snapshot.is_behind) canvas.veil(whole);
}

}  // namespace permlens
