#include "core/panels/panel.hpp"

#include "core/charts/predictions.hpp"
#include "core/charts/stream_grids.hpp"

namespace permlens {

Panel predictions_panel(Detail detail) {
  return {.id = "predictions",
          .label = tr("Predictions"),
          .card =
              [detail](const Canvas& canvas, const Snapshot& snapshot) {
                // An export tells of a pinned cell in its caption.
                const CellValues values =
                    detail == Detail::live ? CellValues::mask : CellValues::attention;
                return predictions_card(snapshot,
                                        canvas.medium.detail == Detail::live
                                            ? pinned_cell(snapshot, values)
                                            : PinnedCell(),
                                        values == CellValues::attention);
              },
          .place = Panel::Place::words,
          .natural = {330, 470},
          .detail = detail,
          .answers = {Concealed::prediction, Concealed::mask}};
}

Panel notice_panel(const Message& words) {
  return {.id = "figure",
          .label = tr("Explanation"),
          .card = [words](const Canvas& /*canvas*/,
                          const Snapshot& /*snapshot*/) { return notice_card(words); },
          .least = Panel::whole,
          .natural = {1200, 400}};
}

Panels chosen_panels(Panels panels, const PanelIds& chosen, Detail detail) {
  if (chosen == words_alone) return {};
  const auto is_line = [](const Panel& panel) { return panel.place == Panel::Place::above; };
  const bool has_picture = std::ranges::any_of(
      panels, [&](const Panel& panel) { return !is_line(panel) && has_panel(chosen, panel.id); });
  std::erase_if(panels, [&](const Panel& panel) {
    const bool is_open = chosen.empty() || (!has_picture && !is_line(panel));
    return is_open ? panel.detail > detail : !has_panel(chosen, panel.id);
  });
  return panels;
}

PanelIds ids_of_panels(const Panels& panels) {
  PanelIds ids(panels.size());
  std::ranges::transform(panels, ids.begin(), &Panel::id);
  return ids;
}

void draw_cover(Canvas& canvas, const Box& box, const Message& label) {
  canvas.plate(box, canvas.theme.well, canvas.theme.line, 10);
  const Style mark{std::min(64.0F, box.height * 0.7F), canvas.theme.query, Weight::bold,
                   Align::centre};
  canvas.text(box.centre(), verbatim("?"), mark);
  Box room = box.inset(space::usual);
  canvas.title(room, label, canvas.strong().centred());
}

}  // namespace permlens
