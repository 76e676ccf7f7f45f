#include <algorithm>

#include "core/model/architectures.hpp"
#include "core/model/pass.hpp"

namespace permlens {
namespace {

using Layout = PackedMatrix::Layout;

class Xlnet final : public Model {
 public:
  Xlnet(ModelInfo info, const Config& config, Weights& weights);

  [[nodiscard]] const RelativeTerms* relative_terms(int layer) const override {
    return layers_[layer].relative.get();
  }

  void finish_layer(int index, LayerStates& states) const override {
    const Layer& layer = layers_[index];
    const Rows attended = layer.output(states.mixed.rows(), states.attended);
    const Rows middle = states.middle.reshape(attended.count, info().width);
    layer.attention_norm.of_sum(states.input, attended, middle);
    const Rows fed = layer.down(layer.up(middle, states.hidden, activation_), states.fed);
    layer.output_norm.of_sum(middle, fed, states.input);
  }

  [[nodiscard]] std::vector<float> logits(const float* state, int depth) const override {
    return logits_of(state, depth < info().layers ? &layers_.back().output_norm : nullptr,
                     vocabulary());
  }

 private:
  [[nodiscard]] const Linear& vocabulary() const {
    return untied_vocabulary_ ? *untied_vocabulary_ : embedding_;
  }

  struct Layer {
    Linear query, key, value, output, up, down;
    Norm attention_norm, output_norm;
    std::unique_ptr<RelativeTerms> relative;
  };

  void forward(Pass& pass) const override {
    LayerStates& states = pass.states();
    // h starts as the word and g as one learned vector. No position is added to either.
    for (int index = 0; index < states.input.count; ++index) {
      const RowAddress row = pass.rows()[index];
      if (row.stream == Stream::content) {
        embedding_.weights().get_output(pass.request().ids[row.position], states.input[index]);
      } else {
        std::ranges::copy(mask_embedding_, states.input[index]);
      }
    }
    for (int index = 0; index < pass.depth(); ++index) {
      const Layer& layer = layers_[index];
      pass.project(index, states.input, layer.query, layer.key, layer.value);
      pass.attend(index, layer.relative.get());
      finish_layer(index, states);
    }
    pass.predict(states.input, info().predicts ? &vocabulary() : nullptr);
  }

  Activation activation_;
  Linear embedding_;  // [width, vocabulary]: a word is a column, and the product gives logits
  std::optional<Linear> untied_vocabulary_;
  std::vector<float> mask_embedding_;
  std::vector<Layer> layers_;
};

Xlnet::Xlnet(ModelInfo model_info, const Config& config, Weights& weights)
    : Model(std::move(model_info)), activation_(read_activation(config, "ff_activation", "gelu")) {
  const int width = info().width;
  const int words = info().vocabulary_size;
  const int inner = info().inner_width;
  const auto epsilon = static_cast<float>(config.number("layer_norm_eps", 1e-12));
  const auto clamp_distance =
      static_cast<int>(std::clamp(config.number("clamp_len", -1), -1.0, 1e6));

  embedding_ = Linear(PackedMatrix(weights.read("word_embedding.weight", {words, width}), width,
                                   words, Layout::outputs_by_inputs));
  if (info().predicts) embedding_.set_bias(weights.read("lm_loss.bias", {words}));
  if (info().predicts && !config.flag("tie_word_embeddings", true))
    untied_vocabulary_ = Linear::load(weights, "lm_loss", width, words);
  mask_embedding_ = weights.read("mask_emb", {1, 1, width});

  for (int index = 0; index < info().layers; ++index) {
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
    layer.relative =
        std::make_unique<RelativeTerms>(weights, attention, width, info().heads, clamp_distance);
    layer.attention_norm = Norm(weights, attention + "layer_norm", width, epsilon);
    layer.up = Linear::load(weights, feed_forward + "layer_1", width, inner);
    layer.down = Linear::load(weights, feed_forward + "layer_2", inner, width);
    layer.output_norm = Norm(weights, feed_forward + "layer_norm", width, epsilon);
  }
}

}  // namespace

std::shared_ptr<const Model> load_xlnet(const Config& config, Weights& weights) {
  weights.strip_prefix("transformer.");
  ModelInfo info;
  info.architecture = "XLNet";
  info.layers = config.size({"n_layer"});
  info.heads = config.size({"n_head"});
  info.width = config.size({"d_model"});
  info.inner_width = config.size({"d_inner"});
  info.vocabulary_size = config.size({"n_token", "vocab_size"});
  info.predicts = weights.has("lm_loss.bias");
  if (info.width % 2 != 0 || info.width % info.heads != 0)
    config.refuse("d_model", "it should be even and a multiple of n_head");
  if (config.text("attn_type", "bi") != "bi")
    config.refuse("attn_type", "permlens runs only \"bi\", the permutation model");
  if (config.flag("bi_data", false))
    config.refuse("bi_data", "that is for training batches; set it to false");
  return std::make_shared<Xlnet>(std::move(info), config, weights);
}

}  // namespace permlens
