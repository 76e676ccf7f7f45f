#pragma once

#include "core/plm/masks.hpp"
#include "core/train/operations.hpp"

namespace permlens::train {

// XLNet's attention. For the row at position i and the column at position j, in each head:
//
//   score(i, j) = ((q_i + u) · k_j + (q_i + v) · r_(i−j)) / √(head width)
//   mixed_i     = Σ_j softmax(score(i, ·) among the visible j) · value_j
//
// Both streams run this same code with the same weights. They differ in two things alone: the
// states that give q, and whether a row sees its own column. k and the values always come from the
// content stream.

inline constexpr int longest_sentence = 32;

/// One sentence under one mask.
struct Example {
  std::vector<int> ids;
  Visibility visibility;  // It says what each query sees. A content row also sees itself.
  std::vector<int> targets;
  std::vector<int> answers;  // They go by target. They are its ids, unless an input was swapped.
  EmptyRow empty_row = EmptyRow::zero;
};

/// Sentences stand one below another in every matrix. The content stream has a row for each token,
/// and the query stream one for each target.
using Batch = std::span<const Example>;

/// What the rows of one layer attend to, or the gradients of that.
struct Columns {
  Buffer keys;       // It is [tokens, width].
  Buffer values;     // It is [tokens, width].
  Buffer distances;  // It has r_d for d from `reach` down to −`reach`, as [2·reach + 1, width].
  // A product reads its right side by rows, so the scores and their derivative need these too.
  Buffer turned_keys, turned_values, turned_distances;

  [[nodiscard]] int reach() const { return distances->rows / 2; }
  void turn();
};

/// One stream's two queries, q + u and q + v, or their gradients. Each is [rows, width].
struct Queries {
  Buffer for_content;
  Buffer for_position;
};

class Attention {
 public:
  Attention(Stream stream, int heads) : stream_(stream), heads_(heads) {}

  void forward(Batch batch, const Queries& queries, const Columns& columns,
               const MatrixView& mixed);
  /// It sets `d_queries`, and adds to `d_columns`, which both streams read.
  void backward(Batch batch, const Queries& queries, const Columns& columns,
                const MatrixView& d_mixed, Queries& d_queries, Columns& d_columns);

 private:
  class Head;

  template <typename Visit>
  void for_each_head(Batch batch, const Columns& columns, const Visit& visit);

  Stream stream_;
  int heads_;
  Buffer weights_;      // It has each head's [rows, columns] after the softmax, one below another.
  Buffer by_distance_;  // It has one head's position terms, as [rows, distances].
  Buffer d_scores_;
};

}  // namespace permlens::train
