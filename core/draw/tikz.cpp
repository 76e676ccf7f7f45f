#include <glib.h>

#include <map>
#include <optional>
#include <set>

#include "core/base/unicode.hpp"
#include "core/draw/cairo_painter.hpp"
#include "core/draw/writers.hpp"

namespace permlens {
namespace {

constexpr float points_per_unit = 0.75F;
constexpr int most_commands = 60000;  // pdfTeX's default memory holds little more

/// Nothing for text that every TeX installation cannot be trusted to set.
std::optional<std::string> as_tex(const std::string& text) {
  static const std::map<char32_t, std::string_view> symbols{
      {U' ', "\\ "},       {U'%', "\\%"},      {U'&', "\\&"},       {U'#', "\\#"},
      {U'-', "-{}"},       {U'|', "$|$"},      {U'<', "$<$"},       {U'>', "$>$"},
      {U'−', "$-$"},       {U'·', "$\\cdot$"}, {U'×', "$\\times$"}, {U'→', "$\\rightarrow$"},
      {U'∞', "$\\infty$"}, {U'≥', "$\\geq$"},  {U'…', "\\dots{}"},  {U'’', "'{}"},
      {U'“', "{}``"},      {U'”', "''{}"},     {U'–', "--{}"}};
  std::string tex;
  for (const char32_t character : decode_utf8(text)) {
    const bool is_plain =
        character < 128 &&
        (g_ascii_isalnum(character) != 0 ||
         std::u32string_view(U".,:;!?()[]+=/*").find(character) != std::string::npos);
    if (!is_plain && !symbols.contains(character)) return std::nullopt;
    tex += is_plain ? encode_utf8(character) : std::string(symbols.at(character));
  }
  return tex;
}

std::string at(Point point) { return fmt::format("({:.2f},{:.2f})", point.x, point.y); }
std::string rectangle(const Box& box) {
  return at(box.origin()) + " rectangle " + at(box.origin() + box.size());
}

std::string corners(const Box& box, float radius) {
  radius = std::min({radius, box.width / 2, box.height / 2});
  return radius > 0 ? fmt::format(",rounded corners={:.2f}bp", radius * points_per_unit) : "";
}

class TikzWriter {
 public:
  void operator()(const mark::Rectangle& shape) {
    if (shape.fill.is_visible())
      add("\\fill[{}{}] {};", paint(shape.fill), corners(shape.box, shape.radius),
          rectangle(shape.box));
    const Box inner = shape.box.inset(shape.stroke_width / 2);
    if (shape.stroke.is_visible())
      add("\\draw[{}{}] {};", pen(shape.stroke, shape.stroke_width),
          corners(inner, shape.radius - shape.stroke_width / 2), rectangle(inner));
  }

  void operator()(const mark::Hatch& hatch) {
    add("\\fill[pattern=north east lines,pattern color={}{}] {};", paint(hatch.color),
        corners(hatch.box, hatch.radius), rectangle(hatch.box));
  }

  void operator()(const mark::Line& line) {
    std::vector<std::string> points;
    for (const Point point : line.points) points.push_back(at(point));
    const std::string path = line.is_curve ? fmt::format("{} .. controls {} and {} .. {}",
                                                         points[0], points[1], points[2], points[3])
                                           : joined(points, " -- ");
    add("\\{}[{}] {};", line.is_filled ? "fill" : "draw", pen(line.color, line.width), path);
  }

  void operator()(const mark::Text& text) {
    if (trimmed(text.shaped->text()).empty()) return;
    const auto tex = as_tex(text.shaped->text());
    if (!tex) return draw_as_shapes(text);
    add("\\node[{}{}] at {} {{\\fitted{{{:.2f}}}{{{:.3f}}}{{{}{}}}}};", paint(text.color),
        text.is_upright ? "" : ",rotate=90", at(text.baseline),
        text.shaped->width() * text.size * points_per_unit, text.size * points_per_unit / 10,
        text.shaped->weight() == Weight::bold ? "\\bfseries " : "", *tex);
  }

  void operator()(const mark::Cells& cells) {
    for (const CellRun& run : cell_runs(cells))
      add("\\cell{{{}}}{{{:.2f}}}{{{:.2f}}}{{{:.2f}}}{{{:.2f}}}", name(run.color), run.box.x,
          run.box.y, run.box.width, run.box.height);
  }

  void operator()(const mark::BeginClip& clip) {
    add("\\begin{{scope}}\\clip {};", rectangle(clip.box));
  }
  void operator()(const mark::EndClip& /*end*/) { add("\\end{{scope}}"); }

