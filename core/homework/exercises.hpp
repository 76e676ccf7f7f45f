#pragma once

#include "core/plm/leaks.hpp"
#include "core/text/token.hpp"

// The exercises of worksheets and lessons, with their answers. Positions count from 0.

namespace permlens {

/// "3 → 2 → 4 → 1", which stays on one line.
std::string arrows(const Order& order);

struct MaskExercise {
  static constexpr int size = 4;
  enum class Kind { fill_in, recover, find_leak };
  Kind kind = Kind::fill_in;
  Order order;
  Masks masks;
  std::array<int, 2> fault{};  // To find a leak, this row and column of `masks` is wrong.

  /// As a worksheet asks it.
  [[nodiscard]] Message question() const;
};

/// One of each kind.
std::vector<MaskExercise> mask_exercises(std::uint64_t seed);

/// Only the last steps are targets.
struct PartialPrediction {
  Order order;
  int targets = 0;

  [[nodiscard]] Masks masks() const { return {order, targets, Recipe::paper}; }
  /// "log p(York | is, a) + log p(New | is, a, York)".
  [[nodiscard]] std::string objective(const Tokens& tokens) const;
};

/// A query mask that no order gives. It may be sound all the same.
struct LeakHunt {
  Masks masks;
  int position = 0;

  [[nodiscard]] std::optional<Leak> leak() const;
};

/// The query of one position, under an order.
struct QueryRow {
  Order order;
  int position = 0;

  [[nodiscard]] bool sees(int column) const {
    return order.ranks()[column] < order.ranks()[position];
  }
  /// i − j for each column. Unset where it is hidden.
  [[nodiscard]] std::vector<std::optional<int>> distances() const;
  [[nodiscard]] Message question() const;
};

struct SoftmaxByHand {
  static constexpr int head_width = 4;

  QueryRow row;
  std::vector<int> sums;  // of the terms, before scaling

  /// Scaled, and −∞ where hidden.
  [[nodiscard]] std::vector<double> scores() const;
  [[nodiscard]] std::vector<double> weights() const;
};

struct WhoSeesWhat {
  struct Case {
    Stream stream;
    int row;
    int column;

    [[nodiscard]] std::string label() const;
  };
  Order order;
  std::vector<Case> cases;

  [[nodiscard]] Message question() const;
  [[nodiscard]] Message answer(const Case& each) const;
  [[nodiscard]] Reason reason(const Case& each) const {
    return Masks(order, order.size(), Recipe::paper).reason(each.stream, each.row, each.column);
  }
};

struct FurtherExercises {
  Tokens tokens;
  PartialPrediction partial;
  LeakHunt hunt;
  QueryRow distances;
  SoftmaxByHand softmax;
  WhoSeesWhat streams;
};

/// For 4 tokens or more.
FurtherExercises further_exercises(const Tokens& tokens, std::uint64_t seed);

/// From how many layers on it leaks, and by which way.
Message leak_answer(const Leak& leak);

}  // namespace permlens
