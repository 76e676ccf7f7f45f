#include <fmt/format.h>

#include <algorithm>

#include "core/model/architectures.hpp"
#include "core/model/pass.hpp"

namespace permlens {
namespace {

class Bert final : public Model {
 public:
  Bert(ModelInfo info, Activation activation) : Model(std::move(info)), activation_(activation) {}

  Task<> load(const Config& config, Weights& weights, Progress& progress);

  void finish_layer(int index, LayerStates& states) const override {
    layers_[index].finish_with_norms_after(states, activation_);
  }

  [[nodiscard]] std::vector<float> logits(const float* state, int /*depth*/) const override {
    Matrix input;
    Matrix output;
    std::copy_n(state, info().width, input.reshape(1, info().width)[0]);
    return logits_of(transformed(input.rows(), output)[0], nullptr, vocabulary_.output());
  }

 private:
  Task<> forward(Pass& pass) const override {
    LayerStates& states = pass.states();
    const Request& request = pass.request();
    for (int index = 0; index < states.input.count; ++index) {
      const int position = pass.rows()[index].position;
      vocabulary_.embed(request.ids[position], states.input[index]);
      add_row(segments_, request.segments.empty() ? 0 : request.segments[position], info().width,
              states.input[index]);
      add_row(positions_, position, info().width, states.input[index]);
    }
    embedding_norm_(states.input, states.input);
    for (int index = pass.skip_known_layers(); index < info().layers; ++index) {
      pass.project(index, states.input, layers_[index]);
      co_await pass.pause();
      pass.attend(index, nullptr);
      co_await pass.pause();
      finish_layer(index, states);
      co_await pass.pause();
    }
    const Rows last = info().predicts ? transformed(states.input, states.fed) : states.input;
    co_await pass.predict(last, vocabulary_.output());
  }

  Rows transformed(Rows states, Matrix& storage) const {
    const Rows result = transform_(states, storage, activation_);
    transform_norm_(result, result);
    return result;
  }

  Activation activation_;
  WordTable vocabulary_;
  std::vector<float> positions_;  // [positions, width]
  std::vector<float> segments_;   // [segments, width]
  Norm embedding_norm_;
  std::vector<Layer> layers_;
  Linear transform_;
  Norm transform_norm_;
};

/// A tied checkpoint holds either name, or both for one tensor. An untied one uses the decoder's.
std::string output_bias(const Weights& weights) {
  const std::string own = "cls.predictions.decoder.bias";
  return weights.has(own) ? own : "cls.predictions.bias";
}

Task<> Bert::load(const Config& config, Weights& weights, Progress& progress) {
  const int width = info().width;
  const auto epsilon = static_cast<float>(config.number("layer_norm_eps", 1e-12));
  vocabulary_ = WordTable(weights, config, info(),
                          {"embeddings.word_embeddings.weight", "cls.predictions.decoder.weight",
                           output_bias(weights)});
  positions_ = weights.read("embeddings.position_embeddings.weight", {info().max_positions, width});
  segments_ =
      weights.read("embeddings.token_type_embeddings.weight", {info().segment_count, width});
  embedding_norm_ = Norm(weights, "embeddings.LayerNorm", width, epsilon);
  for (int index = 0; index < info().layers; ++index) {
    co_await progress.pause();
    const std::string prefix = fmt::format("encoder.layer.{}.", index);
    Layer& layer = layers_.emplace_back();
    layer.query = Linear::load(weights, prefix + "attention.self.query", width, width);
    layer.key = Linear::load(weights, prefix + "attention.self.key", width, width);
    layer.value = Linear::load(weights, prefix + "attention.self.value", width, width);
    layer.output = Linear::load(weights, prefix + "attention.output.dense", width, width);
    layer.attention_norm = Norm(weights, prefix + "attention.output.LayerNorm", width, epsilon);
    layer.up = Linear::load(weights, prefix + "intermediate.dense", width, info().inner_width);
    layer.down = Linear::load(weights, prefix + "output.dense", info().inner_width, width);
    layer.feed_forward_norm = Norm(weights, prefix + "output.LayerNorm", width, epsilon);
  }
  if (!info().predicts) co_return;
  transform_ = Linear::load(weights, "cls.predictions.transform.dense", width, width);
  transform_norm_ = Norm(weights, "cls.predictions.transform.LayerNorm", width, epsilon);
}

}  // namespace

Task<std::shared_ptr<const Model>> load_bert(const Config& config, Weights& weights,
                                             Progress& progress) {
  weights.strip_prefix("bert.");
  ModelInfo info;
  info.architecture = "BERT";
  info.objective = Objective::masked;
  info.layers = config.size({"num_hidden_layers"});
  info.heads = config.size({"num_attention_heads"});
  info.width = config.size({"hidden_size"});
  info.inner_width = config.size({"intermediate_size"});
  info.vocabulary_size = config.size({"vocab_size"});
  info.max_positions = config.size({"max_position_embeddings"});
  info.segment_count = config.has("type_vocab_size") ? config.size({"type_vocab_size"}) : 2;
  info.predicts = weights.has(output_bias(weights));
  if (info.width % info.heads != 0)
    config.refuse("hidden_size", tr("It should be a multiple of num_attention_heads."));
  if (config.text("position_embedding_type", "absolute") != "absolute")
    config.refuse("position_embedding_type", tr("permlens runs only \"absolute\"."));
  if (config.flag("is_decoder", false))
    config.refuse("is_decoder", tr("permlens runs BERT only as an encoder."));
  const auto model =
      std::make_shared<Bert>(std::move(info), read_activation(config, "hidden_act", "gelu"));
  co_await model->load(config, weights, progress);
  co_return model;
}

}  // namespace permlens
