#include "app/shell/popup.hpp"

#include <GLFW/glfw3.h>

namespace permlens {
namespace {

constexpr Point popup_padding{18, 14};
constexpr float row_gap = 9;

void draw_raised_card(Canvas& canvas, const Box& box) {
  for (const float spread : {10.0F, 6.0F, 3.0F}) {
    canvas.outline(Box{box.x, box.y + spread / 2, box.width, box.height}.inset(-spread),
                   Color{0, 0, 0, 9}, 12 + spread, spread * 1.5F + 2);
  }
  canvas.plate(box, canvas.theme.card, canvas.theme.border, 12);
}

}  // namespace

Box& PopupCard::open(Ui& ui, const Message& name, float width, std::optional<Box> anchor) {
  Canvas& canvas = ui.canvas;
  const Box screen = Box{0, 0, canvas.scene.size.x, canvas.scene.size.y}.inset(space::usual);
  if (is_new_) scroller_.rewind();
  box_ = Box::around(screen.centre(), std::min(width + 2 * popup_padding.x, screen.width),
                     std::min(scroller_.content_height(), screen.height));
  if (anchor) {
    box_.x = std::max(screen.x, std::min(anchor->x, screen.right() - box_.width));
    box_.y = std::max(screen.y, std::min(anchor->bottom() + 6, screen.bottom() - box_.height));
  } else {
    canvas.fill(screen.inset(-space::loose), Color{10, 14, 24, 110});
  }
  first_mark_ = canvas.scene.marks.size();
  draw_raised_card(canvas, box_);
  canvas.begin_area(id_, name);
  room_ = scroller_.begin(ui, box_).inset(popup_padding.x, 0);
  room_.height = canvas.scene.size.y + 1e4F;
  room_.take_top(popup_padding.y);
  return room_;
}

void PopupCard::finish(Ui& ui) {
  if (!first_mark_) return;
  const float before = scroller_.content_height();
  scroller_.end(ui, room_.y + popup_padding.y);
  ui.canvas.end_area(box_);
  if (ui.take_key({GLFW_KEY_PAGE_DOWN})) scroller_.scroll_by(0.8F * box_.height);
  if (ui.take_key({GLFW_KEY_PAGE_UP})) scroller_.scroll_by(-0.8F * box_.height);
  if (std::abs(scroller_.content_height() - before) > 0.5F) {
    // A new card has only been measured, and would flash at the size of the one before.
    std::vector<Mark>& marks = ui.canvas.scene.marks;
    if (is_new_)
      marks.erase(marks.begin() + static_cast<std::ptrdiff_t>(*first_mark_), marks.end());
    ui.redraw_within(0);
  }
  is_new_ = false;
  first_mark_.reset();
}

Box& open_dialog(Frame& frame, const Message& title, float width, const Tools& tools) {
  Box& room = frame.card->open(frame.ui, title, width);
  Box line = room.take_top(frame.line_height(), row_gap);
  if (button_right(frame.ui, line, {"close dialog", tr("Close"), verbatim("Esc")}))
    frame.window.popup = Popup::none;
  line.take_left(frame.canvas.text(line, title, frame.canvas.heading()), space::loose);
  draw_tools(frame.ui, width_of_tools(tools) <= line.width ? line : room, tools, Spread::left,
             row_gap);
  return room;
}

bool closing_item(Frame& frame, Box& room, Control item) {
  const bool is_chosen = menu_item(frame.ui, room, std::move(item));
  if (is_chosen) frame.window.popup = Popup::none;
  return is_chosen;
}

void draw_question(Frame& frame) {
  Canvas& canvas = frame.canvas;
  Ui& ui = frame.ui;
  if (!frame.session.question) return;
  const Question question = *frame.session.question;  // An answer may ask the next.
  // A field or a button beneath must not take the keys.
  if (!ui.memory.focus.starts_with("answer ") && !ui.memory.focus.starts_with("cancel "))
    ui.memory.focus.clear();
  const Question::Answer* chosen =
      ui.take_key({GLFW_KEY_ESCAPE}) ? &question.answers.back() : nullptr;
  Tools answers;
  for (const Question::Answer& answer : question.answers) {
    answers.insert(
        answers.begin(),
        tool(ui, {"answer " + answer.id, answer.label, {}, &answer == question.answers.data()},
             [&chosen, &answer](int) { chosen = &answer; }));
  }
  Box& room = frame.card->open(ui, question.words, std::max(width_of_tools(answers), 460.0F));
  room.take_top(space::usual);
  canvas.paragraph(room, question.words, canvas.label().sized(16.5F), space::loose);
  draw_tools(ui, room, answers, Spread::right, space::tight);
  if (ui.take_key({GLFW_KEY_ENTER})) chosen = question.answers.data();
  if (chosen == nullptr) return;
  frame.session.question.reset();
  ui.memory.focus.clear();
  if (chosen->act) frame.session.attempt(chosen->act);
}

Form::Form(Frame& frame, Box& room, const std::vector<Message>& labels)
    : frame_(frame),
      room_(room),
      label_width_(frame.canvas.widest(labels, frame.canvas.body()) + space::loose) {}

Box Form::beside(const Message& label) {
  const Canvas::Silence silence(frame_.canvas);
  const Style style = frame_.canvas.body();
  if (frame_.is_compact() && room_.width < 480) {
    frame_.canvas.paragraph(room_, label, style);
    return room_;
  }
  Box rest = room_;
  frame_.canvas.text(rest.take_left(label_width_).take_top(frame_.line_height()), label, style);
  return rest;
}

Box Form::row(const Message& label) {
  const Box place = beside(label).take_top(frame_.line_height());
  room_.take_top(place.height, row_gap);
  return place;
}

std::optional<int> Form::choice(const std::string& id, const Message& label,
                                const std::vector<Alternative>& alternatives, int chosen) {
  return choice(label, choice_of(id, label, alternatives, chosen));
}

std::optional<int> Form::choice(const Message& label, const Controls& controls) {
  Box place = beside(label);
  const std::optional<int> chosen = permlens::choice(frame_.ui, place, controls);
  room_.take_top(place.y - room_.y, row_gap);
  return chosen;
}

void Form::setting(const AnySetting& setting) {
  choice(setting.label, frame_.view().controls_of(frame_.snapshot, {&setting}));
}

int Form::stepper(const Message& label, Control control) {
  control.name = label;
  return permlens::stepper(frame_.ui, row(label), std::move(control));
}

TextField::Result Form::field(TextField& editor, const std::string& id, const Message& label,
                              const std::string& value, const Message& placeholder) {
  return editor.draw(frame_.ui, row(label), {.id = id, .label = placeholder, .name = label}, value);
}

}  // namespace permlens
