#include "app/shell/popup.hpp"

#include <GLFW/glfw3.h>

namespace permlens {
namespace {

constexpr float popup_padding = 18;

void draw_raised_card(Canvas& canvas, const Box& box) {
  for (const float spread : {10.0F, 6.0F, 3.0F}) {
    canvas.outline(Box{box.x, box.y + spread / 2, box.width, box.height}.inset(-spread),
                   Color{0, 0, 0, 9}, 12 + spread, spread * 1.5F + 2);
  }
  canvas.card(box);
}

}  // namespace

Box draw_centred_card(Canvas& canvas, Point size) {
  const Point window = canvas.scene.size;
  canvas.fill({0, 0, window.x + 1, window.y + 1}, Color{10, 14, 24, 110});
  const Box box =
      Box::around(window / 2.0F, std::min(size.x, window.x - 32), std::min(size.y, window.y - 32));
  draw_raised_card(canvas, box);
  return box;
}

Box menu_card(Frame& frame, Point size) {
  size += Point{2 * popup_padding, 2 * popup_padding - 8};
  const Box& anchor = frame.window.anchor;
  const Box box{std::max(0.0F, std::min(anchor.x, frame.canvas.scene.size.x - size.x - 12)),
                std::min(anchor.bottom() + 6, frame.canvas.scene.size.y - size.y - 8), size.x,
                size.y};
  draw_raised_card(frame.canvas, box);
  frame.window.popup_box = box;
  return box.inset(popup_padding, popup_padding - 4);
}

Box dialog_card(Frame& frame, Point size, const Message& title, Box* heading) {
  frame.window.popup_box = draw_centred_card(frame.canvas, size);
  Box room = frame.window.popup_box.inset(24, popup_padding);
  Box line = room.take_top(control_height, 10);
  if (button_right(frame.ui, line, "close dialog", tr("Close"), {verbatim("Esc")}))
    frame.window.popup = Popup::none;
  line.take_left(frame.canvas.text(line, title, frame.canvas.heading()), 16);
  if (heading != nullptr) *heading = line;
  return room;
}

void draw_question(Frame& frame) {
  Canvas& canvas = frame.canvas;
  Ui& ui = frame.ui;
  if (!frame.session.question) return;
  const Question question = *frame.session.question;  // an answer may ask the next
  const Style style = canvas.label().sized(16.5F);
  float width = 0;
  for (const Question::Answer& answer : question.answers)
    width += button_width(canvas, answer.label) + control_gap;
  width = std::max(width, 460.0F);
  Box room = draw_centred_card(canvas, {width + 48, canvas.height_of(question.words, style, width) +
                                                        control_height + 64})
                 .inset(24, 22);
  Box buttons = room.take_bottom(control_height);
  canvas.paragraph(room, question.words, style);

  // A field or a button beneath must not take the keys.
  if (!ui.memory.focus.starts_with("answer ") && !ui.memory.focus.starts_with("cancel "))
    ui.memory.focus.clear();
  const Question::Answer* chosen =
      ui.take_key({GLFW_KEY_ESCAPE}) ? &question.answers.back() : nullptr;
  for (const Question::Answer& answer : question.answers) {
    if (button_right(ui, buttons, "answer " + answer.id, answer.label,
                     {{}, &answer == question.answers.data()}))
      chosen = &answer;
  }
  if (ui.take_key({GLFW_KEY_ENTER})) chosen = question.answers.data();
  if (chosen == nullptr) return;
  frame.session.question.reset();
  ui.memory.focus.clear();
  if (chosen->act) frame.session.attempt(chosen->act);
}

Form::Form(Canvas& canvas, Box& room, const std::vector<Message>& labels, float pitch)
    : canvas_(canvas),
      room_(room),
      label_width_(canvas.widest(labels, canvas.body()) + 16),
      pitch_(pitch) {}

Box Form::row(const Message& label) {
  Box line = room_.take_top(pitch_ * control_height / (control_height + 9),
                            pitch_ * 9 / (control_height + 9));
  canvas_.text(line.take_left(label_width_), label, canvas_.body());
  return line;
}

}  // namespace permlens
