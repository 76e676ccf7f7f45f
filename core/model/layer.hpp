#pragma once

#include <optional>

#include "core/model/blocks.hpp"
#include "core/model/model.hpp"

// What all three architectures have in common.

namespace permlens {

/// The states of some rows on their way through one layer, each [rows, width] but for `hidden`.
struct LayerStates {
  Rows input;
  Matrix mixed;     // the heads' weighted sums of values, side by side
  Matrix attended;  // after the output projection
  Matrix middle;    // after the first residual sum
  Matrix hidden;    // inside the feed-forward network
  Matrix fed;       // what that network adds
  Matrix spare;
};

struct Layer {
  Linear query, key, value, output, up, down;
  Norm attention_norm, feed_forward_norm;

  /// XLNet's and BERT's arrangement. See `Model::finish_layer`.
  void finish_with_norms_after(LayerStates& states, Activation activation) const;
};

/// The word embeddings, which are usually also the weights that give logits.
class WordTable {
 public:
  struct Names {
    std::string embedding;
    std::string output;
    std::string bias;  // empty if there is none
  };

  WordTable() = default;
  WordTable(Weights& weights, const Config& config, const ModelInfo& info, const Names& names);

  void embed(int id, float* state) const { embedding_.weights().get_output(id, state); }
  [[nodiscard]] const Linear& output() const { return untied_ ? *untied_ : embedding_; }

 private:
  Linear embedding_;  // [width, vocabulary]: a word is a column
  std::optional<Linear> untied_;
};

/// Adds one row of a [rows, width] table to `state`.
void add_row(const std::vector<float>& table, int row, int width, float* state);

}  // namespace permlens
