#include "app/shell/view_area.hpp"

#include "app/shell/setting_controls.hpp"
#include "core/views/panels.hpp"

namespace permlens {
namespace {

/// For a setting or a button. A panel that the window provides is none.
std::optional<Tool> tool_for(Frame& frame, const Control& control) {
  if (const auto* setting = std::get_if<const AnySetting*>(&control)) {
    return Tool{setting_control_width(frame, **setting), [&frame, own = *setting](const Box& box) {
                  draw_setting_control(frame, *own, box);
                }};
  }
  const auto* own = std::get_if<Button>(&control);
  if (own == nullptr) return std::nullopt;
  return Tool{
      button_width(frame.canvas, own->label), [&frame, each = *own](const Box& box) {
        if (button(frame.ui, each.id, box, each.label, {each.hint, each.is_on, each.is_enabled}))
          frame.session.apply(each.click);
      }};
}

/// Takes them off the left of `row`.
void draw_tabs(Frame& frame, Box& row) {
  Canvas& canvas = frame.canvas;
  // In a narrow window they have the row to themselves.
  const bool is_narrow = row.width < 1200;
  const bool is_narrowest = row.width < 1080 && !frame.is_narrow();
  const Style style = canvas.strong().sized(is_narrow ? (is_narrowest ? 13 : 14) : 16).centred();
  const float padding = is_narrow ? (is_narrowest ? 10 : (frame.is_narrow() ? 22 : 14))
                                  : (row.width < 1300 ? 26 : 32);
  for (int index = 0; index <= count_of(all_views()); ++index) {
    const View* view = index < count_of(all_views()) ? all_views()[index] : nullptr;
    const Message title = view != nullptr ? view->declared.title : tr("Lessons");
    const Box box = row.take_left(canvas.width_of(title, style) + padding);
    const Interaction tab = frame.ui.interact(
        "tab " + (view != nullptr ? view->declared.figures[0] : "lessons"), box, title);
    const bool is_current = view == &frame.view();
    canvas.text(
        box, title,
        is_current
            ? style
            : style.with(Weight::medium).with(tab.hovered ? canvas.theme.ink : canvas.theme.muted));
    if (is_current)
      canvas.fill(Box{box.x, box.bottom() - 2, box.width, 3}.inset(is_narrow ? 4 : 10, 0),
                  canvas.theme.ink, 1);
    if (is_activated(frame.ui, tab)) show_tab(frame, index);
  }
}

}  // namespace

void show_tab(Frame& frame, int index) {
  if (index == count_of(all_views())) {
    frame.window.popup = Popup::lessons;
    frame.window.anchor = frame.ui.memory.boxes["tab lessons"];
    return;
  }
  const View* view = all_views()[index];
  frame.window.is_playing = false;
  frame.session.set(
      setting::figure,
      frame.window.last_figures.try_emplace(view, view->declared.figures[0]).first->second);
}

void ViewArea::draw_controls(Frame& frame, const std::vector<Control>& controls, Box row) {
  for (auto control = controls.rbegin(); control != controls.rend(); ++control) {
    if (const std::optional<Tool> tool = tool_for(frame, *control)) {
      tool->draw(row.take_right(
          tool->width, control_gap + (std::holds_alternative<Button>(*control) ? 0.0F : 3.0F)));
    } else {
      panels.draw(frame, std::get<std::string>(*control), row);
    }
  }
}

void ViewArea::draw_figure(Frame& frame, const Box& room, const Controls& controls,
                           const PanelIds* shown) {
  Canvas& canvas = frame.canvas;
  const Engine& engine = frame.session.engine;
  drawn_ = engine.result();
  const bool is_this_view = drawn_ && &view_of(drawn_->document().settings) == &frame.view();
  if (!drawn_ || (!is_this_view && engine.is_behind(*drawn_))) {
    canvas.card(room);
    return;
  }
  const auto regions = canvas.regions.size();

  canvas.glide = [this, &ui = frame.ui](const std::vector<float>& slots) {
    return glide_.follow(ui, slots);
  };
  shown != nullptr ? draw_panels(canvas, room, *drawn_, *shown) : drawn_->draw(canvas, room);
  if (engine.is_behind(*drawn_)) canvas.veil(room);
  if (!is_this_view || drawn_->document().sentence != frame.snapshot.document().sentence) {
    // Its positions are those of another sentence, so it is only a picture.
    canvas.regions.resize(regions);
    canvas.pressables.clear();
    canvas.draggables.clear();
  }
  if (!is_this_view) return;
  for (auto [name, place] : canvas.places) {
    if (name != "modes") {
      panels.draw(frame, name, place);
    } else if (const AnySetting* mode = frame.view().declared.mode) {
      draw_setting_control(frame, *mode, place.take_left(setting_control_width(frame, *mode), 16));
      draw_controls(frame, controls.beside_modes, place);
    }
  }
}

void ViewArea::draw(Frame& frame, Box room, float gap) {
  frame.window.last_figures[&frame.view()] = frame.snapshot[setting::figure];
  const Controls controls = frame.view().controls(frame.snapshot);
  Box row = room.take_top(control_height, gap);
  draw_tabs(frame, row);
  if (frame.is_narrow() && !controls.beside_tabs.empty()) row = room.take_top(control_height, gap);
  draw_controls(frame, controls.beside_tabs, row);
  if (!controls.bar.empty()) {
    Box bar = room.take_top(frame.is_narrow() ? 62 : 28, gap);
    panels.draw(frame, controls.bar, bar);
  }
  frame.canvas.has_controls = true;
  const bool conceals =
      frame.canvas.concealed != Concealed::none && frame.course.slide() != nullptr;
  draw_figure(frame, room, controls, conceals ? &frame.course.slide()->panels : nullptr);
}

void ViewArea::draw_on_slide(Frame& frame, const Box& room, const PanelIds& shown) {
  draw_figure(frame, room, {}, &shown);
}

std::vector<Tool> ViewArea::tools(Frame& frame) {
  Controls controls = frame.view().controls(frame.snapshot);
  std::vector<Control> all = controls.beside_tabs;
  if (const AnySetting* mode = frame.view().declared.mode) all.insert(all.begin(), mode);
  all.insert(all.end(), controls.beside_modes.begin(), controls.beside_modes.end());
  std::vector<Tool> found;
  for (const Control& control : all) {
    if (std::optional<Tool> tool = tool_for(frame, control)) found.push_back(std::move(*tool));
  }
  return found;
}

}  // namespace permlens
