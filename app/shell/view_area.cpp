#include "app/shell/view_area.hpp"

#include "app/shell/card_buttons.hpp"
#include "app/shell/popup.hpp"
#include "core/charts/wording.hpp"
#include "core/views/figure.hpp"

namespace permlens {
namespace {

ViewControls controls_on_show(const Frame& frame) {
  if (!frame.view().shows(frame.snapshot)) return {};
  ViewControls controls = frame.view().controls(frame.snapshot);
  if (const auto& result = frame.session.engine.result()) {
    const Controls first = frame.view().controls_of_result(*result);
    controls.modes.insert(controls.modes.begin(), first.begin(), first.end());
  }
  return controls;
}

Controls tabs_of(const Frame& frame) {
  Controls tabs;
  for (const View* view : all_views())
    tabs.push_back({.id = "tab " + view->declared.figures[0],
                    .label = view->declared.title,
                    .is_on = view == &frame.view(),
                    .role = Role::tab,
                    .name = tr("Views")});
  return tabs;
}

Tool tab_row(Frame& frame) {
  const Controls tabs = tabs_of(frame);
  float width = 0;
  for (const Control& tab : tabs) width += control_width(frame.canvas, tab);
  return {width,
          [&frame, tabs](Box row) {
            for (int index = 0; index < count_of(tabs); ++index) {
              if (button(frame.ui, row.take_left(control_width(frame.canvas, tabs[index])),
                         tabs[index]))
                show_tab(frame, index);
            }
          },
          "tab"};
}

Tools tools_for(Frame& frame, const Controls& controls, const Tools& more, float width) {
  Tools tools;
  add_tools(frame.ui, tools, controls, width);
  tools.insert(tools.end(), more.begin(), more.end());
  return frame.needed(std::move(tools));
}

/// On one line if both fit, and else one below the other.
void draw_at_both_ends(Frame& frame, Box& room, const Tools& left, const Tools& right) {
  const float gap = frame.canvas.medium.gap - 2;
  Box same = room;
  const bool fits =
      !left.empty() && width_of_tools(left) + space::loose + width_of_tools(right) <= room.width;
  draw_tools(frame.ui, room, left, Spread::left, gap);
  draw_tools(frame.ui, fits ? same : room, right, Spread::right, gap);
}

}  // namespace

void show_tab(Frame& frame, int index) {
  const View* view = all_views()[index];
  frame.window.is_playing = false;
  frame.session.set(
      setting::figure,
      frame.window.last_figures.try_emplace(view, view->declared.figures[0]).first->second);
}

void draw_views_menu(Frame& frame) {
  Box& room = open_menu(frame, tr("Views"), 220);
  for (int index = 0; Control & tab : tabs_of(frame)) {
    tab.name = {};
    if (closing_item(frame, room, tab)) show_tab(frame, index);
    ++index;
  }
}

std::optional<Arrangement> ViewArea::arrange(Frame& frame, float width, const PanelIds* shown) {
  const Engine& engine = frame.session.engine;
  drawn_ = engine.result();
  const auto before =
      std::exchange(concealed_, {frame.canvas.concealed, frame.ui.memory.generation});
  just_revealed_ =
      concealed_ == std::pair(Concealed::none, before.second) ? before.first : Concealed::none;
  if (just_revealed_ != Concealed::none) frame.ui.redraw_within(0);
  if (!drawn_ ||
      (&view_of(drawn_->document().settings) != &frame.view() && engine.is_behind(*drawn_)))
    return std::nullopt;
  panels_ = shown != nullptr ? chosen_panels(drawn_->panels, *shown) : drawn_->panels;
  // Where panels take turns, a lesson's step shows the one that it speaks of.
  if (const Guide* guide = frame.course.guide()) {
    const auto is_meant = [&](const Panel& panel) {
      return has_panel(guide->points_at, panel.id + " panel");
    };
    const bool means_one = std::ranges::any_of(panels_, is_meant);
    for (Panel& panel : panels_) panel.is_current = means_one ? is_meant(panel) : panel.is_current;
  }
  std::string among;
  for (const Panel& panel : panels_) among += panel.id + (panel.is_current ? "*" : " ");
  if (std::exchange(turned_among_, among) != among) {
    first_shown_.reset();
    glides_.clear();
  }
  frame.canvas.glide = [this, &ui = frame.ui](const std::string& name,
                                              const std::vector<float>& values) {
    return glides_[name].follow(ui, values);
  };
  Arrangement arrangement(frame.canvas, panels_, *drawn_, width, &engine.latest_pass());
  if (first_shown_) arrangement.show_from(*first_shown_);
  if (shown == nullptr && frame.needs("save panel") && obstacle_to_export(*drawn_).empty())
    arrangement.corner_size = [&canvas = frame.canvas](float inside) {
      return card_buttons_size(canvas, inside);
    };
  return arrangement;
}

Tools ViewArea::turn_tools(Frame& frame, const std::optional<Arrangement>& arrangement,
                           float width) {
  if (!arrangement) return {};
  const std::vector<const Panel*> mains = arrangement->main_panels();
  const int first = arrangement->first_shown();
  const int count = arrangement->shown_count();
  if (count == count_of(mains)) return {};
  std::vector<Alternative> names(mains.size());
  std::ranges::transform(mains, names.begin(), [](const Panel* panel) {
    return Alternative{panel->id, panel->label};
  });
  Tools radios;
  for (const Control& radio : choice_of("turn", tr("Panels"), names, first))
    radios.push_back(
        tool(frame.ui, radio, [this, index = count_of(radios)](int) { first_shown_ = index; }));
  if (count == 1 && width_of_tools(radios) <= 0.68F * width) return {joined_tools(radios)};
  const Message range = range_text(first, count, count_of(mains));
  const Control pager{
      .id = "turn",
      .label = count == 1 ? tr("{part} of {whole}", {{"part", first + 1}, {"whole", mains.size()}})
                          : range,
      .hint = tr("There is no room for all panels. Show others"),
      .role = Role::stepper,
      .name = tr("Panels"),
      .widest = range};
  return {tool(frame.ui, pager, [this, first, turns = count_of(mains) - count + 1](int direction) {
    first_shown_ = (first + direction + turns) % turns;
  })};
}

void ViewArea::draw_part(Frame& frame, Box& room, std::optional<Arrangement>& arrangement,
                         void (Arrangement::*part)(Box&)) {
  if (!arrangement) return;
  Canvas& canvas = frame.canvas;
  const Engine& engine = frame.session.engine;
  const int placed_before = count_of(arrangement->placed());
  const int regions = count_of(canvas.regions);
  const int draggables = count_of(canvas.draggables);
  // The positions of another sentence mean nothing to this one, so that figure is only a picture.
  const bool is_live = &view_of(drawn_->document().settings) == &frame.view() &&
                       drawn_->document().sentence == frame.snapshot.document().sentence;
  const auto operate = is_live ? canvas.operate : std::exchange(canvas.operate, nullptr);
  (*arrangement.*part)(room);
  canvas.operate = operate;
  if (!is_live) {
    for (Region& region : std::span(canvas.regions).subspan(regions)) region = {.rows = 0};
    canvas.draggables.resize(draggables);
  }
  for (const Arrangement::Placed& placed :
       std::span(arrangement->placed()).subspan(placed_before)) {
    if (engine.is_behind(placed.panel->detail == Detail::live ? engine.latest_pass() : *drawn_))
      canvas.veil(placed.card);
    if (placed.panel->gives_away(just_revealed_) && !placed.panel->conceals_itself)
      frame.ui.memory.to_reveal = {placed.card, canvas.clip()};
    if (!placed.corner.is_empty()) draw_card_buttons(frame, placed.corner, *placed.panel);
    if (placed.is_waiting && is_live) draw_study_progress(frame, placed.picture);
  }
}

void ViewArea::draw(Frame& frame, Box& room, const PanelIds* shown) {
  Ui& ui = frame.ui;
  frame.window.last_figures[&frame.view()] = frame.snapshot[setting::figure];
  const ViewControls controls = controls_on_show(frame);
  std::optional<Arrangement> arrangement = arrange(frame, room.width, shown);
  const Tools turns = turn_tools(frame, arrangement, room.width);
  const Tools modes = tools_for(frame, controls.modes, ViewTools::modes(frame), room.width);
  const Tools beside_tabs =
      tools_for(frame, controls.beside_tabs, tools.beside_tabs(frame), room.width);
  Tools beside_modes =
      tools_for(frame, controls.beside_modes,
                tools.beside_modes(frame, room.width - width_of_tools(modes) -
                                              width_of_tools(turns) - 2 * space::loose),
                room.width);
  const float gap = frame.canvas.medium.gap;
  if (!frame.is_compact()) {
    beside_modes.insert(beside_modes.end(), turns.begin(), turns.end());
    draw_at_both_ends(frame, room, frame.needed({tab_row(frame)}), beside_tabs);

    draw_at_both_ends(frame, room, modes, beside_modes);
    draw_part(frame, room, arrangement, &Arrangement::draw_lead);
    return draw_part(frame, room, arrangement, &Arrangement::draw_rest);
  }
  // The figure comes as early as it can, so that it is in view while a token is dragged.
  Tools first{frame.opener({.id = "views",
                            .label = tr("{view} ▾", {{"view", frame.view().declared.title}}),
                            .hint = tr("Views")},
                           Popup::views)};
  first = frame.needed(std::move(first));
  first.insert(first.end(), turns.begin(), turns.end());
  const bool is_upright = room.width < 600;
  if (!is_upright) first.insert(first.end(), modes.begin(), modes.end());
  const auto draw_row = [&](const Tools& row) {
    draw_tools(ui, room, row, is_upright ? Spread::fill : Spread::left, gap);
  };
  draw_row(first);
  if (is_upright) draw_row(modes);
  draw_part(frame, room, arrangement, &Arrangement::draw_lead);
  // A few controls may come before the words that follow the picture, but not many.
  beside_modes.insert(beside_modes.end(), beside_tabs.begin(), beside_tabs.end());
  const bool are_few = height_of_tools(ui, beside_modes, room.width) < 4 * frame.line_height();
  if (are_few) draw_row(beside_modes);
  draw_part(frame, room, arrangement, &Arrangement::draw_rest);
  if (!are_few) draw_row(beside_modes);
}

void ViewArea::draw_on_slide(Frame& frame, Box room, const PanelIds& shown) {
  std::optional<Arrangement> arrangement = arrange(frame, room.width, &shown);
  draw_part(frame, room, arrangement, &Arrangement::draw_lead);
}

Tools ViewArea::tools_on_slide(Frame& frame) {
  const ViewControls controls = controls_on_show(frame);
  Tools all;
  for (const Controls& row : {controls.modes, controls.beside_tabs, controls.beside_modes})
    add_tools(frame.ui, all, row);
  return all;
}

}  // namespace permlens
