#pragma once

#include "core/model/model.hpp"
#include "core/model/switched_off.hpp"

namespace permlens {

using Floats = std::vector<float>;

struct HeadAddress {
  Stream stream = Stream::query;
  int layer = 0;
  int head = 0;
};

/// Every number on one row's way through one layer.
struct RowSteps : HeadAddress {
  std::shared_ptr<const Trace> trace;
  int row = 0;

  // A value for each column, memory first.
  std::array<Floats, 3> terms;  // by `Term`, before scaling; zeros where the model has none
  Floats score;                 // their scaled sum, before the mask
  std::vector<std::uint8_t> visible;
  Floats attention;
  std::vector<Term> used_terms;

  Floats output;  // this head's weighted sum of values
  // The rest of the layer, as in `LayerStates`.
  Floats mixed, attended, middle, hidden, fed, layer_output;

  [[nodiscard]] int head_width() const { return count_of(output); }
  [[nodiscard]] const Floats& term(Term which) const { return terms[static_cast<int>(which)]; }
  [[nodiscard]] bool is_relative() const { return used_terms.size() > 1; }
  [[nodiscard]] bool is_head_off() const { return trace->request.switched_off.has({layer, head}); }
  [[nodiscard]] bool leaves_out(Term which) const {
    return stream == Stream::query && trace->request.switched_off.term == which;
  }
  /// i − j, in tokens of the text. The memory stands before the sentence.
  [[nodiscard]] int distance(int column) const { return trace->memory_size() + row - column; }
  [[nodiscard]] std::span<const float> input() const;
  [[nodiscard]] std::span<const float> query() const;
  /// A column's content state, or its key or value in this head.
  [[nodiscard]] std::span<const float> of_column(int column, RowRecord::Part part) const;
  /// The two vectors whose dot product is a term.
  [[nodiscard]] std::array<Floats, 2> factors(Term which, int column) const;
};

std::vector<Term> terms_in_use(const Model& model, bool has_segments);

/// The row must exist in the stream.
RowSteps explain_row(std::shared_ptr<const Trace> trace, HeadAddress address, int row);

/// One head's terms for every row, each [position][column]. A non-target's query row is empty.
struct ScoreGrids {
  std::array<std::vector<Floats>, 3> terms;
  std::vector<Floats> score;
  float largest_term = 0;
  float largest_score = 0;
};

ScoreGrids score_grids(const Trace& trace, HeadAddress address);

float largest_magnitude(std::span<const float> values);

}  // namespace permlens
