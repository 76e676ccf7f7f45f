#pragma once

#include <functional>
#include <span>
#include <variant>
#include <vector>

namespace permlens {

/// One array that a model gave, as [rows, width]. Its values last until the model's next call.
struct Output {
  int rows = 0;
  std::variant<std::span<const float>, std::span<const double>> values;
};

/// A user's model. It gives one output, or one for each layer.
using Forward = std::function<std::vector<Output>(const std::vector<int>& ids)>;

/// How far each row moved, as a share of its largest value: [output][row].
using Moves = std::vector<std::vector<double>>;

// These are the gaps between 1 and the next number, in each precision that models compute in.
inline constexpr double bfloat16_rounding = 0x1p-7;
inline constexpr double float16_rounding = 0x1p-10;
inline constexpr double float32_rounding = 0x1p-23;
inline constexpr double float64_rounding = 0x1p-52;

/// A move of more roundings than this is an influence. A smaller one may be either.
inline constexpr double most_roundings = 64;

/// `ids` with another id at each of `positions`. One seed always gives a position the same id.
std::vector<int> with_other_ids(std::vector<int> ids, std::span<const int> positions,
                                int vocabulary_size, int seed);

/// A model with its outputs for one input. It measures how far other inputs move them.
class BlackBox {
 public:
  /// It calls the model once.
  BlackBox(Forward forward, std::vector<int> ids, int vocabulary_size);

  /// Changes the token at `position`, and then gives the first input again. That shows which
  /// outputs mix their rows, and how much the model wavers. Throws if the model is random, or if it
  /// ignores its ids.
  void calibrate(int position);
  /// Throws if the first input no longer gives the first outputs, but for rounding.
  void repeat();
  Moves moves(const std::vector<int>& ids);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int calls() const { return calls_; }
  /// The outputs before this one keep each token to its own row, as embeddings do.
  [[nodiscard]] int first_mixing() const { return first_mixing_; }
  /// That of the coarsest precision in which the model is seen to compute.
  [[nodiscard]] double rounding() const { return rounding_; }
  /// No larger move is rounding.
  [[nodiscard]] double noise_limit() const;

 private:
  struct Kept {
    std::variant<std::vector<float>, std::vector<double>> values;
    std::vector<double> scales;  // Each row's moves are shares of this.
    double rounding = 0;
  };

  std::vector<Output> call(const std::vector<int>& ids);

  Forward forward_;
  std::vector<int> ids_;
  int vocabulary_size_;
  std::vector<Kept> kept_;
  int rows_ = 0;
  int calls_ = 0;
  int first_mixing_ = 0;
  double rounding_ = 0;
  double wavering_ = 0;  // the largest move between two calls with the same ids
};

}  // namespace permlens
