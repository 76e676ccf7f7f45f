#include "core/analysis/thumbnails.hpp"

#include <algorithm>

namespace permlens {

Thumbnails make_thumbnails(const Trace& trace, Stream stream, bool sorted) {
  const int size = trace.size();
  const int side = std::min(size, Thumbnails::largest_side);
  Thumbnails thumbnails{trace.layout.layers, trace.layout.heads, side, {}};
  thumbnails.cells.assign(thumbnails.layers * thumbnails.heads,
                          std::vector(side * side, Thumbnails::hidden));
  const auto block_of = [&](int position) {
    return (sorted ? trace.masks().order().ranks()[position] : position) * side / size;
  };

  std::vector<std::array<int, 2>> read;  // a column, and its cell
  for (int row = 0; row < size; ++row) {
    if (trace.row(stream, row) == nullptr) continue;
    const float* first_head = trace.attention(stream, 0, 0, row).data() + trace.memory_size();
    read.clear();
    for (int column = 0; column < size; ++column) {
      if (trace.masks().sees(stream, row, column) || first_head[column] > 0)
        read.push_back({column, block_of(row) * side + block_of(column)});
    }
    for (int index = 0; index < count_of(thumbnails.cells); ++index) {
      const float* weights =
          trace.attention(stream, index / thumbnails.heads, index % thumbnails.heads, row).data() +
          trace.memory_size();
      float* cells = thumbnails.cells[index].data();
      for (const auto [column, cell] : read) cells[cell] = std::max(cells[cell], weights[column]);
    }
  }
  return thumbnails;
}

}  // namespace permlens
