#include "core/draw/canvas.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <utility>

#include "core/base/unicode.hpp"

namespace permlens {
namespace {

constexpr float half_cap_height = 0.364F;  // of Inter, in ems

float aligned_share(Align align) { return static_cast<float>(align) / 2; }

}  // namespace

Canvas::Canvas(TextShaper& text_shaper, Language text_language, const Theme& colors, Point size,
               float pixel_size, ImageCache* cache)
    : shaper(text_shaper),
      language(std::move(text_language)),
      theme(colors),
      pixel(pixel_size),
      scene{size, colors.page, {}},
      images_(cache),
      clips_{{0, 0, size.x, size.y}} {}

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

Style Canvas::fitted(const Message& words, Style style, float width, float smallest) const {
  const float needed = width_of(words, style);
  if (needed > width)
    style.size =
        std::max(std::min(smallest, style.size), std::floor(2 * style.size * width / needed) / 2);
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
  last_title_ = {};
  if (is_slide) return box;
  if (!is_export()) plate(box, theme.card, theme.border, 12);
  return box.inset(20, 12);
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

float Canvas::text(Point anchor, const Message& words, const Style& style, float max_width) {
  if (words.empty() || style.size <= 0) return 0;
  if (style.size < legible(0)) return text(anchor, words, style.sized(legible(0)), max_width);
  auto shaped = shaper.shape_within(language.text(words), style.weight, max_width / style.size);
  const float width = shaped->width() * style.size;
  const Point baseline =
      anchor + Point{-width * aligned_share(style.align), half_cap_height * style.size};
  scene.marks.emplace_back(mark::Text{std::move(shaped), baseline, style.size, style.color});
  return width;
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

float Canvas::title(const Box& box, const Message& words, const Style& style) {
  if (language.second() == nullptr && !is_slide) return text(box, words, style);
  const std::string both = language.text_in_both(words, " · ");
  const Style smaller = fitted(both, style, box.width, readable(0.75F * style.size));
  const bool fits = width_of(both, smaller) <= box.width;
  last_title_ = fits ? words : Message();
  if (!fits) remarks.push_back({{}, words});
  if (fits) return text(box, both, smaller);
  return text(box, words, is_slide ? fitted(words, style, box.width, 0) : style);
}

void Canvas::vertical_text(Point anchor, const Message& words, const Style& style,
                           float max_width) {
  if (style.size < legible(0))
    return vertical_text(anchor, words, style.sized(legible(0)), max_width);
  auto shaped = shaper.shape_within(language.text(words), style.weight, max_width / style.size);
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
  const auto lines = shaper.wrap(language.text(words), style.weight, room.width / style.size);
  for (auto line = lines.begin(); line != lines.end() && room.height + 1 >= style.line_height();
       ++line) {
    const Box strip = room.take_top(style.line_height());
    const bool is_cut = line + 1 != lines.end() && room.height + 1 < style.line_height();
    text(strip.inset(is_cut || style.align != Align::centre ? 0 : -2, 0),
         is_cut ? *line + " " + *(line + 1) : *line, style);
  }
  room.take_top(gap);
}

void Canvas::notice(const Box& box, const Message& words) {
  const float width = std::min(box.width, 460.0F);
  Box room =
      Box::around(box.centre(), width, std::min(box.height, height_of(words, body(), width)));
  paragraph(room, words, body().centred());
}

void Canvas::region(const Box& box, std::function<Hit(Point)> hit) {
  if (!is_export()) regions.push_back({box.intersected(clips_.back()), std::move(hit)});
}

void Canvas::pressable(std::string id, const Box& box, Message label, Message explanation,
                       Edit click) {
  pressables.push_back(
      {std::move(id), box, std::move(label), {std::move(explanation), std::move(click)}});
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
