#include "core/draw/canvas.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <utility>

#include "core/base/unicode.hpp"

namespace permlens {
namespace {

constexpr float half_cap_height = 0.364F;  // This is Inter's, in ems.

float aligned_share(Align align) { return static_cast<float>(align) / 2; }

}  // namespace

Canvas::Canvas(TextShaper& text_shaper, Language text_language, const Theme& colors,
               const Medium& where, Point size, float pixel_size, ImageCache* cache)
    : shaper(text_shaper),
      language(std::move(text_language)),
      theme(colors),
      medium(where),
      pixel(pixel_size),
      scene{size, colors.page, {}},
      images_(cache),
      clips_{{-1e6F, -1e6F, 2e6F, 2e6F}} {}

float Canvas::width_of(const Message& words, const Style& style) const {
  return shaper.shape(language.text(words), style.weight)->width() * legible(style.size);
}

float Canvas::widest(const std::vector<Message>& words, const Style& style) const {
  float width = 0;
  for (const Message& each : words) width = std::max(width, width_of(each, style));
  return std::ceil(width);
}

float Canvas::height_of(const Message& words, const Style& style, float width) const {
  if (words.empty()) return 0;
  return as_float(count_of(shaper.wrap(language.text(words), style.weight, width / style.size))) *
         style.line_height();
}

Style Canvas::fitted(const Message& words, Style style, float width) const {
  style.size = legible(style.size);
  if (const float needed = width_of(words, style); needed > width + 0.1F)
    style.size =
        legible(std::max(0.7F * style.size, std::floor(2 * style.size * width / needed) / 2));
  return style;
}

void Canvas::fill(const Box& box, Color color, float radius) {
  if (!box.is_empty() && color.is_visible())
    scene.marks.emplace_back(mark::Rectangle{box, radius, color});
}

void Canvas::outline(const Box& box, Color color, float radius, float width) {
  if (!box.is_empty()) scene.marks.emplace_back(mark::Rectangle{box, radius, {}, color, width});
}

void Canvas::plate(const Box& box, Color color, Color border, float radius) {
  if (!box.is_empty()) scene.marks.emplace_back(mark::Rectangle{box, radius, color, border});
}

Box Canvas::card(const Box& box) {
  if (medium.padding.x > 0) plate(box, theme.card, theme.border, 12);
  return box.inset(medium.padding.x, medium.padding.y);
}

void Canvas::hatch(const Box& box, float radius) {
  if (!box.is_empty()) scene.marks.emplace_back(mark::Hatch{box, radius, theme.hatch});
}

void Canvas::dot(Point centre, float radius, Color color, Color border) {
  plate(Box::around(centre, 2 * radius, 2 * radius), color, border, radius);
}

void Canvas::line(std::vector<Point> points, Color color, float width) {
  scene.marks.emplace_back(mark::Line{std::move(points), color, width});
}

void Canvas::link(Point from, Point to, Point direction, Color color, float width) {
  const Point reach = direction * glm::dot(to - from, direction) * 0.6F;
  scene.marks.emplace_back(mark::Line{{from, from + reach, to - reach, to}, color, width, true});
}

void Canvas::begin_clip(const Box& box) {
  clips_.push_back(box.intersected(clips_.back()));
  scene.marks.emplace_back(mark::BeginClip{clips_.back()});
}

void Canvas::end_clip() {
  clips_.pop_back();
  scene.marks.emplace_back(mark::EndClip{});
}

void Canvas::veil(const Box& box) { fill(box, theme.card.faded(0.45F)); }

float Canvas::put_line(Point anchor, const std::string& line, const Style& style, float max_width) {
  const float size = legible(style.size);
  auto shaped = shaper.shape_within(line, style.weight, max_width / size);
  const float width = shaped->width() * size;
  const Point baseline =
      anchor + Point{-width * aligned_share(style.align), half_cap_height * size};
  const bool is_cut = shaped->text().ends_with("…") && !line.ends_with("…");
  scene.marks.emplace_back(
      mark::Text{std::move(shaped), baseline, size, style.color, true, is_cut});
  return width;
}

float Canvas::text(Point anchor, const Message& words, const Style& style, float max_width) {
  if (words.empty()) return 0;
  const std::string line = language.text(words);
  note_words(line);
  return put_line(anchor, line, max_width < 1e6F ? fitted(line, style, max_width) : style,
                  max_width);
}

void Canvas::beginning(const Box& box, const Message& words, const Style& style) {
  const auto shaped =
      shaper.shape_within(language.text(words), style.weight, box.width / style.size);
  text(box, shaped->text(), style);
}

void Canvas::note_words(const std::string& words) {
  if (is_described && silences_ == 0) areas.back().words.push_back(words);
}

void Canvas::note_remark(const Message& words) {
  if (language.second() == nullptr) return;
  const std::string first = language.text(words);
  if (first.ends_with('.') && first != language.second()->text(words))
    remarks.push_back({std::exchange(last_title_, {}), words});
}

float Canvas::text(const Box& box, const Message& words, const Style& style) {
  note_remark(words);
  return text({box.x + box.width * aligned_share(style.align), box.centre().y}, words, style,
              box.width);
}

Box Canvas::title(Box& room, const Message& words, const Style& style) {
  if (words.empty()) return {};
  const std::string both = language.text_in_both(words, " · ");
  const bool holds_both = width_of(both, style.sized(readable(0.8F * style.size))) <= room.width;
  last_title_ = holds_both ? words : Message();
  if (!holds_both && both != language.text(words)) remarks.push_back({{}, words});
  const std::string shown = holds_both ? both : language.text(words);
  if (width_of(shown, style.sized(0.8F * style.size)) > room.width) {
    prose(room, shown, style.sized(0.85F * style.size));
    return {};
  }
  Box line = room.take_top(style.line_height());
  line.take_left(text(line, shown, style), space::loose);
  return line;
}

void Canvas::vertical_text(Point anchor, const Message& words, const Style& style) {
  if (style.size < legible(0)) return vertical_text(anchor, words, style.sized(legible(0)));
  const Silence silence(*this);
  auto shaped = shaper.shape(language.text(words), style.weight);
  const std::u32string characters = decode_utf8(shaped->text());
  if (std::ranges::all_of(characters, is_unspaced_letter)) {
    anchor.y -= as_float(count_of(characters)) * style.size * (1 - aligned_share(style.align));
    for (const char32_t character : characters) {
      text(anchor + Point{0, style.size / 2}, encode_utf8(character), style.centred());
      anchor.y += style.size;
    }
    return;
  }
  const Point baseline =
      anchor + Point{half_cap_height, shaped->width() * aligned_share(style.align)} * style.size;
  scene.marks.emplace_back(mark::Text{std::move(shaped), baseline, style.size, style.color, false});
}

void Canvas::paragraph(Box& room, const Message& words, const Style& style, float gap) {
  if (words.empty()) return;
  note_remark(words);
  const std::string whole = language.text(words);
  note_words(whole);
  const auto lines = shaper.wrap(whole, style.weight, room.width / legible(style.size));
  for (auto line = lines.begin(); line != lines.end() && room.height + 1 >= style.line_height();
       ++line) {
    const Box strip = room.take_top(style.line_height());
    const bool is_cut = line + 1 != lines.end() && room.height + 1 < style.line_height();
    // A line of the browser's or Pango's choosing may be a hair wider than it was told.
    put_line({strip.x + strip.width * aligned_share(style.align), strip.centre().y},
             is_cut ? *line + " " + *(line + 1) : *line, style, strip.width + (is_cut ? 0.0F : 4));
  }
  room.take_top(gap);
}

void Canvas::prose(Box& room, const Message& words, const Style& style, float gap) {
  Box lines{room.x, room.y, room.width, reach(room)};
  // Where the room is fixed, smaller type is better than a lost end.
  Style fitting = style;
  while (fitting.size - 1 >= medium.smallest_type &&
         height_of(words, fitting, room.width) > lines.height + 1)
    --fitting.size;
  paragraph(lines, words, fitting, gap);
  room.take_top(lines.y - room.y);
}

void Canvas::block(const Box& box, const Message& words, Style style) {
  if (width_of(words, style.sized(0.85F * style.size)) <= box.width)
    return void(text(box, words, style));
  while (style.size - 1 >= medium.smallest_type &&
         height_of(words, style, box.width) > box.height + 1)
    --style.size;
  Box lines = Box::around(box.centre(), box.width,
                          std::min(height_of(words, style, box.width), box.height));
  paragraph(lines, words, style);
}

void Canvas::notice(const Box& box, const Message& words) {
  block(Box::around(box.centre(), std::min(box.width, 460.0F), box.height), words,
        body().centred());
}

void Canvas::rule(Box& room) {
  room.take_top(space::tight);
  fill(room.take_top(1, space::usual), theme.border);
}

Region& Canvas::region(const Box& box, std::function<Hit(Point)> hit) {
  return regions.emplace_back(
      Region{.box = box, .hit = std::move(hit), .cells = box, .clip = clip()});
}

void Canvas::draggable(Draggable part) {
  part.clip = clip();
  draggables.push_back(std::move(part));
}

void Canvas::control(const Box& box, const Control& control) {
  if (operate) return operate(box, control);
  if (control.role == Role::chip || medium.is_live()) draw_control(*this, box, control);
}

void Canvas::begin_area(std::string id, Message name) {
  last_title_ = {};
  silences_ = 0;
  areas.push_back({.id = std::move(id),
                   .name = std::move(name),
                   .clip = clip(),
                   .first_region = count_of(regions)});
}

void Canvas::end_area(const Box& box) {
  silences_ = 1;
  areas.back().box = box;
  areas.back().end_region = count_of(regions);
}

std::shared_ptr<const CellImage> Canvas::kept_image(
    const std::string& name, std::string inputs,
    const std::function<std::shared_ptr<const CellImage>()>& make) {
  if (images_ == nullptr || name.empty()) return make();
  inputs += fmt::format(" {}", static_cast<const void*>(&theme));
  KeptImage& kept = (*images_)[name];
  if (kept.inputs != inputs) kept = {std::move(inputs), make()};
  return kept.image;
}

void Canvas::explain(const Box& box, Message explanation, Edit click) {
  region(box, [hit = Hit{std::move(explanation), std::move(click)}](Point) { return hit; });
}

}  // namespace permlens
