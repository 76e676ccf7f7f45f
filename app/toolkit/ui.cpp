#include "app/toolkit/ui.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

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
  if (input.key) memory.resting_pointer = input.pointer;
  input.pointer *= canvas.pixel;
  memory.cursor = Cursor::arrow;
  memory.boxes.clear();
  memory.editor.reset();
  memory.focus_label = {};
  memory.repeated_ids.clear();
  if (ImGui::IsMouseClicked(0)) {
    memory.has_dragged = false;
    memory.shows_focus = false;
    memory.last_pointer = input.pointer;
  }
  if (ImGui::IsMouseDragging(0, drag_threshold / canvas.pixel)) memory.has_dragged = true;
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
  memory.shows_focus = true;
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
  canvas.regions.clear();
  on_figure_ = {};
}

void Ui::answer_figures() {
  for (const Pressable& part : std::exchange(canvas.pressables, {})) {
    const Interaction pressed = interact(part.id, part.box, part.label);
    if (pressed.hovered) hint(part.hit.explanation);
    if (is_activated(*this, pressed)) edits_.push_back(part.hit.click);
  }
  for (const Draggable& part : std::exchange(canvas.draggables, {})) {
    const Interaction gesture = interact_with_figure(part.id, part.box);
    const float wheel = gesture.hovered ? input.wheel.y : 0;
    if (!gesture.held && wheel == 0) continue;
    const Point drag = gesture.dragged ? input.pointer - memory.last_pointer : Point(0);
    if (Edit edit = part.respond({input.pointer, gesture.held, drag, wheel}))
      edits_.push_back(std::move(edit));
  }
}

Interaction Ui::end_layer() {
  if (!std::exchange(is_in_layer_, false)) return {};
  answer_figures();
  const Interaction background =
      interact_with_figure("background", {0, 0, canvas.scene.size.x, canvas.scene.size.y});
  memory.boxes.erase("background");  // every layer has its own
  ImGui::End();
  if (!on_figure_.hovered || on_figure_.dragged) return background;
  const auto region =
      std::find_if(canvas.regions.rbegin(), canvas.regions.rend(),
                   [&](const Region& each) { return each.box.contains(input.pointer); });
  if (region == canvas.regions.rend()) return background;
  Hit hit = region->hit(input.pointer);
  if (!hit.outline.is_empty())
    canvas.outline(hit.outline.inset(-1), canvas.theme.ink, std::min(8.0F, hit.outline.height / 6),
                   2);
  if (hit.click) memory.cursor = Cursor::hand;
  if (on_figure_.clicked && hit.click) edits_.push_back(std::move(hit.click));
  hint_ = canvas.language.text(hit.explanation);
  is_hint_immediate_ = !hit.outline.is_empty();
  return background;
}

Interaction Ui::interact(const std::string& id, const Box& box, const Message& label) {
  if (!memory.boxes.insert_or_assign(id, box).second) memory.repeated_ids.push_back(id);
  if (box.is_empty()) return {};
  ImGui::SetCursorScreenPos({box.x / canvas.pixel, box.y / canvas.pixel});
  Interaction result;
  result.clicked =
      ImGui::InvisibleButton(id.c_str(), {box.width / canvas.pixel, box.height / canvas.pixel});
  result.hovered = ImGui::IsItemHovered();
  result.pressed = ImGui::IsItemActivated();
  result.held = ImGui::IsItemActive();
  result.dragged = result.held && memory.has_dragged;
  // A click leaves no focus behind, so that Space and the arrows keep their usual jobs.
  if (result.pressed && memory.focus != id) memory.focus.clear();
  if (label.empty()) return result;
  tab_order_.push_back(id);
  reading_places_[id] = {is_aside, static_cast<int>(box.centre().y / 20), box.centre().x};
  result.focused = memory.focus == id;
  if (result.focused) memory.focus_label = label;
  if (result.focused && memory.shows_focus)
    canvas.outline(box.inset(-3), canvas.theme.query, 11, 2);
  return result;
}

Interaction Ui::interact_with_figure(const std::string& id, const Box& box) {
  Interaction result = interact(id, box);
  result.clicked = result.clicked && !memory.has_dragged;
  if (!on_figure_.hovered && !on_figure_.held && (result.hovered || result.held))
    on_figure_ = result;
  return result;
}

bool Ui::is_over(const Box& box) const {
  return box.contains(input.pointer) &&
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
  if (memory.resting_pointer) hint_.clear();
  if (hint_ != memory.hint || input.is_down) memory.hint_since = time;
  memory.hint = hint_;
  if (hint_.empty()) return;
  if (!is_hint_immediate_ && time < memory.hint_since + hint_delay)
    return redraw_within(memory.hint_since + hint_delay - time);

  const Style style{14, canvas.theme.card};
  const float width = std::min(340.0F, canvas.width_of(hint_, style) + 4);
  const Point size{width + 24,
                   std::min(canvas.height_of(hint_, style, width) + 16, canvas.scene.size.y - 16)};
  Point corner = input.pointer + Point{14, 22};
  corner.x = std::min(corner.x, canvas.scene.size.x - size.x - 8);
  if (corner.y + size.y > canvas.scene.size.y - 8)
    corner.y = std::max(8.0F, input.pointer.y - size.y - 14);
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
  memory.tab_order = std::move(tab_order_);
  memory.last_pointer = input.pointer;
  return std::move(edits_);
}

}  // namespace permlens
