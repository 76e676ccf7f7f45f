#include "core/views/orders/orders.hpp"

#include "core/charts/wording.hpp"
#include "core/document/examples.hpp"
#include "core/panels/rounds_stepper.hpp"
#include "core/views/orders/parts.hpp"

namespace permlens {
namespace {

class OrdersView final : public ViewOf<OrdersData> {
 public:
  OrdersView()
      : ViewOf({.title = tr("Orders"),
                .figures = {"orders"},
                .settings = {&setting::orders_mode, &setting::samples, &setting::accumulated,
                             &setting::last_layer}}) {}

  [[nodiscard]] Needs needs(const Snapshot& snapshot) const override {
    const OrdersMode mode = snapshot[setting::orders_mode];
    if (mode == OrdersMode::context) return Needs::masks_only;
    return mode == OrdersMode::distribution ? Needs::numbers_first : Needs::numbers;
  }

  [[nodiscard]] Message obstacle(const Snapshot& snapshot) const override {
    const OrdersMode mode = snapshot[setting::orders_mode];
    if (mode == OrdersMode::context) return {};
    if (mode == OrdersMode::rounds && snapshot.fills_blanks()) return why_no_filling(snapshot);
    if (Message cause = snapshot.why_no_experiment(); !cause.empty()) return cause;
    if (mode == OrdersMode::rounds)
      return snapshot.masks().is_custom() ? tr("Rounds need an order, and a custom mask stands in "
                                               "for it. Set the mask aside.")
                                          : Message();
    if (mode == OrdersMode::distribution || can_swap_steps(snapshot)) return {};
    return tr(
        "This experiment swaps two steps before a target. Use an order, and select a target at its "
        "third step or later.");
  }

  [[nodiscard]] Message caption(const Snapshot& snapshot) const override {
    return snapshot[setting::orders_mode] == OrdersMode::context ? Message()
                                                                 : model_credit(snapshot);
  }

  [[nodiscard]] ViewControls controls(const Snapshot& snapshot) const override {
    const OrdersMode mode = snapshot[setting::orders_mode];
    const Controls modes = controls_of(snapshot, {&setting::orders_mode});
    if (mode == OrdersMode::context)
      return {controls_of(snapshot, {&setting::row, &setting::accumulated, &setting::seed}), modes};
    if (mode == OrdersMode::rounds)
      return {
          snapshot.fills_blanks() ? Controls() : Controls{rounds_stepper(snapshot, "chart rounds")},
          modes};
    if (mode == OrdersMode::word_order) {  // The Chinese one is spelled alike in both scripts.
      const char* text = snapshot.model().name == chinese_model ? "我在北京" : "in New York City";
      const Example four_words{{}, {}, {Input::Kind::text, text}, {3, 2, 4, 1}, 3};
      return {controls_of(snapshot, {&setting::row, &setting::last_layer}),
              modes,
              {{.id = "four words",
                .label = tr("Set up 3 → 2 → 4 → 1"),
                .hint = tr("Four words under the paper’s order, predicting the fourth"),
                .is_enabled = snapshot.has_order(),
                .edit = show_example(four_words, snapshot.model())}}};
    }
    if (snapshot.size() <= largest_exhaustive_size) return {{}, modes};
    return {controls_of(snapshot, {&setting::samples, &setting::seed}), modes};
  }

  [[nodiscard]] bool follows_row(const Settings& settings) const override {
    const OrdersMode mode = settings[setting::orders_mode];
    return mode != OrdersMode::distribution && mode != OrdersMode::rounds;
  }

  [[nodiscard]] Panels panels(const Snapshot& snapshot) const override {
    const std::vector answers{Concealed::verdict, Concealed::prediction};
    const OrdersMode mode = snapshot[setting::orders_mode];
    const bool is_survey = mode == OrdersMode::distribution;
    Panel notes{.id = "notes",
                .label = tr("Explanation"),
                .card = from_result(is_survey ? survey_summary_card : share_bars_card),
                .place = Panel::Place::words,
                .least = {270, 224},
                .natural = {340, 430},
                .answers = answers};
    if (mode == OrdersMode::rounds) notes.card = from_result(rounds_notes_card);
    if (mode == OrdersMode::rounds && snapshot.fills_blanks()) {
      Panels ways;
      for (const std::string& id : all_names<Schedule::Kind>()) {
        const auto kind = static_cast<Schedule::Kind>(ways.size());
        ways.push_back({.id = id,
                        .label = schedule_title(kind),
                        .card = from_result(schedule_card, kind),
                        .natural = {320, 330},
                        .answers = answers});
      }
      notes.detail = Detail::extra;
      notes.natural.y = 330;
      ways.push_back(notes);
      return ways;
    }
    if (mode != OrdersMode::word_order)
      return {{.id = "chart",
               .label = tr("Chart"),
               .card = from_result(mode == OrdersMode::rounds
                                       ? rounds_curve_card
                                       : (is_survey ? distribution_card : share_chart_card)),
               .least = {440, 224},
               .natural = {1000, 430},
               .answers = answers},
              notes};
    Panels all;
    for (const char* id : {"this-order", "steps-swapped", "words-swapped"}) {
      const int index = count_of(all);
      all.push_back({.id = id,
                     .label = trial_title(index),
                     .card = from_result(trial_card, index),
                     .natural = {310, 380},
                     .answers = index > 0 ? answers : std::vector<Concealed>(),
                     .conceals_itself = true});
    }
    notes.card = from_result(word_order_notes_card);
    notes.detail = Detail::extra;
    all.push_back(notes);
    return all;
  }

 private:
  Task<OrdersData> compute(const Snapshot& snapshot, Work& work) const override {
    OrdersData data;
    const OrdersMode mode = snapshot[setting::orders_mode];
    if (mode == OrdersMode::context) {
      data.shares = context_shares(snapshot.size(), snapshot.focus(),
                                   snapshot[setting::accumulated], snapshot[setting::seed]);
    } else if (mode == OrdersMode::word_order) {
      auto experiment = run_word_order_experiment(snapshot, work);
      data.word_order = co_await experiment;
    } else if (mode == OrdersMode::rounds) {
      const bool has_blanks = snapshot.fills_blanks();
      auto study = work.answer(has_blanks ? schedules_study(snapshot) : rounds_study(snapshot));
      const Study::Answer answer = co_await study;
      if (has_blanks) data.schedules = std::static_pointer_cast<const Schedules>(answer);
      if (!has_blanks) data.rounds = std::static_pointer_cast<const RoundsCurve>(answer);
    } else {
      auto study = work.answer(survey_study(snapshot));
      const Study::Answer answer = co_await study;
      data.survey = std::static_pointer_cast<const Survey>(answer);
    }
    co_return data;
  }
};

}  // namespace

const View& orders_view() {
  static const OrdersView view;
  return view;
}

}  // namespace permlens
