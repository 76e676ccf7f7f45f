#include "core/views/heads/thumbnails.hpp"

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

  std::vector<std::array<int, 2>> read;  // an index into the row's weights, and its cell
  for (int row = 0; row < size; ++row) {
    const RowRecord* record = trace.row(stream, row);
    if (record == nullptr) continue;
    read.clear();
    for (int slot = 0; slot < count_of(record->read()); ++slot) {
      if (const int column = record->read()[slot] - trace.memory_size(); column >= 0)
        read.push_back({slot, block_of(row) * side + block_of(column)});
    }
    for (int index = 0; index < count_of(thumbnails.cells); ++index) {
      const float* weights = record->weights(index / thumbnails.heads, index % thumbnails.heads);
      float* cells = thumbnails.cells[index].data();
      for (const auto [slot, cell] : read) cells[cell] = std::max(cells[cell], weights[slot]);
    }
  }
  return thumbnails;
}

}  // namespace permlens
