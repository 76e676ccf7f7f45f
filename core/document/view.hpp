#pragma once

#include <optional>
#include <string>

#include "core/draw/theme.hpp"
#include "core/plm/masks.hpp"

namespace permlens {

enum class FigureKind { masks, attention };
template <>
inline constexpr std::array<std::string_view, 2> names_of<FigureKind>{"masks", "attention"};

inline constexpr int mean_of_heads = -1;

/// The part of the grids that is shown.
struct Viewport {
  float zoom = 1;      // 1 fits everything
  Point corner{0, 0};  // the top left, in cells

  bool operator==(const Viewport&) const = default;
};

/// How the document is looked at. Nothing here reruns the model, and undo leaves it alone.
struct View {
  FigureKind figure = FigureKind::masks;
  bool sorted = false;
  int layer = 0;
  int head = 0;  // or `mean_of_heads`
  Stream stream = Stream::query;
  std::optional<int> row;     // the selected position
  std::optional<int> column;  // with `row`, the pinned cell; memory columns are negative
  bool memory_collapsed = false;
  Viewport viewport;

  // For exports.
  ThemeKind theme = ThemeKind::light;
  std::string title;
  bool transparent = false;
  float scale = 2;  // pixels a unit

  bool operator==(const View&) const = default;
};

}  // namespace permlens
