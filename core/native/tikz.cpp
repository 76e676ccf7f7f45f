#include <fmt/format.h>

#include <map>
#include <optional>
#include <set>

#include "core/base/unicode.hpp"
#include "core/native/cairo_painter.hpp"
#include "core/native/pango_text.hpp"
#include "core/native/writers.hpp"

namespace permlens {
namespace {

constexpr float points_per_unit = 0.75F;

// pdfTeX keeps a picture in its main memory, which is 5 million words by default. These are
// measured costs in words, rounded up.
constexpr int tex_memory = 3'000'000;  // what LaTeX and TikZ leave
constexpr int cell_cost = 48;
constexpr int colour_cost = 40;
constexpr int command_cost = 200;
constexpr int point_cost = 5;
constexpr int corners_cost = 300;
constexpr int text_cost = 900;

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
    const std::vector<CellRun> runs = cell_runs(cells);
    for (auto run = runs.begin(); run != runs.end(); ++run) {
      if (run == runs.begin() || (run - 1)->color != run->color) {
        spend(colour_cost);
        body_ += "\\pgfsetfillcolor{" + name(run->color) + "}\n";
      }
      spend(cell_cost);
      const Box& box = run->box;
      body_ += fmt::format("\\cell{{{:.2f}}}{{{:.2f}}}{{{:.2f}}}{{{:.2f}}}\n",
                           box.x * points_per_unit, -box.y * points_per_unit,
                           box.width * points_per_unit, -box.height * points_per_unit);
      if (run + 1 == runs.end() || (run + 1)->color != run->color) body_ += "\\fillcells\n";
    }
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
% x, y, width and height in points. The system layer takes the least memory.
\makeatletter
\newcommand\cell[4]{\pgfsys@rect{#1bp}{#2bp}{#3bp}{#4bp}}
\newcommand\fillcells{\pgfsys@fill}
\makeatother
)" + definitions +
           "\\begin{document}\n\\begin{tikzpicture}[x=0.75bp,y=-0.75bp,every "
           "node/.style={anchor=base west,inner sep=0,outer sep=0}]\n" +
           fmt::format("\\useasboundingbox {};\n", rectangle({0, 0, size.x, size.y})) + body_ +
           "\\end{tikzpicture}\n\\end{document}\n";
  }

 private:
  template <typename... Arguments>
  void add(fmt::format_string<Arguments...> command, Arguments&&... arguments) {
    const std::string line = fmt::format(command, std::forward<Arguments>(arguments)...);
    spend(command_cost + point_cost * static_cast<int>(std::ranges::count(line, '(')) +
          (line.find("rounded") != std::string::npos ? corners_cost : 0) +
          (line.starts_with("\\node") ? text_cost : 0));
    (body_ += line) += '\n';
  }

  void spend(int words) {
    memory_ += words;
    if (memory_ > tex_memory)
      fail("This figure has too many shapes for TeX’s memory. Export it as PDF and include that.");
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
    for (const Glyph& glyph : text.shaped->glyphs()) {
      if (glyph_bounds(glyph).is_empty()) continue;
      if (text.shaped->rasterize(glyph, 16, 0).is_coloured()) {
        draw_emoji(*text.shaped, glyph, text.size);
      } else {
        add("\\fill[{}] {};", paint(text.color), outline(glyph, text.size));
      }
    }
    add("\\end{{scope}}");
  }

  static std::string outline(const Glyph& glyph, float size) {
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
  void draw_emoji(const ShapedText& text, const Glyph& glyph, float size) {
    constexpr float pixels_per_em = 20;
    GlyphImage picture = text.rasterize(glyph, pixels_per_em, 0);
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

  std::string body_;
  std::set<std::string> colors_;
  int memory_ = 0;
};

}  // namespace

std::string encode_tikz(const Scene& scene) {
  TikzWriter writer;
  writer(mark::Rectangle{{0, 0, scene.size.x, scene.size.y}, 0, scene.background});
  for (const Mark& item : scene.marks) std::visit(writer, item);
  return writer.document(scene.size);
}

}  // namespace permlens
