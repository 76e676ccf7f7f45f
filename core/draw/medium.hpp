#pragma once

#include <climits>

#include "core/draw/geometry.hpp"

// A medium is all that differs between the places where a figure is drawn. A view or a chart takes
// sizes from it, and never asks which one it is.

namespace permlens {

/// How much of a figure is shown unless someone chooses its panels.
enum class Detail {
  usual,  // These panels are the figure.
  extra,  // These explain it, and a slide has no room for them.
  live,   // These only keep the window company.
};

/// What becomes of panels that do not fit into the room.
enum class Overflow {
  further_pages,  // The room is fixed, and so is every box in it.
  shrink,         // Panels shrink to their least size, and only then does the room scroll.
  grow,           // Panels keep their natural height, and the room grows or scrolls.
};

/// Lengths are in layout units.
struct Medium {
  float heading_size = 19;
  float body_size = 14.5F;
  float small_print = 0;    // Labels and notes ask for no less than this size.
  float smallest_type = 8;  // Text shrinks no further to fit its box.

  Point padding{0, 0};  // It lies inside a card. A medium with none has no cards.
  float gap = 0;        // It lies between panels.
  /// It is 0 where nothing answers the pointer.
  float control_height = 0;
  /// A finger needs this height in whatever it is to press.
  float least_target = 0;

  Detail detail = Detail::live;
  Overflow overflow = Overflow::shrink;
  /// Past this many, the cells of a grid are one image, which keeps a frame fast.
  int most_shaped_cells = INT_MAX;

  [[nodiscard]] bool is_live() const { return control_height > 0; }
};

/// These lie between the parts of one panel.
namespace space {
inline constexpr float tight = 4;
inline constexpr float usual = 8;
inline constexpr float loose = 16;
}  // namespace space

namespace medium {

inline constexpr Medium window{
    .padding = {20, 12}, .gap = 14, .control_height = 34, .most_shaped_cells = 700};
inline constexpr Medium small_window{.heading_size = 17,
                                     .body_size = 13.5F,
                                     .padding = {12, 8},
                                     .gap = 8,
                                     .control_height = 30,
                                     .most_shaped_cells = 700};
inline constexpr Medium phone{.heading_size = 17,
                              .small_print = 11,
                              .smallest_type = 9,
                              .padding = {10, 10},
                              .gap = 8,
                              .control_height = 40,
                              .least_target = 40,
                              .overflow = Overflow::grow,
                              .most_shaped_cells = 700};
inline constexpr Medium page{.gap = 36, .detail = Detail::extra, .overflow = Overflow::grow};
/// A unit is 0.7 pt, so no type is under 7 pt.
inline constexpr Medium column{.heading_size = 15,
                               .body_size = 12.5F,
                               .small_print = 11,
                               .smallest_type = 10,
                               .gap = 16,
                               .detail = Detail::extra,
                               .overflow = Overflow::grow};
/// A unit is 1.25 pt, so the usual type prints at 16.25 pt, and none under 12 pt.
inline constexpr Medium slide{.heading_size = 15,
                              .body_size = 13,
                              .small_print = 13,
                              .smallest_type = 9.6F,
                              .gap = 18,
                              .detail = Detail::usual,
                              .overflow = Overflow::further_pages};
inline constexpr Medium live_slide = [] {
  Medium presented = slide;
  presented.control_height = 28;
  presented.most_shaped_cells = window.most_shaped_cells;
  return presented;
}();

/// `size` is the whole window's. Large text makes it smaller, so that a desktop may get a phone's.
inline const Medium& for_window(Point size) {
  if (size.x < 1000 || size.y < 480) return phone;
  return size.x < 1400 || size.y < 800 ? small_window : window;
}

}  // namespace medium
}  // namespace permlens
