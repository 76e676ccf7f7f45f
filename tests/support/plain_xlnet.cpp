#include "tests/support/plain_xlnet.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "core/checkpoint/config.hpp"
#include "core/checkpoint/weights.hpp"

namespace permlens::test {
namespace {

using Vector = PlainResult::Vector;

/// `matrix` is [inputs, outputs], or [outputs, inputs] if `is_transposed`.
Vector product(const Vector& input, const Vector& matrix, bool is_transposed) {
  Vector output(matrix.size() / input.size());
  for (std::size_t out = 0; out < output.size(); ++out) {
    for (std::size_t in = 0; in < input.size(); ++in)
      output[out] +=
          input[in] * matrix[is_transposed ? out * input.size() + in : in * output.size() + out];
  }
  return output;
}

Vector sum(Vector first, const Vector& second) {
  for (std::size_t index = 0; index < first.size(); ++index) first[index] += second[index];
  return first;
}

Vector normed(Vector values, const Vector& gain, const Vector& bias) {
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / values.size();
  double variance = 0;
  for (const double value : values) variance += (value - mean) * (value - mean) / values.size();
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] =
        (values[index] - mean) / std::sqrt(variance + 1e-12) * gain[index] + bias[index];
  return values;
}

Vector distance_encoding(int distance, int width) {
  Vector encoding(width);
  for (int wave = 0; wave < width / 2; ++wave) {
    encoding[wave] = std::sin(distance * std::pow(10000.0, -2.0 * wave / width));
    encoding[width / 2 + wave] = std::cos(distance * std::pow(10000.0, -2.0 * wave / width));
  }
  return encoding;
}

}  // namespace

PlainResult plain_xlnet(const Path& folder, const Request& request) {
  const Config config(folder / "config.json");
  Progress progress;
  Weights weights(folder, progress);
  weights.strip_prefix("transformer.");
  const auto read = [&](const std::string& name, const Shape& shape) {
    const auto& values = weights.read(name, shape);
    return Vector(values.begin(), values.end());
  };
  const int n = count_of(request.ids), width = config.size({"d_model"}),
            heads = config.size({"n_head"});
  const int inner = config.size({"d_inner"}), words = config.size({"vocab_size"}),
            head_width = width / heads;
  const Vector embedding = read("word_embedding.weight", {words, width});
  std::array<std::vector<Vector>, 2> states{std::vector<Vector>{},
                                            std::vector(n, read("mask_emb", {1, 1, width}))};
  for (const int id : request.ids)
    states[0].emplace_back(embedding.begin() + id * width, embedding.begin() + (id + 1) * width);

  PlainResult result;
  for (int layer = 0; layer < config.size({"n_layer"}); ++layer) {
    const auto part = [&](const std::string& name, const Shape& shape) {
      return read(fmt::format("layer.{}.{}", layer, name), shape);
    };
    std::map<std::string, Vector> w;
    for (const std::string name : {"q", "k", "v", "o", "r"})
      w[name] = part("rel_attn." + name, {width, heads, head_width});
    for (const std::string name : {"r_w_bias", "r_r_bias"})
      w[name] = part("rel_attn." + name, {heads, head_width});
    for (const char* name : {"rel_attn.layer_norm.weight", "rel_attn.layer_norm.bias",
                             "ff.layer_norm.weight", "ff.layer_norm.bias", "ff.layer_2.bias"})
      w[name] = part(name, {width});
    const Vector up = part("ff.layer_1.weight", {inner, width}),
                 up_bias = part("ff.layer_1.bias", {inner}),
                 down = part("ff.layer_2.weight", {width, inner});
    std::vector<Vector> keys, values, distances;
    for (const Vector& content : states[0]) {
      keys.push_back(product(content, w["k"], false));
      values.push_back(product(content, w["v"], false));
    }
    for (int distance = 1 - n; distance < n; ++distance)
      distances.push_back(product(distance_encoding(distance, width), w["r"], false));

    for (const int stream : {0, 1}) {
      auto& attention = result.attention[stream].emplace_back(heads);
      for (int row = 0; row < n; ++row) {
        Vector& state = states[stream][row];
        const Vector query = product(state, w["q"], false);
        const Vector by_content = sum(query, w["r_w_bias"]),
                     by_position = sum(query, w["r_r_bias"]);
        Vector mixed(width);
        for (int head = 0; head < heads; ++head) {
          Vector& shares = attention[head].emplace_back(n);
          for (int column = 0; column < n; ++column) {
            double score = 0;
            for (int d = head * head_width; d < (head + 1) * head_width; ++d)
              score += by_content[d] * keys[column][d] +
                       by_position[d] * distances[row - column + n - 1][d];
            if (request.masks->sees(static_cast<Stream>(stream), row, column))
              shares[column] = std::exp(score / std::sqrt(head_width));
          }
          const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
          for (int column = 0; column < n; ++column) {
            shares[column] = total > 0 ? shares[column] / total
                                       : (request.empty_row == EmptyRow::uniform ? 1.0 / n : 0.0);
            for (int d = head * head_width; d < (head + 1) * head_width; ++d)
              mixed[d] += shares[column] * values[column][d];
          }
        }
        state = normed(sum(state, product(mixed, w["o"], true)), w["rel_attn.layer_norm.weight"],
                       w["rel_attn.layer_norm.bias"]);
        Vector hidden = sum(product(state, up, true), up_bias);
        for (double& value : hidden) value *= (1 + std::erf(value / std::sqrt(2.0))) / 2;
        state = normed(sum(state, sum(product(hidden, down, true), w["ff.layer_2.bias"])),
                       w["ff.layer_norm.weight"], w["ff.layer_norm.bias"]);
      }
    }
  }
  for (const Vector& state : states[1]) {
    Vector& logits = result.log_probs.emplace_back(
        sum(product(state, embedding, true), read("lm_loss.bias", {words})));
    double total = 0;
    for (const double logit : logits) total += std::exp(logit);
    for (double& logit : logits) logit -= std::log(total);
  }
  return result;
}

}  // namespace permlens::test
