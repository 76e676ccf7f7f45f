#include "app/lecture/slide_strip.hpp"

#include "app/shell/popup.hpp"
#include "app/shell/slide_commands.hpp"

namespace permlens {
namespace {

constexpr float strip_button_height = 28;

struct StripButton {
  const char* id;
  Message label;
  ButtonLook look;
  std::function<void(Frame&)> act;
};

void draw_button_row(Frame& frame, const Box& row, const std::vector<StripButton>& buttons) {
  for (int index = 0; index < count_of(buttons); ++index) {
    const auto& [id, label, look, act] = buttons[index];
    if (button(frame.ui, id, row.column(index, count_of(buttons), 4), label, look)) act(frame);
  }
}

void draw_strip_buttons(Frame& frame, Box& box, bool is_editing) {
  const bool has_slides = frame.lecture->size() > 0;
  const int selected = frame.lecture->selected();
  const auto look = [&](const Message& hint, bool is_on = false) {
    return ButtonLook{hint, is_on, has_slides};
  };
  const auto row = [&](const std::vector<StripButton>& buttons) {
    draw_button_row(frame, box.take_bottom(strip_button_height, 4), buttons);
  };
  row({{"present lecture", tr("Present"), look(tr("From the first slide"), true),
        [](Frame& now) { present_lecture(now, 0); }},
       {"export lecture", tr("Export…"), look(tr("As PDF, PowerPoint or an interactive page")),
        [](Frame& now) {
          now.window.exports_lecture = true;
          now.window.popup = Popup::export_figure;
        }}});
  row({{"save lecture",
        tr("Save"),
        {verbatim("Ctrl S"), false, frame.lecture->has_unsaved_work() || !frame.lecture->file()},
        [](Frame& now) { now.lecture.save(); }},
       {"lecture menu", tr("More"), {}, [](Frame& now) {
          now.window.popup = Popup::lecture;
          now.window.anchor = now.ui.memory.boxes["lecture menu"];
        }}});
  row({{"undo slide",
        tr("Undo"),
        {{}, false, frame.lecture->can_undo()},
        [](Frame& now) { now.lecture.undo(); }},
       {"redo slide", tr("Redo"), {{}, false, frame.lecture->can_redo()}, [](Frame& now) {
          now.lecture.redo();
        }}});
  row({{"duplicate slide", tr("Duplicate"), look({}), duplicate_slide},
       {"delete slide", tr("Delete"), look({}), delete_slide}});
  row({{"slide up",
        verbatim("↑"),
        {tr("Move the slide up, or drag it"), false, selected > 0},
        [selected](Frame& now) { move_slide(now, selected - 1); }},
       {"slide down",
        verbatim("↓"),
        {tr("Move the slide down, or drag it"), false, selected + 1 < frame.lecture->size()},
        [selected](Frame& now) { move_slide(now, selected + 1); }}});
  box.take_bottom(2);
  draw_button_row(
      frame, box.take_top(strip_button_height, 6),
      {{"strip add",
        tr("+ Slide"),
        {tr("Add this view as a slide (I)"), false, !is_editing},
        add_slide},
       {"edit slide", tr("Edit…"),
        look(tr("Its words, its panels and what it conceals (E)"), is_editing), edit_slide}});
}

}  // namespace

void SlideStrip::draw_scrollbar(Frame& frame, const Box& list, float content) {
  if (content <= list.height) return;
  const Box track{list.right() + 2, list.y, 4, list.height};
  const float length = std::max(30.0F, list.height * list.height / content);
  const float range = content - list.height;
  if (frame.ui.interact("slides scroll", track.inset(-3, 0)).held)
    scroll_ =
        std::clamp((frame.ui.input.pointer.y - track.y - length / 2) / (track.height - length),
                   0.0F, 1.0F) *
        range;
  frame.canvas.fill(
      {track.x, track.y + (track.height - length) * scroll_ / range, track.width, length},
      frame.canvas.theme.line, 2);
}

void SlideStrip::draw_thumbnails(Frame& frame, const Box& list, bool is_editing) {
  Ui& ui = frame.ui;
  Canvas& canvas = frame.canvas;
  const Shared<Lecture> contents = frame.lecture->shared();  // a click may change the lecture's
  const DeckLook look = lecture_look(frame, *contents);
  const int count = count_of(contents->slides);
  const int selected = frame.lecture->selected();
  const float picture_width = list.width - 24;
  const Point size = slide_size(look.shape) * (picture_width / slide_size(look.shape).x);
  const float pitch = std::round(size.y) + 10;
  if (ui.is_over(list)) scroll_ -= ui.input.wheel.y * pitch;
  if (std::exchange(shown_, {selected, count}) != std::pair(selected, count))
    scroll_ = std::min(std::max(scroll_, as_float(selected + 1) * pitch - list.height),
                       as_float(selected) * pitch);
  if (destination_ && !list.inset(-1e4F, 0).contains(ui.input.pointer)) {
    scroll_ += ui.input.pointer.y < list.y ? -8 : 8;
    ui.redraw_within(0.02);
  }
  scroll_ = std::clamp(scroll_, 0.0F, std::max(0.0F, as_float(count) * pitch - list.height));
  draw_scrollbar(frame, list, as_float(count) * pitch);

  const std::optional<int> destination = std::exchange(destination_, std::nullopt);
  canvas.begin_clip(list);
  for (int index = 0; index < count; ++index) {
    Box row{list.x, list.y + as_float(index) * pitch - scroll_, list.width, pitch};
    const Box shown = row.intersected(list);
    if (shown.is_empty() && !(destination && index == selected)) continue;
    const Interaction touch = ui.interact("slide " + std::to_string(index + 1),
                                          shown.is_empty() ? Box{list.x, list.y, 1, 1} : shown,
                                          tr("Slide {number}", {{"number", index + 1}}));
    canvas.text(row.take_left(20).take_top(26), index + 1,
                index == selected ? canvas.strong().sized(13) : canvas.caption());
    const Box box{row.x, row.y + 5, size.x, size.y};
    draw_slide_picture(canvas, box,
                       pictures_.picture_of(frame, contents->slides[index], look, size.x));
    // The strong frame marks the slide that an edit would change.
    const bool is_open = is_editing || frame.course.shows_lecture();
    if (index == selected)
      canvas.outline(box.inset(-3), is_open ? canvas.theme.query : canvas.theme.line, 4, 2.5F);
    if (touch.dragged) {
      if (index != selected) frame.lecture.select(index);
      destination_ = std::clamp(static_cast<int>((ui.input.pointer.y - list.y + scroll_) / pitch),
                                0, count - 1);
    } else if (is_activated(ui, touch) && !destination) {
      is_editing ? frame.lecture.select(index) : frame.course.go_to(Course::the_lecture, index);
    }
  }
  if (destination_ && destination_ != selected) {
    const float y =
        list.y + as_float(*destination_ + (*destination_ > selected ? 1 : 0)) * pitch - scroll_;
    canvas.fill({list.x + 16, std::clamp(y - 1.5F, list.y, list.bottom() - 3), list.width - 16, 3},
                canvas.theme.ink, 1.5F);
  }
  canvas.end_clip();
  if (destination && !destination_ && !ui.input.is_abandoned) move_slide(frame, *destination);
}

void SlideStrip::draw(Frame& frame, Box box, bool is_editing) {
  Canvas& canvas = frame.canvas;
  canvas.fill(box, canvas.theme.card);
  canvas.fill({box.right() - 1, box.y, 1, box.height}, canvas.theme.border);
  box = box.inset(9, 8);
  frame.ui.is_aside = true;
  draw_strip_buttons(frame, box, is_editing);
  draw_thumbnails(frame, box, is_editing);
  frame.ui.is_aside = false;
}

void draw_lecture_menu(Frame& frame) {
  constexpr float line = 32;
  Box room = menu_card(frame, {300, 3 * line});
  const auto item = [&](const char* id, const Message& label) {
    const bool is_chosen = menu_item(frame.ui, id, room.take_top(line), label);
    if (is_chosen) frame.window.popup = Popup::none;
    return is_chosen;
  };
  if (item("save lecture as", tr("Save as…"))) frame.lecture.choose_and_save();
  if (item("open lecture", tr("Open a lecture…"))) frame.files.choose_and_open();
  if (item("close lecture", tr("Close the lecture"))) frame.lecture.start_from({});
}

}  // namespace permlens
