#pragma once

#include "core/model/relative_terms.hpp"
#include "core/model/trace.hpp"

namespace permlens {

struct RowAddress {
  Stream stream = Stream::content;
  int position = 0;
};

/// One head of one layer, over the queries, keys and values that a trace holds. The forward pass
/// and the step-by-step explanation both get their numbers here.
class HeadAttention {
 public:
  /// Rows to score at once. More would only widen the range of distances.
  static constexpr int block_rows = 24;

  /// `relative` and `distances` are null for a model with absolute positions.
  void load(const Trace& trace, int layer, int head, const RelativeTerms* relative,
            const DistanceTable* distances);

  /// Finds the terms and their scaled sum. The accessors below take an index into `rows`, and
  /// give a value for each column.
  void score(std::span<const RowAddress> rows);
  [[nodiscard]] const float* content(int index) const { return content_[index]; }
  [[nodiscard]] const float* position(int index) const;
  [[nodiscard]] float segment(int index, int column) const;
  [[nodiscard]] const float* scores(int index) const { return scores_[index]; }

  /// Masks the scores and turns them into weights, in place.
  void weigh();
  /// Each row's weighted sum of the values, [rows, head width]. Zeros if the head is off.
  Rows mix();

 private:
  void project(const float* bias, const PackedMatrix& keys, int first_panel, int panel_count,
               Matrix& output);
  [[nodiscard]] int distance_index(int position) const;
  void leave_out(Term term);

  const Trace* trace_ = nullptr;
  const RelativeTerms* relative_ = nullptr;
  const DistanceTable* distances_ = nullptr;
  int layer_ = 0;
  int head_ = 0;
  int head_width_ = 0;
  std::span<const RowAddress> rows_;
  int first_distance_ = 0;  // the table index of `position_`'s column 0

  PackedMatrix keys_;    // [head width, columns]
  PackedMatrix values_;  // [columns, head width]
  Matrix queries_, content_, position_, segment_, scores_, mixed_;
  std::vector<std::uint8_t> visible_;
};

}  // namespace permlens
