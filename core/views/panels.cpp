#include "core/views/panels.hpp"

#include "core/views/list.hpp"

namespace permlens {
namespace {

constexpr float panel_gap = 18;

bool is_picture(const Panel& panel) { return panel.width > 0; }

}  // namespace

Panel predictions_panel(bool is_usual) {
  return {"predictions",
          tr("Predictions"),
          Panel::narrow,
          is_usual,
          {Concealed::prediction, Concealed::mask}};
}

std::vector<Panel> offered_panels(const Snapshot& snapshot) {
  if (snapshot.size() == 0) return {};
  const View& view = view_of(snapshot.document().settings);
  std::vector<Panel> panels;
  if (snapshot.has_order() && !snapshot.masks().is_custom()) {
    panels = {{"order", tr("Order"), 0, view.shows_order(snapshot)},
              {"sentence", tr("Sentence"), 0, snapshot.fills_blanks()},
              {"formula", tr("Factorization"), 0, false, {Concealed::mask}}};
  }
  const bool is_notice = (!snapshot.can_run() && view.needs(snapshot) == Needs::numbers) ||
                         !view.obstacle(snapshot).empty();
  for (Panel& panel : is_notice ? view.View::panels(snapshot) : view.panels(snapshot))
    panels.push_back(std::move(panel));
  return panels;
}

std::vector<Panel> chosen_panels(std::vector<Panel> panels, const PanelIds& chosen) {
  const bool has_picture = std::ranges::any_of(
      panels, [&](const Panel& panel) { return is_picture(panel) && has_panel(chosen, panel.id); });
  std::erase_if(panels, [&](const Panel& panel) {
    const bool is_open = chosen.empty() || (!has_picture && is_picture(panel));
    return is_open ? !panel.is_usual : !has_panel(chosen, panel.id);
  });
  return panels;
}

PanelIds ids_of_panels(const std::vector<Panel>& panels) {
  PanelIds ids(panels.size());
  std::ranges::transform(panels, ids.begin(), &Panel::id);
  return ids;
}

void check_panels(const Snapshot& snapshot, const PanelIds& ids, const Message& name) {
  const PanelIds offered = ids_of_panels(offered_panels(snapshot));
  for (const std::string& id : ids) parse_word(id, offered, name);
}

float width_of_panels(std::span<const Panel> panels) {
  float width = -panel_gap;
  for (const Panel& panel : panels) width += is_picture(panel) ? panel.width + panel_gap : 0;
  return width;
}

std::vector<std::vector<Panel>> pages_of_panels(const std::vector<Panel>& panels, float width) {
  std::vector<Panel> lines;
  std::vector<Panel> pictures;
  for (const Panel& panel : panels) (is_picture(panel) ? pictures : lines).push_back(panel);
  const auto fits = [&](int first, int end) {
    return width_of_panels(std::span(pictures).subspan(first, end - first)) <= width;
  };
  std::vector<std::vector<Panel>> pages;
  for (int first = 0, end = 1; first < count_of(pictures); first = end++) {
    while (end < count_of(pictures) && fits(first, end + 1)) ++end;
    while (first > 0 && fits(first - 1, end)) --first;
    std::vector<Panel>& page = pages.emplace_back(lines);
    page.insert(page.end(), pictures.begin() + first, pictures.begin() + end);
  }
  return pages;
}

void draw_cover(Canvas& canvas, const Box& box, const Message& label) {
  canvas.plate(box, canvas.theme.well, canvas.theme.line, 10);
  const Style mark{std::min(64.0F, box.height * 0.7F), canvas.theme.query, Weight::bold,
                   Align::centre};
  canvas.text(box.centre(), verbatim("?"), mark);
  canvas.title(box.inset(12, 8).take_top(22), label, canvas.strong().centred());
}

void draw_panels(Canvas& canvas, Box room, const Result& result, const PanelIds& ids) {
  if (!result.has_panels()) return result.draw(canvas, room);
  std::vector<Panel> panels =
      pages_of_panels(chosen_panels(offered_panels(result), ids), room.width).at(0);
  const auto is_covered = [&](const Panel& panel) {
    return panel.gives_away(canvas.concealed) && !panel.conceals_itself;
  };
  PanelIds shown;
  for (const Panel& panel : panels) {
    if (!is_covered(panel)) shown.push_back(panel.id);
  }
  result.draw_around_panels(canvas, room, shown);
  std::erase_if(panels, std::not_fn(is_picture));
  const float gaps = panel_gap * as_float(count_of(panels) - 1);
  const float growth = (room.width - gaps) / (width_of_panels(panels) - gaps);
  for (const Panel& panel : panels) {
    const Box box = room.take_left(panel.width * growth, panel_gap);
    is_covered(panel) ? draw_cover(canvas, box, panel.label)
                      : result.draw_panel(canvas, box, panel.id);
  }
}

}  // namespace permlens
