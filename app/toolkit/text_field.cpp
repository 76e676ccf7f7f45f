#include "app/toolkit/text_field.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <utility>

#include "app/toolkit/widgets.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

constexpr std::string_view break_sign = "↵";

}  // namespace

std::string TextField::text() const {
  return keeps_lines ? replaced(text_, break_sign, "\n") : text_;
}

std::string TextField::on_one_line(std::string_view text) const {
  // Twice the limit, so that the refusal can still say how long a paste was.
  std::string line(text.substr(0, 2 * max_text_bytes));
  if (keeps_lines) line = replaced(replaced(line, "\r\n", "\n"), "\n", break_sign);
  std::u32string characters = decode_utf8(line);
  std::ranges::replace_if(
      characters, [](char32_t character) { return character < U' '; }, U' ');
  return encode_utf8(characters);
}

void TextField::insert(std::string_view words) {
  const int start = std::min(caret_, anchor_);
  if (text_.size() > 2 * max_text_bytes) words = "";
  text_.replace(start, std::abs(caret_ - anchor_), words);
  caret_ = anchor_ = start + count_of(words);
}

int TextField::neighbour(int direction, bool by_word) const {
  auto characters = graphemes(direction < 0 ? text_.substr(0, caret_) : text_.substr(caret_));
  if (direction < 0) std::ranges::reverse(characters);
  int index = caret_;
  bool in_word = false;
  for (const std::string& character : characters) {
    if (in_word && character == " ") break;
    index += direction * count_of(character);
    in_word = character != " ";
    if (!by_word) break;
  }
  return index;
}

bool TextField::handle_motion(Key key) {
  const int direction = key.code == GLFW_KEY_LEFT || key.code == GLFW_KEY_BACKSPACE ? -1 : 1;
  if (key.code == GLFW_KEY_BACKSPACE || key.code == GLFW_KEY_DELETE) {
    if (caret_ == anchor_) caret_ = neighbour(direction, key.control);
    insert("");
  } else if (key.code == GLFW_KEY_LEFT || key.code == GLFW_KEY_RIGHT) {
    const int selection_end = direction < 0 ? std::min(caret_, anchor_) : std::max(caret_, anchor_);
    caret_ = caret_ != anchor_ && !key.shift ? selection_end : neighbour(direction, key.control);
  } else if (key.code == GLFW_KEY_HOME || key.code == GLFW_KEY_END) {
    caret_ = key.code == GLFW_KEY_HOME ? 0 : count_of(text_);
  } else {
    return false;
  }
  if (!key.shift) anchor_ = caret_;
  return true;
}

bool TextField::handle_clipboard(Ui& ui, Key key) {
  if (key == Key{GLFW_KEY_A, true}) {
    anchor_ = 0;
    caret_ = count_of(text_);
  } else if (key == Key{GLFW_KEY_C, true} || key == Key{GLFW_KEY_X, true}) {
    if (caret_ != anchor_)
      ui.display.set_clipboard(text_.substr(std::min(caret_, anchor_), std::abs(caret_ - anchor_)),
                               [] {});
    if (key.code == GLFW_KEY_X) insert("");
  } else if (key == Key{GLFW_KEY_V, true} || key == Key{GLFW_KEY_INSERT, false, true}) {
    if (const auto pasted = ui.display.clipboard()) insert(on_one_line(*pasted));
  } else {
    return false;
  }
  return true;
}

void TextField::handle_keys(Ui& ui, Result& result) {
  const std::string before = text_;
  if (ui.input.edited) {
    text_ = on_one_line(*ui.input.edited);
    caret_ = anchor_ = count_of(text_);
  }
  if (!ui.input.text.empty()) insert(on_one_line(std::exchange(ui.input.text, "")));
  if (ui.input.key) {
    const Key key = *ui.input.key;
    const bool is_command = key.control || (key.code >= GLFW_KEY_F1 && key.code <= GLFW_KEY_F25);
    result.entered = key.code == GLFW_KEY_ENTER && !keeps_lines;
    if (key.code == GLFW_KEY_ENTER && keeps_lines) insert(break_sign);
    result.cancelled = key.code == GLFW_KEY_ESCAPE;
    if (handle_motion(key) || handle_clipboard(ui, key) || !is_command) {
      ui.input.key.reset();
    } else {
      result.finished = true;  // The window's shortcut, such as undo, follows.
    }
    result.finished = result.finished || result.entered;
  }
  result.changed = text_ != before;
}

