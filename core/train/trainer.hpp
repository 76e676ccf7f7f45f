#pragma once

#include <array>
#include <memory>

#include "core/base/task.hpp"
#include "core/train/attention.hpp"
#include "core/train/recipe.hpp"

namespace permlens::train {

/// Mean losses on the held-out sentences, in nats a token.
struct Losses {
  int step = 0;
  double loss = 0;  // This is under the racer's own mask.
  /// Each answer in turn is replaced in the input by a random word, and the true one is still
  /// scored. It equals `loss` unless the model reads its answer.
  double swapped = 0;
  double from_left = 0;        // Here the order is from left to right.
  double from_both_sides = 0;  // Here each word in turn is the last step of that order.
};

/// One tiny XLNet in training. A copy goes on by itself. The same recipe gives the same weights,
/// with any number of threads.
class Trainer {
 public:
  static constexpr int batch_size = 32;

  /// `corpus` is the recipe's.
  Trainer(Recipe recipe, std::shared_ptr<const Corpus> corpus);

  /// Learns from one batch, by Adam.
  void step();
  Task<> train_until(int last_step, Progress& progress);
  /// The step at which a curve gets its next point.
  [[nodiscard]] int next_stop(int last_step) const;
  [[nodiscard]] Losses evaluate() const;
  /// The loss of guessing every word by its count alone.
  [[nodiscard]] double unigram_loss() const;
  /// The mask with which it would predict that position best: its own, or for random orders one
  /// that ends there.
  [[nodiscard]] Masks masks_to_predict(int position, int size) const;
  /// The probability of each word there, under that mask. The position must be one of its targets.
  [[nodiscard]] std::vector<float> guess(const std::vector<int>& ids, int position) const;

  [[nodiscard]] const Recipe& recipe() const { return fixed_->recipe; }
  [[nodiscard]] const Corpus& corpus() const { return *fixed_->corpus; }
  [[nodiscard]] const Layout& layout() const { return fixed_->layout; }
  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  [[nodiscard]] int steps() const { return steps_; }
  [[nodiscard]] long long tokens_seen() const { return tokens_seen_; }

 private:
  struct Fixed {
    Recipe recipe;
    std::shared_ptr<const Corpus> corpus;
    Layout layout;
    std::array<std::vector<Example>, 4> tests;  // They go as the members of `Losses` do.
  };

  void update(const Tensor& tensor, const Numbers& gradients, const Numbers& more);

  std::shared_ptr<const Fixed> fixed_;
  Parameters parameters_;
  Numbers mean_, mean_square_;  // These are Adam's running averages of each gradient.
  int steps_ = 0;
  long long tokens_seen_ = 0;
};

}  // namespace permlens::train
