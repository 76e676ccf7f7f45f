#include "core/views/steps/steps.hpp"

#include "core/charts/color_scale.hpp"
#include "core/charts/formula.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/timeline.hpp"
#include "core/charts/wording.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {
namespace {

/// Without a model there is only the factorization to follow.
bool follows_stages(const Snapshot& snapshot) {
  return snapshot[setting::steps_mode] != StepsMode::factorization && snapshot.can_run();
}

StageText factorization_text(const Snapshot& snapshot) {
  const int position = snapshot.focus();
  return {snapshot.masks().is_target(position) ? factor_text(snapshot, position, 3)
                                               : tr("Context, not a target"),
          {},
          explain_prediction(snapshot, position)};
}

std::string stage_number(const ResultOf<StepsData>& result) {
  if (!result.data.row) return "";
  const Timeline timeline = timeline_of(steps_view(), result);
  return std::to_string(timeline.current + 1) + "/" + std::to_string(timeline.labels.size());
}

Control vectors_toggle(const Settings& settings) {
  const bool was_on = shows_all_stages(settings);
  const Stage stage = settings[setting::stage];
  return {setting::all_stages.key,
          setting::all_stages.label,
          setting::all_stages.hint,
          was_on,
          true,
          Role::toggle,
          edit::in_turn({edit::set(setting::all_stages, !was_on),
                         edit::set(setting::stage, is_extra(stage) ? Stage::terms : stage)})};
}

/// Takes the guesses that the stage leads to off the top of `room`, if there are any.
void draw_outcome(Canvas& canvas, Box& room, const ResultOf<StepsData>& result) {
  constexpr float heading_height = 36;
  const std::optional<RowSteps>& steps = result.data.row;
  if (const Message missing = missing_prediction_text(result); !missing.empty())
    return canvas.prose(room, missing, canvas.body());
  const int position = steps ? result.trace()->predicted_by(result.focus()) : result.focus();
  const Prediction* prediction = result.trace()->prediction(position);
  const float row_height =
      std::clamp((room.height - heading_height) / 5, least_bar_height(canvas), 30.0F);
  const int count =
      std::min(5, static_cast<int>((room.height - heading_height) / row_height + 0.01F));
  if (prediction == nullptr || count < 2) return;
  const bool is_own = !steps || steps->stream == Stream::query || !result.has_order();
  canvas.rule(room);
  canvas.title(room, is_own ? tr("Where this leads") : tr("The query stream’s guess here"),
               canvas.strong());
  draw_guesses(canvas, room,
               guess_bars(result.model(), *prediction, result.tokens()[position], count),
               row_height);
}

/// The stage's name, formula and sentence, and the prediction that it leads to.
Card stage_notes_card(const Canvas& /*canvas*/, const ResultOf<StepsData>& result) {
  const StageText words =
      result.data.row ? stage_text(result, *result.data.row) : factorization_text(result);
  return {.number = stage_number(result),
          .title = words.title,
          .draw = [&result, words](Canvas& canvas, Box& room) {
            const Style style{canvas.body().size + 2, canvas.theme.ink};
            for (const Message& formula : words.formulas)
              draw_formula(canvas, room.take_top(style.line_height(), space::tight), formula,
                           style);
            if (result.data.row)
              canvas.prose(room, stage_change(result, *result.data.row),
                           canvas.body().with(canvas.theme.ink), space::usual);
            canvas.prose(room, words.sentence, canvas.body(), space::usual);
            // The last stage's own picture has the guesses.
            if (!result.data.row || result[setting::stage] != Stage::prediction)
              draw_outcome(canvas, room, result);
          }};
}

Card stage_card(const Canvas& /*canvas*/, const ResultOf<StepsData>& result) {
  const StageText words = stage_text(result, *result.data.row);
  return {.number = stage_number(result),
          .title = words.title,
          .formula = words.formulas.empty() ? Message() : words.formulas.back(),
          .draw = [&result](Canvas& canvas, Box& room) {
            (has_scores(result[setting::stage]) ? draw_score_table : draw_vector_stage)(
                canvas, room, result, *result.data.row);
          }};
}

Card timeline_card(const Canvas& /*canvas*/, const ResultOf<StepsData>& result) {
  return {.draw = [&result](Canvas& canvas, Box& room) {
    const Box box = room.take_top(timeline_height);
    const Timeline timeline = timeline_of(steps_view(), result);
    const int count = count_of(timeline.labels);
    draw_timeline(
        canvas, box, timeline.labels, timeline.current,
        stream_color(canvas.theme, result.data.row ? result.data.row->stream : Stream::query));
    canvas.draggable({"timeline", box,
                      [&result, box, count](const Gesture& gesture) {
                        return gesture.is_held
                                   ? go_to_stop(steps_view(), result,
                                                timeline_stop_at(box, count, gesture.pointer.x))
                                   : nullptr;
                      },
                      true});
    canvas
        .region(box,
                [&result, box, labels = timeline.labels](Point point) {
                  const int stop = timeline_stop_at(box, count_of(labels), point.x);
                  return Hit{labels[stop], go_to_stop(steps_view(), result, stop)};
                })
        .columns = count;
  }};
}

class StepsView final : public ViewOf<StepsData> {
 public:
  StepsView()
      : ViewOf({.title = tr("Steps"),
                .figures = {"steps"},
                .settings = {&setting::steps_mode, &setting::stage, &setting::all_stages,
                             &setting::term},

                .follows_one_score = true}) {}

