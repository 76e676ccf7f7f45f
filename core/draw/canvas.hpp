#pragma once

#include <functional>
#include <map>

#include "core/base/language.hpp"
#include "core/draw/scene.hpp"

namespace permlens {

// A canvas only carries edits from a figure to whoever applies them.
struct Document;
using Edit = std::function<void(Document&)>;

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

/// A slide is laid out in units of 1.25 pt, so these sizes print at 16.25 pt and at 12 pt.
inline constexpr float usual_slide_text = 13;
inline constexpr float smallest_slide_text = 9.6F;

/// What lies under the pointer.
struct Hit {
  Message explanation;
  Edit click;  // may be null
  Box outline;
};

/// Its function may refer to the result that it was drawn from, so it lasts for one frame.
struct Region {
  Box box;
  std::function<Hit(Point)> hit;
};

/// A part of a figure that the keyboard can press too.
struct Pressable {
  std::string id;
  Box box;
  Message label;  // for a screen reader
  Hit hit;
};

/// What the pointer does to a part of a figure in one frame.
struct Gesture {
  Point pointer{0, 0};
  bool is_held = false;
  Point drag{0, 0};  // since the frame before
  float wheel = 0;
};

/// A part of a figure that can be dragged or scrolled.
struct Draggable {
  std::string id;
  Box box;
  std::function<Edit(const Gesture&)> respond;  // gives null for no change
};

struct Remark {
  Message title;  // may be empty
  Message words;
};

/// Cell images that are kept from one frame to the next, by the name of their grid.
struct KeptImage {
  std::string inputs;
  std::shared_ptr<const CellImage> image;
};
using ImageCache = std::map<std::string, KeptImage>;

/// What figures and widgets draw on: a scene, and the parts of it that answer the pointer.
class Canvas {
 public:
  /// `pixel_size` is the size of the device's pixel in units, or 0 for an export.
  Canvas(TextShaper& text_shaper, Language text_language, const Theme& colors, Point size,
         float pixel_size = 0, ImageCache* cache = nullptr);

  TextShaper& shaper;
  const Language language;
  const Theme& theme;
  const float pixel;

  Scene scene;
  std::vector<Region> regions;
  std::vector<Pressable> pressables;
  std::vector<Draggable> draggables;

  /// In an export in two languages, the figure's sentences, to be repeated in the second.
  std::vector<Remark> remarks;

  /// On a slide a card has no border or padding, and type has a floor.
  bool is_slide = false;
  Concealed concealed = Concealed::none;
  /// Whether a figure should leave places for the window's controls.
  bool has_controls = false;
  /// Those places, by the name of what goes there.
  std::map<std::string, Box> places;
  /// Where moving things are on their way to these slots. Only a window animates.
  std::function<std::vector<float>(std::vector<float>)> glide = std::identity{};

  [[nodiscard]] bool is_export() const { return pixel == 0; }
  /// On a page cards have no border, so their padding is gap enough.
  [[nodiscard]] float card_gap() const { return is_export() ? 0 : 14; }
  /// The size of small print, which a room could not read.
  [[nodiscard]] float readable(float size) const {
    return is_slide ? std::max(size, usual_slide_text) : size;
  }
  [[nodiscard]] Style heading() const {
    return {is_slide ? 15.0F : 19.0F, theme.ink, Weight::bold};
  }
  [[nodiscard]] Style strong() const { return {15, theme.ink, Weight::bold}; }
  [[nodiscard]] Style label() const { return {15, theme.ink, Weight::medium}; }
  [[nodiscard]] Style body() const { return {14.5F, theme.muted}; }
  [[nodiscard]] Style caption() const { return {13, theme.muted}; }

  [[nodiscard]] float width_of(const Message& words, const Style& style) const;
  [[nodiscard]] float widest(const std::vector<Message>& words, const Style& style) const;
  /// As a paragraph.
  [[nodiscard]] float height_of(const Message& words, const Style& style, float width) const;
  /// The style, made as much smaller as the words need to fit on one line, down to `smallest`.
  [[nodiscard]] Style fitted(const Message& words, Style style, float width, float smallest) const;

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

  /// One line, centred vertically on `anchor`. Returns its width.
  float text(Point anchor, const Message& words, const Style& style, float max_width = 1e6F);
  float text(const Box& box, const Message& words, const Style& style);
  /// The same, but an export in two languages has it in both.
  float title(const Box& box, const Message& words, const Style& style);
  /// A line that reads upwards. Chinese characters stay upright, and read downwards.
  void vertical_text(Point anchor, const Message& words, const Style& style,
                     float max_width = 1e6F);
  /// Takes wrapped lines off the top of `room`. If they do not fit, the last ends in "…".
  void paragraph(Box& room, const Message& words, const Style& style, float gap = 0);
  /// A message in the middle of an otherwise empty box.
  void notice(const Box& box, const Message& words);

  void region(const Box& box, std::function<Hit(Point)> hit);
  void explain(const Box& box, Message explanation, Edit click = nullptr);
  /// `id` is the program's own word, and never a label.
  void pressable(std::string id, const Box& box, Message label, Message explanation, Edit click);

  /// The image last made under `name`, while its `inputs` and the theme stay the same.
  std::shared_ptr<const CellImage> kept_image(
      const std::string& name, std::string inputs,
      const std::function<std::shared_ptr<const CellImage>()>& make);

 private:
  void note_remark(const Message& words);
  [[nodiscard]] float legible(float size) const {
    return is_slide ? std::max(size, smallest_slide_text) : size;
  }

  Message last_title_;
  ImageCache* images_;
  std::vector<Box> clips_;
};

}  // namespace permlens
