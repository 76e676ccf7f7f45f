#include <GLFW/glfw3.h>

#include "app/gui/commands.hpp"
#include "app/gui/views.hpp"
#include "core/base/limits.hpp"

namespace permlens {
namespace {

Key control(int code) { return {code, true}; }
Key shift(int code) { return {code, false, true}; }
/// The first of a pair of keys goes back, and the second forward.
int sign(int press) { return press % 2 == 0 ? -1 : 1; }

void let_go(Frame& frame) {
  frame.ui.memory.focus.clear();
  if (frame.shell.is_presenting) return set_presenting(frame, false);
  if (frame.session.loader().is_busy()) return frame.session.loader().cancel();
  if (!frame.session.message.text.empty()) return frame.session.message.text.clear();
  frame.session.change_view([](View& view) {
    if (!view.column) view.row.reset();
    view.column.reset();
  });
}

std::vector<Shortcut> order_shortcuts() {
  const std::string group = "Order";
  return {
      {group,
       "← / →",
       "Select the previous or next step",
       {{GLFW_KEY_LEFT}, {GLFW_KEY_RIGHT}},
       [](Frame& frame, int press) {
         // Some clickers send arrows.
         (frame.shell.is_presenting ? step_timeline : step_selection)(frame, sign(press));
       }},
      {group,
       "Shift ← / →",
       "Move the selected token",
       {shift(GLFW_KEY_LEFT), shift(GLFW_KEY_RIGHT)},
       [](Frame& frame, int press) { move_selection(frame, sign(press)); }},
      {group,
       "Shift Home / End",
       "Move it to the start or the end",
       {shift(GLFW_KEY_HOME), shift(GLFW_KEY_END)},
       [](Frame& frame, int press) { move_selection(frame, sign(press) * max_tokens); }},
      {group, "S", "Shuffle", {{GLFW_KEY_S}}, [](Frame& frame, int) { shuffle_order(frame); }},
      {group, "R", "Reverse", {{GLFW_KEY_R}}, [](Frame& frame, int) { reverse_order(frame); }},
      {group,
       "L",
       "Left to right",
       {{GLFW_KEY_L}},
       [](Frame& frame, int) { order_left_to_right(frame); }},
      {group,
       "P / N",
       "Previous or next permutation",
       {{GLFW_KEY_P}, {GLFW_KEY_N}},
       [](Frame& frame, int press) { step_permutation(frame, sign(press)); }},
      {group,
       "Shift K / K",
       "Fewer or more targets",
       {shift(GLFW_KEY_K), {GLFW_KEY_K}},
       [](Frame& frame, int press) { step_target_count(frame, sign(press)); }},
      {group,
       "Ctrl L",
       "Edit the sentence",
       {control(GLFW_KEY_L)},
       [](Frame& frame, int) { frame.ui.memory.focus = "sentence"; }},
      {group,
       "Ctrl T",
       "Type an order",
       {control(GLFW_KEY_T)},
       [](Frame& frame, int) { frame.ui.memory.focus = "order"; }},
      {group,
       "Ctrl Z / Ctrl Y",
       "Undo or redo",
       {control(GLFW_KEY_Z), control(GLFW_KEY_Y), {GLFW_KEY_Z, true, true}},
       [](Frame& frame, int press) {
         press == 0 ? frame.session.history.undo() : frame.session.history.redo();
       }},
      {group,
       "Esc",
       "Cancel a drag; unpin; deselect",
       {{GLFW_KEY_ESCAPE}},
       [](Frame& frame, int) { let_go(frame); }},
  };
}

std::vector<Shortcut> view_shortcuts() {
  const std::string group = "View";
  return {
      {group,
       fmt::format("1 to {}", tabs().size()),
       "Go to a tab",
       {{GLFW_KEY_1},
        {GLFW_KEY_2},
        {GLFW_KEY_3},
        {GLFW_KEY_4},
        {GLFW_KEY_5},
        {GLFW_KEY_6},
        {GLFW_KEY_7}},
       show_tab},
      {group,
       "C / Q",
       "Content or query stream",
       {{GLFW_KEY_C}, {GLFW_KEY_Q}},
       [](Frame& frame, int press) { select_stream(frame, both_streams[press]); }},
      {group,
       "Page Up / Down",
       "Back or on: a stage or a step",
       {{GLFW_KEY_PAGE_UP}, {GLFW_KEY_PAGE_DOWN}},
       [](Frame& frame, int press) { step_timeline(frame, sign(press)); }},
      {group,
       "Space",
       "Play or pause",
       {{GLFW_KEY_SPACE}},
       [](Frame& frame, int) { toggle_playing(frame); }},
      {group,
       "Shift A",
       "Pin this order as A",
       {shift(GLFW_KEY_A)},
       [](Frame& frame, int) { pin_order(frame); }},
      {group,
       "M / A",
       "Masks or attention",
       {{GLFW_KEY_M}, {GLFW_KEY_A}},
       [](Frame& frame, int press) {
         frame.session.change_view([&](View& view) {
           view.figure = press == 0 ? FigureKind::masks : FigureKind::attention;
         });
       }},
      {group,
       "O",
       "Sort by order, and back",
       {{GLFW_KEY_O}},
       [](Frame& frame, int) {
         frame.session.change_view([](View& view) { view.sorted = !view.sorted; });
       }},
      {group,
       "↓ / ↑",
       "Previous or next layer",
       {{GLFW_KEY_DOWN}, {GLFW_KEY_UP}},
       [](Frame& frame, int press) { step_layer(frame, sign(press)); }},
      {group,
       "Shift H / H",
       "Previous or next head",
       {shift(GLFW_KEY_H), {GLFW_KEY_H}},
       [](Frame& frame, int press) { step_head(frame, sign(press)); }},
      {group,
       "− / + or wheel",
       "Zoom the grids; drag to pan",
       {{GLFW_KEY_MINUS}, {GLFW_KEY_EQUAL}, shift(GLFW_KEY_MINUS), shift(GLFW_KEY_EQUAL)},
       [](Frame& frame, int press) { zoom_grids(frame, sign(press) > 0 ? 1.5F : 1 / 1.5F); }},
      {group,
       "0",
       "Fit the grids",
       {{GLFW_KEY_0}},
       [](Frame& frame, int) { zoom_grids(frame, 0); }},
  };
}

std::vector<Shortcut> window_shortcuts() {
  const std::string group = "Window";
  return {
      {group, "Tab, Enter", "Reach and press any control", {}, nullptr},
      {group,
       "Ctrl − / Ctrl +",
       "Smaller or larger text",
       {control(GLFW_KEY_MINUS),
        control(GLFW_KEY_EQUAL),
        {GLFW_KEY_MINUS, true, true},
        {GLFW_KEY_EQUAL, true, true}},
       [](Frame& frame, int press) { step_text_size(frame, sign(press)); }},
      {group,
       "D",
       "Light or dark",
       {{GLFW_KEY_D}},
       [](Frame& frame, int) {
         ThemeKind& theme = frame.shell.preferences.theme;
         theme = theme == ThemeKind::dark ? ThemeKind::light : ThemeKind::dark;
       }},
      {group,
       "F5",
       "Present, full screen",
       {{GLFW_KEY_F5}, shift(GLFW_KEY_F5)},
       [](Frame& frame, int) { set_presenting(frame, !frame.shell.is_presenting); }},
      {group,
       "B or .",
       "Blank the screen while presenting",
       {{GLFW_KEY_B}, {GLFW_KEY_PERIOD}},
       [](Frame& frame, int) {
         frame.shell.is_blank = frame.shell.is_presenting && !frame.shell.is_blank;
       }},
      {group,
       "Ctrl O",
       "Open a document",
       {control(GLFW_KEY_O)},
       [](Frame& frame, int) { choose_document(frame, false); }},
      {group,
       "Ctrl S",
       "Save; with Shift, save as",
       {control(GLFW_KEY_S), {GLFW_KEY_S, true, true}},
       [](Frame& frame, int press) {
         press == 0 ? save_or_choose(frame) : choose_document(frame, true);
       }},
      {group,
       "Ctrl C",
       "Copy the masks for PyTorch",
       {control(GLFW_KEY_C)},
       [](Frame& frame, int) { copy_masks(frame, MaskFormat::pytorch); }},
      {group, "Ctrl V", "Paste a mask to check", {}, nullptr},
      {group,
       "Ctrl E",
       "Export the figure",
       {control(GLFW_KEY_E)},
       [](Frame& frame, int) { frame.shell.overlay = Overlay::export_figure; }},
      {group,
       "F12",
       "Save a screenshot of the window",
       {{GLFW_KEY_F12}},
       [](Frame& frame, int) { frame.shell.wants_screenshot = true; }},
      {group,
       "F1",
       "This list",
       {{GLFW_KEY_F1}, shift(GLFW_KEY_SLASH)},
       [](Frame& frame, int) { frame.shell.overlay = Overlay::help; }},
  };
}

}  // namespace

const std::vector<Shortcut>& shortcuts() {
  static const std::vector<Shortcut> all = [] {
    std::vector<Shortcut> list;
    for (const auto& group : {order_shortcuts(), view_shortcuts(), window_shortcuts()})
      list.insert(list.end(), group.begin(), group.end());
    return list;
  }();
  return all;
}

void run_shortcut(Frame& frame) {
  for (const Shortcut& shortcut : shortcuts()) {
    for (int press = 0; press < count_of(shortcut.presses); ++press) {
      if (frame.ui.take_key(shortcut.presses[press])) return shortcut.run(frame, press);
    }
  }
}

}  // namespace permlens
