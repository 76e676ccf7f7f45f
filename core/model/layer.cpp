#include "core/model/layer.hpp"

#include <algorithm>

namespace permlens {

void Layer::finish_with_norms_after(LayerStates& states, Activation activation) const {
  const Rows attended = output(states.mixed.rows(), states.attended);
  const Rows middle = states.middle.reshape(attended.count, output.weights().outputs());
  attention_norm.of_sum(states.input, attended, middle);
  feed_forward_norm.of_sum(middle, down(up(middle, states.hidden, activation), states.fed),
                           states.input);
}

WordTable::WordTable(Weights& weights, const Config& config, const ModelInfo& info,
                     const Names& names) {
  const auto load = [&](const std::string& name) {
    return Linear(PackedMatrix(weights.read(name, {info.vocabulary_size, info.width}), info.width,
                               info.vocabulary_size, PackedMatrix::Layout::outputs_by_inputs));
  };
  // A tied checkpoint may keep either name. If it has two tensors, both count, tied or not.
  const bool is_tied = config.flag("tie_word_embeddings", true);
  const bool has_output = weights.has(names.output);
  const bool is_renamed = is_tied && has_output && !weights.has(names.embedding);
  embedding_ = load(is_renamed ? names.output : names.embedding);
  const bool has_two =
      has_output && !is_renamed && !weights.is_shared(names.embedding, names.output);
  if (info.predicts && (has_two || (!is_tied && !has_output))) untied_ = load(names.output);
  if (info.predicts && !names.bias.empty())
    (untied_ ? *untied_ : embedding_).set_bias(weights.read(names.bias, {info.vocabulary_size}));
  weights.release_buffer();  // no other tensor is nearly as large
}

void add_row(const std::vector<float>& table, int row, int width, float* state) {
  std::transform(state, state + width, &table[static_cast<std::size_t>(row) * width], state,
                 std::plus{});
}

}  // namespace permlens
