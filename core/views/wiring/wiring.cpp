#include "core/views/wiring/wiring.hpp"

#include "core/base/unicode.hpp"
#include "core/charts/color_scale.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/wording.hpp"
#include "core/panels/head_switch.hpp"

namespace permlens {
namespace {

bool asks_why(const Snapshot& snapshot) {
  return snapshot[setting::wiring_mode] == WiringMode::why;
}

bool has_questions(const Snapshot& snapshot) {
  // Beside a mask that leaks or fills blanks, its own predictions say more.
  const bool suits_paths = snapshot[setting::wiring_mode] == WiringMode::paths &&
                           !snapshot.masks().is_custom() && !snapshot.fills_blanks();
  return (asks_why(snapshot) || suits_paths) && snapshot.can_run() &&
         why_no_questions(snapshot).empty();
}

Card wiring_notes_card(const Canvas& /*canvas*/, const ResultOf<WiringData>& result) {
  return result.data.questions ? why_card(result) : predictions_card(result);
}

class WiringView final : public ViewOf<WiringData> {
 public:
  WiringView()
      : ViewOf(
            {.title = tr("Wiring"), .figures = {"wiring"}, .settings = {&setting::wiring_mode}}) {}

  [[nodiscard]] Needs needs(const Snapshot& snapshot) const override {
    return asks_why(snapshot) ? Needs::numbers : Needs::masks_first;
  }

  [[nodiscard]] Message obstacle(const Snapshot& snapshot) const override {
    return asks_why(snapshot) ? why_no_questions(snapshot) : Message();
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

  [[nodiscard]] ViewControls controls(const Snapshot& snapshot) const override {
    Controls switches{head_switch(snapshot)};
    if (has_questions(snapshot)) switches.push_back(position_switch(snapshot));
    return {controls_of(snapshot, {&setting::row, &setting::layer, &setting::head}),
            controls_of(snapshot, {&setting::wiring_mode}), switches};
  }

  [[nodiscard]] Panels panels(const Snapshot& snapshot) const override {
    const std::vector answers{Concealed::verdict, Concealed::prediction, Concealed::mask};
    const Panel notes{.id = "notes",
                      .label = tr("Explanation"),
                      .card = from_result(wiring_notes_card),
                      .place = Panel::Place::words,
                      .natural = {350, 440},
                      .detail = Detail::extra,
                      .answers = answers};
    if (asks_why(snapshot))
      return {{.id = "questions",
               .label = tr("Two questions"),
               .card = from_result(questions_card),
               .least = Panel::wide,
               .natural = {970, 440},
               .stacked_height = 560,
               .answers = {Concealed::verdict, Concealed::prediction},
               .conceals_itself = true},
              notes};
    const float lanes = as_float(snapshot.size() + (snapshot.sentence().memory.empty() ? 0 : 1));
    if (snapshot[setting::wiring_mode] != WiringMode::layer)
      return {{.id = "network",
               .label = tr("Network"),
               .card = from_result(network_card),
               .least = Panel::wide,
               .natural = {std::clamp(lanes * 110 + 70, 970.0F, 1470.0F),
                           std::clamp(as_float(snapshot.layer_count()) * 75 + 175, 475.0F, 775.0F)},
               .answers = answers},
              notes};
    Panels all;
    for (const Stream stream : snapshot.streams())
      all.push_back({.id = name_of(stream),
                     .label = stream_label(snapshot, stream),
                     .card = from_result(layer_card, stream),
                     .least = {358, 224},
                     .natural = {std::clamp(lanes * 95 + 60, 560.0F, 810.0F), 350},
                     .answers = {Concealed::mask},
                     .is_current = stream == snapshot.stream()});
    return all;
  }

 private:
  Task<WiringData> compute(const Snapshot& snapshot, Work& work) const override {
    const WiringMode mode = snapshot[setting::wiring_mode];
    WiringData data;
    if (mode != WiringMode::why) {
      auto tracing = trace_wires(snapshot, mode == WiringMode::paths, work.progress);
      data.wires = co_await tracing;
    }
    if (snapshot.trace() && has_questions(snapshot)) {
      auto asking = ask_two_questions(snapshot, work);
      data.questions = co_await asking;
    }
    co_return data;
  }
};

}  // namespace

const View& wiring_view() {
  static const WiringView view;
  return view;
}

NodeLook state_look(const Theme& theme, Stream stream, bool is_lit, std::string label) {
  if (!is_lit) return {theme.card, theme.border, theme.muted, std::move(label)};
  const Color hue = stream_color(theme, stream);
  if (stream == Stream::query) return {hue, {}, theme.card, std::move(label)};
  return {mixed(theme.card, hue, 0.17F), hue, mixed(hue, theme.ink, 0.2F), std::move(label)};
}

std::string with_position(const char* letter, int position) {
  return letter + subscript(position + 1);
}

}  // namespace permlens
