#pragma once

#include "core/model/trace.hpp"

namespace permlens {

/// Every head's attention over the sentence, shrunk by keeping the largest weight of each block.
struct Thumbnails {
  static constexpr int largest_side = 64;
  static constexpr float hidden = -1;

  int layers = 0;
  int heads = 0;
  int side = 0;
  std::vector<std::vector<float>> cells;  // [layer · heads + head][row · side + column]
};

Thumbnails make_thumbnails(const Trace& trace, Stream stream, bool sorted);

}  // namespace permlens
