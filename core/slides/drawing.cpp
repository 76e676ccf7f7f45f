#include "core/slides/drawing.hpp"

#include "core/charts/order_strip.hpp"
#include "core/charts/what_if.hpp"
#include "core/charts/wording.hpp"

namespace permlens {
namespace {

void draw_wrapped(Canvas& canvas, Box box, const Message& words, const Style& style) {
  canvas.paragraph(box, words, style);
}

/// As many whole chips as fit, around the selected one.
void draw_resting_chips(Canvas& canvas, Box room, const Snapshot& snapshot) {
  OrderStrip strip = OrderStrip::within(canvas, room, snapshot);
  if (strip.chips_in_view() < snapshot.size()) {
    Box note = room.take_right(
        canvas.width_of(range_text(snapshot.size() - 1, 1, snapshot.size()), canvas.caption()) + 24,
        4);
    strip = OrderStrip::within(canvas, room, snapshot);
    const int count = strip.chips_in_view();
    // With no selection and no context to pass over, the figures follow the last step.
    const bool follows_last =
        !snapshot.row() && count_of(snapshot.masks().targets()) == snapshot.size();
    const int first = follows_last ? snapshot.size() - count : first_step_in_view(snapshot, count);
    canvas.text(note.take_bottom(28), range_text(first, count, snapshot.size()),
                canvas.caption().right());
    strip.scroll = as_float(first) * strip.pitch;
    strip.box.width = as_float(count) * strip.pitch - strip.gap();
  }
  draw_order_strip(canvas, strip, snapshot);
}

}  // namespace

void draw_slide_words(Canvas& canvas, const SlidePage& page) {
  draw_wrapped(canvas, page.title.box, page.title.words, canvas.heading().sized(page.title.size));
  draw_wrapped(canvas, page.text.box, page.text.words, {page.text.size, canvas.theme.ink});
  draw_wrapped(canvas, page.task.box, page.task.words,
               {page.task.size, canvas.theme.query, Weight::bold});
}

Box draw_around_figure(Canvas& canvas, const PictureBoxes& boxes, const Snapshot& snapshot,
                       const Snapshot& passed) {
  draw_wrapped(canvas, boxes.warning, switched_off_text(snapshot), warning_style(canvas));
  // It may quote a pinned cell.
  if (canvas.concealed == Concealed::none || !snapshot.column())
    draw_wrapped(canvas, boxes.source, slide_source(canvas.language, snapshot),
                 source_style(canvas));
  if (Box line = boxes.formula; !line.is_empty()) {
    draw_total(canvas, line, passed, canvas.theme.ink);
    draw_factorization(canvas, line, snapshot);
  }
  Box chips = boxes.order;
  if (chips.is_empty()) return {};
  const Style style = canvas.strong();
  const bool has_sentence = OrderStrip{chips}.has_sentence_row();
  Box names = chips.take_left(
      canvas.widest({tr("Order"), has_sentence ? tr("Sentence") : Message()}, style), 10);
  canvas.text(names.take_bottom(28), tr("Order"), style);
  if (has_sentence) canvas.text(names.take_top(26), tr("Sentence"), style);
  if (!boxes.formula.is_empty()) return chips;

  // The chips come first. log p gets what they leave.
  const float needed = OrderStrip::natural_width(canvas, snapshot.tokens());
  Box spare = Box(chips).take_bottom(28).inset(0, 2);
  spare.take_left(needed);
  const float before = spare.width;
  draw_total(canvas, spare, passed, canvas.theme.ink);
  // A steady width, so that the chips keep still while the number changes or is concealed.
  chips.take_right(std::max(before - spare.width, std::min(before, 120.0F)));
  return chips;
}

void draw_slide_picture(Canvas& canvas, const SlidePage& page, const Result& result) {
  if (page.picture.is_empty()) return;
  PictureBoxes boxes = divide_picture(canvas, page.picture, page.panels, result);
  if (const Box chips = draw_around_figure(canvas, boxes, result, result); !chips.is_empty())
    draw_resting_chips(canvas, chips, result);
  draw_panels(canvas, boxes.figure, chosen_panels(result.panels, page.panels), result);
}

}  // namespace permlens
