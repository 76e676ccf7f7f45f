#include "app/web/browser_graphics.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace permlens {
namespace {

std::string css_color(Color color) {
  const std::string solid = fmt::format("{},{},{}", color.red, color.green, color.blue);
  return color.alpha == 255 ? "rgb(" + solid + ")"
                            : fmt::format("rgba({},{:.3f})", solid, color.alpha / 255.0);
}

std::string path_point(Point point) { return fmt::format("{:.2f} {:.2f}", point.x, point.y); }

std::string box_path(const Box& box, float radius = 0) {
  radius = std::min({radius, box.width / 2, box.height / 2});
  if (radius <= 0)
    return fmt::format("M{}h{:.2f}v{:.2f}H{:.2f}z", path_point(box.origin()), box.width, box.height,
                       box.x);
  const auto arc = [radius](float x, float y) {
    return fmt::format("A{0:.2f} {0:.2f} 0 0 1 {1}", radius, path_point({x, y}));
  };
  return fmt::format("M{}H{:.2f}{}V{:.2f}{}H{:.2f}{}V{:.2f}{}z",
                     path_point({box.x + radius, box.y}), box.right() - radius,
                     arc(box.right(), box.y + radius), box.bottom() - radius,
                     arc(box.right() - radius, box.bottom()), box.x + radius,
                     arc(box.x, box.bottom() - radius), box.y + radius, arc(box.x + radius, box.y));
}

/// Turns marks into SVG path data, which a canvas takes too.
class PathPainter {
 public:
  PathPainter(Js painter, bool is_vector) : painter_(std::move(painter)), is_vector_(is_vector) {}

  void paint(const Scene& scene) const {
    (*this)(mark::Rectangle{{0, 0, scene.size.x + 1, scene.size.y + 1}, 0, scene.background});
    for (const Mark& item : scene.marks) std::visit(*this, item);
  }

  void operator()(const mark::Rectangle& shape) const {
    if (shape.fill.is_visible()) fill(box_path(shape.box, shape.radius), shape.fill);
    if (shape.stroke.is_visible())
      stroke(
          box_path(shape.box.inset(shape.stroke_width / 2), shape.radius - shape.stroke_width / 2),
          shape.stroke, shape.stroke_width);
  }

  void operator()(const mark::Hatch& hatch) const {
    std::string path;
    for (const auto& ends : hatch_lines(hatch.box))
      path += "M" + path_point(ends[0]) + "L" + path_point(ends[1]);
    painter_.call<void>("clip", box_path(hatch.box, hatch.radius));
    stroke(path, hatch.color, 1);
    painter_.call<void>("unclip");
  }

  void operator()(const mark::Line& line) const {
    std::string path;
    for (int index = 0; index < count_of(line.points); ++index)
      path += (index == 0 ? "M" : (index == 1 && line.is_curve ? "C" : " ")) +
              path_point(line.points[index]);
    line.is_filled ? fill(path, line.color) : stroke(path, line.color, line.width);
  }

  void operator()(const mark::Text& text) const {
    painter_.call<void>("text", typesetter_of(*text.shaped), text.shaped->text(),
                        css_weight(text.shaped->weight()), text.size, css_color(text.color),
                        text.baseline.x, text.baseline.y, text.is_upright);
  }

  void operator()(const mark::Cells& cells) const {
    const CellImage& image = *cells.image;
    if (!is_vector_ || image.colors.size() > most_vector_cells) {
      return painter_.call<void>("image", bytes_for_js(std::span(image.colors)), image.columns,
                                 cells.box.x, cells.box.y, cells.box.width, cells.box.height);
    }
    const std::vector<CellRun> runs = cell_runs(cells);
    std::string path;
    for (auto run = runs.begin(); run != runs.end(); ++run) {
      path += box_path(run->box);
      if (run + 1 == runs.end() || (run + 1)->color != run->color)
        fill(std::exchange(path, ""), run->color);
    }
  }

  void operator()(const mark::BeginClip& clip) const {
    painter_.call<void>("clip", box_path(clip.box));
  }
  void operator()(const mark::EndClip& /*end*/) const { painter_.call<void>("unclip"); }

 private:
  void fill(const std::string& path, Color color) const {
    painter_.call<void>("fill", path, css_color(color));
  }
  void stroke(const std::string& path, Color color, float width) const {
    painter_.call<void>("stroke", path, css_color(color), width);
  }

  Js painter_;
  bool is_vector_;
};

}  // namespace

Js BrowserGraphics::painted_bitmap(const Scene& scene, float scale, const char* method) const {
  check_image_size(scene.size, scale);
  const Js painter = host_.call<Js>("bitmapPainter", std::round(scene.size.x * scale),
                                    std::round(scene.size.y * scale), scale);
  PathPainter(painter, false).paint(scene);
  Js result = painter.call<Js>(method);
  if (result.isNull())
    fail("There is not enough memory for a picture of this size. Lower the scale.");
  return result;
}

CellImage BrowserGraphics::rasterize(const Scene& scene, float scale) const {
  return image_from_js(painted_bitmap(scene, scale, "pixels"));
}

std::unique_ptr<PageWriter> BrowserGraphics::writer(Format format, float scale) const {
  if (!can_write(format))
    fail(
        "The page writes TikZ only for a light grid of a short text, in Latin or Chinese script. "
        "Export SVG or PDF here, or use the desktop program.");
  if (format == Format::gif) return gif_writer(*this, scale);
  return page_by_page_writer([this, format, scale](const Scene& page) {
    if (format == Format::png) return painted_bitmap(page, scale, "png").as<std::string>();
    const Js painter = host_.call<Js>("svgPainter", page.size.x, page.size.y);
    PathPainter(painter, true).paint(page);
    return painter.call<std::string>("finish");
  });
}

}  // namespace permlens
