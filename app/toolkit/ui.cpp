#include "app/toolkit/ui.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <glm/common.hpp>
#include <utility>

#include "app/toolkit/widgets.hpp"

namespace permlens {
namespace {

constexpr double hint_delay = 0.45;
constexpr float drag_threshold = 4;

}  // namespace

Ui::Ui(Canvas& surface, FrameInput frame_input, UiMemory& kept, const Display& services, double now)
    : canvas(surface), input(std::move(frame_input)), memory(kept), display(services), time(now) {
  if (memory.resting_pointer != input.pointer || input.is_down) memory.resting_pointer.reset();
  const bool is_dragging = ImGui::IsMouseDragging(0, drag_threshold / canvas.pixel);
  if (input.key || is_dragging) memory.resting_pointer = input.pointer;
  input.pointer *= canvas.pixel;
  memory.cursor = Cursor::arrow;
  memory.boxes.clear();
  memory.editor.reset();

  memory.repeated_ids.clear();
  if (ImGui::IsMouseClicked(0)) {
    memory.has_dragged = memory.is_figure_tapped = memory.is_drag_taken = memory.is_scrolling =
        false;
    memory.shows_focus = false;
    memory.last_pointer = input.pointer;
  }
  if (is_dragging) memory.has_dragged = true;
  canvas.operate = [this](const Box& box, const Control& control) { operate(*this, box, control); };
  if (memory.next_focus) input.focus = std::exchange(memory.next_focus, std::nullopt);
  if (input.focus) {
    memory.spot = Spot::take_from(*input.focus).value_or(Spot());
    memory.focus = *input.focus;
    memory.shows_focus = has_focus_moved_ = true;
  }
  if (take_key({GLFW_KEY_TAB})) move_focus(false);
  if (take_key({GLFW_KEY_TAB, false, true})) move_focus(true);
}

void Ui::move_focus_by_arrows() {
  if (take_key({GLFW_KEY_DOWN})) move_focus(false);
  if (take_key({GLFW_KEY_UP})) move_focus(true);
}

void Ui::move_focus(bool backwards) {
  const auto& order = memory.tab_order;
  if (order.empty()) return;
  const auto current = std::ranges::find(order, memory.focus);
  const int index =
      current == order.end() ? (backwards ? 0 : -1) : static_cast<int>(current - order.begin());
  memory.focus = order[(index + count_of(order) + (backwards ? -1 : 1)) % count_of(order)];
  memory.spot = {};
  memory.shows_focus = has_focus_moved_ = true;
}

void Ui::begin_layer(const char* name) {
  const bool is_base = std::exchange(is_first_layer_, false);
  is_in_layer_ = true;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoSavedSettings |
                   (is_base ? ImGuiWindowFlags_NoBringToFrontOnFocus : 0));

  tab_order_.clear();
  memory.editor.reset();
  described_.clear();
  canvas.regions.clear();
  canvas.areas.clear();
  spot_box_.reset();
  on_figure_ = {};
}

void Ui::answer_draggables() {
  for (const Draggable& part : canvas.draggables) {
    const Interaction gesture = interact_with_figure(part.id, part.box.intersected(part.clip));
    memory.boxes[part.id] = part.box;
    if (gesture.pressed && part.takes_finger) memory.is_drag_taken = true;
    const float wheel = gesture.hovered ? input.wheel.y : 0;
    const Point drag = gesture.dragged ? input.pointer - memory.last_pointer : Point(0);
    if (gesture.held || wheel != 0)
      request(part.respond({input.pointer, gesture.held, drag, wheel}));
  }
}

void Ui::point_at(const Hit& hit, bool is_clicked) {
  if (!hit.outline.is_empty())
    canvas.outline(hit.outline.inset(-1), canvas.theme.ink, std::min(8.0F, hit.outline.height / 6),
                   2);
  if (is_clicked) request(hit.click);
  hint_ = canvas.language.text(hit.explanation);
  is_hint_immediate_ = !hit.outline.is_empty() || input.is_touch;
}

