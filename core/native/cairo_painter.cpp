#include "core/native/cairo_painter.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

#include "core/draw/graphics.hpp"
#include "core/native/pango_text.hpp"

namespace permlens {
namespace {

class Painter {
 public:
  explicit Painter(cairo_t* cairo) : cairo_(cairo) {}

  void operator()(const mark::Rectangle& shape) const {
    if (shape.fill.is_visible()) {
      outline(shape.box, shape.radius);
      use(shape.fill);
      cairo_fill(cairo_);
    }
    if (shape.stroke.is_visible()) {
      outline(shape.box.inset(shape.stroke_width / 2), shape.radius - shape.stroke_width / 2);
      stroke(shape.stroke, shape.stroke_width);
    }
  }

  void operator()(const mark::Hatch& hatch) const {
    cairo_save(cairo_);
    outline(hatch.box, hatch.radius);
    cairo_clip(cairo_);
    for (const auto& ends : hatch_lines(hatch.box)) {
      cairo_move_to(cairo_, ends[0].x, ends[0].y);
      cairo_line_to(cairo_, ends[1].x, ends[1].y);
    }
    stroke(hatch.color, 1);
    cairo_restore(cairo_);
  }

  void operator()(const mark::Line& line) const {
    const auto& points = line.points;
    if (line.is_curve) {
      cairo_move_to(cairo_, points[0].x, points[0].y);
      cairo_curve_to(cairo_, points[1].x, points[1].y, points[2].x, points[2].y, points[3].x,
                     points[3].y);
    } else {
      for (const Point point : points) cairo_line_to(cairo_, point.x, point.y);
    }
    if (line.is_filled) {
      use(line.color);
      cairo_fill(cairo_);
    } else {
      stroke(line.color, line.width);
    }
  }

  void operator()(const mark::Text& text) const {
    cairo_save(cairo_);
    cairo_translate(cairo_, text.baseline.x, text.baseline.y);
    if (!text.is_upright) cairo_rotate(cairo_, -std::numbers::pi / 2);
    use(text.color);
    static_cast<const PangoText&>(*text.shaped).draw(cairo_, text.size);
    cairo_restore(cairo_);
  }

  void operator()(const mark::Cells& cells) const {
    const bool is_bitmap =
        cairo_surface_get_type(cairo_get_target(cairo_)) == CAIRO_SURFACE_TYPE_IMAGE;
    if (is_bitmap || cells.image->colors.size() > most_vector_cells) return paint_as_image(cells);
    const auto runs = cell_runs(cells);
    for (auto run = runs.begin(); run != runs.end(); ++run) {
      cairo_rectangle(cairo_, run->box.x, run->box.y, run->box.width, run->box.height);
      if (run + 1 != runs.end() && (run + 1)->color == run->color) continue;
      use(run->color);
      cairo_fill(cairo_);
    }
  }

  void operator()(const mark::BeginClip& clip) const {
    cairo_save(cairo_);
    outline(clip.box, 0);
    cairo_clip(cairo_);
  }

  void operator()(const mark::EndClip& /*end*/) const { cairo_restore(cairo_); }

 private:
  void use(Color color) const {
    cairo_set_source_rgba(cairo_, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                          color.alpha / 255.0);
  }

  void stroke(Color color, float width) const {
    use(color);
    cairo_set_line_width(cairo_, width);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cairo_);
  }

  void outline(const Box& box, float radius) const {
    radius = std::min({radius, box.width / 2, box.height / 2});
    if (radius <= 0) return cairo_rectangle(cairo_, box.x, box.y, box.width, box.height);
    constexpr double quarter = std::numbers::pi / 2;
    cairo_new_sub_path(cairo_);
    cairo_arc(cairo_, box.right() - radius, box.y + radius, radius, -quarter, 0);
    cairo_arc(cairo_, box.right() - radius, box.bottom() - radius, radius, 0, quarter);
    cairo_arc(cairo_, box.x + radius, box.bottom() - radius, radius, quarter, 2 * quarter);
    cairo_arc(cairo_, box.x + radius, box.y + radius, radius, 2 * quarter, 3 * quarter);
    cairo_close_path(cairo_);
  }

  void paint_as_image(const mark::Cells& cells) const {
    const CellImage& image = *cells.image;
    const Surface surface =
        owned(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image.columns, image.rows));
    unsigned char* bytes = cairo_image_surface_get_data(surface.get());
    for (const Color color : image.colors) {
      const auto scaled = [&](std::uint32_t level) { return level * color.alpha / 255; };
      const std::uint32_t pixel = scaled(255) << 24U | scaled(color.red) << 16U |
                                  scaled(color.green) << 8U | scaled(color.blue);
      std::memcpy(bytes, &pixel, sizeof pixel);
      bytes += sizeof pixel;
    }
    cairo_surface_mark_dirty(surface.get());
    cairo_save(cairo_);
    cairo_translate(cairo_, cells.box.x, cells.box.y);
    cairo_scale(cairo_, cells.box.width / as_float(image.columns),
                cells.box.height / as_float(image.rows));
    cairo_set_source_surface(cairo_, surface.get(), 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo_), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo_);
    cairo_restore(cairo_);
  }

  cairo_t* cairo_;
};

}  // namespace

void paint(cairo_t* cairo, const Scene& scene) {
  const Painter painter(cairo);
  // One unit more, for a last pixel that the scene covers only in part.
  painter(mark::Rectangle{{0, 0, scene.size.x + 1, scene.size.y + 1}, 0, scene.background});
  for (const Mark& item : scene.marks) std::visit(painter, item);
}

Surface rasterize(const Scene& scene, float scale) {
  check_image_size(scene.size, scale);
  const Point size{std::round(scene.size.x * scale), std::round(scene.size.y * scale)};
  Surface surface = owned(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, static_cast<int>(size.x),
                                                     static_cast<int>(size.y)));
  if (cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS)
    fail("There is not enough memory for a picture of this size. Lower the scale.");
  const Cairo cairo = cairo_for(surface);
  cairo_scale(cairo.get(), scale, scale);
  paint(cairo.get(), scene);
  return surface;
}

std::span<Color> straightened(const Surface& surface) {
  cairo_surface_flush(surface.get());
  const std::span colors(reinterpret_cast<Color*>(cairo_image_surface_get_data(surface.get())),
                         static_cast<std::size_t>(cairo_image_surface_get_width(surface.get())) *
                             cairo_image_surface_get_height(surface.get()));
  // Cairo's levels are multiplied by alpha. Most pixels repeat the one before, and need no
  // division.
  std::uint32_t last_pixel = 0;
  Color last_color{};
  for (Color& color : colors) {
    if (const auto pixel = std::bit_cast<std::uint32_t>(color); pixel != last_pixel) {
      const std::uint32_t alpha = pixel >> 24U;
      const auto level = [&](unsigned shift) {
        return static_cast<std::uint8_t>(std::min(255U, (pixel >> shift & 255U) * 255 / alpha));
      };
      last_pixel = pixel;
      last_color = alpha != 0
                       ? Color{level(16), level(8), level(0), static_cast<std::uint8_t>(alpha)}
                       : Color{};
    }
    color = last_color;
  }
  return colors;
}

CellImage image_of(const Surface& surface) {
  const std::span colors = straightened(surface);
  return {cairo_image_surface_get_width(surface.get()),
          cairo_image_surface_get_height(surface.get()),
          {colors.begin(), colors.end()}};
}

}  // namespace permlens
