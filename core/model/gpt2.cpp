#include <fmt/format.h>

#include "core/model/architectures.hpp"
#include "core/model/pass.hpp"

namespace permlens {
namespace {

/// GPT-2 stores weights as [inputs, outputs], and q, k and v side by side as `parts` of one.
std::vector<Linear> load_convolution(Weights& weights, const std::string& name, int inputs,
                                     int outputs, int parts = 1) {
  const std::vector<float> bias = weights.read(name + ".bias", {outputs * parts});
  const std::vector<float>& values = weights.read(name + ".weight", {inputs, outputs * parts});
  std::vector<Linear> linears;
  for (int part = 0; part < parts; ++part) {
    PackedMatrix packed;
    packed.reshape(inputs, outputs);
    for (int input = 0; input < inputs; ++input)
      packed.set_input(input, &values[(static_cast<std::size_t>(input) * parts + part) * outputs]);
    linears.emplace_back(std::move(packed))
        .set_bias(std::span(bias).subspan(part * outputs, outputs));
  }
  return linears;
}

class Gpt2 final : public Model {
 public:
  Gpt2(ModelInfo info, Activation activation) : Model(std::move(info)), activation_(activation) {}

  Task<> load(const Config& config, Weights& weights, Progress& progress);

  void finish_layer(int index, LayerStates& states) const override {
    const Layer& layer = layers_[index];
    const Rows middle = states.middle.reshape(states.input.count, info().width);
    add(states.input, layer.output(states.mixed.rows(), states.attended), info().width, middle);
    const Rows hidden =
        layer.up(normed(layer.feed_forward_norm, middle, states), states.hidden, activation_);
    add(middle, layer.down(hidden, states.fed), info().width, states.input);
  }

  [[nodiscard]] std::vector<float> logits(const float* state, int /*depth*/) const override {
    return logits_of(state, &final_norm_, vocabulary_.output());
  }

 private:
  Task<> forward(Pass& pass) const override {
    LayerStates& states = pass.states();
    for (int index = 0; index < states.input.count; ++index) {
      const int position = pass.rows()[index].position;
      vocabulary_.embed(pass.request().ids[position], states.input[index]);
      add_row(positions_, position, info().width, states.input[index]);
    }
    for (int index = pass.skip_known_layers(); index < info().layers; ++index) {
      pass.project(index, normed(layers_[index].attention_norm, states.input, states),
                   layers_[index]);
      co_await pass.pause();
      pass.attend(index, nullptr);
      co_await pass.pause();
      finish_layer(index, states);
      co_await pass.pause();
    }
    const Rows last = normed(final_norm_, states.input, states);
    co_await pass.predict(last, vocabulary_.output());
  }

  Rows normed(const Norm& norm, Rows input, LayerStates& states) const {
    norm(input, states.spare.reshape(input.count, info().width));
    return states.spare.rows();
  }

  Activation activation_;
  WordTable vocabulary_;
  std::vector<float> positions_;  // [positions, width]
  std::vector<Layer> layers_;
  Norm final_norm_;
};

Task<> Gpt2::load(const Config& config, Weights& weights, Progress& progress) {
  const int width = info().width;
  const auto epsilon = static_cast<float>(config.number("layer_norm_epsilon", 1e-5));
  vocabulary_ = WordTable(weights, config, info(), {"wte.weight", "lm_head.weight", ""});
  positions_ = weights.read("wpe.weight", {info().max_positions, width});
  for (int index = 0; index < info().layers; ++index) {
    co_await progress.pause();
    const std::string prefix = fmt::format("h.{}.", index);
    auto projections = load_convolution(weights, prefix + "attn.c_attn", width, width, 3);
    layers_.push_back(
        {std::move(projections[0]), std::move(projections[1]), std::move(projections[2]),
         std::move(load_convolution(weights, prefix + "attn.c_proj", width, width)[0]),
         std::move(load_convolution(weights, prefix + "mlp.c_fc", width, info().inner_width)[0]),
         std::move(load_convolution(weights, prefix + "mlp.c_proj", info().inner_width, width)[0]),
         Norm(weights, prefix + "ln_1", width, epsilon),
         Norm(weights, prefix + "ln_2", width, epsilon)});
  }
  final_norm_ = Norm(weights, "ln_f", width, epsilon);
}

/// A tied head leaves no tensor of its own, so it is known by the absence of any other.
bool has_language_head(const Config& config, const Weights& weights) {
  return weights.has("lm_head.weight") ||
         (config.flag("tie_word_embeddings", true) && !weights.has("score.weight") &&
          !weights.has("classifier.weight") && !weights.has("qa_outputs.weight"));
}

}  // namespace

Task<std::shared_ptr<const Model>> load_gpt2(const Config& config, Weights& weights,
                                             Progress& progress) {
  weights.strip_prefix("transformer.");
  ModelInfo info;
  info.architecture = "GPT-2";
  info.objective = Objective::next_token;

  info.layers = config.size({"n_layer", "num_hidden_layers"});
  info.heads = config.size({"n_head", "num_attention_heads"});
  info.width = config.size({"n_embd", "hidden_size"});
  info.inner_width = config.has("n_inner") ? config.size({"n_inner"}) : 4 * info.width;
  info.vocabulary_size = config.size({"vocab_size"});
  info.max_positions = config.size({"n_positions", "max_position_embeddings"});
  info.segment_count = 0;
  info.norms_first = true;
  info.sees_ahead = !config.flag("is_causal", true);
  info.predicts = has_language_head(config, weights);
  if (info.width % info.heads != 0)
    config.refuse("n_embd", tr("It should be a multiple of n_head."));
  if (!config.flag("scale_attn_weights", true))
    config.refuse("scale_attn_weights", tr("permlens always scales the scores."));
  if (config.flag("scale_attn_by_inverse_layer_idx", false))
    config.refuse("scale_attn_by_inverse_layer_idx", tr("permlens does not support that."));
  const auto model = std::make_shared<Gpt2>(
      std::move(info), read_activation(config, "activation_function", "gelu_new"));
  co_await model->load(config, weights, progress);
  co_return model;
}

}  // namespace permlens