void Ui::answer_keys_in(const Area& area) {
  const std::span<const Region> regions = regions_of(canvas, area);
  std::optional<Spot> spot = memory.spot.within(regions);
  // Words alone need a stop only to bring them into view.
  const bool is_in_view = area.box.intersected(area.clip).height >= area.box.height - 1;
  if ((!spot && is_in_view && memory.focus != area.id) ||
      !take_part(area.id, area.box, area.clip) || !spot)
    return;
  constexpr std::array<std::pair<int, Point>, 4> arrows{{{GLFW_KEY_LEFT, {-1, 0}},
                                                         {GLFW_KEY_RIGHT, {1, 0}},
                                                         {GLFW_KEY_UP, {0, -1}},
                                                         {GLFW_KEY_DOWN, {0, 1}}}};
  for (const auto& [code, direction] : arrows) {
    if (!take_key({code})) continue;
    spot = spot->moved(regions, direction);
    has_focus_moved_ = true;
  }
  memory.spot = *spot;
  const Region& region = regions[spot->region];
  spot_box_ = spot->box(regions);
  if (has_focus_moved_) {
    memory.to_reveal = {*spot_box_, area.clip};
    // A zoomed grid pans until the spot is on show.
    const Point inside = glm::clamp(
        spot_box_->origin(), region.box.origin(),
        glm::max(region.box.origin(), region.box.origin() + region.box.size() - spot_box_->size()));
    for (const Draggable& part : canvas.draggables) {
      if (part.box == region.box) request(part.respond({.drag = inside - spot_box_->origin()}));
    }
  }
  Hit hit = region.hit(spot_box_->centre());
  hit.outline = spot_box_->intersected(region.clip);
  spot_box_ = region.box;  // The hint keeps clear of the cells that come next.
  point_at(hit, take_key({GLFW_KEY_ENTER}) || take_key({GLFW_KEY_SPACE}));
}

void Ui::answer_pointer_in_regions() {
  memory.is_figure_tapped = memory.is_figure_tapped || on_figure_.clicked;
  if (!on_figure_.hovered || on_figure_.dragged || (input.is_touch && !memory.is_figure_tapped))
    return;
  const auto region =
      std::find_if(canvas.regions.rbegin(), canvas.regions.rend(), [&](const Region& each) {
        return each.box.contains(input.pointer) && each.clip.contains(input.pointer);
      });
  if (region == canvas.regions.rend() || (spot_box_ && memory.resting_pointer)) return;
  spot_box_.reset();
  Hit hit = region->hit(input.pointer);
  hit.outline = hit.outline.intersected(region->clip);
  if (hit.click) memory.cursor = Cursor::hand;
  point_at(hit, on_figure_.clicked);
}

Interaction Ui::end_layer() {
  if (!std::exchange(is_in_layer_, false)) return {};
  answer_draggables();
  const Interaction background =
      interact_with_figure("background", {0, 0, canvas.scene.size.x, canvas.scene.size.y});
  memory.boxes.erase("background");  // Every layer has its own.
  ImGui::End();
  for (const Area& area : canvas.areas) answer_keys_in(area);
  answer_pointer_in_regions();
  canvas.draggables.clear();
  if (canvas.is_described)
    memory.description = describe(canvas, described_, memory.focus, memory.spot);
  return background;
}

