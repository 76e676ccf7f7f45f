#include "core/views/orders/orders.hpp"

#include "core/charts/wording.hpp"
#include "core/document/examples.hpp"
#include "core/draw/layout.hpp"
#include "core/views/orders/parts.hpp"

namespace permlens {
namespace {

/// Only what a survey depends on, so that a drag or a click does not start it again.
Study survey_study(const Snapshot& snapshot) {
  const Document& whole = snapshot.document();
  Document inputs = whole.pass_inputs();
  inputs.plan = {Order::left_to_right(whole.size()), whole.plan.predict, whole.plan.recipe};
  if (whole.size() > largest_exhaustive_size) {
    inputs.settings.set(setting::seed, snapshot[setting::seed]);
    inputs.settings.set(setting::samples, snapshot[setting::samples]);
  }
  return {Snapshot(inputs, snapshot.model()),
          [](const Snapshot& given, Progress& progress) -> Task<Study::Answer> {
            auto surveying = survey_orders(given, progress);
            Survey survey = co_await surveying;
            co_return std::make_shared<const Survey>(std::move(survey));
          }};
}

class OrdersView final : public ViewOf<OrdersData> {
 public:
  OrdersView()
      : ViewOf({.title = tr("Orders"),
                .figures = {"orders"},
                .settings = {&setting::orders_mode, &setting::samples, &setting::accumulated,
                             &setting::last_layer},
                .mode = &setting::orders_mode}) {}

  [[nodiscard]] Needs needs(const Snapshot& snapshot) const override {
    const OrdersMode mode = snapshot[setting::orders_mode];
    if (mode == OrdersMode::context) return Needs::masks_only;
    return mode == OrdersMode::distribution ? Needs::numbers_first : Needs::numbers;
  }

  [[nodiscard]] Message obstacle(const Snapshot& snapshot) const override {
    const OrdersMode mode = snapshot[setting::orders_mode];
    if (mode == OrdersMode::context) return {};
    if (Message cause = snapshot.why_no_experiment(); !cause.empty()) return cause;
    if (mode == OrdersMode::distribution || can_swap_steps(snapshot)) return {};
    return tr(
        "This experiment swaps two steps before a target. Use an order, and select a target at its "
        "third step or later.");
  }

  [[nodiscard]] Point natural_size(const Snapshot& /*snapshot*/) const override {
    return {1400, 460};
  }

  [[nodiscard]] Message caption(const Snapshot& snapshot) const override {
    return snapshot[setting::orders_mode] == OrdersMode::context ? Message()
                                                                 : model_credit(snapshot);
  }

  [[nodiscard]] Controls controls(const Snapshot& snapshot) const override {
    const OrdersMode mode = snapshot[setting::orders_mode];
    if (mode == OrdersMode::context)
      return {{&setting::row, &setting::accumulated, &setting::seed}};
    if (mode == OrdersMode::word_order) {
      // The Chinese one is spelled alike in both scripts.
      const char* text = snapshot.model().name == chinese_model ? "我在北京" : "in New York City";
      const Example four_words{{}, {}, {Input::Kind::text, text}, {3, 2, 4, 1}, 3};
      return {{&setting::row, &setting::last_layer},
              {Button{"four words", tr("Set up 3 → 2 → 4 → 1"),
                      tr("Four words under the paper’s order, predicting the fourth"),
                      show_example(four_words, snapshot.model()), false, snapshot.has_order()}}};
    }
    if (snapshot.size() <= largest_exhaustive_size) return {};
    return {{&setting::samples, &setting::seed}};
  }

  [[nodiscard]] bool follows_row(const Settings& settings) const override {
    return settings[setting::orders_mode] != OrdersMode::distribution;
  }

  [[nodiscard]] std::vector<Panel> panels(const Snapshot& snapshot) const override {
    const std::vector answers{Concealed::verdict, Concealed::prediction};
    if (snapshot[setting::orders_mode] != OrdersMode::word_order)
      return {{"chart", tr("Chart"), 440, true, answers},
              {"notes", tr("Explanation"), 270, true, answers}};
    return {{"this-order", tr("This order")},
            {"steps-swapped", tr("Two steps swapped"), Panel::narrow, true, answers, true},
            {"words-swapped", tr("Two words swapped"), Panel::narrow, true, answers, true},
            {"notes", tr("Explanation"), Panel::wide, false, answers}};
  }

 private:
  static void draw_notes(Canvas& canvas, const Box& room, const ResultOf<OrdersData>& result) {
    const auto& [survey, shares, word_order] = result.data;
    if (word_order) return draw_word_order_notes(canvas, room, result, *word_order);
    shares.empty() ? draw_survey_summary(canvas, room, result, survey.get())
                   : draw_share_bars(canvas, room, result, shares);
  }

  static void draw_chart(Canvas& canvas, const Box& room, const ResultOf<OrdersData>& result) {
    const auto& [survey, shares, word_order] = result.data;
    if (word_order) return draw_trials(canvas, room, result, *word_order);
    shares.empty() ? draw_distribution(canvas, room, result, survey.get())
                   : draw_share_chart(canvas, room, result, shares);
  }

  void draw_panel(Canvas& canvas, const Box& box, const std::string& id,
                  const ResultOf<OrdersData>& result) const override {
    const Box room = canvas.card(box);
    if (id == "notes") return draw_notes(canvas, room, result);
    if (id == "chart") return draw_chart(canvas, room, result);
    draw_trial(canvas, room, result, *result.data.word_order,
               id == "this-order" ? 0 : (id == "steps-swapped" ? 1 : 2));
  }

  Task<OrdersData> compute(const Snapshot& snapshot, Work& work) const override {
    OrdersData data;
    const OrdersMode mode = snapshot[setting::orders_mode];
    if (mode == OrdersMode::context) {
      data.shares = context_shares(snapshot.size(), snapshot.focus(),
                                   snapshot[setting::accumulated], snapshot[setting::seed]);
    } else if (mode == OrdersMode::word_order) {
      auto experiment = run_word_order_experiment(snapshot, work);
      data.word_order = co_await experiment;
    } else {
      auto study = work.answer(survey_study(snapshot));
      const Study::Answer answer = co_await study;
      data.survey = std::static_pointer_cast<const Survey>(answer);
    }
    co_return data;
  }

  void draw(Canvas& canvas, Box box, const ResultOf<OrdersData>& result) const override {
    const Box side = take_side(canvas, box, canvas.is_export() ? 370 : side_width(box));
    draw_chart(canvas, main_card(canvas, box), result);
    draw_notes(canvas, canvas.card(side), result);
  }
};

}  // namespace

const View& orders_view() {
  static const OrdersView view;
  return view;
}

}  // namespace permlens
