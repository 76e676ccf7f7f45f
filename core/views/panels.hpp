#pragma once

#include "core/views/view.hpp"

// A figure as a choice of its panels: for a slide, or while an answer is concealed.

namespace permlens {

/// The selected token's guesses, which several views offer.
Panel predictions_panel(bool is_usual);

/// The view's own, after the lines for the order where there is one. A notice is one panel.
std::vector<Panel> offered_panels(const Snapshot& snapshot);
/// Those that are `chosen`. If none of them is a picture, the usual pictures are added.
std::vector<Panel> chosen_panels(std::vector<Panel> panels, const PanelIds& chosen);
PanelIds ids_of_panels(const std::vector<Panel>& panels);
/// Throws unless each of `ids` is offered. `name` is the option or key that gave them.
void check_panels(const Snapshot& snapshot, const PanelIds& ids, const Message& name);

/// The width that they need side by side.
float width_of_panels(std::span<const Panel> panels);
/// As few pages as hold them, each with all the lines. The last is filled up from the one before.
std::vector<std::vector<Panel>> pages_of_panels(const std::vector<Panel>& panels, float width);

/// Side by side. For a result that has none of `ids`, the usual panels that fit.
void draw_panels(Canvas& canvas, Box room, const Result& result, const PanelIds& ids);

/// Stands in for a concealed answer.
void draw_cover(Canvas& canvas, const Box& box, const Message& label);

}  // namespace permlens