Interaction Ui::interact(const std::string& id, const Box& box) {
  if (!memory.boxes.insert_or_assign(id, box).second) memory.repeated_ids.push_back(id);
  const Box shown = box.intersected(canvas.clip());
  if (shown.is_empty()) return {};
  ImGui::SetCursorScreenPos({shown.x / canvas.pixel, shown.y / canvas.pixel});
  Interaction result;
  result.clicked =
      ImGui::InvisibleButton(id.c_str(), {shown.width / canvas.pixel, shown.height / canvas.pixel});
  result.hovered = ImGui::IsItemHovered();
  result.pressed = ImGui::IsItemActivated();
  result.held = ImGui::IsItemActive();
  result.dragged = result.held && memory.has_dragged;
  // A click leaves no focus behind, so that Space and the arrows keep their usual jobs.
  if (result.pressed && memory.focus != id) memory.focus.clear();
  return memory.is_scrolling && input.is_touch
             ? Interaction{.held = result.held, .dragged = result.dragged}
             : result;
}

Interaction Ui::interact(const Control& control, const Box& box) {
  Interaction result = interact(control.id, box);
  if (canvas.is_described) described_.push_back({control, box});
  result.focused = control.is_enabled && take_part(control.id, box, canvas.clip());
  if (result.hovered && !control.hint.empty()) hint(control.hint);
  return result;
}

bool Ui::take_part(const std::string& id, const Box& box, const Box& clip) {
  tab_order_.push_back(id);
  reading_places_[id] = {is_aside, reading_place(box)};
  if (memory.focus != id) return false;
  if (has_focus_moved_) memory.to_reveal = {box, clip};
  if (memory.shows_focus)
    canvas.outline(box.inset(-3).intersected(clip.inset(-3)), canvas.theme.query, 11, 2);
  return true;
}

Interaction Ui::interact_with_figure(const std::string& id, const Box& box) {
  Interaction result = interact(id, box);
  result.clicked = result.clicked && !memory.has_dragged;
  if (!on_figure_.hovered && !on_figure_.held && (result.hovered || result.held))
    on_figure_ = result;
  return result;
}

bool Ui::is_over(const Box& box) const {
  return box.intersected(canvas.clip()).contains(input.pointer) &&
         ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

bool Ui::take_key(Key key) {
  if (input.key != key) return false;
  input.key.reset();
  return true;
}

void Ui::hint(const Message& words) {
  if (!input.is_down && !input.is_touch) hint_ = canvas.language.text(words);
}

void Ui::draw_hint() {
  if (memory.resting_pointer && !spot_box_) hint_.clear();
  if (hint_ != memory.hint || input.is_down) memory.hint_since = time;
  memory.hint = hint_;
  if (hint_.empty()) return;
  if (!is_hint_immediate_ && time < memory.hint_since + hint_delay)
    return redraw_within(memory.hint_since + hint_delay - time);

  const Style style{14, canvas.theme.card};
  const float width =
      std::min({340.0F, canvas.scene.size.x - 40, canvas.width_of(hint_, style) + 4});
  const Point size{width + 24,
                   std::min(canvas.height_of(hint_, style, width) + 16, canvas.scene.size.y - 16)};
  const Box target = spot_box_.value_or(Box::around(input.pointer, 28, 28));
  Point corner{spot_box_ ? target.x : target.right(), target.bottom() + space::usual};
  corner.x = std::min(corner.x, canvas.scene.size.x - size.x - 8);
  if (corner.y + size.y > canvas.scene.size.y - 8) corner.y = std::max(8.0F, target.y - size.y);
  const Box box{corner.x, corner.y, size.x, size.y};
  canvas.fill(box, canvas.theme.ink, 8);
  Box room = box.inset(12, 8);
  canvas.paragraph(room, hint_, style);
}

std::vector<Edit> Ui::finish() {
  draw_hint();
  if (std::ranges::find(tab_order_, memory.focus) == tab_order_.end()) memory.focus.clear();
  // Tab goes as the eye does, whatever the order of drawing.
  std::ranges::sort(tab_order_, {}, [this](const std::string& id) { return reading_places_[id]; });
  memory.focused_element = spot_box_ ? memory.spot.id_in(memory.focus) : memory.focus;
  memory.tab_order = std::move(tab_order_);
  memory.last_pointer = input.pointer;
  canvas.operate = nullptr;
  return std::move(edits_);
}

}  // namespace permlens
