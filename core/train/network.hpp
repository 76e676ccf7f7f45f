#pragma once

#include <deque>

#include "core/train/attention.hpp"

namespace permlens::train {

/// XLNet's two streams, from the words to the loss and back. It holds what one batch's forward pass
/// leaves for its backward pass, and no parameter.
class Network {
 public:
  /// Returns the sum of the losses of all targets.
  double forward(const Layout& layout, const Parameters& parameters, Batch batch);
  /// After `forward`, it is [targets, vocabulary].
  [[nodiscard]] const MatrixView& probabilities() const { return *logits_; }
  /// After `forward`, it adds the gradient of `scale` times that sum.
  void backward(const Layout& layout, const Learner& learner, Batch batch, float scale);

 private:
  /// One stream's way through one layer.
  class Block {
   public:
    Block(Stream stream, int heads) : attention_(stream, heads) {}
    const MatrixView& forward(const Parameters& parameters, const LayerTensors& tensors,
                              Batch batch, const MatrixView& input, const Columns& columns);
    /// It turns the gradient of its output into that of its input, in place.
    void backward(const Learner& learner, const LayerTensors& tensors, Batch batch,
                  const MatrixView& d_state, const Columns& columns, Columns& d_columns);

   private:
    MatrixView input_;
    Queries queries_, d_queries_;
    Attention attention_;
    LayerNorm attention_norm_, feed_forward_norm_;
    Buffer mixed_, middle_, hidden_, output_, d_inner_;
  };

  struct Layer {
    MatrixView h;  // These are the content states that enter it.
    Columns columns;
    Block content;
    Block query;
  };

  void prepare(const Sizes& sizes, Batch batch);

  Sizes sizes_;
  std::deque<Layer> layers_;
  Matrix all_sinusoids_;
  MatrixView sinusoids_;  // They are R(d) for the distances that this batch has.
  std::vector<int> ids_, answers_;
  Buffer first_h_, logits_, d_h_, d_g_;
  MatrixView last_g_;
  Columns d_columns_;
};

}  // namespace permlens::train
