#pragma once

#include <vector>

#include "core/draw/theme.hpp"

namespace permlens {

/// Pixels or small square cells, row by row. Transparent ones show what lies beneath.
struct CellImage {
  int columns = 0;
  int rows = 0;
  std::vector<Color> colors;
};

}  // namespace permlens
