#include "core/charts/order_strip.hpp"

#include <cmath>

#include "core/charts/what_if.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"

namespace permlens {
namespace {

constexpr float chip_radius = 9;

constexpr float note_size = 9.5F;

float factor_size(const Box& line) { return line.width > 740 ? 18 : (line.height < 25 ? 14 : 16); }

float number_width(int size) { return 7.5F * as_float(count_of(std::to_string(size))) + 9; }

/// The least room that a chip needs, with its gap.
float narrowest_pitch(const Canvas& canvas, const Tokens& tokens, bool has_numbers) {
  constexpr float longest = 130;
  float widest = 22;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::unknown)
      widest = std::max(widest, canvas.widest({tr("unknown")}, {note_size}) + 2);
    widest = std::max(widest, canvas.width_of(token.label, {13, {}, Weight::bold}));
    if (widest >= longest) break;
  }
  const float chip = std::min(widest, longest) +
                     (has_numbers ? number_width(count_of(tokens)) * 1.5F + 2 : space::usual);
  return std::ceil(std::max(chip, canvas.medium.least_target) +
                   OrderStrip{.has_numbers = has_numbers}.gap());
}

void draw_chip_text(Canvas& canvas, Box chip, const OrderStrip& strip, const Snapshot& snapshot,
                    int position, Style style, Color number_color) {
  const Token& token = snapshot.tokens()[position];
  if (strip.has_numbers) {
    const float reserved = number_width(snapshot.size());
    const float indent = chip.width > 90 ? 11 : 7;
    const float number =
        canvas.text({chip.x + indent, chip.centre().y}, std::to_string(position + 1),
                    canvas.small().with(number_color));
    chip.take_left(std::max(reserved, indent + number + 3));
    chip.take_right(chip.width > 70 + reserved ? reserved / 2 : 3);
  } else {
    chip = chip.inset(3, 0);
  }
  // Part of a character is labelled with that character, a space, and its bytes in hex.
  const bool is_part =
      token.kind == Token::Kind::bytes && static_cast<unsigned char>(token.label[0]) >= 0x80;
  const std::string label = is_part ? token.label.substr(0, token.label.find(' ')) : token.label;
  if (snapshot.sentence().is_open_blank(position)) {
    const float width = std::min(chip.width - 8, 44.0F);
    return canvas.fill({chip.centre().x - width / 2, chip.centre().y + 7, width, 2}, style.color,
                       1);
  }
  if (is_part || token.kind == Token::Kind::unknown) {
    canvas.text(chip.take_bottom(15, -5),
                is_part ? verbatim(trimmed(std::string_view(token.label).substr(label.size())))
                        : tr("unknown"),
                Style{note_size, number_color}.centred());
    style.size = std::min(style.size, 16.0F);
  }

  canvas.text(chip, label, style.centred());
}

void draw_order_chip(Canvas& canvas, const OrderStrip& strip, const Snapshot& snapshot,
                     int position) {
  const Theme& theme = canvas.theme;
  Box chip = strip.order_chip(strip.slots[position]);
  if (strip.lifted == position) chip.y += strip.lift;
  const bool is_selected = snapshot.row() == position;
  const bool is_target = snapshot.masks().is_target(position);
  if (strip.lifted == position)
    canvas.fill({chip.x - 2, chip.y, chip.width + 4, chip.height + 4}, Color{0, 0, 0, 44},
                chip_radius + 2);
  const Color fill = is_selected ? theme.query : (is_target ? theme.card : theme.well);
  canvas.plate(chip, fill, is_selected || !is_target ? Color{} : theme.line, chip_radius);
  const Color ink = is_selected ? theme.card : (is_target ? theme.ink : theme.muted);
  draw_chip_text(canvas, chip, strip, snapshot, position,
                 {18, ink, is_target ? Weight::bold : Weight::regular},
                 is_selected ? ink : theme.muted);
}

/// Draws a tray under the chips of each step that has several.
void draw_ties(Canvas& canvas, const OrderStrip& strip, const Order& order) {
  for (int place = 0; order.has_ties() && place < order.size();) {
    const int count = count_of(order.group_of(Position{order.positions()[place]}));
    Box tray = strip.order_chip(as_float(place));
    tray.width += as_float(count - 1) * strip.pitch;
    if (count > 1)
      canvas.plate(tray.inset(strip.has_numbers ? -3 : -1.5F, -4),
                   mixed(canvas.theme.card, canvas.theme.ink, 0.16F), canvas.theme.ink,
                   chip_radius + 3);
    place += count;
  }
}

}  // namespace

float OrderStrip::natural_width(const Canvas& canvas, const Tokens& tokens) {
  return narrowest_pitch(canvas, tokens, true) * as_float(count_of(tokens));
}

