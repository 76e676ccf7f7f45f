#pragma once

#include "core/base/task.hpp"
#include "core/model/attention.hpp"
#include "core/model/scratch.hpp"

namespace permlens {

/// The rows that a forward pass must compute, as one matrix with the query rows on top. Both
/// streams share all weights, so each weight is read once.
class Pass {
 public:
  /// Makes a record for each row that the traces still lack. They have the same tokens.
  Pass(const std::vector<std::shared_ptr<Trace>>& traces, Progress& progress);

  [[nodiscard]] const Request& request() const { return trace_.request; }
  [[nodiscard]] int depth() const { return trace_.layout.layers; }
  [[nodiscard]] std::span<const RowAddress> rows() const { return rows_; }
  /// `input` holds the rows' current states.
  [[nodiscard]] LayerStates& states() const { return states_; }
  [[nodiscard]] Progress::Pause pause() const { return progress_.pause(); }

  /// Takes the first `layers` of every row from `earlier`, in place of computing them.
  void take_layers(const Trace& earlier, int layers);
  /// Call it once the input is embedded. It returns the first layer to compute, and puts what
  /// enters that layer into the states.
  [[nodiscard]] int skip_known_layers() const;
  /// Records the states that enter `layer`, and the queries, keys and values of `source`.
  void project(int layer, Rows source, const Layer& weights);
  /// Fills `states().mixed`. After the last layer's attention, only the stream that predicts goes
  /// on.
  void attend(int layer, const RelativeTerms* relative);
  /// `source` has a row for each that went on. A model without a head only records the states.
  Task<> predict(Rows source, const Linear& vocabulary);

 private:
  [[nodiscard]] RowRecord& record(int index) const;
  void store(Rows source, int first, int layer, RowRecord::Part part) const;

  Trace& trace_;  // the first
  Progress& progress_;
  std::vector<RowAddress> rows_;
  std::vector<Trace*> owners_;  // of each row
  int query_rows_ = 0;
  int known_layers_ = 0;
  Scratch::Loan scratch_ = Scratch::borrow();
  LayerStates& states_ = scratch_->states;
};

}  // namespace permlens
