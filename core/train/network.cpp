#include "core/train/network.hpp"

#include <algorithm>
#include <utility>

#include "core/base/strings.hpp"
#include "core/kernels/distances.hpp"
#include "core/kernels/kernels.hpp"

namespace permlens::train {

//   middle = norm(input + attention(input·W_q, columns)·W_o)
//   output = norm(middle + relu(middle·W_up + b_up)·W_down + b_down)
const MatrixView& Network::Block::forward(const Parameters& parameters, const LayerTensors& tensors,
                                          Batch batch, const MatrixView& input,
                                          const Columns& columns) {
  const Numbers& values = parameters.values;
  const int rows = input.rows;
  const int width = input.columns;
  input_ = input;
  const MatrixView& q = queries_.for_position.reshape(rows, width);
  linear(parameters, tensors.query, input, q);
  add(q, values[tensors.content_bias], queries_.for_content.reshape(rows, width));
  add(q, values[tensors.position_bias], *queries_.for_position);

  attention_.forward(batch, queries_, columns, mixed_.reshape(rows, width));
  linear(parameters, tensors.output, *mixed_, middle_.reshape(rows, width), input);
  attention_norm_.forward(parameters, tensors.attention_norm, *middle_);

  linear(parameters, tensors.up, *middle_, hidden_.reshape(rows, tensors.up.columns),
         values[tensors.up_bias]);
  relu(*hidden_);
  add(*middle_, values[tensors.down_bias], output_.reshape(rows, width));
  linear(parameters, tensors.down, *hidden_, *output_, *output_);
  feed_forward_norm_.forward(parameters, tensors.feed_forward_norm, *output_);
  return *output_;
}

// These are the steps above from last to first. A residual sum passes its gradient on unchanged,
// so each branch adds to `d_state`.
void Network::Block::backward(const Learner& learner, const LayerTensors& tensors, Batch batch,
                              const MatrixView& d_state, const Columns& columns,
                              Columns& d_columns) {
  const Numbers& gradients = learner.gradients;
  feed_forward_norm_.backward(learner, tensors.feed_forward_norm, d_state);
  add_rows(d_state, gradients[tensors.down_bias]);
  const MatrixView d_hidden = d_inner_.reshape(hidden_->rows, hidden_->columns);
  linear_backward(learner, tensors.down, *hidden_, d_state, d_hidden);
  relu_backward(*hidden_, d_hidden);
  add_rows(d_hidden, gradients[tensors.up_bias]);
  linear_backward(learner, tensors.up, *middle_, d_hidden, d_state, d_state);

  attention_norm_.backward(learner, tensors.attention_norm, d_state);
  const MatrixView d_mixed = d_inner_.reshape(mixed_->rows, mixed_->columns);
  linear_backward(learner, tensors.output, *mixed_, d_state, d_mixed);
  attention_.backward(batch, queries_, columns, d_mixed, d_queries_, d_columns);

  add_rows(*d_queries_.for_content, gradients[tensors.content_bias]);
  add_rows(*d_queries_.for_position, gradients[tensors.position_bias]);
  const MatrixView& d_q = *d_queries_.for_content;
  add(*d_queries_.for_content, *d_queries_.for_position, d_q);
  linear_backward(learner, tensors.query, input_, d_q, d_state, d_state);
}

void Network::prepare(const Sizes& sizes, Batch batch) {
  constexpr int furthest = longest_sentence - 1;
  if (std::exchange(sizes_, sizes) != sizes) {
    encode_distances(furthest, 0, sizes.width, all_sinusoids_);
    layers_.clear();
    for (int layer = 0; layer < sizes.layers; ++layer)
      layers_.push_back({{}, {}, {Stream::content, sizes.heads}, {Stream::query, sizes.heads}});
  }
  ids_.clear();
  answers_.clear();
  int reach = 0;
  for (const Example& example : batch) {
    ids_.insert(ids_.end(), example.ids.begin(), example.ids.end());
    answers_.insert(answers_.end(), example.answers.begin(), example.answers.end());
    reach = std::max(reach, count_of(example.ids) - 1);
  }
  sinusoids_ = {all_sinusoids_[furthest - reach], 2 * reach + 1, sizes.width,
                all_sinusoids_.rows().stride};
}

double Network::forward(const Layout& layout, const Parameters& parameters, Batch batch) {
  prepare(layout.sizes, batch);
  const Numbers& values = parameters.values;
  const int width = sizes_.width;

  // h starts as the word, and g as one learned vector. So only h knows the token at its position.
  MatrixView h = first_h_.reshape(count_of(ids_), width);
  for (int row = 0; row < h.rows; ++row)
    std::copy_n(values[layout.embedding][ids_[row]], width, h[row]);
  MatrixView g = values[layout.first_query].some_rows(0, count_of(answers_));

  for (int index = 0; index < sizes_.layers; ++index) {
    const LayerTensors& tensors = layout.layers[index];
    auto& [entering, columns, content, query] = layers_[index];
    entering = h;
    // Both streams read h. Nothing ever reads g, but for the prediction at the end.
    linear(parameters, tensors.key, h, columns.keys.reshape(h.rows, width));
    linear(parameters, tensors.value, h, columns.values.reshape(h.rows, width));
    linear(parameters, tensors.distance, sinusoids_,
           columns.distances.reshape(sinusoids_.rows, width));
    columns.turn();
    g = query.forward(parameters, tensors, batch, g, columns);
    // Only a further layer would read the new h. That is also why one layer cannot hand an answer
    // back.
    if (index + 1 < sizes_.layers) h = content.forward(parameters, tensors, batch, h, columns);
  }

  // The logits are g·Eᵀ + b, with the same E that embeds the words.
  last_g_ = g;
  multiply(g, parameters.transposes.turned(layout.embedding),
           logits_.reshape(g.rows, sizes_.vocabulary), values[layout.word_bias]);
  double loss = 0;
  for (int row = 0; row < g.rows; ++row)
    loss += cross_entropy(std::span((*logits_)[row], sizes_.vocabulary), answers_[row]);
  return loss;
}

void Network::backward(const Layout& layout, const Learner& learner, Batch batch, float scale) {
  const Numbers& gradients = learner.gradients;
  const int width = sizes_.width;
  const MatrixView& d_logits = *logits_;
  for (int row = 0; row < d_logits.rows; ++row)
    cross_entropy_backward(std::span(d_logits[row], sizes_.vocabulary), answers_[row], scale);
  const MatrixView d_embedding = gradients[layout.embedding];
  add_rows(d_logits, gradients[layout.word_bias]);
  multiply(d_logits.transposed(), last_g_, d_embedding, d_embedding);
  const MatrixView& d_g = d_g_.reshape(last_g_.rows, width);
  multiply(d_logits, learner.parameters.values[layout.embedding], d_g);

  // The loss is of g alone. It reaches h only through the keys and values that were read.
  const MatrixView& d_h = d_h_.zeros(count_of(ids_), width);
  for (int index = sizes_.layers - 1; index >= 0; --index) {
    const LayerTensors& tensors = layout.layers[index];
    auto& [h, columns, content, query] = layers_[index];
    d_columns_.keys.zeros(h.rows, width);
    d_columns_.values.zeros(h.rows, width);
    d_columns_.distances.zeros(sinusoids_.rows, width);
    query.backward(learner, tensors, batch, d_g, columns, d_columns_);
    if (index + 1 < sizes_.layers)
      content.backward(learner, tensors, batch, d_h, columns, d_columns_);
    linear_backward(learner, tensors.key, h, *d_columns_.keys, d_h, d_h);
    linear_backward(learner, tensors.value, h, *d_columns_.values, d_h, d_h);
    multiply(sinusoids_.transposed(), *d_columns_.distances, gradients[tensors.distance],
             gradients[tensors.distance]);
  }

  add_rows(d_g, gradients[layout.first_query]);
  for (int row = 0; row < d_h.rows; ++row) {
    const MatrixView d_word = d_embedding.some_rows(ids_[row], 1);
    add(d_word, d_h.some_rows(row, 1), d_word);
  }
}

}  // namespace permlens::train
