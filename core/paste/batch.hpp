#pragma once

#include "core/paste/choice.hpp"

namespace permlens {

/// How a table's values divide into masks.
struct BatchAxes {
  int sequences = 1;
  int heads = 1;
  int rows = 1;
  int columns = 1;
  bool is_batch_last = false;  // as in XLNet's original code
  bool may_be_padding = false;

  [[nodiscard]] int masks() const { return sequences * heads; }
  [[nodiscard]] long long index(long long mask, long long row, long long column) const {
    return is_batch_last ? (row * columns + column) * sequences + mask
                         : (mask * rows + row) * columns + column;
  }
};

/// Throws if the table is empty or too large, or if none of `others` settles which axis is the
/// batch.
BatchAxes find_batch_axes(const NumberTable& table, std::span<const NumberTable> others,
                          std::vector<Message>& notes);

/// A companion's values for each sequence, if they have at most `rank` axes, the last of which is
/// `width` long unless that is 0. Empty if they do not fit.
std::vector<std::vector<float>> split_by_sequence(const NumberTable& companion,
                                                  const BatchAxes& axes, int rank, int width);

}  // namespace permlens
