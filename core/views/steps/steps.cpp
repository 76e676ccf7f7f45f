#include "core/views/steps/steps.hpp"

#include "core/charts/color_scale.hpp"
#include "core/charts/formula.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/timeline.hpp"
#include "core/charts/wording.hpp"
#include "core/draw/layout.hpp"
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

/// The stage's name, formula and sentence, and the prediction that it leads to.
void draw_notes(Canvas& canvas, Box room, const ResultOf<StepsData>& result) {
  const std::optional<RowSteps>& steps = result.data.row;
  const StageText words = steps ? stage_text(result, *steps) : factorization_text(result);
  const bool is_tight = room.height < 380;
  const Style body = canvas.body().sized(is_tight ? 13 : 14.5F);
  canvas.title(room.take_top(28, 4), words.title,
               canvas.fitted(words.title, canvas.heading(), room.width, 15));
  for (const Message& formula : words.formulas)
    draw_formula(canvas, room.take_top(is_tight ? 23 : 28), formula,
                 {is_tight ? 15.0F : 17.0F, canvas.theme.ink});
  room.take_top(6);
  canvas.paragraph(room, words.sentence, body, 10);

  const Message missing = missing_prediction_text(result);
  if (!missing.empty()) return canvas.paragraph(room, missing, body);
  const int position = steps ? result.trace()->predicted_by(result.focus()) : result.focus();
  const Prediction* prediction = result.trace()->prediction(position);
  const float row_height = is_tight ? 21 : 30;
  const int count = std::min(5, static_cast<int>((room.height - 38) / row_height));
  if (prediction == nullptr || count < 2) return;
  Box guesses = room.take_bottom(38 + row_height * as_float(count));
  canvas.fill(guesses.take_top(1, 7), canvas.theme.border);
  const bool is_own = !steps || steps->stream == Stream::query || !result.has_order();
  canvas.title(guesses.take_top(30),
               is_own ? tr("Where this leads") : tr("The query stream’s guess here"),
               canvas.strong());
  draw_guesses(canvas, guesses,
               guess_bars(result.model(), *prediction, result.tokens()[position], count),
               row_height);
}

/// The stage's name and its last formula, on one line.
void draw_stage_heading(Canvas& canvas, Box line, const ResultOf<StepsData>& result) {
  const StageText words = stage_text(result, *result.data.row);
  const std::string number = std::to_string(static_cast<int>(result[setting::stage]) + 1);
  line.take_left(canvas.text(line, number + "/" + std::to_string(stage_count), canvas.caption()),
                 8);
  line.take_left(canvas.title(line, words.title, canvas.heading()), 18);
  const Style style{15, canvas.theme.ink, Weight::regular, Align::right};
  if (!words.formulas.empty() && formula_width(canvas, words.formulas.back(), style) <= line.width)
    draw_formula(canvas, line, words.formulas.back(), style);
}

void draw_scrubber(Canvas& canvas, const Box& box, const ResultOf<StepsData>& result) {
  const Timeline timeline = timeline_of(result);
  draw_timeline(
      canvas, box, timeline.labels, timeline.current,
      stream_color(canvas.theme, result.data.row ? result.data.row->stream : Stream::query));
  canvas.draggables.push_back(
      {"timeline", box, [&result, box, count = count_of(timeline.labels)](const Gesture& gesture) {
         return gesture.is_held
                    ? go_to_stop(result, timeline_stop_at(box, count, gesture.pointer.x))
                    : nullptr;
       }});
  canvas.explain(box, {}, [](Document& /*document*/) {});  // for the hand cursor
}

