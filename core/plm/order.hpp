#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace permlens {

/// A place in the sentence, from 0.
struct Position {
  int index = 0;
  bool operator==(const Position&) const = default;
};

/// A place in the factorization order, from 0.
struct Step {
  int index = 0;
  bool operator==(const Step&) const = default;
};

/// The sequence in which positions are predicted. Always a permutation.
class Order {
 public:
  Order() = default;
  /// `positions` count from 0. Throws unless each occurs once.
  explicit Order(std::vector<int> positions);

  static Order left_to_right(int size);
  /// The same seed gives the same order on every system.
  static Order random(int size, std::uint64_t seed);
  /// As users write it, from 1: "3,2,4,1", "3→2→4→1", "[3, 2, 4, 1]", "reverse" or "random".
  static Order parse(std::string_view text, int size, std::uint64_t seed = 0);

  [[nodiscard]] int size() const { return static_cast<int>(positions_.size()); }
  [[nodiscard]] Position at(Step step) const { return {positions_[step.index]}; }
  [[nodiscard]] Step step_of(Position position) const { return {ranks_[position.index]}; }
  [[nodiscard]] const std::vector<int>& positions() const { return positions_; }
  [[nodiscard]] const std::vector<int>& ranks() const { return ranks_; }

  [[nodiscard]] Order moved(Position position, Step destination) const;
  [[nodiscard]] Order reversed() const;
  /// The neighbours in dictionary order, which wraps around.
  [[nodiscard]] Order next() const;
  [[nodiscard]] Order previous() const;
  /// The place in dictionary order, from 0, while n! fits 64 bits.
  [[nodiscard]] std::optional<std::uint64_t> dictionary_index() const;

  bool operator==(const Order&) const = default;

 private:
  std::vector<int> positions_;
  std::vector<int> ranks_;
};

/// n!, while it fits 64 bits.
std::optional<std::uint64_t> order_count(int size);

}  // namespace permlens
