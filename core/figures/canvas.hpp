#pragma once

#include <functional>
#include <map>

#include "core/document/document.hpp"
#include "core/draw/scene.hpp"

namespace permlens {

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

float text_width(std::string_view text, const Style& style);
float paragraph_height(std::string_view text, const Style& style, float width);

/// What lies under the pointer.
struct Hit {
  std::string explanation;
  std::optional<Action> click;
  Box outline;
};

struct Region {
  Box box;
  std::function<Hit(Point)> hit;  // valid while the snapshot that it was drawn from is
};

/// A part of a figure that the keyboard can press too.
struct Control {
  std::string id;
  Box box;
  Hit hit;
};

/// Cell images that are kept from one frame to the next, by the name of their grid.
struct KeptImage {
  std::string inputs;
  std::shared_ptr<const CellImage> image;
};
using ImageCache = std::map<std::string, KeptImage>;

/// What figures and widgets draw on: a scene, and the regions that answer the pointer.
class Canvas {
 public:
  /// `pixel` is the size of the device's pixel in units, or 0 for an export.
  Canvas(const Theme& colors, Point size, float pixel_size = 0, ImageCache* cache = nullptr);

  const Theme& theme;
  const float pixel;

  Scene scene;
  std::vector<Region> regions;
  std::vector<Control> controls;

  [[nodiscard]] bool is_export() const { return pixel == 0; }
  [[nodiscard]] Color hue(Stream stream) const {
    return stream == Stream::content ? theme.content : theme.query;
  }
  [[nodiscard]] Style heading() const { return {19, theme.ink, Weight::bold}; }
  [[nodiscard]] Style strong() const { return {15, theme.ink, Weight::bold}; }
  [[nodiscard]] Style label() const { return {15, theme.ink, Weight::medium}; }
  [[nodiscard]] Style body() const { return {14.5F, theme.muted}; }
  [[nodiscard]] Style caption() const { return {13, theme.muted}; }

  void fill(const Box& box, Color color, float radius = 0);
  void frame(const Box& box, Color color, float radius = 0, float width = 1);
  void panel(const Box& box, Color color, Color border, float radius);
  /// The white sheet under a part of a view. Returns the room inside it.
  Box card(const Box& box);
  void hatch(const Box& box, float radius);
  void dot(Point centre, float radius, Color color, Color border = {});
  void line(std::vector<Point> points, Color color, float width = 1);
  /// An S-curve that leaves and arrives along `direction`.
  void link(Point from, Point to, Point direction, Color color, float width);
  void begin_clip(const Box& box);
  void end_clip();
  /// Dims what has been drawn in `box`, for results that the model has yet to update.
  void veil(const Box& box);

  /// One line, centred vertically on `anchor`. Returns its width.
  float text(Point anchor, std::string_view words, const Style& style, float max_width = 1e6F);
  float text(const Box& box, std::string_view words, const Style& style);
  /// The same, reading upwards.
  void vertical_text(Point anchor, std::string_view words, const Style& style,
                     float max_width = 1e6F);
  /// Takes wrapped lines off the top of `room`. If they do not fit, the last ends in "…".
  void paragraph(Box& room, std::string_view words, const Style& style, float gap = 0);
  /// A message in the middle of an otherwise empty box.
  void notice(const Box& box, std::string_view words);

  void region(const Box& box, std::function<Hit(Point)> hit);
  void explain(const Box& box, std::string explanation, std::optional<Action> click = std::nullopt);

  void control(std::string id, const Box& box, std::string explanation, Action click);

  /// The image last made under `name`, while its `inputs` and the theme stay the same.
  std::shared_ptr<const CellImage> kept_image(
      const std::string& name, std::string inputs,
      const std::function<std::shared_ptr<const CellImage>()>& make);

 private:
  ImageCache* images_;
  std::vector<Box> clips_;
};

/// The action that shows the same document with its view changed by `change`.
template <typename Change>
Action view_with(View view, const Change& change) {
  change(view);
  return action::SetView{std::move(view)};
}

inline Action select_row(const View& view, int position) {
  return view_with(view, [&](View& next) {
    next.row = position;
    next.column.reset();
  });
}

}  // namespace permlens
