#pragma once

#include "app/shell/frame.hpp"
#include "app/toolkit/scroller.hpp"
#include "app/toolkit/text_field.hpp"

namespace permlens {

/// A card above the window. It is as high as what is taken off the top of its room, and scrolls if
/// the window is lower than that.
class PopupCard {
 public:
  explicit PopupCard(const std::string& id) : id_(id), scroller_(id + " scroll") {}

  /// It stands below `anchor`, or else in the middle of a dimmed window. Returns the room inside,
  /// which is no wider than `width`.
  Box& open(Ui& ui, const Message& name, float width, std::optional<Box> anchor = {});
  /// It does nothing unless the card was opened in this frame.
  void finish(Ui& ui);
  /// The next one to open is another popup.
  void forget() { is_new_ = true; }
  [[nodiscard]] const Box& box() const { return box_; }

 private:
  std::string id_;
  Scroller scroller_;
  Box box_;
  Box room_;
  std::optional<std::size_t> first_mark_;  // It is set while the card is open.
  bool is_new_ = true;
};

/// Below the control that opened it.
inline Box& open_menu(Frame& frame, const Message& name, float width) {
  return frame.card->open(frame.ui, name, width, frame.window.anchor);
}
/// The dialog has a title, those `tools` and a way to close it.
Box& open_dialog(Frame& frame, const Message& title, float width, const Tools& tools = {});
/// A line of a menu, which closes the menu once it is chosen.
bool closing_item(Frame& frame, Box& room, Control item);

/// The session's question, with a button for each answer.
void draw_question(Frame& frame);

/// Rows of a label and a control, off the top of a room. In a narrow room the labels stand above.
class Form {
 public:
  Form(Frame& frame, Box& room, const std::vector<Message>& labels);

  /// Returns the place for a control.
  Box row(const Message& label);
  std::optional<int> choice(const std::string& id, const Message& label,
                            const std::vector<Alternative>& alternatives, int chosen);
  std::optional<int> choice(const Message& label, const Controls& controls);
  void setting(const AnySetting& setting);
  int stepper(const Message& label, Control control);
  TextField::Result field(TextField& editor, const std::string& id, const Message& label,
                          const std::string& value, const Message& placeholder);

 private:
  /// Returns the room that the label leaves.
  Box beside(const Message& label);

  Frame& frame_;
  Box& room_;
  float label_width_;
};

}  // namespace permlens
