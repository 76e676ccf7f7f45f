#pragma once

#include <memory>

#include "core/base/task.hpp"
#include "core/model/trace.hpp"

namespace permlens {

class Pass;
class RelativeTerms;
struct LayerStates;

using Traces = std::vector<std::shared_ptr<const Trace>>;

/// What a model has. Figures and panels ask this, and never which architecture it is.
struct ModelInfo {
  std::string architecture;
  int layers = 0;
  int heads = 0;
  int width = 0;
  int inner_width = 0;
  int vocabulary_size = 0;
  int max_positions = INT32_MAX;
  int segment_count = INT32_MAX;  // XLNet only compares segment ids, so any will do
  Objective objective = Objective::permutation;
  bool norms_first = false;  // before each part of a layer, not after
  bool sees_ahead = false;   // a decoder whose configuration takes its causal mask away
  bool predicts = true;      // false without a language-model head

  /// Only a model with a query stream takes an order or memory.
  [[nodiscard]] bool has_query_stream() const { return objective == Objective::permutation; }
  [[nodiscard]] int head_width() const { return width / heads; }
};

/// Throws unless there is a segment id for each token.
void check_segment_count(int segments, int tokens);

class Model : public std::enable_shared_from_this<Model> {
 public:
  virtual ~Model() = default;

  [[nodiscard]] const ModelInfo& info() const { return info_; }

  /// Throws if the model cannot take this input. A pass checks it too.
  void check(const std::vector<int>& ids, const std::vector<int>& segments, bool has_memory) const;
  /// Throws if it lacks one of them.
  void check(const std::vector<HeadId>& heads) const;

  /// Takes over whatever still holds from `earlier`, which may be null or of another request.
  /// It can pause within each layer, and between blocks of logits.
  Task<std::shared_ptr<const Trace>> start(Request request, std::shared_ptr<const Trace> earlier,
                                           Progress& progress) const;
  /// Several passes, which read the weights only once. They have the same tokens and memory.
  virtual Task<Traces> start_all(std::vector<Request> requests,
                                 std::shared_ptr<const Trace> earlier, Progress& progress) const;
  /// `start`, for a caller that can wait.
  [[nodiscard]] std::shared_ptr<const Trace> run(Request request,
                                                 const Trace* earlier = nullptr) const;

  /// Null for a model with absolute positions.
  [[nodiscard]] virtual const RelativeTerms* relative_terms(int /*layer*/) const { return nullptr; }
  /// From `states.input` and `states.mixed` to the layer's output, which replaces `states.input`.
  virtual void finish_layer(int layer, LayerStates& states) const = 0;

  /// What a predicting row's state after `depth` layers would give. A state from before the last
  /// layer goes through the model's final norm first. The model must be one that predicts.
  [[nodiscard]] virtual std::vector<float> logits(const float* state, int depth) const = 0;

 protected:
  explicit Model(ModelInfo info) : info_(std::move(info)) {}

 private:
  /// The pass over the request's earlier text, or null if it has none. `earlier` may be null.
  Task<std::shared_ptr<const Trace>> remember(const Request& request, const Trace* earlier,
                                              Progress& progress) const;
  virtual Task<> forward(Pass& pass) const = 0;

  ModelInfo info_;
};

}  // namespace permlens
