#include "core/views/heads/heads.hpp"

#include <cmath>

#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/setup_keys.hpp"
#include "core/panels/head_switch.hpp"

namespace permlens {
namespace {

class HeadsView final : public ViewOf<HeadsData> {
 public:
  HeadsView()
      : ViewOf({.title = tr("Heads"),
                .figures = {"heads"},
                .settings = {&setting::heads_mode, &setting::heads_off},
                .takes_given_attention = true}) {}

  [[nodiscard]] Needs needs(const Snapshot& /*snapshot*/) const override { return Needs::numbers; }

  [[nodiscard]] Message obstacle(const Snapshot& snapshot) const override {
    if (snapshot[setting::heads_mode] == HeadsMode::ranking) {
      if (!snapshot.model().network->info().predicts) return missing_prediction_text(snapshot);
      return snapshot.masks().is_target(snapshot.focus())
                 ? Message()
                 : sentences({explain_prediction(snapshot, snapshot.focus()),
                              tr("Select a target to rank the heads for it.")});
    }
    if (snapshot[setting::heads_mode] != HeadsMode::difference) return {};
    if (!snapshot.has_order()) return snapshot.why_no_order();
    if (snapshot.document().pinned) return {};
    return tr(
        "No order is pinned as A. Pin this one, drag the chips to another order, B, and see what "
        "changes. On the command line, give --pin.");
  }

  [[nodiscard]] Message caption(const Snapshot& snapshot) const override {
    const HeadsMode mode = snapshot[setting::heads_mode];
    if (mode == HeadsMode::difference)
      return source_caption(snapshot, snapshot.stream(), snapshot.layer(), snapshot.head());
    if (mode == HeadsMode::ranking)
      return sentences({tr("Each head’s output is set to zero in turn. Where a head looks does not "
                           "say how much it matters."),
                        model_credit(snapshot)});
    const bool is_content = snapshot.stream() == Stream::content;
    const int layer = snapshot.layer() + 1;
    if (mode == HeadsMode::lines) {
      return sentences({is_content ? tr("The content stream in layer {layer}.", {{"layer", layer}})
                                   : tr("The query stream in layer {layer}.", {{"layer", layer}}),
                        model_credit(snapshot)});
    }
    if (!snapshot.has_order())
      return sentences({tr("Attention in every layer and head."), model_credit(snapshot)});
    return sentences({is_content ? tr("The content stream in every layer and head.")
                                 : tr("The query stream in every layer and head."),
                      model_credit(snapshot)});
  }

  [[nodiscard]] ViewControls controls(const Snapshot& snapshot) const override {
    const HeadsMode mode = snapshot[setting::heads_mode];
    const SettingList selection =
        mode == HeadsMode::ranking
            ? SettingList{&setting::row, &setting::layer, &setting::head}
            : SettingList{&setting::stream, &setting::sorted, &setting::layer, &setting::head};
    const Control pin{.id = "pin",
                      .label = tr("Pin this order as A"),
                      .hint = tr("Then drag to another order to compare the two"),
                      .is_on = !snapshot.document().pinned,
                      .is_enabled = snapshot.can_run() && snapshot.has_order(),
                      .edit = pin_and_compare()};
    return {controls_of(snapshot, selection),
            controls_of(snapshot, {&setting::heads_mode}),
            {mode == HeadsMode::difference ? pin : head_switch(snapshot)}};
  }

  void follow_options(Document& document, const NamedSettings& named,
                      const LanguageModel& /*model*/) const override {
    if (document.settings[setting::figure] == "heads" && named.contains(&setup_key::pin) &&
        !named.contains(&setting::heads_mode))
      document.settings.set(setting::heads_mode, HeadsMode::difference);
  }

