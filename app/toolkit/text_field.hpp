#pragma once

#include "app/toolkit/ui.hpp"

namespace permlens {

/// A one-line editor for any script. ImGui's own shapes nothing, and loses emoji.
class TextField {
 public:
  struct Result {
    bool changed = false;
    bool finished = false;      // by Enter, or by leaving the field
    bool entered = false;       // by Enter
    bool cancelled = false;     // by Escape
    bool is_new_value = false;  // finished, with other text than it began with
  };

  /// Whether its text may have line breaks. They show as "↵", and Enter makes one.
  bool keeps_lines = false;

  /// Shows `value` while it is not being edited. The field's label is its placeholder.
  Result draw(Ui& ui, const Box& box, Control field, const std::string& value, float size = 15);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_editing() const { return is_editing_; }

 private:
  [[nodiscard]] std::string on_one_line(std::string_view text) const;
  void handle_keys(Ui& ui, Result& result);
  bool handle_motion(Key key);
  bool handle_clipboard(Ui& ui, Key key);
  void insert(std::string_view words);
  /// The byte index one character, or one word, away from the caret.
  [[nodiscard]] int neighbour(int direction, bool by_word) const;
  void draw_editor(Canvas& canvas, const Box& room, float size);

  std::string text_;
  std::string first_text_;
  int caret_ = 0;
  int anchor_ = 0;  // the selection's other end
  float scroll_ = 0;
  int generation_ = 0;
  bool is_editing_ = false;
};

}  // namespace permlens
