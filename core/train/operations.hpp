#pragma once

#include <vector>

#include "core/train/parameters.hpp"

namespace permlens::train {

// The small parts of a Transformer, each with its derivative. A matrix has a row for each token.
// "d_x" is the gradient of the loss by x, and has the shape of x. A backward function adds to the
// gradients of parameters, since both streams use the same ones.

/// Room for a matrix whose shape changes from batch to batch.
class Buffer {
 public:
  /// The contents are unspecified afterwards, but finite. A spare panel follows each row, so that a
  /// product may start at any column.
  const MatrixView& reshape(int rows, int columns);
  const MatrixView& zeros(int rows, int columns);
  const MatrixView& operator*() const { return view_; }
  const MatrixView* operator->() const { return &view_; }

 private:
  FloatBuffer floats_;
  MatrixView view_;
};

/// Either may be a transposed view.
void copy(const MatrixView& from, const MatrixView& to);
/// sum = first + second.
void add(const MatrixView& first, const MatrixView& second, const MatrixView& sum);
/// Adds all rows to the one row of `total`.
void add_rows(const MatrixView& rows, const MatrixView& total);

/// A model's parameters, with the place where their gradients are summed.
struct Learner {
  const Parameters& parameters;
  const Numbers& gradients;
};

/// y = x·W + start.
void linear(const Parameters& parameters, const Tensor& weights, const MatrixView& x,
            const MatrixView& y, const MatrixView& start = {});
/// d_W += xᵀ·d_y, and d_x = d_y·Wᵀ + start.
void linear_backward(const Learner& learner, const Tensor& weights, const MatrixView& x,
                     const MatrixView& d_y, const MatrixView& d_x, const MatrixView& start = {});

/// y = max(x, 0), in place.
void relu(const MatrixView& x);
/// d_x = d_y where y > 0, and else 0, in place.
void relu_backward(const MatrixView& y, const MatrixView& d_y);

/// Layer normalization, which keeps what its derivative needs.
class LayerNorm {
 public:
  static constexpr float epsilon = 1e-5F;

  /// y = gain · n + bias, with n = (x − mean) / deviation along each row. It works in place.
  void forward(const Parameters& parameters, const NormTensors& tensors, const MatrixView& x);
  /// With d_n = gain · d_y, it is d_x = (d_n − mean(d_n) − n · mean(d_n · n)) / deviation, in
  /// place.
  void backward(const Learner& learner, const NormTensors& tensors, const MatrixView& d_y) const;

 private:
  Buffer normalized_;
  std::vector<float> inverse_deviations_;
};

/// p = softmax(scores) among the visible ones, in place. The others get 0.
void softmax(std::span<float> scores, const std::uint8_t* visible);
/// d_score = scale · p · (d_p − Σ p · d_p), in place.
void softmax_backward(const float* p, std::span<float> d_p, float scale);

/// Turns logits into probabilities p, in place, and returns the loss, −log p(answer).
float cross_entropy(std::span<float> logits, int answer);
/// d_logit = scale · (p − 1 for the answer, or p for any other word), in place.
void cross_entropy_backward(std::span<float> p, int answer, float scale);

}  // namespace permlens::train
