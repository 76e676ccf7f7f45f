#pragma once

#include <cmath>
#include <functional>
#include <map>

#include "core/base/language.hpp"
#include "core/draw/control.hpp"
#include "core/draw/medium.hpp"
#include "core/draw/scene.hpp"

namespace permlens {

class Snapshot;

enum class Align { left, centre, right };

struct Style {
  float size = 15;
  Color color;
  Weight weight = Weight::regular;
  Align align = Align::left;

  [[nodiscard]] Style centred() const { return {size, color, weight, Align::centre}; }
  [[nodiscard]] Style right() const { return {size, color, weight, Align::right}; }
  [[nodiscard]] Style with(Color other) const { return {size, other, weight, align}; }
  [[nodiscard]] Style with(Weight other) const { return {size, color, other, align}; }
  [[nodiscard]] Style sized(float other) const { return {other, color, weight, align}; }
  [[nodiscard]] float line_height() const { return size * 1.45F; }
};

/// The kind of answer that a figure keeps back, so that a class can be asked for it.
enum class Concealed { none, verdict, prediction, mask };
template <>
inline constexpr std::array<std::string_view, 4> names_of<Concealed>{"none", "verdict",
                                                                     "prediction", "mask"};

/// What lies under the pointer.
struct Hit {
  Message explanation;
  Edit click;  // It may be null.
  Box outline;
};

/// A part of a picture that explains itself. The keyboard and a screen reader visit the middle of
/// each of its cells. Its function may refer to the result that it was drawn from, so it lasts for
/// one frame.
struct Region {
  Box box;
  std::function<Hit(Point)> hit;
  Box cells;     // They reach beyond `box` while a grid is zoomed.
  int rows = 1;  // With none, only the pointer finds it.

  int columns = 1;
  /// Only a table has these, and only while the canvas is being described.
  std::vector<std::string> row_names;
  std::vector<std::string> column_names;
  Box clip;

  [[nodiscard]] Box cell(int row, int column) const {
    return cells.row(row, rows).column(column, columns);
  }
};

/// A part of the screen with a name, such as a panel. It is one stop for the Tab key.
struct Area {
  std::string id;
  Message name;
  Box box;
  Box clip;
  int first_region = 0;
  int end_region = 0;
  std::vector<std::string> words;  // They are noted only while the canvas is being described.
};

/// What the pointer does to a part of a figure in one frame.
struct Gesture {
  Point pointer{0, 0};
  bool is_held = false;
  Point drag{0, 0};  // It has moved this far since the frame before.
  float wheel = 0;
};

/// A part of a figure that can be dragged or scrolled.
struct Draggable {
  std::string id;
  Box box;
  std::function<Edit(const Gesture&)> respond;  // It gives null for no change.
  bool takes_finger = false;  // A finger that starts here does not scroll the screen.
  Box clip;
};

struct Remark {
  Message title;  // It may be empty.
  Message words;
};

/// Cell images that are kept from one frame to the next, by the name of their grid.
struct KeptImage {
  std::string inputs;
  std::shared_ptr<const CellImage> image;
};
using ImageCache = std::map<std::string, KeptImage>;

/// What figures and controls are drawn on: a scene, and the parts of it that answer the pointer.
class Canvas {
 public:
  /// `pixel_size` is the size of the device's pixel in units, or 0 for an export.
  Canvas(TextShaper& text_shaper, Language text_language, const Theme& colors, const Medium& where,
         Point size, float pixel_size = 0, ImageCache* cache = nullptr);

  /// While one lives, text is left out of the description, since a table or a control tells it.
  class Silence {
   public:
    explicit Silence(Canvas& canvas) : canvas_(canvas) { ++canvas_.silences_; }
    ~Silence() { --canvas_.silences_; }
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;

   private:
    Canvas& canvas_;
  };

  TextShaper& shaper;
  const Language language;
  const Theme& theme;
  const Medium medium;
  const float pixel;

  Scene scene;
  std::vector<Region> regions;
  std::vector<Area> areas;
  std::vector<Draggable> draggables;

  /// In an export in two languages, these sentences of the figure are repeated in the second.
  std::vector<Remark> remarks;

  Concealed concealed = Concealed::none;
  /// The state before the user's last move, so that figures can show what it changed. Only a window
  /// has one.
  const Snapshot* before_move = nullptr;
  /// Whether panels go without their titles, notes and legends.
  bool is_bare = false;
  /// Whether each grid also goes into the scene as a table.
  bool notes_tables = false;
  /// Whether this frame also notes what a screen reader is to be told.
  bool is_described = false;
  /// A window sets this, to draw and answer the controls in a figure.
  std::function<void(const Box&, const Control&)> operate;
  /// Gives the values of that name on their way to these. Only a window animates.
  std::function<std::vector<float>(const std::string&, std::vector<float>)> glide =
      [](const std::string& /*name*/, std::vector<float> values) { return values; };