  [[nodiscard]] Panels panels(const Snapshot& snapshot) const override {
    const ModelInfo& info = snapshot.model().network->info();
    const float columns = as_float(snapshot.size() + count_of(snapshot.sentence().memory));
    const HeadsMode mode = snapshot[setting::heads_mode];
    Panel predictions = predictions_panel(Detail::extra);
    if (mode == HeadsMode::thumbnails) {
      // The layers of a deep model stand in blocks, side by side.
      const int blocks = static_cast<int>(std::ceil(std::sqrt(info.layers / (info.heads + 3.0))));
      const int rows = (info.layers + blocks - 1) / blocks;
      const float pitch =
          std::clamp(900 / as_float(std::max(rows, blocks * info.heads)), 50.0F, 140.0F);
      const auto selected = [](const Canvas& canvas, const Snapshot& result) {
        return stream_grid_card(canvas, result, result.stream(), CellValues::attention,
                                head_name(result.layer(), result.head()));
      };
      return {{.id = "thumbnails",
               .label = tr("All heads"),
               .card = from_result(thumbnails_card),
               .least = {280, 224},
               .natural = {as_float(blocks) * (pitch * as_float(info.heads) + 80),
                           std::max(450.0F, pitch * as_float(rows) + 50)},
               .answers = {Concealed::mask}},
              {.id = "grid",
               .label = tr("The selected head"),
               .card = selected,
               .place = Panel::Place::beside,
               .natural = {560, 560},
               .answers = {Concealed::mask},
               .conceals_itself = true}};
    }
    if (mode == HeadsMode::lines)
      return {{.id = "lines",
               .label = tr("Lines"),
               .card = head_lines_card,
               .least = Panel::wide,
               .natural = {880, std::clamp(columns * 22, 450.0F, 1100.0F)},
               .answers = {Concealed::mask}},
              predictions};
    if (mode == HeadsMode::ranking)
      return {{.id = "ranking",
               .label = tr("Ranking"),
               .card = from_result(ranking_card),
               .least = Panel::wide,
               .natural = {info.layers * info.heads > 20 ? 1020 : 720, 500},
               .stacked_height = 90 + 40 * as_float(std::min(info.layers * info.heads, 24)),
               .answers = {Concealed::verdict}},
              predictions};
    const float side = std::clamp(columns * 38, 340.0F, 620.0F);
    const auto grid = [&](const char* id, const char* label, int index) {
      return Panel{.id = id,
                   .label = verbatim(label),
                   .card = from_result(difference_card, index),
                   .natural = {side, side + 70},
                   .answers = {Concealed::mask},
                   .conceals_itself = true,
                   .is_current = index == 2};
    };
    predictions.card = from_result(prediction_difference_card);
    predictions.least.x = 280;
    return {grid("a", "A", 0), grid("b", "B", 1), grid("change", "B − A", 2), predictions};
  }

 private:
  Task<HeadsData> compute(const Snapshot& snapshot, Work& work) const override {
    HeadsData data;
    if (snapshot[setting::heads_mode] == HeadsMode::thumbnails)
      data.thumbnails =
          make_thumbnails(*snapshot.trace(), snapshot.stream(), snapshot[setting::sorted]);
    if (snapshot[setting::heads_mode] == HeadsMode::difference) {
      Document under_pin = snapshot.document();
      under_pin.plan = *under_pin.pinned;
      auto pass =
          work.run("pinned", Snapshot(under_pin, snapshot.model()).sharing_pass_of(snapshot));
      data.pinned = co_await pass;
    }
    if (snapshot[setting::heads_mode] == HeadsMode::ranking) {
      auto ranking = rank_heads(snapshot, work);
      data.ranking = co_await ranking;
    }
    co_return data;
  }
};

}  // namespace

const View& heads_view() {
  static const HeadsView view;
  return view;
}

Edit pin_and_compare() {
  return edit::in_turn({edit::pin(), edit::set(setting::figure, "heads"),
                        edit::set(setting::heads_mode, HeadsMode::difference)});
}

Message head_label(const Canvas& canvas, int head, const Style& style, float width) {
  const Message whole = tr("Head {head}", {{"head", head + 1}});
  return canvas.width_of(whole, style) <= width ? whole : Message(head + 1);
}

}  // namespace permlens
