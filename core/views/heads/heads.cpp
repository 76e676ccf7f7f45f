#include "core/views/heads/heads.hpp"

#include "core/charts/predictions.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/setup_keys.hpp"
#include "core/draw/layout.hpp"
#include "core/views/head_switch.hpp"
#include "core/views/panels.hpp"

namespace permlens {
namespace {

class HeadsView final : public ViewOf<HeadsData> {
 public:
  HeadsView()
      : ViewOf({.title = tr("Heads"),
                .figures = {"heads"},
                .settings = {&setting::heads_mode, &setting::heads_off},
                .mode = &setting::heads_mode}) {}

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

  [[nodiscard]] Point natural_size(const Snapshot& snapshot) const override {
    const ModelInfo& info = snapshot.model().network->info();
    const float columns = as_float(snapshot.size() + count_of(snapshot.sentence().memory));
    if (snapshot[setting::heads_mode] == HeadsMode::thumbnails) {
      const float pitch =
          std::clamp(900 / as_float(std::max(info.layers, info.heads)), 50.0F, 140.0F);
      return {pitch * as_float(info.heads) + 720,
              std::max(480.0F, pitch * as_float(info.layers) + 76)};
    }
    if (snapshot[setting::heads_mode] == HeadsMode::ranking)
      return {info.layers * info.heads > 20 ? 1400 : 1100, 520};
    if (snapshot[setting::heads_mode] == HeadsMode::lines)
      return {1260, std::clamp(columns * 22, 480.0F, 1100.0F)};
    const float grid = std::clamp(columns * 38, 340.0F, 620.0F);
    return {3 * grid + 460, grid + 100};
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
    return sentences({is_content ? tr("The content stream in every layer and head.")
                                 : tr("The query stream in every layer and head."),
                      model_credit(snapshot)});
  }

  [[nodiscard]] Controls controls(const Snapshot& snapshot) const override {
    const HeadsMode mode = snapshot[setting::heads_mode];
    Controls controls{{&setting::stream, &setting::sorted, &setting::layer, &setting::head},
                      {head_switch(snapshot)}};
    if (mode == HeadsMode::ranking)
      controls.beside_tabs = {&setting::row, &setting::layer, &setting::head};
    if (mode == HeadsMode::difference) {
      controls.beside_modes = {Button{"pin", tr("Pin this order as A"),
                                      tr("Then drag to another order to compare the two"),
                                      pin_and_compare(), !snapshot.document().pinned,
                                      snapshot.can_run() && snapshot.has_order()}};
    }
    return controls;
  }

  void follow_options(Document& document, const NamedSettings& named,
                      const LanguageModel& /*model*/) const override {
    if (document.settings[setting::figure] == "heads" && named.contains(&setup_key::pin) &&
        !named.contains(&setting::heads_mode))
      document.settings.set(setting::heads_mode, HeadsMode::difference);
  }

  [[nodiscard]] std::vector<Panel> panels(const Snapshot& snapshot) const override {
    const auto grid = [](const char* id, const Message& label) {
      return Panel{id, label, Panel::narrow, true, {Concealed::mask}, true};
    };
    switch (snapshot[setting::heads_mode]) {
      case HeadsMode::thumbnails:
        return {{"thumbnails", tr("All heads"), 280, true, {Concealed::mask}},
                grid("grid", tr("The selected head"))};
      case HeadsMode::lines:
        return {{"lines", tr("Lines"), Panel::wide, true, {Concealed::mask}},
                predictions_panel(false)};
      case HeadsMode::ranking:
        return {{"ranking", tr("Ranking"), Panel::wide, true, {Concealed::verdict}},
                predictions_panel(false)};
      case HeadsMode::difference:
        break;
    }
    Panel table = predictions_panel(false);
    table.width = 280;
    return {grid("a", verbatim("A")), grid("b", verbatim("B")), grid("change", verbatim("B − A")),
            table};
  }

 private:
  static void draw_side(Canvas& canvas, const Box& box, const ResultOf<HeadsData>& result) {
    const std::optional<Snapshot>& pinned = result.data.pinned;
    if (pinned && missing_prediction_text(result).empty() &&
        result.sentence().open_blanks().empty())
      return draw_prediction_difference(canvas, canvas.card(box), result, *pinned);
    draw_predictions(
        canvas, box, result,
        canvas.is_export() ? Message() : pinned_cell_text(result, CellValues::attention));
  }

  static void draw_main(Canvas& canvas, const Box& room, const ResultOf<HeadsData>& result) {
    const auto& [thumbnails, pinned, ranking] = result.data;
    if (thumbnails) return draw_thumbnails(canvas, room, result, *thumbnails);
    if (ranking) return draw_ranking(canvas, room, result, *ranking);
    if (pinned) return draw_attention_difference(canvas, room, result, *pinned);
    if (result[setting::heads_mode] == HeadsMode::lines)
      return draw_head_lines(canvas, room, result);
    canvas.places["study progress"] = room;
  }

  static void draw_selected_head(Canvas& canvas, const Box& box, const Snapshot& snapshot) {
    draw_stream_grid(canvas, box, snapshot, snapshot.stream(), axes_of(snapshot),
                     CellValues::attention, head_name(snapshot.layer(), snapshot.head()));
  }

  void draw_panel(Canvas& canvas, const Box& box, const std::string& id,
                  const ResultOf<HeadsData>& result) const override {
    if (id == "predictions") return draw_side(canvas, box, result);
    if (id == "grid") return draw_selected_head(canvas, box, result);
    if (!result.data.pinned) return draw_main(canvas, canvas.card(box), result);
    draw_difference_grid(canvas, canvas.card(box), result, *result.data.pinned,
                         id == "a" ? 0 : (id == "b" ? 1 : 2));
  }

  void draw_around_panels(Canvas& canvas, Box& room, const PanelIds& /*shown*/,
                          const ResultOf<HeadsData>& result) const override {
    if (result.data.pinned) draw_difference_legend(canvas, room, result);
    if (result.data.thumbnails)
      draw_shared_grid_legend(canvas, room, result, std::array{result.stream()},
                              CellValues::attention);
  }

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

  void draw(Canvas& canvas, Box box, const ResultOf<HeadsData>& result) const override {
    if (const std::optional<Thumbnails>& thumbnails = result.data.thumbnails) {
      const float spare =
          box.width - box.height * as_float(thumbnails->heads) / as_float(thumbnails->layers) - 40;
      const float width = std::clamp(spare, box.width * 0.36F, std::max(box.width * 0.36F, 600.0F));
      draw_selected_head(canvas, take_side(canvas, box, width), result);
    } else {
      draw_side(canvas, take_side(canvas, box), result);
    }
    draw_main(canvas, main_card(canvas, box), result);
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
