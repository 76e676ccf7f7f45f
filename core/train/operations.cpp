#include "core/train/operations.hpp"

#include <algorithm>
#include <cmath>

#include "core/kernels/kernels.hpp"

namespace permlens::train {
namespace {

/// Once a model is sure, its gradients shrink toward subnormal numbers, on which a processor is a
/// hundred times as slow. So those that cannot matter become 0.
float unless_negligible(float value) { return std::abs(value) > 1e-12F ? value : 0; }

}  // namespace

const MatrixView& Buffer::reshape(int rows, int columns) {
  const int step = padded(columns) + panel_width;
  floats_.reserve(static_cast<std::size_t>(padded(rows)) * step);
  return view_ = {floats_.data(), rows, columns, step};
}

const MatrixView& Buffer::zeros(int rows, int columns) {
  reshape(rows, columns);
  std::fill_n(view_.data, rows * view_.row_step, 0.0F);
  return view_;
}

void copy(const MatrixView& from, const MatrixView& to) {
  for (int row = 0; row < from.rows; ++row) {
    for (int column = 0; column < from.columns; ++column)
      to[row][column * to.column_step] = from[row][column * from.column_step];
  }
}

void add(const MatrixView& first, const MatrixView& second, const MatrixView& sum) {
  for (int row = 0; row < sum.rows; ++row) {
#pragma omp simd
    for (int column = 0; column < sum.columns; ++column)
      sum[row][column] = first[row][column] + second[row][column];
  }
}

void add_rows(const MatrixView& rows, const MatrixView& total) {
  float one = 1;
  multiply({&one, 1, rows.rows, 0, 0}, rows, total, total);
}

void linear(const Parameters& parameters, const Tensor& weights, const MatrixView& x,
            const MatrixView& y, const MatrixView& start) {
  multiply(x, parameters.values[weights], y, start);
}

void linear_backward(const Learner& learner, const Tensor& weights, const MatrixView& x,
                     const MatrixView& d_y, const MatrixView& d_x, const MatrixView& start) {
  multiply(x.transposed(), d_y, learner.gradients[weights], learner.gradients[weights]);
  multiply(d_y, learner.parameters.transposes.turned(weights), d_x, start);
}

void relu(const MatrixView& x) {
  for (int row = 0; row < x.rows; ++row) activate(Activation::relu, x[row], x.columns);
}

void relu_backward(const MatrixView& y, const MatrixView& d_y) {
  for (int row = 0; row < y.rows; ++row) {
#pragma omp simd
    for (int column = 0; column < y.columns; ++column) {
      const float gradient = d_y[row][column];
      d_y[row][column] = y[row][column] > 0 ? gradient : 0;
    }
  }
}

void LayerNorm::forward(const Parameters& parameters, const NormTensors& tensors,
                        const MatrixView& x) {
  const int width = x.columns;
  const float* gain = parameters.values[tensors.gain].data;
  const float* bias = parameters.values[tensors.bias].data;
  normalized_.reshape(x.rows, width);
  inverse_deviations_.resize(x.rows);
  for (int row = 0; row < x.rows; ++row) {
    float* values = x[row];
    float* n = (*normalized_)[row];
    float sum = 0;
    float squares = 0;
#pragma omp simd reduction(+ : sum)
    for (int column = 0; column < width; ++column) sum += values[column];
    const float mean = sum / static_cast<float>(width);
#pragma omp simd reduction(+ : squares)
    for (int column = 0; column < width; ++column)
      squares += (values[column] - mean) * (values[column] - mean);
    const float scale = inverse_deviations_[row] =
        1 / std::sqrt(squares / static_cast<float>(width) + epsilon);
#pragma omp simd
    for (int column = 0; column < width; ++column) {
      n[column] = (values[column] - mean) * scale;
      values[column] = gain[column] * n[column] + bias[column];
    }
  }
}

void LayerNorm::backward(const Learner& learner, const NormTensors& tensors,
                         const MatrixView& d_y) const {
  const int width = d_y.columns;
  const float* gain = learner.parameters.values[tensors.gain].data;
  float* d_gain = learner.gradients[tensors.gain].data;
  add_rows(d_y, learner.gradients[tensors.bias]);
  for (int row = 0; row < d_y.rows; ++row) {
    float* d = d_y[row];
    const float* n = (*normalized_)[row];
    float sum = 0;
    float along_n = 0;
#pragma omp simd reduction(+ : sum, along_n)
    for (int column = 0; column < width; ++column) {
      d_gain[column] += d[column] * n[column];
      d[column] *= gain[column];
      sum += d[column];
      along_n += d[column] * n[column];
    }
    const float mean = sum / static_cast<float>(width);
    const float mean_along_n = along_n / static_cast<float>(width);
    const float scale = inverse_deviations_[row];
#pragma omp simd
    for (int column = 0; column < width; ++column)
      d[column] = (d[column] - mean - n[column] * mean_along_n) * scale;
  }
}

void softmax(std::span<float> scores, const std::uint8_t* visible) {
  masked_softmax(scores.data(), visible, static_cast<int>(scores.size()));
  for (float& weight : scores) weight = unless_negligible(weight);
}

void softmax_backward(const float* p, std::span<float> d_p, float scale) {
  float expected = 0;
  for (std::size_t index = 0; index < d_p.size(); ++index) expected += p[index] * d_p[index];
  for (std::size_t index = 0; index < d_p.size(); ++index)
    d_p[index] = unless_negligible(scale * p[index] * (d_p[index] - expected));
}

float cross_entropy(std::span<float> logits, int answer) {
  thread_local std::vector<std::uint8_t> all_visible;
  all_visible.resize(logits.size(), 1);
  masked_softmax(logits.data(), all_visible.data(), static_cast<int>(logits.size()));
  // The kernel gives 0 below e⁻⁸⁰.
  return std::min(80.0F, -std::log(logits[answer]));
}

void cross_entropy_backward(std::span<float> p, int answer, float scale) {
  p[answer] -= 1;
  for (float& value : p) value = unless_negligible(value * scale);
}

}  // namespace permlens::train
