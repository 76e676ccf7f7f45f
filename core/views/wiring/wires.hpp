#pragma once

#include "core/document/snapshot.hpp"
#include "core/model/attention.hpp"

namespace permlens {

/// The positions from `first` up to `end`, drawn as one. The memory's are negative.
struct Lane {
  int first = 0;
  int end = 0;

  [[nodiscard]] bool is_memory() const { return first < 0; }
  [[nodiscard]] bool is_single() const { return first >= 0 && end == first + 1; }
  [[nodiscard]] bool holds(int position) const { return position >= first && position < end; }
};

/// A lane for each of `kept`, one for each run of positions between them, and one for the memory.
std::vector<Lane> lanes_keeping(std::vector<int> kept, const Snapshot& snapshot);

/// Who reads whom in every layer, summed by lane so that a long text stays small.
struct Wires {
  /// One stream in one layer.
  struct Reading {
    std::vector<int> rows;       // [lane]: how many of its rows are summed
    std::vector<int> cells;      // [reader · lanes + source]: how many are visible
    std::vector<float> weights;  // the same, for their attention; zeros without the model's pass
  };

  int layers = 0;
  RowAddress root;           // the state that predicts the selected position, or else its own
  std::vector<int> kept;     // the positions that most deserve a lane of their own, best first
  std::vector<Lane> lanes;   // with all of them kept
  std::optional<Leak> leak;  // to the root, within these layers
  std::vector<std::vector<bool>> reaches;        // [level][position]: whether h can reach the root
  std::vector<std::array<Reading, 2>> readings;  // [layer][stream]

  /// The mean attention from one lane's rows to another lane, or nothing if none sees it. Either
  /// may be several of `lanes` together.
  [[nodiscard]] std::optional<float> weight(int layer, Stream stream, Lane reader,
                                            Lane source) const;
  [[nodiscard]] bool can_reach_root(int level, Stream stream, Lane lane) const;
};

/// With `only_paths`, rows that cannot reach the root are left out, so that no folded lane shows a
/// path that is not there.
Task<Wires> trace_wires(const Snapshot& snapshot, bool only_paths, Progress& progress);

/// A row's attention in the selected head or the mean of heads. A head that is off counts as zero.
std::vector<float> flowing_attention(const Snapshot& snapshot, const Trace& trace, RowAddress row,
                                     int layer);

}  // namespace permlens
