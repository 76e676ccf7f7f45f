#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/kernels/matrix.hpp"

namespace permlens::train {

/// The sizes of a tiny XLNet. A head and the inner width are whole panels of the kernels.
struct Sizes {
  int vocabulary = 0;
  int layers = 2;
  int width = 48;
  int heads = 3;
  int inner_width = 96;

  [[nodiscard]] int head_width() const { return width / heads; }
  bool operator==(const Sizes&) const = default;
};

/// Where one tensor lies among all the numbers. A matrix is [inputs, outputs], and a vector has one
/// row.
struct Tensor {
  /// How a tensor starts, and whether PyTorch stores it as [outputs, inputs].
  enum class Kind { zeros, ones, random, random_transposed };

  std::string name;                 // This is its name in transformers.
  std::vector<std::int64_t> shape;  // This is its shape there.
  Kind kind = Kind::zeros;
  int rows = 1;
  int columns = 0;
  int offset = 0;
};

struct NormTensors {
  Tensor gain, bias;
};

struct LayerTensors {
  Tensor query, key, value, distance, output;
  Tensor content_bias, position_bias;  // The paper calls them u and v.
  Tensor up, up_bias, down, down_bias;
  NormTensors attention_norm, feed_forward_norm;
};

/// Every tensor of a model. The weights, their gradients and Adam's averages all follow it.
struct Layout {
  explicit Layout(const Sizes& given);

  Sizes sizes;
  std::vector<Tensor> all;
  int number_count = 0;
  Tensor embedding;    // It is [vocabulary, width], and also gives the logits.
  Tensor word_bias;    // It is added to the logits.
  Tensor first_query;  // Every query state starts as this vector, w.
  std::vector<LayerTensors> layers;
};

/// A number for each parameter. They start as zeros.
class Numbers {
 public:
  explicit Numbers(const Layout& layout) : count_(layout.number_count) { buffer_.reserve(count_); }
  Numbers(const Numbers& other);
  Numbers& operator=(const Numbers&) = delete;

  [[nodiscard]] std::span<float> all() const { return {buffer_.data(), count_}; }
  /// A vector repeats its one row, so that it can be added to any number of rows.
  MatrixView operator[](const Tensor& tensor) const {
    return {buffer_.data() + tensor.offset, tensor.rows, tensor.columns,
            tensor.rows > 1 ? padded(tensor.columns) : 0};
  }
  /// The tensor's place, read as [outputs, inputs].
  [[nodiscard]] MatrixView turned(const Tensor& tensor) const {
    return {buffer_.data() + tensor.offset, tensor.columns, tensor.rows, padded(tensor.rows)};
  }

  /// Row by row, as PyTorch stores the tensor.
  [[nodiscard]] std::vector<float> stored(const Tensor& tensor) const;
  void set_stored(const Tensor& tensor, std::span<const float> values) const;

 private:
  FloatBuffer buffer_;
  std::size_t count_;
};

/// A model's weights. The backward pass multiplies by each matrix's transpose, which is kept too.
struct Parameters {
  Parameters(const Layout& layout, std::uint64_t seed);
  /// Call it after any change of a tensor's values.
  void refresh(const Tensor& tensor) const;

  Numbers values;
  Numbers transposes;
};

}  // namespace permlens::train
