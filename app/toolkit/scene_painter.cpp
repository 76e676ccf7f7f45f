#include "app/toolkit/scene_painter.hpp"

#include <cmath>

#include "app/toolkit/imgui_versions.hpp"

namespace permlens {
namespace {

/// Square shapes up to this size, as grid cells are, are one sprite each.
constexpr float largest_whole_sprite = 128;

ImVec2 vec(Point point) { return {point.x, point.y}; }
ImVec2 uv(Point texel) { return vec(texel / as_float(Atlas::side)); }
ImU32 packed(Color color) { return IM_COL32(color.red, color.green, color.blue, color.alpha); }
int whole(float value) { return static_cast<int>(value); }
bool is_cell_like(const Box& box) {
  return std::abs(box.width - box.height) <= 1 && box.width <= largest_whole_sprite;
}

}  // namespace

ScenePainter::~ScenePainter() {
  for (const ImageTexture& entry : images_) display_.destroy_texture(entry.texture);
}

void ScenePainter::paint(ImDrawList& list, const Scene& scene, float scale) {
  list_ = &list;
  scale_ = scale;
  list.Flags &= ~ImDrawListFlags_AntiAliasedLinesUseTex;
  for (ImageTexture& entry : images_) entry.is_used = false;
  replay(scene);
  if (atlas_.has_overflowed()) {
    // What was drawn points at sprites that are about to go, so cover it and start again.
    atlas_.clear();

    push_texture(list, atlas_.texture());
    draw(mark::Rectangle{{0, 0, scene.size.x + 1, scene.size.y + 1}, 0, scene.background});
    pop_texture(list);
    replay(scene);
  }
  std::erase_if(images_, [this](const ImageTexture& entry) {
    if (!entry.is_used) display_.destroy_texture(entry.texture);
    return !entry.is_used;
  });
}

void ScenePainter::replay(const Scene& scene) {
  push_texture(*list_, atlas_.texture());
  for (const Mark& item : scene.marks)
    std::visit([this](const auto& which) { this->draw(which); }, item);
  pop_texture(*list_);
}

Box ScenePainter::snapped(const Box& box) const {
  const float left = std::floor(box.x * scale_ + 0.49F);
  const float top = std::floor(box.y * scale_ + 0.49F);
  return {left, top, std::max(1.0F, std::floor(box.right() * scale_ + 0.49F) - left),
          std::max(1.0F, std::floor(box.bottom() * scale_ + 0.49F) - top)};
}

void ScenePainter::quad(const Box& target, const Box& source, Color color) {
  if (target.is_empty()) return;
  list_->PrimReserve(6, 4);
  list_->PrimRectUV(vec(target.origin()), vec(target.origin() + target.size()), uv(source.origin()),
                    uv(source.origin() + source.size()), packed(color));
}

void ScenePainter::rounded(const Box& box, float radius, float stroke, Color color) {
  if (!color.is_visible()) return;
  radius = std::min({radius, box.width / 2, box.height / 2});
  if (radius < 0.5F && stroke == 0)
    return quad(box, atlas_.rounded(3, 3, 0).box.inset(1.5F), color);
  if (is_cell_like(box))
    return quad(box, atlas_.rounded(whole(box.width), whole(box.height), radius, stroke).box,
                color);

  // Nine slices: the corners as they are, and the sprite's middle stretched between them.
  const float corner = std::min(
      {std::ceil(std::max(radius, stroke)), std::floor(box.width / 2), std::floor(box.height / 2)});
  const Box sprite =
      atlas_.rounded(2 * whole(corner) + 1, 2 * whole(corner) + 1, std::min(radius, corner), stroke)
          .box;
  const auto slice = [corner](const Box& from, int column, int row) {
    const std::array xs{from.x, from.x + corner, from.right() - corner, from.right()};
    const std::array ys{from.y, from.y + corner, from.bottom() - corner, from.bottom()};
    return Box{xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]};
  };
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      if (stroke > 0 && row == 1 && column == 1) continue;
      quad(slice(box, column, row),
           slice(sprite, column, row).inset(column == 1 ? 0.5F : 0, row == 1 ? 0.5F : 0), color);
    }
  }
}

void ScenePainter::draw(const mark::Rectangle& shape) {
  Box box = snapped(shape.box);
  if (shape.box.width == shape.box.height && 2 * shape.radius >= shape.box.width) {
    // Snapping each edge by itself would turn a small dot into an oval.
    const float diameter = std::max(1.0F, std::round(shape.box.width * scale_));
    const Point corner = shape.box.centre() * scale_ - diameter / 2;
    box = {std::round(corner.x), std::round(corner.y), diameter, diameter};
  }
  rounded(box, shape.radius * scale_, 0, shape.fill);
  rounded(box, shape.radius * scale_, std::max(1.0F, std::round(shape.stroke_width * scale_)),
          shape.stroke);
}