OrderStrip OrderStrip::within(const Canvas& canvas, const Box& box, const Snapshot& snapshot) {
  const auto strip_with = [&](bool numbers) {
    OrderStrip strip{.box = box, .has_numbers = numbers};
    const float narrowest = narrowest_pitch(canvas, snapshot.tokens(), numbers);
    strip.pitch = std::floor(std::clamp((box.width + strip.gap()) / as_float(snapshot.size()),
                                        narrowest, std::max(narrowest, 136.0F)));
    return strip;
  };
  // The numbers go if that brings all chips into view, or if only a few are.
  OrderStrip strip = strip_with(true);
  if (strip.chips_in_view() < snapshot.size()) {
    const OrderStrip bare = strip_with(false);
    if (bare.chips_in_view() >= snapshot.size() || strip.chips_in_view() < 6) strip = bare;
  }
  for (const int rank : snapshot.masks().order().ranks()) strip.slots.push_back(as_float(rank));
  return strip;
}

Box OrderStrip::sentence_chip(int position) const {
  return {box.x + as_float(position) * pitch - scroll, box.y, pitch - gap(),
          std::clamp(box.height * 0.33F, 26.0F, 38.0F)};
}

Box OrderStrip::order_chip(float slot) const {
  const float height = has_sentence_row() ? std::min(48.0F, box.height * 0.4F) : box.height;
  return {box.x + slot * pitch - scroll, box.bottom() - height, pitch - gap(), height};
}

int first_step_in_view(const Snapshot& snapshot, int count) {
  const Masks& masks = snapshot.masks();
  const std::vector<int>& steps = masks.order().ranks();
  int first = snapshot.row() ? steps[*snapshot.row()] - count / 2 : 0;
  if (!snapshot.row() && !masks.targets().empty() && !masks.is_custom())
    first = steps[masks.targets().front()];
  return std::clamp(first, 0, std::max(0, snapshot.size() - count));
}

void draw_order_strip(Canvas& canvas, const OrderStrip& strip, const Snapshot& snapshot,
                      const Order* row) {
  const Order& order = row != nullptr ? *row : snapshot.masks().order();
  const Theme& theme = canvas.theme;
  const std::optional<int> selected = snapshot.row();
  const auto is_shown = [&](const Box& chip) {
    return chip.right() > strip.box.x && chip.x < strip.box.right();
  };
  const auto link = [&](int position, Color color, float width) {
    const Box from = strip.sentence_chip(position);
    const Box to = strip.order_chip(strip.slots[position]);
    if (strip.has_sentence_row() && (is_shown(from) || is_shown(to)))
      canvas.link({from.centre().x, from.bottom()}, {to.centre().x, to.y}, {0, 1}, color, width);
  };
  const Canvas::Silence silence(canvas);
  canvas.begin_clip(strip.box.inset(-3, -5));
  const int ordered = snapshot.shows_order() && strip.has_order_row ? snapshot.size() : 0;
  for (int position = 0; position < ordered; ++position) link(position, theme.line, 1.3F);
  if (selected && ordered > 0) link(*selected, theme.query, 2.5F);
  if (ordered > 0) draw_ties(canvas, strip, order);

  for (int position = 0; position < snapshot.size(); ++position) {
    if (const Box chip = strip.sentence_chip(position);
        is_shown(chip) && strip.has_sentence_row()) {
      const std::vector<int>& segments = snapshot.sentence().segments;
      if (position > 0 && !segments.empty() && segments[position] != segments[position - 1])
        canvas.fill({chip.x - strip.gap() / 2 - 1, chip.y - 3, 2, chip.height + 6}, theme.muted, 1);
      const bool is_context = selected && canvas.concealed != Concealed::mask &&
                              snapshot.masks().sees(Stream::query, *selected, position);
      canvas.plate(chip, is_context ? mixed(theme.card, theme.query, 0.13F) : theme.well,
                   position == selected ? theme.query : Color{}, chip_radius);
      const bool is_written = snapshot.sentence().is_blank(position);
      draw_chip_text(canvas, chip, strip, snapshot, position,
                     {17, position == selected || is_written ? theme.query : theme.ink,
                      is_written ? Weight::bold : Weight::regular},
                     theme.muted);
      canvas.region(chip, [&snapshot, position](Point) {
        return Hit{explain_token(snapshot, position), edit::select_row(position)};
      });
    }
    if (const Box place = strip.order_chip(as_float(position));
        position > 0 && ordered > 0 && strip.has_numbers && is_shown(place) &&
        place.x > strip.box.x + 1 && !snapshot.masks().is_custom()) {
      canvas.text(
          {place.x - strip.gap() / 2, place.centre().y - 1},
          verbatim(order.are_tied(order.positions()[position - 1], order.positions()[position])
                       ? "+"
                       : "›"),
          canvas.body().centred());
    }
  }
  for (int position = 0; position < ordered; ++position) {
    if (position != strip.lifted && is_shown(strip.order_chip(strip.slots[position])))
      draw_order_chip(canvas, strip, snapshot, position);
  }
  if (strip.drop_target)
    canvas.outline(strip.order_chip(strip.slots[*strip.drop_target]).inset(-3, -4), theme.ink,
                   chip_radius + 3, 2.5F);
  canvas.end_clip();
  if (strip.lifted) draw_order_chip(canvas, strip, snapshot, *strip.lifted);
}

