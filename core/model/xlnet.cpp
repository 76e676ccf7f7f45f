#include <fmt/format.h>

#include <algorithm>

#include "core/model/architectures.hpp"
#include "core/model/pass.hpp"

namespace permlens {
namespace {

class Xlnet final : public Model {
 public:
  Xlnet(ModelInfo info, Activation activation) : Model(std::move(info)), activation_(activation) {}

  Task<> load(const Config& config, Weights& weights, Progress& progress);

  [[nodiscard]] const RelativeTerms* relative_terms(int layer) const override {
    return relative_[layer].get();
  }

  void finish_layer(int index, LayerStates& states) const override {
    layers_[index].finish_with_norms_after(states, activation_);
  }

  [[nodiscard]] std::vector<float> logits(const float* state, int depth) const override {
    return logits_of(state, depth < info().layers ? &layers_.back().feed_forward_norm : nullptr,
                     vocabulary_.output());
  }

 private:
  Task<> forward(Pass& pass) const override {
    LayerStates& states = pass.states();
    // h starts as the word and g as one learned vector. No position is added to either.
    for (int index = 0; index < states.input.count; ++index) {
      const RowAddress row = pass.rows()[index];
      if (row.stream == Stream::content) {
        vocabulary_.embed(pass.request().ids[row.position], states.input[index]);
      } else {
        std::ranges::copy(mask_embedding_, states.input[index]);
      }
    }
    for (int index = pass.skip_known_layers(); index < info().layers; ++index) {
      pass.project(index, states.input, layers_[index]);
      co_await pass.pause();
      pass.attend(index, relative_terms(index));
      co_await pass.pause();
      finish_layer(index, states);
      co_await pass.pause();
    }
    co_await pass.predict(states.input, vocabulary_.output());
  }

  Activation activation_;
  WordTable vocabulary_;
  std::vector<float> mask_embedding_;
  std::vector<Layer> layers_;
  std::vector<std::unique_ptr<RelativeTerms>> relative_;
};

Task<> Xlnet::load(const Config& config, Weights& weights, Progress& progress) {
  using Layout = PackedMatrix::Layout;
  const int width = info().width;
  const auto epsilon = static_cast<float>(config.number("layer_norm_eps", 1e-12));
  const auto clamp_distance =
      static_cast<int>(std::clamp(config.number("clamp_len", -1), -1.0, 1e6));
  vocabulary_ = WordTable(weights, config, info(),
                          {"word_embedding.weight", "lm_loss.weight", "lm_loss.bias"});
  mask_embedding_ = weights.read("mask_emb", {1, 1, width});

  for (int index = 0; index < info().layers; ++index) {
    co_await progress.pause();
    const std::string attention = fmt::format("layer.{}.rel_attn.", index);
    const std::string feed_forward = fmt::format("layer.{}.ff.", index);
    const auto projection = [&](const char* name, Layout layout) {
      return Linear(
          PackedMatrix(weights.read(attention + name, {width, info().heads, info().head_width()}),
                       width, width, layout));
    };
    Layer& layer = layers_.emplace_back();
    layer.query = projection("q", Layout::inputs_by_outputs);
    layer.key = projection("k", Layout::inputs_by_outputs);
    layer.value = projection("v", Layout::inputs_by_outputs);
    layer.output = projection("o", Layout::outputs_by_inputs);
    layer.attention_norm = Norm(weights, attention + "layer_norm", width, epsilon);
    layer.up = Linear::load(weights, feed_forward + "layer_1", width, info().inner_width);
    layer.down = Linear::load(weights, feed_forward + "layer_2", info().inner_width, width);
    layer.feed_forward_norm = Norm(weights, feed_forward + "layer_norm", width, epsilon);
    relative_.push_back(
        std::make_unique<RelativeTerms>(weights, attention, width, info().heads, clamp_distance));
  }
}

}  // namespace

Task<std::shared_ptr<const Model>> load_xlnet(const Config& config, Weights& weights,
                                              Progress& progress) {
  weights.strip_prefix("transformer.");
  ModelInfo info;
  info.architecture = "XLNet";

  info.layers = config.size({"n_layer", "num_hidden_layers"});
  info.heads = config.size({"n_head", "num_attention_heads"});
  info.width = config.size({"d_model", "hidden_size"});
  info.inner_width = config.size({"d_inner"});
  info.vocabulary_size = config.has("vocab_size") || !config.has("n_token")
                             ? config.size({"vocab_size"})
                             : config.size({"n_token"});
  info.predicts = weights.has("lm_loss.bias");
  if (info.width % 2 != 0 || info.width % info.heads != 0)
    config.refuse("d_model", tr("It should be even and a multiple of n_head."));
  if (config.text("attn_type", "bi") != "bi")
    config.refuse("attn_type", tr("permlens runs only \"bi\", the permutation model."));
  if (config.flag("bi_data", false))
    config.refuse("bi_data", tr("That is for training batches. Set it to false."));
  const auto model =
      std::make_shared<Xlnet>(std::move(info), read_activation(config, "ff_activation", "gelu"));
  co_await model->load(config, weights, progress);
  co_return model;
}

}  // namespace permlens