void ScenePainter::draw(const mark::Hatch& hatch) {
  const Box box = snapped(hatch.box);
  const int period = std::max(4, whole(std::round(mark::Hatch::period * scale_)));
  if (is_cell_like(box))
    return quad(
        box,
        atlas_.rounded(whole(box.width), whole(box.height), hatch.radius * scale_, 0, period).box,
        hatch.color);
  const int tile = period * 12;
  const Box sprite = atlas_.rounded(tile, tile, 0, 0, period).box;
  const Box area = hatch.radius > 0 ? box.inset(std::round(hatch.radius * scale_ / 3)) : box;
  for (int y = 0; y < whole(area.height); y += tile) {
    for (int x = 0; x < whole(area.width); x += tile) {
      const Box part =
          Box{area.x + as_float(x), area.y + as_float(y), as_float(tile), as_float(tile)}
              .intersected(area);
      quad(part, {sprite.x, sprite.y, part.width, part.height}, hatch.color);
    }
  }
}

void ScenePainter::draw(const mark::Line& line) {
  const int first_vertex = list_->VtxBuffer.Size;
  const auto at = [&](int index) { return vec(line.points[index] * scale_); };
  if (line.is_curve) {
    list_->PathLineTo(at(0));
    list_->PathBezierCubicCurveTo(at(1), at(2), at(3), 18);
  } else {
    for (int index = 0; index < count_of(line.points); ++index) list_->PathLineTo(at(index));
  }
  if (line.is_filled) {
    list_->PathFillConvex(packed(line.color));
  } else {
    list_->PathStroke(packed(line.color), 0, line.width * scale_);
  }
  // ImGui aimed these at its own atlas's white pixel.
  const ImVec2 solid = uv(atlas_.rounded(3, 3, 0).box.centre());
  for (int index = first_vertex; index < list_->VtxBuffer.Size; ++index)
    list_->VtxBuffer[index].uv = solid;
}

void ScenePainter::draw(const mark::Text& text) {
  const float size = text.size * scale_;
  const Point start = text.baseline * scale_;
  const float left = list_->GetClipRectMin().x - 3 * size;
  const float right = list_->GetClipRectMax().x + size;
  for (const Glyph& glyph : text.shaped->glyphs()) {
    // Along the text, and across it.
    const float along = (text.is_upright ? start.x : -start.y) + glyph.offset.x * size;
    if (text.is_upright && (along < left || along > right)) continue;
    const float across =
        std::round(text.is_upright ? start.y : start.x) + std::round(glyph.offset.y * size);
    const float pen = std::floor(along);
    const Sprite& sprite =
        atlas_.glyph(text.shaped, glyph, size,
                     std::min(whole((along - pen) * Atlas::glyph_phases), Atlas::glyph_phases - 1));
    if (sprite.box.is_empty()) continue;
    const Color color = sprite.is_coloured ? Color{255, 255, 255, text.color.alpha} : text.color;
    const Box& from = sprite.box;
    const Box to{pen + sprite.offset.x, across + sprite.offset.y, from.width, from.height};
    if (text.is_upright) {
      quad(to, from, color);
    } else {
      list_->PrimReserve(6, 4);
      list_->PrimQuadUV({to.y, -to.x}, {to.y, -to.right()}, {to.bottom(), -to.right()},
                        {to.bottom(), -to.x}, uv(from.origin()), uv({from.right(), from.y}),
                        uv({from.right(), from.bottom()}), uv({from.x, from.bottom()}),
                        packed(color));
    }
  }
}

void ScenePainter::draw(const mark::Cells& cells) {
  auto entry = std::ranges::find(images_, cells.image, &ImageTexture::image);
  if (entry == images_.end()) {
    entry = images_.insert(
        entry, {cells.image, display_.create_texture(cells.image->columns, cells.image->rows)});
    display_.fill_texture(entry->texture, 0, 0, *cells.image);
  }
  entry->is_used = true;
  push_texture(*list_, entry->texture);
  quad(snapped(cells.box), {0, 0, Atlas::side, Atlas::side}, {255, 255, 255, 255});
  pop_texture(*list_);
}

void ScenePainter::draw(const mark::BeginClip& clip) {
  const Box box = snapped(clip.box);
  list_->PushClipRect(vec(box.origin()), vec(box.origin() + box.size()), true);
}

void ScenePainter::draw(const mark::EndClip& /*end*/) { list_->PopClipRect(); }

}  // namespace permlens