  /// Small print grows to the size that the medium's readers need.
  [[nodiscard]] float readable(float size) const { return std::max(size, medium.small_print); }
  [[nodiscard]] Style heading() const { return {medium.heading_size, theme.ink, Weight::bold}; }
  [[nodiscard]] Style strong() const { return label().with(Weight::bold); }
  [[nodiscard]] Style label() const { return {medium.body_size + 0.5F, theme.ink, Weight::medium}; }
  [[nodiscard]] Style body() const { return {medium.body_size, theme.muted}; }
  [[nodiscard]] Style caption() const { return {std::min(13.0F, medium.body_size), theme.muted}; }
  [[nodiscard]] Style small() const { return {readable(12), theme.muted}; }
  [[nodiscard]] float chip_height() const { return std::max(28.0F, medium.least_target); }
  /// The height that words may take below the top of `room`. Most media make more as it is needed.
  [[nodiscard]] float reach(const Box& room) const {
    return medium.overflow == Overflow::further_pages ? room.height : 1e5F;
  }
  /// Rounds down to whole pixels, where there are any.
  [[nodiscard]] float snapped(float length) const {
    return pixel > 0 ? std::floor(length / pixel + 0.001F) * pixel : length;
  }
  [[nodiscard]] const Box& clip() const { return clips_.back(); }

  [[nodiscard]] float width_of(const Message& words, const Style& style) const;
  [[nodiscard]] float widest(const std::vector<Message>& words, const Style& style) const;
  /// As a paragraph.
  [[nodiscard]] float height_of(const Message& words, const Style& style, float width) const;
  /// The style, made as much smaller as the words need to fit on one line, within reason.
  [[nodiscard]] Style fitted(const Message& words, Style style, float width) const;
  [[nodiscard]] bool fits(const Message& words, const Style& style, float width) const {
    return width_of(words, fitted(words, style, width)) <= width + 0.1F;
  }

  void fill(const Box& box, Color color, float radius = 0);
  void outline(const Box& box, Color color, float radius = 0, float width = 1);
  void plate(const Box& box, Color color, Color border, float radius);
  /// The white sheet under a part of a view. Returns the room inside it.
  Box card(const Box& box);
  void hatch(const Box& box, float radius);
  void dot(Point centre, float radius, Color color, Color border = {});
  void line(std::vector<Point> points, Color color, float width = 1);
  /// An S-curve that leaves and arrives along `direction`.
  void link(Point from, Point to, Point direction, Color color, float width);
  void begin_clip(const Box& box);
  void end_clip();
  /// Dims what has been drawn in `box`, for a result that is out of date.
  void veil(const Box& box);

  /// One line, centred vertically on `anchor`. It shrinks before it is cut. Returns its width.
  float text(Point anchor, const Message& words, const Style& style, float max_width = 1e6F);
  float text(const Box& box, const Message& words, const Style& style);
  /// As much as fits of a line whose end may be left out, such as a long list.
  void beginning(const Box& box, const Message& words, const Style& style);
  /// A line that reads upwards. Chinese characters stay upright, and read downwards.
  void vertical_text(Point anchor, const Message& words, const Style& style);
  /// Takes wrapped lines off the top of `room`. If they do not fit, the last ends in "…".
  void paragraph(Box& room, const Message& words, const Style& style, float gap = 0);
  /// The same, but the lines go on below `room` as far as the medium's `reach`.
  void prose(Box& room, const Message& words, const Style& style, float gap = 0);
  /// Takes a heading off the top of `room`. An export in two languages has it in both. Returns what
  /// is free of its first line.
  Box title(Box& room, const Message& words, const Style& style);
  /// Words in the middle of a box's height: on one line if they fit, and else wrapped.
  void block(const Box& box, const Message& words, Style style);
  /// A message in the middle of an otherwise empty box.
  void notice(const Box& box, const Message& words);
  /// Takes a thin line between two parts of a panel off the top of `room`.
  void rule(Box& room);

  /// The caller may go on to divide it into cells.
  Region& region(const Box& box, std::function<Hit(Point)> hit);
  void explain(const Box& box, Message explanation, Edit click = nullptr);
  void draggable(Draggable part);
  void control(const Box& box, const Control& control);
  /// The regions and words between these two calls belong to the area.
  void begin_area(std::string id, Message name);
  void end_area(const Box& box);

  /// The image last made under `name`, while its `inputs` and the theme stay the same.
  std::shared_ptr<const CellImage> kept_image(
      const std::string& name, std::string inputs,
      const std::function<std::shared_ptr<const CellImage>()>& make);

 private:
  void note_remark(const Message& words);
  void note_words(const std::string& words);
  float put_line(Point anchor, const std::string& line, const Style& style, float max_width);
  [[nodiscard]] float legible(float size) const { return std::max(size, medium.smallest_type); }

  int silences_ = 1;  // It is 0 within an area, unless a `Silence` lives.
  Message last_title_;
  ImageCache* images_;
  std::vector<Box> clips_;
};

}  // namespace permlens