void TextField::draw_editor(Canvas& canvas, const Box& room, float size) {
  const auto shaped = canvas.shaper.shape(text_, Weight::regular);
  const float caret = shaped->caret_at(caret_) * size;
  scroll_ =
      std::clamp(std::min(scroll_, shaped->width() * size - room.width), caret - room.width, caret);
  scroll_ = std::max(scroll_, 0.0F);
  const Box line{room.x - scroll_, room.centre().y - size * 0.7F, 0, size * 1.4F};
  canvas.begin_clip(room.inset(-2, 0));
  if (caret_ != anchor_) {
    for (const Point stretch :
         shaped->stretches(std::min(caret_, anchor_), std::max(caret_, anchor_))) {
      canvas.fill(
          Box{line.x + stretch.x * size, line.y, (stretch.y - stretch.x) * size, line.height}
              .intersected(room),
          canvas.theme.query.faded(0.28F));
    }
  }
  canvas.text(line.left_middle(), text_, {size, canvas.theme.ink}, 1e9F);
  // The caret does not blink, so that an idle window draws nothing.
  canvas.fill({line.x + caret - 0.75F, line.y, 1.5F, line.height}, canvas.theme.query);
  canvas.end_clip();
}

TextField::Result TextField::draw(Ui& ui, const Box& box, Control field, const std::string& value,
                                  float size) {
  Canvas& canvas = ui.canvas;
  const Box room = box.inset(size * 0.8F, 2);
  const Canvas::Silence silence(canvas);
  const std::string& id = field.id;
  field.role = Role::field;
  if (canvas.is_described) field.note = value;
  if (is_editing_) field.hint = {};
  // A phone's browser zooms in on a field with smaller type.
  if (canvas.medium.least_target > 0) size = std::max(size, 16.0F);
  const Interaction interaction = ui.interact(field, box);
  if (interaction.pressed) ui.memory.is_drag_taken = true;
  if (interaction.hovered) ui.memory.cursor = Cursor::text;
  if (interaction.pressed) ui.memory.focus = id;
  if (!interaction.pressed && !interaction.held && ImGui::IsMouseClicked(0) &&
      ui.memory.focus == id)
    ui.memory.focus.clear();

  Result result;
  if (std::exchange(generation_, ui.memory.generation) != ui.memory.generation) is_editing_ = false;
  if (ui.memory.focus == id && !is_editing_) {
    text_ = first_text_ = on_one_line(value);
    anchor_ = 0;
    caret_ = count_of(text_);
    scroll_ = 0;
    is_editing_ = true;
  }
  if (is_editing_ && ui.memory.focus == id) {
    if (interaction.pressed || interaction.dragged)
      caret_ = canvas.shaper.shape(text_, Weight::regular)
                   ->index_at((ui.input.pointer.x - room.x + scroll_) / size);
    if (interaction.pressed && !ui.input.shift) anchor_ = caret_;
    if (interaction.pressed && ImGui::IsMouseDoubleClicked(0))
      handle_clipboard(ui, {GLFW_KEY_A, true});
    handle_keys(ui, result);
  } else {
    result.finished = is_editing_;
  }
  result.is_new_value = result.finished && text_ != first_text_;
  if (result.finished || result.cancelled) {
    is_editing_ = false;
    if (ui.memory.focus == id) ui.memory.focus.clear();
  }

  field.is_on = is_editing_;
  draw_control(canvas, box, field);
  if (is_editing_) {
    draw_editor(canvas, room, size);
    ui.memory.editor = {id,
                        room.inset(-1, 0),
                        size,
                        text_,
                        caret_,
                        anchor_,
                        canvas.language.text(field.label),
                        canvas.language.text(field.name.empty() ? field.label : field.name),
                        keeps_lines};
  } else if (!value.empty()) {
    // Shaping only what can show keeps a long order cheap while it is dragged.
    const auto most = static_cast<std::size_t>(room.width / size * 8);
    canvas.begin_clip(room);
    canvas.text(
        room.left_middle(),
        on_one_line(value.size() > most ? encode_utf8(decode_utf8(value).substr(0, most)) : value),
        {size, canvas.theme.ink});
    canvas.end_clip();
  }
  if ((is_editing_ ? text_ : value).empty())
    canvas.beginning(room, field.label,
                     canvas.fitted(field.label, {size, canvas.theme.muted}, room.width));
  return result;
}

}  // namespace permlens