  [[nodiscard]] std::string document(Point size) const {
    std::string definitions;
    for (const std::string& color : colors_)
      definitions += fmt::format("\\definecolor{{{}}}{{HTML}}{{{}}}\n", color, color.substr(1));
    return R"(% Made by permlens. Text beyond plain Latin is drawn as shapes, so pdflatex needs no other font.
\documentclass[tikz]{standalone}
\usetikzlibrary{patterns}
\IfFileExists{tgheros.sty}{\usepackage{tgheros}}{}
% width in points, size in tens of points, text
\newcommand\fitted[3]{\resizebox{#1bp}{\height}{\scalebox{#2}{\sffamily#3}}}
% colour, x, y, width, height
\newcommand\cell[5]{\pgfsetfillcolor{#1}\pgfpathrectangle{\pgfpointxy{#2}{#3}}{\pgfpointxy{#4}{#5}}\pgfusepath{fill}}
)" + definitions +
           "\\begin{document}\n\\begin{tikzpicture}[x=0.75bp,y=-0.75bp,every "
           "node/.style={anchor=base west,inner sep=0,outer sep=0}]\n" +
           fmt::format("\\useasboundingbox {};\n", rectangle({0, 0, size.x, size.y})) + body_ +
           "\\end{tikzpicture}\n\\end{document}\n";
  }

 private:
  template <typename... Arguments>
  void add(fmt::format_string<Arguments...> command, Arguments&&... arguments) {
    if (++commands_ > most_commands)
      fail(
          "This figure has more than {} shapes, which is too many for TeX. Export it as PDF and "
          "include that.",
          most_commands);
    (body_ += fmt::format(command, std::forward<Arguments>(arguments)...)) += '\n';
  }

  std::string name(Color color) {
    return *colors_.insert(fmt::format("c{:02X}{:02X}{:02X}", color.red, color.green, color.blue))
                .first;
  }
  std::string paint(Color color) {
    return name(color) +
           (color.alpha < 255 ? fmt::format(",opacity={:.2f}", color.alpha / 255.0) : "");
  }
  std::string pen(Color color, float width) {
    return fmt::format("{},line width={:.2f}bp", paint(color), width * points_per_unit);
  }

  void draw_as_shapes(const mark::Text& text) {
    add("\\begin{{scope}}[shift={{{}}}{}]", at(text.baseline), text.is_upright ? "" : ",rotate=90");
    for (const ShapedText::Glyph& glyph : text.shaped->glyphs()) {
      if (glyph_bounds(glyph).is_empty()) continue;
      if (is_coloured(glyph)) {
        draw_emoji(glyph, text.size);
      } else {
        add("\\fill[{}] {};", paint(text.color), outline(glyph, text.size));
      }
    }
    add("\\end{{scope}}");
  }

  static std::string outline(const ShapedText::Glyph& glyph, float size) {
    const Surface surface = owned(cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1));
    const Cairo cairo = cairo_for(surface);
    trace_glyph(cairo.get(), glyph, size);  // at the origin: Cairo drops glyphs far off its surface
    const std::unique_ptr<cairo_path_t, decltype(&cairo_path_destroy)> path(
        cairo_copy_path(cairo.get()), cairo_path_destroy);
    std::string tex;
    for (int index = 0; index < path->num_data; index += path->data[index].header.length) {
      const auto point = [&](int which) {
        return at(Point(path->data[index + which].point.x, path->data[index + which].point.y) +
                  glyph.offset * size);
      };
      const auto type = path->data[index].header.type;
      if (type == CAIRO_PATH_MOVE_TO) tex += "\n " + point(1);
      if (type == CAIRO_PATH_LINE_TO) tex += "--" + point(1);
      if (type == CAIRO_PATH_CURVE_TO)
        tex += "..controls" + point(1) + "and" + point(2) + ".." + point(3);
      if (type == CAIRO_PATH_CLOSE_PATH) tex += "--cycle";
    }
    return tex;
  }

  /// Emoji fonts hold bitmaps, which become small squares.
  void draw_emoji(const ShapedText::Glyph& glyph, float size) {
    constexpr float pixels_per_em = 20;
    GlyphImage picture = rasterize_glyph(glyph, pixels_per_em, 0);
    for (Color& color : picture.image.colors) {
      const auto coarse = [](std::uint8_t level) {
        return static_cast<std::uint8_t>(level / 16 * 17);
      };
      color = color.alpha < 128
                  ? Color{}
                  : Color{coarse(color.red), coarse(color.green), coarse(color.blue), 255};
    }
    const Point corner = (glyph.offset + picture.offset / pixels_per_em) * size;
    const Point extent = Point(picture.image.columns, picture.image.rows) * size / pixels_per_em;
    (*this)(mark::Cells{{corner.x, corner.y, extent.x, extent.y},
                        std::make_shared<CellImage>(picture.image)});
  }

  static bool is_coloured(const ShapedText::Glyph& glyph) {
    return rasterize_glyph(glyph, 16, 0).is_coloured;
  }

  std::string body_;
  std::set<std::string> colors_;
  int commands_ = 0;
};

}  // namespace

std::string encode_tikz(const Scene& scene) {
  TikzWriter writer;
  writer(mark::Rectangle{{0, 0, scene.size.x, scene.size.y}, 0, scene.background});
  for (const Mark& item : scene.marks) std::visit(writer, item);
  return writer.document(scene.size);
}

}  // namespace permlens
