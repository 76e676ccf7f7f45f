#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/model/request.hpp"

namespace permlens {

class Model;

struct Guess {
  int id = 0;
  float logit = 0;
  float log_prob = 0;
};

struct Prediction {
  static constexpr int guess_count = 10;
  float log_prob = 0;      // of the true token; NaN where that is unknown
  std::vector<Guess> top;  // best first
};

/// What one row of one stream computed in every layer. Traces share the rows that they have in
/// common, so a drag neither recomputes nor copies them.
class RowRecord {
 public:
  /// Query rows have no key or value.
  enum class Part { input, query, key, value };
  struct Layout {
    int layers = 0;
    int width = 0;
    int heads = 0;
    int columns = 0;  // memory, then the sentence
  };

  /// `read` lists the columns that the row attends to. Only their weights are kept, which under
  /// an order is half.
  RowRecord(Stream stream, Layout layout, std::vector<int> read)
      : layout_(layout),
        read_(std::move(read)),
        parts_(stream == Stream::content ? 4 : 2),
        floats_(std::make_unique_for_overwrite<Floats>(offset(layout.layers) + layout.width)) {}

  /// [width]. `input` of the layer after the last is the state that a prediction is made from.
  [[nodiscard]] float* vector(int layer, Part part) const {
    return &floats_[offset(layer) + static_cast<std::size_t>(part) * layout_.width];
  }
  [[nodiscard]] std::span<const int> read() const { return read_; }
  /// A weight for each of `read()`.
  [[nodiscard]] float* weights(int layer, int head) const {
    return &floats_[offset(layer) + static_cast<std::size_t>(parts_) * layout_.width +
                    head * read_.size()];
  }

  /// Takes the first `layers` from a row that reads the same columns, and the state that leaves
  /// them.
  void copy_layers(const RowRecord& other, int layers) const {
    std::copy_n(other.floats_.get(), offset(layers) + layout_.width, floats_.get());
  }
  [[nodiscard]] std::size_t bytes() const {
    return (offset(layout_.layers) + layout_.width + read_.size()) * sizeof(float);
  }

  std::optional<Prediction> prediction;

 private:
  using Floats = float[];  // NOLINT(*-avoid-c-arrays): a vector would zero every page first
  [[nodiscard]] std::size_t offset(int layer) const {
    return static_cast<std::size_t>(layer) *
           (parts_ * layout_.width + layout_.heads * count_of(read_));
  }

  Layout layout_;
  std::vector<int> read_;
  int parts_;
  std::unique_ptr<Floats> floats_;
};

/// The result of a forward pass. It never changes once made.
struct Trace {
  std::shared_ptr<const Model> model;
  Request request;
  Objective objective = Objective::permutation;
  RowRecord::Layout layout;
  std::shared_ptr<const Trace> memory;  // the pass over the earlier text, if any
  std::array<std::vector<std::shared_ptr<RowRecord>>, 2>
      rows;  // [stream][position]; null for a non-target's query, and for a row that was left out
  int computed_rows = 0;  // the others were taken over from an earlier trace

  [[nodiscard]] int size() const { return count_of(request.ids); }
  [[nodiscard]] int memory_size() const { return count_of(request.memory); }
  [[nodiscard]] const Masks& masks() const { return *request.masks; }

  [[nodiscard]] const RowRecord* row(Stream stream, int position) const {
    return rows[static_cast<int>(stream)][position].get();
  }
  /// The content row behind a column. Memory columns come first. It is null if it was left out.
  [[nodiscard]] const RowRecord* column(int index) const {
    return index < memory_size() ? memory->row(Stream::content, index)
                                 : row(Stream::content, index - memory_size());
  }
  /// A weight for each column, or nothing for a non-target's query.
  [[nodiscard]] std::vector<float> attention(Stream stream, int layer, int head,
                                             int position) const {
    const RowRecord* record = row(stream, position);
    if (record == nullptr) return {};
    std::vector<float> all(layout.columns);
    const float* weight = record->weights(layer, head);
    for (const int index : record->read()) all[index] = *weight++;
    return all;
  }
  /// The position whose token a row's output stands for: in GPT-2, the next.
  [[nodiscard]] int predicted_by(int row_position) const {
    return row_position + (objective == Objective::next_token ? 1 : 0);
  }
  /// Null unless the position is a target.
  [[nodiscard]] const RowRecord* predicting_row(int position) const {
    if (position >= size() || !masks().is_target(position)) return nullptr;
    return objective == Objective::permutation ? row(Stream::query, position)
                                               : row(Stream::content, position - predicted_by(0));
  }
  /// Null for a non-target, and for a model that cannot predict.
  [[nodiscard]] const Prediction* prediction(int position) const {
    const RowRecord* record = predicting_row(position);
    return record != nullptr && record->prediction ? &*record->prediction : nullptr;
  }
  /// log p(targets | order). There is none while a token is unknown, as behind a blank or BERT's
  /// masks.
  [[nodiscard]] std::optional<double> log_prob() const {
    if (objective == Objective::masked) return std::nullopt;
    double sum = 0;
    for (const int target : masks().targets()) {
      if (prediction(target) == nullptr || std::isnan(prediction(target)->log_prob))
        return std::nullopt;
      sum += prediction(target)->log_prob;
    }
    return sum;
  }
};

}  // namespace permlens