float strip_names_width(const Canvas& canvas) {
  return canvas.widest({tr("Sentence"), tr("Order")}, canvas.strong()) + space::loose +
         space::tight;
}

void draw_strip_names(Canvas& canvas, const Box& column, const OrderStrip& strip) {
  canvas.text({column.x, strip.sentence_chip(0).centre().y}, tr("Sentence"), canvas.strong());
  canvas.text({column.x, strip.order_chip(0).centre().y}, tr("Order"), canvas.strong());
}

void draw_total(Canvas& canvas, Box& line, const Snapshot& snapshot, Color color) {
  if (!snapshot.trace() || snapshot.masks().targets().empty() ||
      canvas.concealed != Concealed::none)
    return;
  const std::optional<double> total = snapshot.trace()->log_prob();
  if (!total) return;
  const Message words = total_text(snapshot, *total, 2);
  const bool is_sound = snapshot.gives_probability();
  const Style style{is_sound ? factor_size(line) : 14, is_sound ? color : canvas.theme.warning,
                    Weight::bold, Align::right};
  // A steady width keeps its neighbours still while the number changes.
  const float width = canvas.widest({words, verbatim("log p = −00.00")}, style);
  if (width > line.width) return;
  const Box box = line.take_right(width, 16);
  canvas.text(box, words, style);
  canvas.explain(
      box,
      is_sound
          ? tr("The sum of all targets’ log probabilities, in nats. Closer to 0 is likelier. A "
               "move that costs one token usually helps another, so the sum may go either way.")
          : snapshot.why_no_probability());
}

void draw_factorization(Canvas& canvas, Box line, const Snapshot& snapshot) {
  const Masks& masks = snapshot.masks();
  const std::vector<int>& targets = masks.targets();
  const Style plain{factor_size(line), canvas.theme.ink};
  if (targets.empty() || canvas.concealed == Concealed::mask) return;

  const auto style_of = [&](int index) {
    return targets[index] == snapshot.row() ? plain.with(Weight::bold).with(canvas.theme.query)
                                            : plain;
  };
  const float dot = canvas.width_of(verbatim(" · "), plain);
  int most = 0;
  const auto width_of = [&](int index) {
    return canvas.width_of(factor_text(snapshot, targets[index], most), style_of(index)) + dot;
  };
  // Grows a run of factors around the selected one. Contexts are shortened until all factors fit.
  const int centre =
      std::min(static_cast<int>(std::ranges::find(targets, snapshot.row().value_or(targets[0])) -
                                targets.begin()),
               count_of(targets) - 1);
  int first = centre;
  int end = centre + 1;
  for (const int limit : {6, 3, 2, 1, 0}) {
    most = count_of(targets) > 16 ? std::min(limit, 2) : limit;
    first = centre;
    end = centre + 1;
    float left = line.width - width_of(centre) - 2 * canvas.width_of(verbatim("… · "), plain);
    for (bool grew = true; grew;) {
      grew = false;
      if (end < count_of(targets) && width_of(end) <= left) {
        left -= width_of(end++);
        grew = true;
      }
      if (first > 0 && width_of(first - 1) <= left) {
        left -= width_of(--first);
        grew = true;
      }
    }
    if (left >= 0 && (end - first == count_of(targets) || most <= 2)) break;
    if (limit == 0) return;
  }

  if (first > 0) line.take_left(canvas.text(line, verbatim("… · "), plain));
  for (int index = first; index < end; ++index) {
    const int target = targets[index];
    const Box box =
        line.take_left(canvas.text(line, factor_text(snapshot, target, most), style_of(index)));
    canvas.region(box, [&snapshot, target](Point) {
      return Hit{explain_prediction(snapshot, target), edit::select_row(target)};
    });
    if (index + 1 < count_of(targets))
      line.take_left(canvas.text(line, verbatim(index + 1 < end ? " · " : " · …"), plain));
  }
}

}  // namespace permlens