class StepsView final : public ViewOf<StepsData> {
 public:
  StepsView()
      : ViewOf({.title = tr("Steps"),
                .figures = {"steps"},
                .settings = {&setting::steps_mode, &setting::stage, &setting::term},
                .mode = &setting::steps_mode,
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

  [[nodiscard]] Point natural_size(const Snapshot& snapshot) const override {
    const bool is_one_row =
        follows_stages(snapshot) && snapshot[setting::steps_mode] == StepsMode::row;
    const float growth = is_one_row ? 1 : std::clamp(as_float(snapshot.size()) / 9, 1.0F, 1.7F);
    return Point{1060, is_one_row ? 520 : 600} * growth + Point{380, 0};
  }

  [[nodiscard]] Message caption(const Snapshot& snapshot) const override {
    if (!follows_stages(snapshot)) return {};
    const HeadAddress head = followed_head(snapshot);
    return source_caption(snapshot, head.stream, head.layer, head.head);
  }

  [[nodiscard]] Controls controls(const Snapshot& /*snapshot*/) const override {
    return {{&setting::stream, &setting::row, &setting::layer, &setting::head}};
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

  void follow_mode(Settings& settings) const override {
    if (settings[setting::steps_mode] == StepsMode::grids && !has_scores(settings[setting::stage]))
      settings.set(setting::stage, Stage::terms);
  }

  [[nodiscard]] std::vector<Panel> panels(const Snapshot& snapshot) const override {
    std::vector<Panel> all;
    const Stage stage = snapshot[setting::stage];
    if (!follows_stages(snapshot)) {
      all.push_back({"masks", tr("Masks"), 440, true, {Concealed::mask}, true});
    } else if (snapshot[setting::steps_mode] == StepsMode::grids && has_scores(stage)) {
      for (const auto& [id, title] : score_grid_names(snapshot)) {
        all.push_back({id, title});
        if (id == "mask" || id == "softmax") all.back().answers = {Concealed::mask};
      }
    } else {
      all.push_back({"stage", tr("This stage"), Panel::whole});
      if (stage == Stage::prediction) all.back().answers = {Concealed::prediction};
      if (has_scores(stage) || stage == Stage::values) all.back().answers = {Concealed::mask};
    }
    all.push_back({"notes",
                   tr("Explanation"),
                   270,
                   !follows_stages(snapshot),
                   {Concealed::prediction, Concealed::mask}});
    return all;
  }

 private:
  static void draw_stage(Canvas& canvas, const Box& room, const ResultOf<StepsData>& result) {
    const auto& [row, grids] = result.data;
    if (!row) return draw_factorization_step(canvas, room, result);
    if (!has_scores(result[setting::stage])) return draw_vector_stage(canvas, room, result, *row);
    grids ? draw_score_grids(canvas, room, result, *row, *grids)
          : draw_score_table(canvas, room, result, *row);
  }

  void draw_panel(Canvas& canvas, const Box& box, const std::string& id,
                  const ResultOf<StepsData>& result) const override {
    Box room = canvas.card(box);
    if (id == "notes") return draw_notes(canvas, room, result);
    if (id == "stage") draw_stage_heading(canvas, room.take_top(24, 2), result);
    if (id == "stage" || id == "masks") return draw_stage(canvas, room, result);
    // A term is no secret, though the mask is.
    const Concealed concealed = std::exchange(canvas.concealed, Concealed::none);
    draw_score_grid(canvas, room, result, *result.data.row, *result.data.grids, id);
    canvas.concealed = concealed;
  }

  void draw_around_panels(Canvas& canvas, Box& room, const PanelIds& /*shown*/,
                          const ResultOf<StepsData>& result) const override {
    if (result.data.grids && has_scores(result[setting::stage]))
      draw_score_grids_legend(canvas, room, *result.data.row, *result.data.grids);
  }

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
    return {tr("Inputs"),  verbatim("q, k, v"), tr("Terms"),        tr("Sum"),       tr("Mask"),
            tr("Softmax"), tr("Values"),        tr("Feed-forward"), tr("Prediction")};
  }

  void draw(Canvas& canvas, Box box, const ResultOf<StepsData>& result) const override {
    // Five or six grids need the whole width, so their notes shrink to a line.
    if (result.data.grids && has_scores(result[setting::stage]) && !is_upright(box)) {
      Box room = main_card(canvas, box);
      if (canvas.has_controls) canvas.places["playback"] = canvas.places["modes"].take_right(270);
      draw_scrubber(canvas, room.take_top(timeline_height), result);
      if (room.height > 240) draw_stage_heading(canvas, room.take_top(26), result);
      return draw_stage(canvas, room, result);
    }
    Box side = canvas.card(take_side(canvas, box));
    if (canvas.has_controls) canvas.places["playback"] = side.take_bottom(34, 8);
    draw_notes(canvas, side.take_top(std::min(side.height, 480.0F)), result);

    Box room = result.can_run() ? main_card(canvas, box) : canvas.card(box);
    draw_scrubber(canvas, room.take_top(timeline_height, room.height > 400 ? 10 : 2), result);
    draw_stage(canvas, room, result);
  }
};

}  // namespace

const View& steps_view() {
  static const StepsView view;
  return view;
}

}  // namespace permlens
