#pragma once

#include "core/base/cancel.hpp"
#include "core/model/attention.hpp"

namespace permlens {

/// The states of some rows on their way through one layer, each [rows, width] but for `hidden`.
struct LayerStates {
  Rows input;
  Matrix mixed;     // the heads' weighted sums of values, side by side
  Matrix attended;  // after the output projection
  Matrix middle;    // after the first residual sum
  Matrix hidden;    // inside the feed-forward network
  Matrix fed;       // what that network adds
  Matrix spare;
};

/// The rows that a forward pass must compute, as one matrix with the query rows on top. Both
/// streams share all weights, so each weight is read once.
class Pass {
 public:
  /// Makes a record for each row that `trace` still lacks.
  Pass(Trace& trace, Progress& progress);

  [[nodiscard]] const Request& request() const { return trace_.request; }
  [[nodiscard]] int depth() const { return trace_.layout.layers; }
  [[nodiscard]] std::span<const RowAddress> rows() const { return rows_; }
  /// Scratch memory that outlives the pass. `input` holds the rows' current states.
  [[nodiscard]] LayerStates& states() const { return states_; }

  /// Records the states that enter `layer`, and the queries, keys and values of `source`.
  void project(int layer, Rows source, const Linear& query, const Linear& key, const Linear& value);
  /// Fills `states().mixed`. After the last layer's attention, only the rows that predict go on.
  void attend(int layer, const RelativeTerms* relative);
  /// `source` has a row for each that went on. `vocabulary` is null for a model that cannot
  /// predict.
  void predict(Rows source, const Linear* vocabulary);

 private:
  [[nodiscard]] RowRecord& record(int index) const;
  void store(Rows source, int first, int layer, RowRecord::Part part) const;

  Trace& trace_;
  Progress& progress_;
  std::vector<RowAddress> rows_;
  int query_rows_ = 0;
  LayerStates& states_;
};

}  // namespace permlens
