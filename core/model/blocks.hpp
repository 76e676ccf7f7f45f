#pragma once

#include <string>
#include <vector>

#include "core/checkpoint/config.hpp"
#include "core/checkpoint/weights.hpp"
#include "core/kernels/kernels.hpp"

// The parts that layers are built from.

namespace permlens {

class Linear {
 public:
  Linear() = default;
  explicit Linear(PackedMatrix weights);
  /// PyTorch's nn.Linear: `name`.weight is [outputs, inputs], and `name`.bias goes with it.
  static Linear load(Weights& weights, const std::string& name, int inputs, int outputs);

  void set_bias(std::span<const float> bias);
  [[nodiscard]] const PackedMatrix& weights() const { return weights_; }

  /// Uses every core.
  Rows operator()(Rows input, Matrix& output, Activation activation = Activation::none) const;

 private:
  PackedMatrix weights_;
  std::vector<float> bias_;
};

class Norm {
 public:
  Norm() = default;
  Norm(Weights& weights, const std::string& name, int width, float epsilon);

  void operator()(Rows input, Rows output) const;
  /// output = norm(first + second)
  void of_sum(Rows first, Rows second, Rows output) const;

 private:
  std::vector<float> gain_;
  std::vector<float> bias_;
  float epsilon_ = 0;
};

/// One state through an optional norm and the vocabulary.
std::vector<float> logits_of(const float* state, const Norm* norm, const Linear& vocabulary);

void add(Rows first, Rows second, int width, Rows output);

Activation read_activation(const Config& config, const char* key, const std::string& fallback);

}  // namespace permlens
