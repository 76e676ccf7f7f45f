#pragma once

#include "core/charts/layer_graph.hpp"
#include "core/panels/view.hpp"
#include "core/views/wiring/two_questions.hpp"
#include "core/views/wiring/wires.hpp"

namespace permlens {

enum class WiringMode { paths, everything, layer, why };
template <>
inline constexpr std::array<std::string_view, 4> names_of<WiringMode>{"paths", "everything",
                                                                      "layer", "why"};

namespace setting {

inline const Setting<WiringMode> wiring_mode(
    {.key = "wiring_mode",
     .option = "--mode",
     .help = tr("What of the network is shown"),
     .choices = {{tr("Paths"), tr("All that can reach the selected prediction")},
                 {tr("Everything"), tr("All edges of both streams")},
                 {tr("One layer"), tr("The selected layer’s two attentions, side by side")},
                 {tr("Why two?"), tr("One context, asked about two positions")}}});

}  // namespace setting

/// The network itself: each position's states in each layer, and who reads whom.
const View& wiring_view();

struct WiringData {
  std::optional<Wires> wires;
  std::optional<TwoQuestions> questions;
};

// The figure's cards.

Card network_card(const Canvas& canvas, const ResultOf<WiringData>& result);
/// One stream's attention in the selected layer.
Card layer_card(const Canvas& canvas, const ResultOf<WiringData>& result, Stream stream);
Card questions_card(const Canvas& canvas, const ResultOf<WiringData>& result);
/// The argument in words, with both answers in short unless they are the main figure.
Card why_card(const ResultOf<WiringData>& result);
/// Takes the position term away, or gives it back.
Control position_switch(const Snapshot& snapshot);

/// Content states are tinted and query states filled, so that they differ without colour too.
NodeLook state_look(const Theme& theme, Stream stream, bool is_lit, std::string label);
/// "g₂" for the letter g and the position 1.
std::string with_position(const char* letter, int position);
inline float edge_width(float weight) { return 0.8F + 6.5F * weight; }

}  // namespace permlens
