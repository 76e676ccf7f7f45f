#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "core/draw/text.hpp"
#include "core/draw/theme.hpp"

namespace permlens {

namespace mark {

struct Rectangle {
  Box box;
  float radius = 0;
  Color fill;
  Color stroke;  // drawn inside the box
  float stroke_width = 1;
};

/// Rising diagonal lines wherever x + y is a multiple of `period`.
struct Hatch {
  static constexpr float period = 8;
  Box box;
  float radius = 0;
  Color color;
};

struct Line {
  std::vector<Point> points;  // for a curve: start, two control points, end
  Color color;
  float width = 1;
  bool is_curve = false;
  bool is_filled = false;  // a convex polygon
};

struct Text {
  std::shared_ptr<const ShapedText> shaped;
  Point baseline{0, 0};  // where it starts
  float size = 0;
  Color color;
  bool is_upright = true;  // Otherwise it reads upwards.
  bool is_cut = false;     // Its end was lost for want of room, which is a fault of the layout.
};

struct Cells {
  Box box;
  std::shared_ptr<const CellImage> image;
};

struct BeginClip {
  Box box;
};
struct EndClip {};

}  // namespace mark

using Mark = std::variant<mark::Rectangle, mark::Hatch, mark::Line, mark::Text, mark::Cells,
                          mark::BeginClip, mark::EndClip>;

/// A grid as its labels and numbers, for a format in which people edit it. Rows and columns come as
/// they are drawn.
struct GridTable {
  std::string title;
  std::vector<std::string> row_names;
  std::vector<std::string> column_names;
  /// A hidden cell is NaN, and a visible one of a mask is 1. A row that is not drawn is empty.
  std::vector<std::vector<float>> rows;
  /// A mask has neither. Other values run from −`high` or 0 to `high`, and from colour to colour.
  std::optional<float> high;
  std::optional<Color> negative_hue;
  Color hue;
  std::optional<int> selected_row;
};

/// A display list, which the screen and every writer replay. It knows nothing about attention.
struct Scene {
  Point size{0, 0};
  Color background;
  std::vector<Mark> marks;
  std::vector<GridTable> tables;  // It has any only if they are all that the marks show.
};

/// `part` of a scene as a scene of its own, `factor` times as large.
Scene magnified(Scene scene, const Box& part, float factor);

/// The smallest box that holds all marks.
Box bounds_of(const Scene& scene);

/// Every line of text, in drawing order.
std::string text_of(const Scene& scene);

/// For writers without a pattern fill: the ends of a hatch's lines.
std::vector<std::array<Point, 2>> hatch_lines(const Box& box);

/// Beyond this a vector file takes viewers minutes to open, and one cell is under a dot anyway.
inline constexpr std::size_t most_vector_cells = std::size_t{300} * 300;

/// Cells of one colour that follow each other in a row.
struct CellRun {
  Box box;
  Color color;
};
/// Sorted by colour, so that a writer can fill all of one colour at once.
std::vector<CellRun> cell_runs(const mark::Cells& cells);

}  // namespace permlens
