#include "core/model/blocks.hpp"

#include <algorithm>

#include "core/base/strings.hpp"
#include "core/kernels/thread_pool.hpp"

namespace permlens {

Linear::Linear(PackedMatrix weights) : weights_(std::move(weights)) {
  constexpr int cached_weights = 1 << 18;  // fewer do not wait for memory
  if (weights_.outputs() > cached_weights / weights_.inputs() && has_quick_narrow_weights())
    weights_.narrow_if_exact();
}

Linear Linear::load(Weights& weights, const std::string& name, int inputs, int outputs) {
  Linear linear(PackedMatrix(weights.read(name + ".weight", {outputs, inputs}), inputs, outputs,
                             PackedMatrix::Layout::outputs_by_inputs));
  linear.set_bias(weights.read(name + ".bias", {outputs}));
  return linear;
}

void Linear::set_bias(std::span<const float> bias) {
  bias_.assign(bias.begin(), bias.end());
  bias_.resize(padded(count_of(bias)));
}

Rows Linear::operator()(Rows input, Matrix& output, Activation activation) const {
  const Rows result = output.reshape(input.count, weights_.outputs());
  ThreadPool& pool = ThreadPool::shared();
  // A block of input rows stays in the second-level cache while the weights stream past it.
  const int block_rows = std::max(96, 49152 / weights_.inputs() / 6 * 6);
  const int blocks = (input.count + block_rows * 3 / 2 - 1) / (block_rows * 3 / 2);
  constexpr int group = 4;  // panels, as many as the widest tile takes
  const int groups = (weights_.panel_count() + group - 1) / group;
  // Smaller shares of a large product keep all threads busy when one of them is held up.
  const int shares_a_thread = weights_.inputs() * groups > 4096 ? 3 : 1;
  const int shares = std::min(groups, pool.thread_count() * shares_a_thread);
  pool.run(blocks * shares, [&](int task) {
    const int block = task / shares;
    const int share = task % shares;
    const int first_row = input.count * block / blocks;
    const int row_count = input.count * (block + 1) / blocks - first_row;
    const int first_panel = groups * share / shares * group;
    const int panel_count =
        std::min(groups * (share + 1) / shares * group, weights_.panel_count()) - first_panel;
    const Rows part{result[first_row] + first_panel * panel_width, row_count, result.stride};
    multiply(input.slice(first_row, row_count), weights_, first_panel, panel_count,
             bias_.empty() ? nullptr : bias_.data(), part);
    if (activation == Activation::none) return;
    for (int row = 0; row < row_count; ++row)
      activate(activation, part[row], panel_count * panel_width);
  });
  return result;
}

Norm::Norm(Weights& weights, const std::string& name, int width, float epsilon)
    : epsilon_(epsilon) {
  const bool has_tensorflow_names = weights.has(name + ".gamma");
  gain_ = weights.read(name + (has_tensorflow_names ? ".gamma" : ".weight"), {width});
  bias_ = weights.read(name + (has_tensorflow_names ? ".beta" : ".bias"), {width});
}

void Norm::operator()(Rows input, Rows output) const {
  for (int row = 0; row < input.count; ++row)
    layer_norm(input[row], gain_.data(), bias_.data(), epsilon_, count_of(gain_), output[row]);
}

void Norm::of_sum(Rows first, Rows second, Rows output) const {
  add(first, second, count_of(gain_), output);
  (*this)(output, output);
}

std::vector<float> logits_of(const float* state, const Norm* norm, const Linear& vocabulary) {
  Matrix input;
  Matrix output;
  const Rows row = input.reshape(1, vocabulary.weights().inputs());
  std::copy_n(state, vocabulary.weights().inputs(), row[0]);
  if (norm != nullptr) (*norm)(row, row);
  const float* logits = vocabulary(row, output)[0];
  return {logits, logits + vocabulary.weights().outputs()};
}

void add(Rows first, Rows second, int width, Rows output) {
  for (int row = 0; row < first.count; ++row)
    std::transform(first[row], first[row] + width, second[row], output[row], std::plus{});
}

Activation read_activation(const Config& config, const char* key, const std::string& fallback) {
  const std::string name = config.text(key, fallback);
  if (name == "gelu" || name == "gelu_python") return Activation::gelu;
  if (name == "gelu_new" || name == "gelu_pytorch_tanh" || name == "gelu_fast")
    return Activation::gelu_tanh;
  if (name == "relu") return Activation::relu;
  if (name == "swish" || name == "silu") return Activation::silu;
  config.refuse(key, tr("permlens knows gelu, gelu_new, relu and swish."));
}

}  // namespace permlens
