#include "app/lecture/slide_strip.hpp"

#include "app/shell/popup.hpp"
#include "app/shell/slide_commands.hpp"

namespace permlens {
namespace {

Tool strip_button(Frame& frame, Control control, std::function<void(Frame&)> act) {
  return tool(frame.ui, std::move(control), [&frame, act = std::move(act)](int) { act(frame); });
}

Tools adding_tools(Frame& frame, bool is_editing) {
  return {strip_button(
              frame,
              {"strip add", tr("+ Slide"), tr("Add this view as a slide (I)"), false, !is_editing},
              add_slide),
          strip_button(frame,
                       {"edit slide", tr("Edit…"),
                        tr("Its words, its panels and what it conceals (E)"), is_editing},
                       edit_slide)};
}

/// They go in pairs. The last pair presents and exports.
Tools lecture_tools(Frame& frame) {
  const int selected = frame.lecture->selected();
  const auto mover = [&](const char* id, const char* arrow, const Message& name, int destination) {
    return strip_button(frame,
                        {.id = id,
                         .label = verbatim(arrow),
                         .hint = name,
                         .is_enabled = destination >= 0 && destination < frame.lecture->size(),
                         .name = name},
                        [destination](Frame& now) { move_slide(now, destination); });
  };
  const auto export_lecture = [](Frame& now) { now.open_export(Exported::lecture); };
  return {
      mover("slide up", "↑", tr("Move the slide up, or drag it"), selected - 1),
      mover("slide down", "↓", tr("Move the slide down, or drag it"), selected + 1),
      strip_button(frame, {"duplicate slide", tr("Duplicate")}, duplicate_slide),
      strip_button(frame, {"delete slide", tr("Delete")}, delete_slide),
      strip_button(frame, {"undo slide", tr("Undo"), {}, false, frame.lecture->can_undo()},
                   [](Frame& now) { now.lecture.undo(); }),
      strip_button(frame, {"redo slide", tr("Redo"), {}, false, frame.lecture->can_redo()},
                   [](Frame& now) { now.lecture.redo(); }),
      strip_button(frame,
                   {"save lecture", tr("Save"), key_names("Ctrl S"), false,
                    frame.lecture->has_unsaved_work() || !frame.lecture->file()},
                   [](Frame& now) { now.lecture.save(); }),
      frame.opener({"lecture menu", tr("More")}, Popup::lecture),
      strip_button(frame, {"present lecture", tr("Present"), tr("From the first slide"), true},
                   [](Frame& now) { present_lecture(now, 0); }),
      strip_button(
          frame, {"export lecture", tr("Export…"), tr("As PDF, PowerPoint or an interactive page")},
          export_lecture)};
}

void choose_slide(Frame& frame, int index, bool is_editing) {
  is_editing ? frame.lecture.select(index) : frame.course.go_to(Course::the_lecture, index);
}

}  // namespace

void SlideStrip::draw_thumbnails(Frame& frame, const Box& list, bool is_editing) {
  Ui& ui = frame.ui;
  Canvas& canvas = frame.canvas;
  const Shared<Lecture> contents = frame.lecture->shared();  // A click may replace them.
  const DeckLook look = lecture_look(frame, *contents);
  const int count = count_of(contents->slides);
  const int selected = frame.lecture->selected();
  const float picture_width = list.width - 32;
  const Point size = slide_size(look.shape) * (picture_width / slide_size(look.shape).x);
  const float pitch = std::round(size.y) + 10;
  if (destination_ && !list.inset(-1e4F, 0).contains(ui.input.pointer)) {
    scroller_.scroll_by(ui.input.pointer.y < list.y ? -8 : 8);
    ui.redraw_within(0.02);
  }
  const float top = scroller_.begin(ui, list).y;
  if (std::exchange(shown_, {selected, count}) != std::pair(selected, count)) {
    scroller_.reveal({list.x, top + as_float(selected) * pitch, list.width, pitch});
    ui.redraw_within(0);
  }

  const std::optional<int> destination = std::exchange(destination_, std::nullopt);
  for (int index = 0; index < count; ++index) {
    Box row{list.x, top + as_float(index) * pitch, list.width - space::usual, pitch};
    const bool is_shown = !row.intersected(list).is_empty();
    // A dragged slide stays held while it scrolls out of view.
    const bool is_held_away = !is_shown && destination && index == selected;
    const Interaction touch = ui.interact({.id = "slide " + std::to_string(index + 1),
                                           .label = tr("Slide {number}", {{"number", index + 1}}),
                                           .is_on = index == selected,
                                           .role = Role::toggle,
                                           .note = contents->slides[index].title.in(look.language)},
                                          is_held_away ? Box{list.x, list.y, 1, 1} : row);
    if (!is_shown && !is_held_away && !touch.focused) continue;
    canvas.text(row.take_left(20).take_top(26), index + 1,
                index == selected ? canvas.strong().sized(13) : canvas.caption());
    const Box box{row.x, row.y + 5, size.x, size.y};
    draw_slide_picture(canvas, box,
                       pictures_.picture_of(frame, contents->slides[index], look, size.x));
    // The strong frame marks the slide that an edit would change.
    const bool is_open = is_editing || frame.course.shows_lecture();
    if (index == selected)
      canvas.outline(box.inset(-3), is_open ? canvas.theme.query : canvas.theme.line, 4, 2.5F);
    if (touch.dragged && !ui.memory.is_scrolling) {
      if (index != selected) frame.lecture.select(index);
      destination_ = std::clamp(static_cast<int>((ui.input.pointer.y - top) / pitch), 0, count - 1);
    } else if (is_activated(ui, touch) && !destination) {
      choose_slide(frame, index, is_editing);
    }
  }
  if (destination_ && destination_ != selected) {
    const float y = top + as_float(*destination_ + (*destination_ > selected ? 1 : 0)) * pitch;
    canvas.fill({list.x + 16, std::clamp(y - 1.5F, list.y, list.bottom() - 3), list.width - 16, 3},
                canvas.theme.ink, 1.5F);
  }
  scroller_.end(ui, top + as_float(count) * pitch);
  if (destination && !destination_ && !ui.input.is_abandoned) move_slide(frame, *destination);
}

void SlideStrip::draw(Frame& frame, Box box, bool is_editing) {
  Canvas& canvas = frame.canvas;
  canvas.fill(box, canvas.theme.card);
  canvas.fill({box.right() - 1, box.y, 1, box.height}, canvas.theme.border);
  box = box.inset(9, 8);
  frame.ui.is_aside = true;
  const auto draw_pairs = [](const Box& place, const Tools& tools) {
    for (int index = 0; index < count_of(tools); ++index)
      tools[index].draw(place.row(index / 2, count_of(tools) / 2, space::tight)
                            .column(index % 2, 2, space::tight));
  };
  constexpr float pitch = 32;
  draw_pairs(box.take_top(pitch - space::tight, 6), adding_tools(frame, is_editing));
  draw_pairs(box.take_bottom(5 * pitch - space::tight, 6), lecture_tools(frame));
  box.width += 7;
  draw_thumbnails(frame, box, is_editing);
  frame.ui.is_aside = false;
}

void SlideStrip::draw_lines(Frame& frame, Box& room, bool is_editing) {
  const int selected = frame.lecture->selected();
  const int count = frame.lecture->size();
  const bool is_open = is_editing || frame.course.shows_lecture();
  const Control place{.id = "slide",
                      .label = tr("{part} of {whole}", {{"part", selected + 1}, {"whole", count}}),
                      .role = Role::stepper,
                      .name = tr("Lecture")};
  Tools tools{tool(frame.ui, place, [&](int direction) {
    choose_slide(frame, std::clamp(selected + (is_open ? direction : 0), 0, count - 1), is_editing);
  })};
  const Tools rest = lecture_tools(frame);
  if (is_editing) {
    tools.insert(tools.end(), rest.begin(), rest.end());
  } else {
    tools.insert(tools.end(), {adding_tools(frame, false)[1], rest[rest.size() - 2]});
  }
  draw_tools(frame.ui, room, tools, Spread::fill, space::usual);
}

void draw_lecture_menu(Frame& frame) {
  Box& room = open_menu(frame, tr("Lecture"), 300);
  const auto item = [&](const char* id, const Message& label) {
    return closing_item(frame, room, {id, label});
  };
  if (item("save lecture as", tr("Save as…"))) frame.lecture.choose_and_save();
  if (item("open lecture", tr("Open a lecture…"))) frame.files.choose_and_open();
  if (item("close lecture", tr("Close the lecture"))) frame.lecture.start_from({});
}

}  // namespace permlens
