#include "app/shell/slide_commands.hpp"

#include "app/shell/commands.hpp"

namespace permlens {
namespace {

Slide slide_on_screen(Frame& frame) {
  frame.session.history().commit_preview();
  Slide slide = slide_of(frame.session.document(), frame.canvas.language);
  slide.panels.clear();
  slide.through = Stops::single;
  return slide;
}

}  // namespace

void add_slide(Frame& frame) {
  const Slide slide = slide_on_screen(frame);
  const int before = frame.lecture->size();
  frame.lecture.change([&](Lecture& contents, int& selected) {
    selected = std::min(selected + 1, count_of(contents.slides));
    contents.slides.insert(contents.slides.begin() + selected, slide);
  });
  if (frame.lecture->size() == before) return;
  const int number = frame.lecture->selected() + 1;
  frame.session.tell(
      frame.ui.input.is_touch
          ? tr("Added slide {number}.", {{"number", number}})
          : tr("Added slide {number}. E writes its title and caption.", {{"number", number}}));
}

void duplicate_slide(Frame& frame) {
  if (frame.lecture->size() == 0) return;
  frame.lecture.change([](Lecture& contents, int& selected) {
    const Slide copy = contents.slides[selected];
    contents.slides.insert(contents.slides.begin() + ++selected, copy);
  });
}

void delete_slide(Frame& frame) {
  if (frame.lecture->size() == 0) return;
  frame.lecture.change([](Lecture& contents, int selected) {
    contents.slides.erase(contents.slides.begin() + selected);
  });
}

void move_slide(Frame& frame, int destination) {
  if (destination < 0 || destination >= frame.lecture->size()) return;
  frame.lecture.change([destination](Lecture& contents, int& selected) {
    Slide slide = std::move(contents.slides[selected]);
    contents.slides.erase(contents.slides.begin() + selected);
    contents.slides.insert(contents.slides.begin() + destination, std::move(slide));
    selected = destination;
  });
}

void edit_slide(Frame& frame) {
  if (frame.lecture->size() == 0) return frame.session.tell(tr("The lecture has no slides yet."));
  frame.session.toast.words = {};
  frame.window.popup = Popup::slide;
}

void present_lecture(Frame& frame, int first) {
  set_presenting(frame, true);
  frame.course.go_to(Course::the_lecture, first);
}

void undo_or_redo(Frame& frame, bool undoes) {
  if (frame.session.open()->is_slide()) return undoes ? frame.lecture.undo() : frame.lecture.redo();
  History& history = frame.session.history();
  const bool has_own = undoes ? history.can_undo() : history.can_redo();
  const bool is_lectures = undoes ? frame.lecture->can_undo() : frame.lecture->can_redo();
  // A class must not see slides vanish.
  if (frame.course.is_presenting() || !is_lectures ||
      (has_own && !frame.lecture->is_next(undoes, history.current())))
    return undoes ? history.undo() : history.redo();
  undoes ? frame.lecture.undo() : frame.lecture.redo();
}

void save_work(Frame& frame, bool under_another_name) {
  const bool has_lecture = frame.lecture->size() > 0;
  if (has_lecture && (!frame.session.open()->file() || frame.window.popup == Popup::slide))
    return under_another_name ? frame.lecture.choose_and_save() : frame.lecture.save();
  if (under_another_name) return frame.files.choose_and_save();
  frame.files.save();
  if (has_lecture && frame.lecture->has_unsaved_work()) frame.lecture.save();
}

}  // namespace permlens