  [[nodiscard]] Needs needs(const Snapshot& snapshot) const override {
    return follows_stages(snapshot) ? Needs::numbers : Needs::masks_first;
  }

  [[nodiscard]] Message obstacle(const Snapshot& snapshot) const override {
    if (follows_stages(snapshot)) return {};
    if (snapshot.sentence().objective == Objective::masked)
      return tr("BERT guesses all its masks at once, so it has no factorization.");
    return snapshot.ordering() == Ordering::cycle ? missing_order_text(snapshot) : Message();
  }

  [[nodiscard]] Message caption(const Snapshot& snapshot) const override {
    if (!follows_stages(snapshot)) return {};
    const HeadAddress head = followed_head(snapshot);
    return source_caption(snapshot, head.stream, head.layer, head.head);
  }

  [[nodiscard]] ViewControls controls(const Snapshot& snapshot) const override {
    Controls modes =
        snapshot.can_run() ? controls_of(snapshot, {&setting::steps_mode}) : Controls();
    if (follows_stages(snapshot)) modes.push_back(vectors_toggle(snapshot.document().settings));
    return {
        controls_of(snapshot, {&setting::stream, &setting::row, &setting::layer, &setting::head}),
        modes};
  }

  void follow_options(Document& document, const NamedSettings& named,
                      const LanguageModel& model) const override {
    const bool asks_for_scores = named.contains(&setting::stage) ||
                                 named.contains(&setting::term) ||
                                 named.contains(&setting::steps_mode);
    if (!asks_for_scores || document.settings[setting::figure] != "steps" ||
        document.settings[setting::steps_mode] == StepsMode::factorization)
      return;
    if (const Snapshot snapshot(document, model); !snapshot.can_run())
      fail_with(snapshot.why_not_run());
  }

  void follow_choice(const AnySetting& chosen, Settings& settings) const override {
    if (&chosen == &setting::steps_mode && settings[setting::steps_mode] == StepsMode::grids &&
        !has_scores(settings[setting::stage]))
      settings.set(setting::stage, Stage::terms);
  }

  [[nodiscard]] Panels panels(const Snapshot& snapshot) const override {
    const Stage stage = snapshot[setting::stage];
    const float growth = std::clamp(as_float(snapshot.size()) / 9, 1.0F, 1.7F);
    Panels all{{.id = "timeline",
                .label = tr("Timeline"),
                .card = from_result(timeline_card),
                .place = Panel::Place::above,
                .least = {0, timeline_height},
                .detail = Detail::extra}};
    if (!follows_stages(snapshot)) {
      all.push_back({.id = "masks",
                     .label = tr("Masks"),
                     .card = factorization_card,
                     .least = {440, 224},
                     .natural = Point{1020, 520} * growth,
                     .stacked_height = 700,
                     .answers = {Concealed::mask},
                     .conceals_itself = true});
    } else if (snapshot[setting::steps_mode] == StepsMode::grids && has_scores(stage)) {
      for (const auto& [id, title] : score_grid_names(snapshot)) {
        all.push_back({.id = id,
                       .label = title,
                       .card = from_result(score_grid_card, id, title),
                       .natural = Point{290, 304} * growth,
                       .is_current = id == name_of(stage),
                       .is_table = true});
        if (id == "mask" || id == "softmax") all.back().answers = {Concealed::mask};
      }
    } else {
      all.push_back({.id = "stage",
                     .label = tr("This stage"),
                     .card = from_result(stage_card),
                     .least = Panel::whole,
                     .natural = {1020, 440}});
      if (stage == Stage::prediction) all.back().answers = {Concealed::prediction};
      if (has_scores(stage) || stage == Stage::values) all.back().answers = {Concealed::mask};
    }
    all.push_back({.id = "notes",
                   .label = tr("Explanation"),
                   .card = from_result(stage_notes_card),
                   .place = Panel::Place::words,
                   .least = {270, 224},
                   .natural = {340, 420},
                   .detail = follows_stages(snapshot) ? Detail::extra : Detail::usual,
                   .answers = {Concealed::prediction, Concealed::mask}});
    return all;
  }

 private:
  Task<StepsData> compute(const Snapshot& snapshot, Work& /*work*/) const override {
    StepsData data;
    if (!follows_stages(snapshot)) co_return data;
    data.row = explain_row(snapshot.trace(), followed_head(snapshot), snapshot.focus());
    if (snapshot[setting::steps_mode] == StepsMode::grids)
      data.grids = score_grids(*snapshot.trace(), followed_head(snapshot));
    co_return data;
  }

  std::vector<Message> stages(const Snapshot& snapshot) const override {
    if (!follows_stages(snapshot)) return {};
    const std::array names{tr("Inputs"), verbatim("q, k, v"), tr("Terms"),
                           tr("Sum"),    tr("Mask"),          tr("Softmax"),
                           tr("Values"), tr("Feed-forward"),  tr("Prediction")};
    std::vector<Message> labels;
    for (const Stage stage : shown_stages(snapshot.document().settings))
      labels.push_back(names[static_cast<int>(stage)]);
    return labels;
  }
};

}  // namespace

const View& steps_view() {
  static const StepsView view;
  return view;
}

}  // namespace permlens
