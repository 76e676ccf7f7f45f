#include "core/train/attention.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/strings.hpp"
#include "core/kernels/kernels.hpp"

namespace permlens::train {

/// One head of one sentence. It cuts its own part out of the matrices of the whole batch.
class Attention::Head {
 public:
  const Example* example;
  Stream stream;
  int first_row, rows;
  int first_token, tokens;
  int first_feature, features;
  int reach;
  MatrixView weights;  // It is [rows, tokens].

  [[nodiscard]] int position_of(int row) const {
    return stream == Stream::content ? row : example->targets[row];
  }
  /// A sentence of n tokens has the distances from n − 1 down to 1 − n. Among those, a row's
  /// columns lie side by side from this one on. transformers calls this the relative shift.
  [[nodiscard]] int first_distance_of(int row) const { return tokens - 1 - position_of(row); }
  [[nodiscard]] int distances() const { return 2 * tokens - 1; }
  [[nodiscard]] float scale() const { return 1 / std::sqrt(static_cast<float>(features)); }

  /// Returns whether the row sees any column.
  bool find_visible(int row, std::span<std::uint8_t> visible) const {
    const int position = position_of(row);
    const BitWord itself = stream == Stream::content ? BitWord{1} << position : 0;
    const BitWord seen = example->visibility.row(position)[0] | itself;
    for (int column = 0; column < tokens; ++column) visible[column] = (seen >> column) & 1U;
    return seen != 0;
  }

  [[nodiscard]] MatrixView of_rows(const MatrixView& all) const {
    return part(all, first_row, rows);
  }
  [[nodiscard]] MatrixView of_tokens(const MatrixView& all) const {
    return part(all, first_token, tokens);
  }
  [[nodiscard]] MatrixView of_distances(const MatrixView& all) const {
    return part(all, reach + 1 - tokens, distances());
  }
  [[nodiscard]] MatrixView of_turned_tokens(const MatrixView& all) const {
    return of_tokens(all.transposed()).transposed();
  }
  [[nodiscard]] MatrixView of_turned_distances(const MatrixView& all) const {
    return of_distances(all.transposed()).transposed();
  }

 private:
  [[nodiscard]] MatrixView part(const MatrixView& all, int first, int count) const {
    return all.some_rows(first, count).some_columns(first_feature, features);
  }
};

void Columns::turn() {
  copy(keys->transposed(), turned_keys.reshape(keys->columns, keys->rows));
  copy(values->transposed(), turned_values.reshape(values->columns, values->rows));
  copy(distances->transposed(), turned_distances.reshape(distances->columns, distances->rows));
}

template <typename Visit>
void Attention::for_each_head(Batch batch, const Columns& columns, const Visit& visit) {
  const int features = columns.keys->columns / heads_;
  int first_row = 0;
  int first_token = 0;
  for (const Example& example : batch) {
    const int tokens = count_of(example.ids);
    const int rows = stream_ == Stream::content ? tokens : count_of(example.targets);
    for (int head = 0; head < heads_; ++head) {
      visit(Head{
          &example, stream_, first_row, rows, first_token, tokens, head * features, features,
          columns.reach(),
          weights_->some_rows(first_row * heads_ + head * rows, rows).some_columns(0, tokens)});
    }
    first_row += rows;
    first_token += tokens;
  }
}

void Attention::forward(Batch batch, const Queries& queries, const Columns& columns,
                        const MatrixView& mixed) {
  weights_.reshape(mixed.rows * heads_, columns.reach() + 1);
  for_each_head(batch, columns, [&](const Head& head) {
    // The content term is (q + u)·kᵀ, and the position term (q + v)·rᵀ.
    const MatrixView& by_distance = by_distance_.reshape(head.rows, head.distances());
    multiply(head.of_rows(*queries.for_content), head.of_turned_tokens(*columns.turned_keys),
             head.weights);
    multiply(head.of_rows(*queries.for_position),
             head.of_turned_distances(*columns.turned_distances), by_distance);

    const float scale = head.scale();
    for (int row = 0; row < head.rows; ++row) {
      const std::span scores(head.weights[row], head.tokens);
      const float* position_terms = by_distance[row] + head.first_distance_of(row);
      for (int column = 0; column < head.tokens; ++column)
        scores[column] = (scores[column] + position_terms[column]) * scale;
      if (std::array<std::uint8_t, longest_sentence> visible{}; head.find_visible(row, visible)) {
        softmax(scores, visible.data());
      } else {
        const bool reads_all = head.example->empty_row == EmptyRow::uniform;
        std::ranges::fill(scores, reads_all ? 1 / static_cast<float>(head.tokens) : 0);
      }
    }
    multiply(head.weights, head.of_tokens(*columns.values), head.of_rows(mixed));
  });
}

void Attention::backward(Batch batch, const Queries& queries, const Columns& columns,
                         const MatrixView& d_mixed, Queries& d_queries, Columns& d_columns) {
  d_queries.for_content.reshape(d_mixed.rows, d_mixed.columns);
  d_queries.for_position.reshape(d_mixed.rows, d_mixed.columns);
  const auto add_product = [](const MatrixView& left, const MatrixView& right,
                              const MatrixView& sum) { multiply(left, right, sum, sum); };
  for_each_head(batch, columns, [&](const Head& head) {
    // From mixed = weights·values, it is d_weights = d_mixed·valuesᵀ and d_values =
    // weightsᵀ·d_mixed.
    const MatrixView& d_scores = d_scores_.reshape(head.rows, head.tokens);
    multiply(head.of_rows(d_mixed), head.of_turned_tokens(*columns.turned_values), d_scores);
    add_product(head.weights.transposed(), head.of_rows(d_mixed),
                head.of_tokens(*d_columns.values));

    // A hidden cell has a weight of 0, so no gradient passes it either.
    const MatrixView& d_by_distance = by_distance_.zeros(head.rows, head.distances());
    for (int row = 0; row < head.rows; ++row) {
      // The weights of a row that sees nothing do not depend on its scores.
      std::array<std::uint8_t, longest_sentence> visible{};
      const float scale = head.find_visible(row, visible) ? head.scale() : 0;
      softmax_backward(head.weights[row], std::span(d_scores[row], head.tokens), scale);
      std::copy_n(d_scores[row], head.tokens, d_by_distance[row] + head.first_distance_of(row));
    }

    // Each term is a product of two matrices, and gives a gradient to both.
    multiply(d_scores, head.of_tokens(*columns.keys), head.of_rows(*d_queries.for_content));
    add_product(d_scores.transposed(), head.of_rows(*queries.for_content),
                head.of_tokens(*d_columns.keys));
    multiply(d_by_distance, head.of_distances(*columns.distances),
             head.of_rows(*d_queries.for_position));
    add_product(d_by_distance.transposed(), head.of_rows(*queries.for_position),
                head.of_distances(*d_columns.distances));
  });
}

}  // namespace permlens::train
