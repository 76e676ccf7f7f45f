#include <GLFW/glfw3.h>

#include "app/shell/commands.hpp"
#include "app/shell/fill_controls.hpp"
#include "app/shell/slide_commands.hpp"
#include "app/shell/view_area.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/panels/selection.hpp"
#include "core/views/heads/heads.hpp"

namespace permlens {
namespace {

Key control(int code) { return {code, true}; }
Key shift(int code) { return {code, false, true}; }
/// The first of a pair of keys goes back, and the second forward.
int sign(int press) { return press % 2 == 0 ? -1 : 1; }

void let_go(Frame& frame) {
  Session& session = frame.session;
  frame.ui.memory.focus.clear();
  if (frame.course.is_presenting()) return set_presenting(frame, false);
  if (session.jobs.is_busy(Models::lane)) return session.jobs.stop(Models::lane);
  if (!std::exchange(session.toast.words, Message()).empty()) return;
  session.forget_last_move();
  session.set(frame.snapshot.column() ? setting::column : setting::row, std::nullopt);
}

ShortcutGroup order_shortcuts() {
  return {
      tr("Order"),
      {
          {verbatim("← / →"),
           tr("Select the previous or next step"),
           {{GLFW_KEY_LEFT}, {GLFW_KEY_RIGHT}},
           [](Frame& frame, int press) {
             // Some clickers send arrows.
             frame.course.is_presenting()
                 ? click_on(frame, sign(press))
                 : frame.session.apply(step_selection(frame.snapshot, sign(press)));
           }},
          {verbatim("Shift ← / →"),
           tr("Move the selected token"),
           {shift(GLFW_KEY_LEFT), shift(GLFW_KEY_RIGHT)},
           [](Frame& frame, int press) { move_selection(frame, sign(press)); }},
          {verbatim("Shift Home / End"),
           tr("Move it to the start or the end"),
           {shift(GLFW_KEY_HOME), shift(GLFW_KEY_END)},
           [](Frame& frame, int press) { move_selection(frame, sign(press) * max_tokens); }},
          {verbatim("G"),
           tr("Tie the selected token to the step before, or part it"),
           {{GLFW_KEY_G}},
           [](Frame& frame, int) { toggle_tie(frame); }},
          {verbatim("S"),
           tr("Shuffle"),
           {{GLFW_KEY_S}},
           [](Frame& frame, int) { shuffle_order(frame); }},
          {verbatim("R"),
           tr("Reverse"),
           {{GLFW_KEY_R}},
           [](Frame& frame, int) { reverse_order(frame); }},
          {verbatim("L"),
           tr("Left to right"),
           {{GLFW_KEY_L}},
           [](Frame& frame, int) { order_left_to_right(frame); }},
          {verbatim("P / N"),
           tr("Previous or next permutation"),
           {{GLFW_KEY_P}, {GLFW_KEY_N}},
           [](Frame& frame, int press) { step_permutation(frame, sign(press)); }},
          {verbatim("Shift K / K"),
           tr("Fewer or more targets"),
           {shift(GLFW_KEY_K), {GLFW_KEY_K}},
           [](Frame& frame, int press) { step_target_count(frame, sign(press)); }},
          {verbatim("X"),
           tr("Make the selected token a blank"),
           {{GLFW_KEY_X}},
           [](Frame& frame, int) { toggle_selected_blank(frame); }},
          {verbatim("F / Shift F"),
           tr("Fill one round of blanks, or all"),
           {{GLFW_KEY_F}, shift(GLFW_KEY_F)},
           [](Frame& frame, int press) { fill_more_blanks(frame, press == 0 ? 1 : max_tokens); }},
          {key_names("Ctrl L"),
           tr("Edit the sentence"),
           {control(GLFW_KEY_L)},
           [](Frame& frame, int) { frame.ui.memory.next_focus = "sentence"; }},
          {verbatim("F2"),
           tr("Type an order"),
           {{GLFW_KEY_F2}, control(GLFW_KEY_T)},
           [](Frame& frame, int) {
             frame.window.preferences.shows_order_tools = true;
             frame.ui.memory.next_focus = "order";
           }},
          {key_names("Ctrl Z / Ctrl Y"),
           tr("Undo or redo"),
           {control(GLFW_KEY_Z), control(GLFW_KEY_Y), {GLFW_KEY_Z, true, true}},
           [](Frame& frame, int press) { undo_or_redo(frame, press == 0); }},
          {verbatim("Esc"),
           tr("Cancel a drag; unpin; deselect"),
           {{GLFW_KEY_ESCAPE}},
           [](Frame& frame, int) { let_go(frame); }},
      }};
}

ShortcutGroup view_shortcuts() {
  std::vector<Key> digits;
  while (digits.size() < all_views().size()) digits.push_back({GLFW_KEY_1 + count_of(digits)});
  return {
      tr_context("keys", "View"),
      {
          {tr("1 to {last}", {{"last", digits.size()}}), tr("Go to a tab"), digits, show_tab},
          {verbatim("C / Q"),
           tr("Content or query stream"),
           {{GLFW_KEY_C}, {GLFW_KEY_Q}},
           [](Frame& frame, int press) {
             frame.session.apply(select_stream(frame.view(), frame.snapshot, both_streams[press]));
           }},
          {verbatim("Page Up / Down"),
           tr("Back or on: a stage or a step"),
           {{GLFW_KEY_PAGE_UP}, {GLFW_KEY_PAGE_DOWN}},
           [](Frame& frame, int press) { click_on(frame, sign(press)); }},
          {tr("Space"),
           tr("Play or pause"),
           {{GLFW_KEY_SPACE}},
           [](Frame& frame, int) {
             frame.course.is_presenting() && frame.course.slide() != nullptr
                 ? click_on(frame, 1)
                 : toggle_playing(frame);
           }},
          {verbatim("Shift A"),
           tr("Pin this order as A"),
           {shift(GLFW_KEY_A)},
           [](Frame& frame, int) { frame.session.apply(pin_and_compare()); }},
          {verbatim("M / A"),
           tr("Masks or attention"),
           {{GLFW_KEY_M}, {GLFW_KEY_A}},
           [](Frame& frame, int press) {
             frame.session.set(setting::figure, press == 0 ? "masks" : "attention");
           }},
          {verbatim("O"),
           tr("Sort by order, and back"),
           {{GLFW_KEY_O}},
           [](Frame& frame, int) {
             frame.session.set(setting::sorted, !frame.snapshot[setting::sorted]);
           }},
          {verbatim("↓ / ↑"),
           tr("Previous or next layer"),
           {{GLFW_KEY_DOWN}, {GLFW_KEY_UP}},
           [](Frame& frame, int press) {
             frame.session.apply(step_layer(frame.snapshot, sign(press)));
           }},
          {verbatim("Shift H / H"),
           tr("Previous or next head"),
           {shift(GLFW_KEY_H), {GLFW_KEY_H}},
           [](Frame& frame, int press) {
             frame.session.apply(step_head(frame.view(), frame.snapshot, sign(press)));
           }},
          {tr("− / + or wheel"),
           tr("Zoom the grids; drag to pan"),
           {{GLFW_KEY_MINUS}, {GLFW_KEY_EQUAL}, shift(GLFW_KEY_MINUS), shift(GLFW_KEY_EQUAL)},
           [](Frame& frame, int press) {
             frame.session.apply(zoom_grids(sign(press) > 0 ? 1.5F : 1 / 1.5F));
           }},
          {verbatim("0"),
           tr("Fit the grids"),
           {{GLFW_KEY_0}},
           [](Frame& frame, int) { frame.session.apply(zoom_grids(0)); }},
      }};
}

ShortcutGroup window_shortcuts() {
  return {tr("Window"),
          {
              {verbatim("Tab, Enter"), tr("Reach and press any control")},
              {tr("Arrows in a figure"), tr("Go from cell to cell; Enter clicks")},
              {key_names("Ctrl − / Ctrl +"),
               tr("Smaller or larger text"),
               {control(GLFW_KEY_MINUS),
                control(GLFW_KEY_EQUAL),
                {GLFW_KEY_MINUS, true, true},
                {GLFW_KEY_EQUAL, true, true}},
               [](Frame& frame, int press) { step_text_size(frame, sign(press)); }},
              {verbatim("D"),
               tr("Light or dark"),
               {{GLFW_KEY_D}},
               [](Frame& frame, int) {
                 ThemeKind& theme = frame.window.preferences.theme;
                 theme = theme == ThemeKind::dark ? ThemeKind::light : ThemeKind::dark;
               }},
              {key_names("Ctrl O"),
               tr("Open a document or a lecture"),
               {control(GLFW_KEY_O)},
               [](Frame& frame, int) { frame.files.choose_and_open(); }},
              {key_names("Ctrl S"),
               tr("Save; with Shift, save as"),
               {control(GLFW_KEY_S), {GLFW_KEY_S, true, true}},
               [](Frame& frame, int press) { save_work(frame, press == 1); }},
              {key_names("Ctrl C"),
               tr("Copy the masks for PyTorch"),
               {control(GLFW_KEY_C)},
               [](Frame& frame, int) { copy_masks(frame, MaskFormat::pytorch); }},
              {key_names("Ctrl V"), tr("Paste a mask to check")},
              {key_names("Ctrl E"),
               tr("Export the figure"),
               {control(GLFW_KEY_E)},
               [](Frame& frame, int) { frame.open_export(Exported::view); }},
              {verbatim("F12"),
               tr("Save a screenshot of the window"),
               {{GLFW_KEY_F12}},
               [](Frame& frame, int) { frame.window.wants_screenshot = true; }},
              {verbatim("F1"),
               tr("This list"),
               {{GLFW_KEY_F1}, shift(GLFW_KEY_SLASH)},
               [](Frame& frame, int) { frame.window.popup = Popup::help; }},
          }};
}

ShortcutGroup lecture_shortcuts() {
  return {tr("Lecture"),
          {
              {verbatim("I"),
               tr("Add this view as a slide"),
               {{GLFW_KEY_I}, {GLFW_KEY_INSERT}},
               [](Frame& frame, int) { add_slide(frame); }},
              {verbatim("E"),
               tr("Edit the slide’s words"),
               {{GLFW_KEY_E}},
               [](Frame& frame, int) {
                 if (!frame.course.is_presenting()) edit_slide(frame);
               }},
              {verbatim("F5"),
               tr("Present, full screen"),
               {{GLFW_KEY_F5}, shift(GLFW_KEY_F5)},
               [](Frame& frame, int press) {
                 frame.course.is_presenting() ? set_presenting(frame, false)
                                              : start_presenting(frame, press == 1);
               }},
              {verbatim("T"),
               tr("Controls while presenting"),
               {{GLFW_KEY_T}},
               [](Frame& frame, int) {
                 frame.window.shows_tools = !shows_tools(frame.window, frame.course);
               }},
              {verbatim("B / ."),
               tr("Blank the screen while presenting"),
               {{GLFW_KEY_B}, {GLFW_KEY_PERIOD}},
               [](Frame& frame, int) {
                 frame.window.is_blank = frame.course.is_presenting() && !frame.window.is_blank;
               }},
          }};
}

}  // namespace

const std::vector<ShortcutGroup>& shortcut_groups() {
  static const std::vector<ShortcutGroup> all{order_shortcuts(), view_shortcuts(),
                                              lecture_shortcuts(), window_shortcuts()};
  return all;
}

bool is_shortcut(Key key) {
  return std::ranges::any_of(shortcut_groups(), [key](const ShortcutGroup& group) {
    return std::ranges::any_of(group.shortcuts, [key](const Shortcut& each) {
      return std::ranges::count(each.presses, key) > 0;
    });
  });
}

void run_shortcut(Frame& frame) {
  for (const ShortcutGroup& group : shortcut_groups()) {
    for (const Shortcut& shortcut : group.shortcuts) {
      for (int press = 0; press < count_of(shortcut.presses); ++press) {
        if (frame.ui.take_key(shortcut.presses[press]))
          frame.session.attempt([&] { shortcut.run(frame, press); });
      }
    }
  }
}

}  // namespace permlens
