#include "core/views/wiring/wiring.hpp"

#include "core/base/unicode.hpp"
#include "core/charts/color_scale.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/wording.hpp"
#include "core/draw/layout.hpp"
#include "core/views/head_switch.hpp"
#include "core/views/panels.hpp"

namespace permlens {
namespace {

bool asks_why(const Snapshot& snapshot) {
  return snapshot[setting::wiring_mode] == WiringMode::why;
}

class WiringView final : public ViewOf<WiringData> {
 public:
  WiringView()
      : ViewOf({.title = tr("Wiring"),
                .figures = {"wiring"},
                .settings = {&setting::wiring_mode},
                .mode = &setting::wiring_mode}) {}

  [[nodiscard]] Needs needs(const Snapshot& snapshot) const override {
    return asks_why(snapshot) ? Needs::numbers : Needs::masks_first;
  }

  [[nodiscard]] Message obstacle(const Snapshot& snapshot) const override {
    return asks_why(snapshot) ? why_no_questions(snapshot) : Message();
  }

  [[nodiscard]] Point natural_size(const Snapshot& snapshot) const override {
    const WiringMode mode = snapshot[setting::wiring_mode];
    if (mode == WiringMode::why) return {1400, 460};
    const float lanes = as_float(snapshot.size() + (snapshot.sentence().memory.empty() ? 0 : 1));
    if (mode == WiringMode::layer) return {std::clamp(lanes * 190 + 200, 1200.0F, 1700.0F), 380};
    return {std::clamp(lanes * 110 + 500, 1400.0F, 1900.0F),
            std::clamp(as_float(snapshot.layer_count()) * 75 + 200, 500.0F, 800.0F)};
  }

  [[nodiscard]] Message caption(const Snapshot& snapshot) const override {
    if (!snapshot.can_run())
      return tr("The edges follow the masks. With no model’s attention, all are equally wide.");
    const Message head = head_name(snapshot.layer(), snapshot.head());
    Message widths = tr("An edge’s width is the attention in {head}.", {{"head", head}});
    if (snapshot[setting::wiring_mode] <= WiringMode::everything) {
      widths = snapshot.head() == mean_of_heads
                   ? tr("An edge’s width is the mean attention of its layer’s heads.")
                   : tr("An edge’s width is the attention in head {head} of its layer.",
                        {{"head", snapshot.head() + 1}});
    }
    return sentences({widths, model_credit(snapshot)});
  }

  [[nodiscard]] Controls controls(const Snapshot& snapshot) const override {
    return {{&setting::row, &setting::layer, &setting::head}, {head_switch(snapshot)}};
  }

  [[nodiscard]] std::vector<Panel> panels(const Snapshot& snapshot) const override {
    const std::vector answers{Concealed::verdict, Concealed::prediction, Concealed::mask};
    const Panel notes{"notes", tr("Explanation"), Panel::narrow, false, answers};
    if (asks_why(snapshot))
      return {{"questions",
               tr("Two questions"),
               Panel::wide,
               true,
               {Concealed::verdict, Concealed::prediction},
               true},
              notes};
    if (snapshot[setting::wiring_mode] != WiringMode::layer)
      return {{"network", tr("Network"), Panel::wide, true, answers}, notes};
    std::vector<Panel> all;
    for (const Stream stream : snapshot.streams())
      all.push_back(
          {name_of(stream), stream_title(snapshot, stream), 358, true, {Concealed::mask}});
    return all;
  }

 private:
  static void draw_notes(Canvas& canvas, const Box& box, const ResultOf<WiringData>& result) {
    const std::optional<TwoQuestions>& questions = result.data.questions;
    questions ? draw_why_card(canvas, canvas.card(box), result, *questions)
              : draw_predictions(canvas, box, result, {});
  }

  static void draw_main(Canvas& canvas, const Box& room, const ResultOf<WiringData>& result) {
    const auto& [wires, questions] = result.data;
    wires ? draw_network(canvas, room, result, *wires)
          : draw_two_questions(canvas, room, result, *questions);
  }

  void draw_panel(Canvas& canvas, const Box& box, const std::string& id,
                  const ResultOf<WiringData>& result) const override {
    if (id == "notes") return draw_notes(canvas, box, result);
    if (result[setting::wiring_mode] != WiringMode::layer)
      return draw_main(canvas, canvas.card(box), result);
    draw_one_layer(canvas, canvas.card(box), result, *result.data.wires,
                   parse_name<Stream>(id, {}));
  }

  void draw_around_panels(Canvas& canvas, Box& room, const PanelIds& /*shown*/,
                          const ResultOf<WiringData>& result) const override {
    if (result[setting::wiring_mode] == WiringMode::layer)
      draw_edge_legend(canvas, room.take_bottom(18, 2), result, *result.data.wires);
  }

  Task<WiringData> compute(const Snapshot& snapshot, Work& work) const override {
    const WiringMode mode = snapshot[setting::wiring_mode];
    WiringData data;
    if (mode != WiringMode::why) {
      auto tracing = trace_wires(snapshot, mode == WiringMode::paths, work.progress);
      data.wires = co_await tracing;
    }
    // Beside a mask that leaks or fills blanks, its own predictions say more.
    const bool suits_paths =
        mode == WiringMode::paths && !snapshot.masks().is_custom() && !snapshot.fills_blanks();
    if ((mode == WiringMode::why || suits_paths) && snapshot.trace() &&
        why_no_questions(snapshot).empty()) {
      auto asking = ask_two_questions(snapshot, work);
      data.questions = co_await asking;
    }
    co_return data;
  }

  void draw(Canvas& canvas, Box box, const ResultOf<WiringData>& result) const override {
    if (result[setting::wiring_mode] != WiringMode::layer)
      draw_notes(canvas, take_side(canvas, box, canvas.is_export() ? 390 : side_width(box)),
                 result);
    draw_main(canvas, main_card(canvas, box), result);
  }
};

}  // namespace

const View& wiring_view() {
  static const WiringView view;
  return view;
}

NodeLook state_look(const Theme& theme, Stream stream, bool is_lit, std::string label) {
  if (!is_lit)
    return {theme.card, theme.border, mixed(theme.line, theme.muted, 0.4F), std::move(label)};
  const Color hue = stream_color(theme, stream);
  if (stream == Stream::query) return {hue, {}, theme.card, std::move(label)};
  return {mixed(theme.card, hue, 0.17F), hue, hue, std::move(label)};
}

std::string with_position(const char* letter, int position) {
  return letter + subscript(position + 1);
}

}  // namespace permlens
