#include "core/train/parameters.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/train/operations.hpp"

namespace permlens::train {
namespace {

MatrixView as_in_pytorch(const MatrixView& view, const Tensor& tensor) {
  return tensor.kind == Tensor::Kind::random_transposed ? view.transposed() : view;
}

}  // namespace

Layout::Layout(const Sizes& given) : sizes(given) {
  using enum Tensor::Kind;
  const auto [vocabulary, layer_count, width, heads, inner] = sizes;
  const int head_width = sizes.head_width();
  const auto add = [this](std::string name, std::vector<std::int64_t> shape, Tensor::Kind kind,
                          int rows, int columns) {
    all.push_back({std::move(name), std::move(shape), kind, rows, columns, number_count});
    // A matrix's place has room for its transpose too.
    number_count += (rows > 1 ? padded(rows) : 1) * padded(columns);
    return all.back();
  };
  embedding =
      add("transformer.word_embedding.weight", {vocabulary, width}, random, vocabulary, width);
  word_bias = add("lm_loss.bias", {vocabulary}, zeros, 1, vocabulary);
  first_query = add("transformer.mask_emb", {1, 1, width}, random, 1, width);
  for (int index = 0; index < layer_count; ++index) {
    const std::string attention = "transformer.layer." + std::to_string(index) + ".rel_attn.";
    const std::string feed_forward = "transformer.layer." + std::to_string(index) + ".ff.";
    const auto norm = [&](const std::string& prefix) {
      return NormTensors{add(prefix + "layer_norm.weight", {sizes.width}, ones, 1, sizes.width),
                         add(prefix + "layer_norm.bias", {sizes.width}, zeros, 1, sizes.width)};
    };
    const std::vector<std::int64_t> by_head{width, heads, head_width};
    layers.push_back(
        {add(attention + "q", by_head, random, width, width),
         add(attention + "k", by_head, random, width, width),
         add(attention + "v", by_head, random, width, width),
         add(attention + "r", by_head, random, width, width),
         add(attention + "o", by_head, random_transposed, width, width),
         add(attention + "r_w_bias", {heads, head_width}, random, 1, width),
         add(attention + "r_r_bias", {heads, head_width}, random, 1, width),
         add(feed_forward + "layer_1.weight", {inner, width}, random_transposed, width, inner),
         add(feed_forward + "layer_1.bias", {inner}, zeros, 1, inner),
         add(feed_forward + "layer_2.weight", {width, inner}, random_transposed, inner, width),
         add(feed_forward + "layer_2.bias", {width}, zeros, 1, width), norm(attention),
         norm(feed_forward)});
  }
}

Numbers::Numbers(const Numbers& other) : count_(other.count_) {
  buffer_.reserve(count_);
  std::ranges::copy(other.all(), buffer_.data());
}

std::vector<float> Numbers::stored(const Tensor& tensor) const {
  const MatrixView source = as_in_pytorch((*this)[tensor], tensor);
  std::vector<float> values(static_cast<std::size_t>(source.rows) * source.columns);
  copy(source, {values.data(), source.rows, source.columns, source.columns});
  return values;
}

void Numbers::set_stored(const Tensor& tensor, std::span<const float> values) const {
  const MatrixView target = as_in_pytorch((*this)[tensor], tensor);
  std::vector own(values.begin(), values.end());
  copy({own.data(), target.rows, target.columns, target.columns}, target);
}

Parameters::Parameters(const Layout& layout, std::uint64_t seed)
    : values(layout), transposes(layout) {
  // Uniform weights within this range keep a state's variance from layer to layer. With smaller
  // ones a leak is found later, and then only for words in their usual places.
  const float spread = std::sqrt(3 / static_cast<float>(layout.sizes.width));
  // The standard's distributions differ between libraries, and its engine does not.
  std::mt19937_64 engine(seed);
  for (const Tensor& tensor : layout.all) {
    std::vector<float> start = values.stored(tensor);
    for (float& value : start) {
      value = tensor.kind < Tensor::Kind::random
                  ? static_cast<float>(tensor.kind == Tensor::Kind::ones)
                  : spread * (std::ldexp(static_cast<float>(engine() >> 40U), -23) - 1);
    }
    values.set_stored(tensor, start);
    refresh(tensor);
  }
}

void Parameters::refresh(const Tensor& tensor) const {
  if (tensor.rows > 1) copy(values[tensor].transposed(), transposes.turned(tensor));
}

}  // namespace permlens::train
